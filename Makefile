# `make` builds build/t2gen. The other jobs are in the fragments included at the end, and
# docs/building.md lists them. V=1 shows each command.

BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
            -Wmissing-prototypes -Wvla -Wformat=2 -Werror=switch -Werror=switch-enum
INCLUDES := -Igen -Iruntime -I$(BUILD)/generated
COMPILE = $(CC) -std=c11 $(WARNINGS) $(INCLUDES) $(CPPFLAGS) -MMD -MP
CC_TARGET := $(shell $(CC) -dumpmachine 2>/dev/null)
EXE := $(if $(findstring mingw,$(CC_TARGET)),.exe)
WINDRES ?= $(if $(findstring -mingw32-,$(CC)),$(CC_TARGET)-)windres

# A tarball has each lexer's C beside its source, and so needs no re2c.
LEXERS := $(patsubst gen/%.re,$(BUILD)/generated/%.c, \
            $(filter-out $(patsubst %.c,%.re,$(wildcard gen/*/*.c)),$(wildcard gen/*/*.re)))

# The language server needs Jansson. Where that does not link, or with JSON_LIBS empty, `t2gen lsp`
# only says so. Under `make deps` it may be about to be installed.
ifneq ($(and $(filter deps,$(MAKECMDGOALS)),$(shell command -v apt-get)),)
JSON_LIBS ?= -ljansson
else ifeq ($(origin JSON_LIBS),undefined)
JSON_LIBS := $(shell folder=$$(mktemp -d) && \
    echo 'int main(void) { return !json_sprintf("since 2.11"); }' | \
    $(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -include jansson.h -o "$$folder/probe" -x c - -ljansson \
        2>"$$folder/log" && echo -ljansson; rm -rf "$$folder")
endif
SERVER_SOURCES := $(wildcard gen/editor/lsp/*.c)
CLI_SOURCES := $(filter-out \
    $(if $(JSON_LIBS),gen/cli/lsp_absent.c,gen/cli/lsp.c gen/cli/lsp_system.c $(SERVER_SOURCES)), \
    $(wildcard gen/cli/*.c) $(SERVER_SOURCES))
LIBRARY_SOURCES := $(filter-out gen/cli/% $(SERVER_SOURCES), \
                       $(wildcard gen/*/*.c gen/*/*/*.c gen/*/*/*/*.c)) $(LEXERS)
# Each runtime header as a list of bytes, for an array's initializer.
EMBEDDED := $(patsubst runtime/%,$(BUILD)/generated/%.inc,$(wildcard runtime/*.h runtime/parts/*.h))

# $(call objects,FLAVOUR,SOURCES)
objects = $(patsubst %.c,$(BUILD)/$(1)/%.o,$(2))
# $(call step,VERB) begins a recipe: it prints one short line and makes the target's folder.
step = @printf '  %-8s %s\n' $(1) $@ && mkdir -p $(@D)

.PHONY: all clean FORCE
.DELETE_ON_ERROR:
.SUFFIXES:
ifndef V
.SILENT:
MAKEFLAGS += --no-print-directory
endif

all: $(BUILD)/t2gen$(EXE)

$(BUILD)/t2gen$(EXE): $(call objects,release,$(CLI_SOURCES) $(LIBRARY_SOURCES)) $(BUILD)/sources
	$(call step,link)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(JSON_LIBS) -lm

# The manifest makes Windows give the program its arguments, and take its paths, in UTF-8.
$(BUILD)/t2gen.exe: $(BUILD)/release/manifest.o
$(BUILD)/release/manifest.o: gen/cli/t2gen.rc gen/cli/t2gen.manifest
	$(call step,windres)
	$(WINDRES) -Igen/cli -o $@ $<

$(BUILD)/release/%.o: %.c | $(EMBEDDED)
	$(call step,compile)
	$(COMPILE) $(CFLAGS) -c -o $@ $<

$(LEXERS): $(BUILD)/generated/%.c: gen/%.re
	$(call step,re2c)
	re2c -W -Werror --no-generation-date -o $@ $<

# A game gets each header as one file, with the parts that it includes from a folder pasted in.
$(EMBEDDED): $(BUILD)/generated/%.inc: runtime/% $(wildcard runtime/*/*.h)
	$(call step,embed)
	awk -F'"' 'FILENAME ~ /parts/ && /^#include/ { getline; next } !/^#include ".*\// { print; next } \
	    { while ((getline line < ("runtime/" $$2)) > 0) if (line !~ /^#include/) print line }' $< | \
	    od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g' > $@

# Changes when a source is renamed or removed, so that its old object is linked no more.
$(BUILD)/sources: FORCE
	@mkdir -p $(@D)
	@list='$(CLI_SOURCES) $(LIBRARY_SOURCES) $(wildcard tests/support/*.c)'; \
	    [ "$$list" = "$$(cat $@ 2>/dev/null)" ] || echo "$$list" > $@

clean:
	rm -rf $(BUILD)

include gen/install.mk tests/tests.mk $(wildcard tests/*/*.mk examples/*.mk)
-include $(shell find $(BUILD) \( -name scratch -o -name nested \) -prune -o -name '*.d' -print 2>/dev/null)
