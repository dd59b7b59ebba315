# `make fuzz` runs each fuzzer for FUZZ_SECONDS, and `make fuzz-TARGET` one. A find is written to
# build/fuzz/TARGET-crash-..., and the corpus stays for the next run. See docs/testing.md.

FUZZ_SECONDS ?= 600
FUZZ_TARGETS := spec script save old_save
FUZZ_SOURCES := $(patsubst %,tests/fuzz/%.c,shared spec script save) tests/soak/random.c \
                tests/soak/edit.c $(wildcard tests/soak/generate/*.c) \
                $(patsubst %,tests/soak/judges/%.c,compile judge loads simulated)
FUZZ_FLAGS := -O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
PACKAGES_fuzz = $(PACKAGES_test) clang libclang-rt-dev
SLOW_JOBS += fuzz
LINT_FLAGS += -DFUZZ_TARGET=fuzz_spec -DFUZZ_FLAGS='""'

# Instrumented code takes minutes to spend a whole budget of the check or of the simulator. Tracing
# its comparisons would slow it further, and the dictionaries give the words anyway.
$(BUILD)/fuzz/%.o: CC := clang
$(BUILD)/fuzz/%.o: CPPFLAGS += -DBUDGET_DIVISOR=200
$(BUILD)/fuzz/%.o: %.c | $(EMBEDDED)
	$(call step,compile)
	$(COMPILE) $(TEST_FLAGS) -DT2GEN_SANITIZED $(FUZZ_FLAGS) -fno-sanitize-coverage=trace-cmp -c -o $@ $<

# Coverage of the harness would only distract the fuzzer.
$(BUILD)/fuzz/tests/%.o: FUZZ_FLAGS += -fno-sanitize=fuzzer-no-link

$(FUZZ_TARGETS:%=$(BUILD)/fuzz/%): $(BUILD)/fuzz/%: tests/fuzz/entry.c \
    $(call objects,fuzz,$(FUZZ_SOURCES) $(wildcard tests/support/compiled*.c) tests/support/files.c \
                        $(LIBRARY_SOURCES))
	$(call step,link)
	clang $(INCLUDES) $(TEST_FLAGS) $(FUZZ_FLAGS) -fsanitize=fuzzer -DFUZZ_TARGET=fuzz_$* \
	    -DFUZZ_FLAGS='"$(FUZZ_FLAGS)"' -rdynamic -o $@ $^ $$(pkg-config --libs check) -ldl -lm

.PHONY: fuzz $(FUZZ_TARGETS:%=fuzz-%)
fuzz: $(FUZZ_TARGETS:%=fuzz-%)

$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: $(BUILD)/fuzz/% $(BUILD)/t2gen $(BUILD)/soak/soak
	mkdir -p $<-corpus && sh tests/fuzz/seed.sh $* $<-corpus $(BUILD)
	$< -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=60 -entropic_scale_per_exec_time=1 \
	    $(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) -artifact_prefix=$<- $<-corpus

$(BUILD)/sanitized/tests/fuzz/finds_test: $(call objects,sanitized,$(FUZZ_SOURCES))
