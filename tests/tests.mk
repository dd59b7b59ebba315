# Each tests/AREA/NAME_test.c is one Check program. `make test` runs all, `make test-AREA` an
# area's and `make test-AREA/NAME` one. They run from the top of the checkout, under ASan and UBSan.

SANITIZE := -Og -g1 -pipe -fsanitize=address,undefined -fno-sanitize-recover=all -DT2GEN_SANITIZED
TEST_FLAGS = -Itests -D_XOPEN_SOURCE=700 -DTEST_BUILD_DIR='"$(abspath $(BUILD))"'
TEST_NAMES := $(patsubst tests/%_test.c,%,$(wildcard tests/*/*_test.c))
TEST_AREAS := $(sort $(patsubst %/,%,$(dir $(TEST_NAMES))))
TEST_TARGETS := $(addprefix test-,$(TEST_NAMES))

# For a make within make: every core, unless the caller has given -j.
CORES = $(shell getconf _NPROCESSORS_ONLN)
ON_ALL_CORES = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(CORES))

$(BUILD)/sanitized/tests/%.o: CPPFLAGS += $(TEST_FLAGS)
$(BUILD)/sanitized/%.o: %.c | $(EMBEDDED)
	$(call step,compile)
	$(COMPILE) $(SANITIZE) -c -o $@ $<

$(BUILD)/sanitized/library.a: $(call objects,sanitized,$(LIBRARY_SOURCES))
$(BUILD)/sanitized/support.a: $(call objects,sanitized,$(wildcard tests/support/*.c))
$(BUILD)/sanitized/library.a $(BUILD)/sanitized/support.a: $(BUILD)/sources
	rm -f $@ && $(AR) qcs $@ $(filter %.o,$^)

$(BUILD)/sanitized/t2gen: $(call objects,sanitized,$(CLI_SOURCES)) $(BUILD)/sanitized/library.a
	$(call step,link)
	$(CC) $(SANITIZE) -o $@ $^ $(JSON_LIBS) -lm

$(TEST_NAMES:%=$(BUILD)/sanitized/tests/%_test): %: %.o $(BUILD)/sanitized/support.a \
                                                     $(BUILD)/sanitized/library.a
	$(call step,link)
	$(CC) $(SANITIZE) -o $@ $(filter %.o,$^) $(filter %.a,$^) $$(pkg-config --libs check) \
	    $(JSON_LIBS) -ldl -lm

.PHONY: test $(TEST_TARGETS) $(addprefix test-,$(TEST_AREAS))

# These begin first, so that no core idles while one of them ends the run.
LONG_TESTS := $(filter test-soak/slice test-project/install test-behaviour/rules,$(TEST_TARGETS))

# A program that does not build leaves no result, and the total counts it as a failure.
test:
	rm -rf $(BUILD)/results $(BUILD)/scratch
	$(MAKE) --keep-going $(ON_ALL_CORES) $(LONG_TESTS) \
	    $(filter-out $(LONG_TESTS),$(TEST_TARGETS)) || true; \
	    sh tests/project/total.sh $(BUILD) $(TEST_NAMES)

$(foreach area,$(TEST_AREAS),$(eval test-$(area): $(filter test-$(area)/%,$(TEST_TARGETS))))

$(TEST_TARGETS): test-%: $(BUILD)/sanitized/tests/%_test $(BUILD)/sanitized/t2gen
	sh tests/project/run.sh $(abspath $(BUILD)) $* $<

# `make slow` is the second tier. A fragment adds its job to SLOW_JOBS. Each job uses every core, so
# they run in turn, and all run even if one fails.
PACKAGES_slow = $(foreach job,$(SLOW_JOBS),$(PACKAGES_$(job)))

# A shell function named long_case_* is a case only here.
PACKAGES_long-cases = $(PACKAGES_test)
SLOW_JOBS += long-cases
.PHONY: long-cases
long-cases:
	LONG_CASES=1 $(MAKE) $(ON_ALL_CORES) test-emit/builds test-project/builds test-project/install

.PHONY: slow
slow:
	failed=; for job in $(SLOW_JOBS); do \
	    echo "==== $$job"; $(MAKE) $(ON_ALL_CORES) $$job || failed="$$failed $$job"; \
	done; \
	[ -z "$$failed" ] || { echo "failed:$$failed"; exit 1; }
	echo 'passed: $(SLOW_JOBS)'
