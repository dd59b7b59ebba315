# `make processors` holds generated C to the simulator on emulators, and `make processors-NAME` on
# one. The behaviour tests and the kept saves are recorded as tapes (tape.h) and replayed there.

PROCESSORS := powerpc m68k avr
PACKAGES_processors-powerpc := qemu-user gcc-powerpc-linux-gnu libc6-dev-powerpc-cross
PACKAGES_processors-m68k := qemu-user gcc-m68k-linux-gnu
PACKAGES_processors-avr := simavr gcc-avr avr-libc
PACKAGES_processors := $(foreach name,$(PROCESSORS),$(PACKAGES_processors-$(name)))
SLOW_JOBS += processors
LINT_EXEMPT += tests/processors/target/replay.c

$(BUILD)/processors/record: $(call objects,release,$(wildcard tests/processors/*.c) \
    tests/support/compiled_glue.c tests/support/rules.c $(LIBRARY_SOURCES))
	$(call step,link)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lm

.PHONY: processors processors-tapes $(addprefix processors-,$(PROCESSORS))
processors: $(addprefix processors-,$(PROCESSORS))

processors-tapes: $(BUILD)/processors/record
	rm -rf $(BUILD)/nested/processors && mkdir -p $(BUILD)/nested/processors
	$< $(BUILD)/nested/processors

$(addprefix processors-,$(PROCESSORS)): processors-%: processors-tapes
	sh tests/processors/replay.sh $* $(BUILD)/nested/processors
