# `make soak-edits` loads saves across COUNT random edits from SEED on. See docs/saves.md.

EDIT_SOAK_SOURCES := $(filter-out %/main.c,$(wildcard tests/diff/soak/*.c)) tests/soak/random.c
PACKAGES_soak-edits = $(PACKAGES_test)
SLOW_JOBS += soak-edits

$(BUILD)/soak/edits: $(call objects,release,tests/diff/soak/main.c $(EDIT_SOAK_SOURCES) \
                       $(wildcard tests/support/compiled*.c) tests/support/files.c $(LIBRARY_SOURCES))
	$(call step,link)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $$(pkg-config --libs check) -ldl -lm

.PHONY: soak-edits
soak-edits: $(BUILD)/soak/edits
	mkdir -p $(BUILD)/soak/edits-$(SEED)
	$< $(SEED) $(SOAK_COUNT) $(BUILD)/soak/edits-$(SEED)
	rm -rf $(BUILD)/soak/edits-$(SEED)

$(BUILD)/sanitized/tests/diff/slice_test: $(call objects,sanitized,$(EDIT_SOAK_SOURCES))
