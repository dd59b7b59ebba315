# The examples: docs/examples.md describes these targets. Each game is linked twice, with window.c
# to be played and with replay.c to be fed a recording, and only window.c needs SDL2.

EXAMPLES := $(BUILD)/examples
EXAMPLES_GENERATED := $(EXAMPLES)/generated
EXAMPLE_MACHINES := blink player up_key adventure guard
EXAMPLE_INCLUDES := -I$(EXAMPLES_GENERATED) -Iexamples/common -Iexamples/platformer \
                    -Iexamples/adventure

PACKAGES_platformer := libsdl2-dev pkg-config
PACKAGES_adventure := $(PACKAGES_platformer)
PACKAGES_adventure-dev := $(PACKAGES_platformer)

generated_machines = $(patsubst %,$(EXAMPLES_GENERATED)/%_fsm.c,$(1))
drawing_sources := $(addprefix examples/common/,canvas.c font.c panel.c)
SOURCES_blink := examples/blink/main.c $(call generated_machines,blink)
SOURCES_blink_by_hand := examples/blink_by_hand/main.c
SOURCES_platformer := $(wildcard examples/platformer/*.c) $(drawing_sources) \
                      $(call generated_machines,player up_key)
SOURCES_adventure := $(wildcard examples/adventure/*.c) $(drawing_sources) \
                     $(call generated_machines,adventure guard)
SOURCES_adventure-dev := $(addprefix examples/adventure/live/,host.c builder.c) $(drawing_sources)
LIBS_adventure-dev := -ldl

.PHONY: demo examples examples-generated platformer adventure adventure-dev

demo: $(EXAMPLES)/blink
	printf '\n== specs/blink.fsm\n' && cat specs/blink.fsm
	printf '\n== t2gen check specs/blink.fsm\n' && $(BUILD)/t2gen check specs/blink.fsm
	printf '\n== Six seconds of it, generated and compiled\n' && $(EXAMPLES)/blink
	printf '\n== t2gen check $(DEMO_MISTAKE), which must be rejected\n'
	$(BUILD)/t2gen check $(DEMO_MISTAKE) 2>&1; [ $$? -eq 1 ]
	printf '\nThat error was the point. docs/tutorial.md goes on from here.\n'
DEMO_MISTAKE := specs/mistakes/endless_push.fsm

examples: $(addprefix $(EXAMPLES)/,blink blink_by_hand platformer-replay adventure-replay)

adventure adventure-dev: export ADVENTURE_SAVE ?= $(EXAMPLES)/adventure.sav
platformer adventure: %: $(EXAMPLES)/%
	$<

adventure-dev: $(EXAMPLES)/adventure-dev
	T2GEN=$(BUILD)/t2gen CC='$(CC)' ADVENTURE_BUILD=$(EXAMPLES)/live $<

# An output that would not change keeps its time, so a stamp holds the time of the last run.
examples-generated: $(EXAMPLES_GENERATED)/stamp
$(EXAMPLES_GENERATED)/stamp: $(BUILD)/t2gen specs/blink.fsm \
                             $(wildcard specs/platformer/*.fsm specs/adventure/*.fsm)
	$(call step,generate)
	for spec in blink platformer/player platformer/up_key; do \
	    $(BUILD)/t2gen specs/$$spec.fsm -o $(@D) || exit; done
	for spec in adventure guard; do \
	    $(BUILD)/t2gen --save specs/adventure/$$spec.fsm -o $(@D) || exit; done
	touch $@

$(foreach ending,c h,$(EXAMPLE_MACHINES:%=$(EXAMPLES_GENERATED)/%_fsm.$(ending))) \
$(addprefix $(EXAMPLES_GENERATED)/,t2fsm.h t2save.h): $(EXAMPLES_GENERATED)/stamp ;

# $(call example_rules,FOLDER,FLAGS): the programs that need no window, built in FOLDER.
define example_rules
$(1)/objects/%.o: %.c | $(EXAMPLES_GENERATED)/stamp
	$$(call step,compile)
	$$(COMPILE) $(EXAMPLE_INCLUDES) $$(SDL_CFLAGS) $(2) -c -o $$@ $$<
$(foreach name,blink blink_by_hand,
$(call example_program,$(1),$(name),$(SOURCES_$(name)),$(2)))
$(foreach game,platformer adventure adventure-dev,
$(call example_program,$(1),$(game)-replay,$(SOURCES_$(game)) examples/common/replay.c,$(2) $(LIBS_$(game))))
endef

# $(call example_program,FOLDER,NAME,SOURCES,FLAGS)
define example_program
$(1)/$(2): $(3:%.c=$(1)/objects/%.o)
	$$(call step,link)
	$$(CC) $$(LDFLAGS) -o $$@ $$^ $(4) -lm
endef

$(eval $(call example_rules,$(EXAMPLES),$$(CFLAGS)))
$(eval $(call example_rules,$(EXAMPLES)/sanitized,$$(SANITIZE)))

sdl = $(or $(shell pkg-config --silence-errors $(1) sdl2), \
           $(error the games need SDL2: `make deps $(or $(MAKECMDGOALS),adventure)` installs it))
$(EXAMPLES)/objects/examples/common/window.o: \
    SDL_CFLAGS = $(patsubst -I%,-isystem %,$(call sdl,--cflags))
$(foreach game,platformer adventure adventure-dev,$(eval $(call example_program,$(EXAMPLES),$(game), \
    $(SOURCES_$(game)) examples/common/window.c,$$(CFLAGS) $$(call sdl,--libs) $(LIBS_$(game)))))

# Lint never asks for SDL2, and reads window.c where it happens to be installed.
LINT_NEEDS += examples-generated
LINT_FLAGS += $(EXAMPLE_INCLUDES) \
              $(patsubst -I%,-isystem %,$(shell pkg-config --cflags sdl2 2>/dev/null))
LINT_EXEMPT += $(shell pkg-config --exists sdl2 2>/dev/null || echo examples/common/window.c)
