# `make fuzz` runs each fuzzer for FUZZ_SECONDS, and `make fuzz-TARGET` one. A find is written to
# build/fuzz/TARGET-crash-..., and the corpus stays for the next run. See docs/testing.md.

FUZZ_SECONDS ?= 600
FUZZ_TARGETS := spec script
FUZZ_SOURCES := tests/fuzz/shared.c $(FUZZ_TARGETS:%=tests/fuzz/%.c)
FUZZ_FLAGS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -DT2GEN_SANITIZED
PACKAGES_fuzz := clang libclang-rt-dev
LINT_FLAGS += -DFUZZ_TARGET=fuzz_spec

$(BUILD)/fuzz/%.o: CC := clang
$(BUILD)/fuzz/%.o: %.c | $(EMBEDDED)
	$(call step,compile)
	$(COMPILE) $(TEST_FLAGS) $(FUZZ_FLAGS) -fsanitize=fuzzer-no-link -c -o $@ $<

$(FUZZ_TARGETS:%=$(BUILD)/fuzz/%): $(BUILD)/fuzz/%: tests/fuzz/entry.c \
                                   $(call objects,fuzz,$(FUZZ_SOURCES) $(LIBRARY_SOURCES))
	$(call step,link)
	clang $(INCLUDES) $(TEST_FLAGS) $(FUZZ_FLAGS) -fsanitize=fuzzer -DFUZZ_TARGET=fuzz_$* -o $@ $^ -lm

.PHONY: fuzz $(FUZZ_TARGETS:%=fuzz-%)
fuzz: $(FUZZ_TARGETS:%=fuzz-%)

# The timeout leaves room for the sanitizers: an input may spend the check's and the simulator's
# whole budgets.
$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: $(BUILD)/fuzz/%
	mkdir -p $<-corpus && sh tests/fuzz/seed.sh $* $<-corpus
	$< -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=120 -dict=tests/fuzz/$*.dict \
	    -artifact_prefix=$<- -print_final_stats=1 $<-corpus
