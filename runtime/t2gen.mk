# t2gen for GNU Make:
#
#     T2GEN_SPECS = player.fsm
#     include $(shell pkg-config --variable=makefile t2gen)
#
#     game: main.c $(T2GEN_SOURCES) $(T2GEN_HEADERS)
#     	$(CC) $(T2GEN_CFLAGS) -o $@ main.c $(T2GEN_SOURCES)
#
# Set before the include:
#     T2GEN_SPECS         the specs
#     T2GEN_FLAGS         options for all of them, such as --save
#     T2GEN_FLAGS_player  more options for player.fsm
#     T2GEN_DIR           where the output goes: "generated" unless set
#     T2GEN               the program: the one installed with this file, or else that on the PATH
# Use after it: T2GEN_SOURCES, T2GEN_HEADERS, T2GEN_CFLAGS and the target t2gen-clean.

t2gen_here := $(dir $(lastword $(MAKEFILE_LIST)))
t2gen_goal := $(.DEFAULT_GOAL)

T2GEN ?= $(firstword $(wildcard $(t2gen_here)../../bin/t2gen $(t2gen_here)../build/t2gen) t2gen)
T2GEN_DIR ?= generated
t2gen_program := $(wildcard $(shell command -v $(T2GEN)))

t2gen_name = $(basename $(notdir $(1)))
t2gen_stem = $(foreach name,$(call t2gen_name,$(1)),$(T2GEN_DIR)/$(name)_fsm)
t2gen_stems := $(call t2gen_stem,$(T2GEN_SPECS))

ifeq ($(t2gen_stems),)
$(error set T2GEN_SPECS before including t2gen.mk)
endif
ifneq ($(words $(t2gen_stems)),$(words $(sort $(t2gen_stems))))
$(error two of T2GEN_SPECS have one file name, and so would write the same files)
endif

T2GEN_SOURCES := $(addsuffix .c,$(t2gen_stems))
T2GEN_HEADERS := $(addsuffix .h,$(t2gen_stems))
# The headers that a spec includes are found beside it.
T2GEN_CFLAGS := $(addprefix -I,$(T2GEN_DIR) $(sort $(dir $(T2GEN_SPECS))))

t2gen_call = $(strip $(1) -o $(T2GEN_DIR) $(T2GEN_FLAGS) $(T2GEN_FLAGS_$(call t2gen_name,$(1))))
t2gen_outputs = $(addprefix $(call t2gen_stem,$(1)),.c .h .d) $(T2GEN_DIR)/t2fsm.h \
                $(if $(filter --save,$(call t2gen_call,$(1))),$(T2GEN_DIR)/t2save.h)
t2gen_missing = $(foreach file,$(call t2gen_outputs,$(1)),$(if $(wildcard $(file)),,$(file)))

# An output that would not change keeps its time, so the time of the last run is kept in a stamp.
# That holds the call too, and is also stale when the call differs or an output is missing.
# $(1) is the spec and $(2) its stem.
define t2gen_rules
ifneq ($$(strip $$(shell cat $(2).stamp 2>/dev/null) $(call t2gen_missing,$(1))),$(call t2gen_call,$(1)))
$(2).stamp: t2gen-force
endif
$(2).stamp: $(1) $(t2gen_program)
	@mkdir -p $$(@D) && echo '$(call t2gen_call,$(1))' > $$@.new
	$$(T2GEN) $(call t2gen_call,$(1)) --depfile $(2).d --depfile-target $$@
	@mv -f $$@.new $$@
$(2).c $(2).h: $(2).stamp ;
endef

$(foreach spec,$(T2GEN_SPECS),$(eval $(call t2gen_rules,$(spec),$(call t2gen_stem,$(spec)))))
-include $(wildcard $(addsuffix .d,$(t2gen_stems)))

.PHONY: t2gen-clean t2gen-force
t2gen-clean:
	rm -f $(foreach ending,.c .h .d .stamp .stamp.new,$(addsuffix $(ending),$(t2gen_stems)))
	rm -f $(T2GEN_DIR)/t2fsm.h $(T2GEN_DIR)/t2save.h

.DEFAULT_GOAL := $(t2gen_goal)
