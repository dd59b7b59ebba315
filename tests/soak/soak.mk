# `make soak` judges COUNT random specs from SEED on, in each part; `make soak-PART` in one.
# SHOW names flaws that are no failures, to print and shrink too, and SOAK_OPTIONS more options.
# See docs/testing.md.

SEED ?= 0
SOAK_COUNT = $(or $(COUNT),20000)
SOAK_PARTS := check c saves
SOAK_SOURCES := $(filter-out %_test.c %/main.c,$(wildcard tests/soak/*.c tests/soak/*/*.c))
SOAK_SUPPORT := $(wildcard tests/support/compiled*.c) tests/support/files.c
PACKAGES_test += tcc
PACKAGES_soak = $(PACKAGES_test) clang
SLOW_JOBS += soak

$(BUILD)/release/tests/%.o: CPPFLAGS += $(TEST_FLAGS)

$(BUILD)/soak/soak: $(call objects,release,tests/soak/main.c $(SOAK_SOURCES) $(SOAK_SUPPORT) \
                                           $(LIBRARY_SOURCES))
	$(call step,link)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $$(pkg-config --libs check) -ldl -lm

.PHONY: soak $(addprefix soak-,$(SOAK_PARTS))
soak: $(addprefix soak-,$(SOAK_PARTS))

soak-check soak-c: PART_COUNT = $(SOAK_COUNT)
# A spec takes far longer here, with its three edited versions and two loads for each call.
soak-saves: PART_COUNT = $$((($(SOAK_COUNT) + 3) / 4))

$(addprefix soak-,$(SOAK_PARTS)): soak-%: $(BUILD)/soak/soak
	mkdir -p $(BUILD)/soak/$*-$(SEED)
	$< -s $(SEED) -n $(PART_COUNT) $(addprefix -w ,$(SHOW)) $(SOAK_OPTIONS) \
	    -d $(BUILD)/soak/$*-$(SEED) $*
	rm -rf $(BUILD)/soak/$*-$(SEED)

$(patsubst %.c,$(BUILD)/sanitized/%,$(wildcard tests/soak/*_test.c tests/editor/*_soak_test.c)): \
    $(call objects,sanitized,$(SOAK_SOURCES))
