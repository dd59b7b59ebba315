BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
            -Wmissing-prototypes -Wvla -Wformat=2
INCLUDES := -Igen -Iruntime -I$(BUILD)/generated
COMPILE = $(CC) -std=c11 $(WARNINGS) $(INCLUDES) $(CPPFLAGS) -MMD -MP

LEXERS := $(patsubst gen/%.re,$(BUILD)/generated/%.c,$(wildcard gen/*/*.re))
CLI_SOURCES := $(wildcard gen/cli/*.c)
LIBRARY_SOURCES := $(filter-out $(CLI_SOURCES),$(wildcard gen/*/*.c gen/*/*/*.c)) $(LEXERS)
# Each runtime header as a list of bytes, for an array's initializer.
EMBEDDED := $(patsubst runtime/%,$(BUILD)/generated/%.inc,$(wildcard runtime/*.h))

# $(call objects,FLAVOUR,SOURCES)
objects = $(patsubst %.c,$(BUILD)/$(1)/%.o,$(2))

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/t2gen

$(BUILD)/t2gen: $(call objects,release,$(CLI_SOURCES) $(LIBRARY_SOURCES))
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lm

$(BUILD)/release/%.o: %.c | $(EMBEDDED)
	@mkdir -p $(@D)
	$(COMPILE) $(CFLAGS) -c -o $@ $<

$(BUILD)/generated/%.c: gen/%.re
	@mkdir -p $(@D)
	re2c -W -Werror --no-generation-date -o $@ $<

$(BUILD)/generated/%.inc: runtime/%
	@mkdir -p $(@D)
	od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' > $@

clean:
	rm -rf $(BUILD)

include tests/tests.mk $(wildcard tests/*/*.mk examples/*.mk)
-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
