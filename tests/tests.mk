# Each tests/AREA/NAME_test.c is one Check program. `make test` runs all, `make test-AREA` an
# area's and `make test-AREA/NAME` one. They run from the top of the checkout, under ASan and UBSan.

SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -DT2GEN_SANITIZED
TEST_FLAGS = -Itests -D_XOPEN_SOURCE=700 -DTEST_BUILD_DIR='"$(abspath $(BUILD))"'
TEST_NAMES := $(patsubst tests/%_test.c,%,$(wildcard tests/*/*_test.c))
TEST_AREAS := $(sort $(patsubst %/,%,$(dir $(TEST_NAMES))))

$(BUILD)/sanitized/tests/%.o: CPPFLAGS += $(TEST_FLAGS)
$(BUILD)/sanitized/%.o: %.c | $(EMBEDDED)
	@mkdir -p $(@D)
	$(COMPILE) $(SANITIZE) -c -o $@ $<

$(BUILD)/sanitized/library.a: $(call objects,sanitized,$(LIBRARY_SOURCES))
$(BUILD)/sanitized/support.a: $(call objects,sanitized,$(wildcard tests/support/*.c))
$(BUILD)/sanitized/%.a:
	rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/sanitized/t2gen: $(call objects,sanitized,$(CLI_SOURCES)) $(BUILD)/sanitized/library.a
	$(CC) $(SANITIZE) -o $@ $^ -lm

$(BUILD)/sanitized/%_test: $(BUILD)/sanitized/%_test.o $(BUILD)/sanitized/support.a \
                           $(BUILD)/sanitized/library.a
	$(CC) $(SANITIZE) -o $@ $(filter %.o,$^) $(filter %.a,$^) $$(pkg-config --libs check) -ldl -lm

.PHONY: test $(addprefix test-,$(TEST_NAMES) $(TEST_AREAS))
test: $(addprefix test-,$(TEST_NAMES))
$(foreach area,$(TEST_AREAS),$(eval test-$(area): $(addprefix test-,$(filter $(area)/%,$(TEST_NAMES)))))
$(addprefix test-,$(TEST_NAMES)): test-%: $(BUILD)/sanitized/tests/%_test \
                                          $(if $(CLI_SOURCES),$(BUILD)/sanitized/t2gen)
	$<
