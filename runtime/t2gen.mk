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
#     T2GEN_TESTS_player  the scripts that the target t2gen-test plays on player.fsm
#     T2GEN_DIR           where the output goes: "generated" unless set
#     T2GEN               the program: the one installed with this file, or else that on the PATH
# Use after it: T2GEN_SOURCES, T2GEN_HEADERS, T2GEN_CFLAGS and the targets t2gen-test and t2gen-clean.

t2gen_goal := $(.DEFAULT_GOAL)
t2gen_space := $(subst ., ,.)
t2gen_quote = '$(subst ','\'',$(1))'
# In the target of a rule, a bare % would make a pattern.
t2gen_target = $(subst %,\%,$(1))

# The program that came with this file, escaped for the shell. This file's path ends MAKEFILE_LIST
# and may hold spaces, so it is the longest ending that is a file.
t2gen_beside := $(shell path=$(call t2gen_quote,$(strip $(MAKEFILE_LIST))); \
    for word in $(foreach word,$(MAKEFILE_LIST),.); do \
        [ -f "$$path" ] || path=$$(printf '%s\n' "$$path" | cut -d ' ' -f 2-); done; \
    for program in ../../bin/t2gen ../build/t2gen; do program=$$(dirname "$$path")/$$program; \
        if [ -f "$$program" ]; then \
            printf '%s\n' "$$program" | LC_ALL=C sed 's/[^-A-Za-z0-9_./]/\\&/g'; break; fi; done)

T2GEN ?= $(or $(t2gen_beside),t2gen)
T2GEN_DIR ?= generated
t2gen_program := $(shell set -- $(T2GEN); path=$$(command -v "$$1") && \
                   [ -f "$$path" ] && printf '%s\n' "$$path")
t2gen_program_word := $(subst $(t2gen_space),\$(t2gen_space),$(t2gen_program))
# Another release can have an older time, as a package's files do.
t2gen_checksum := $(if $(t2gen_program),$(shell cksum < $(call t2gen_quote,$(t2gen_program))))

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

# In what follows, $(1) is a spec.
t2gen_call = $(strip $(1) -o $(T2GEN_DIR) $(T2GEN_FLAGS) $(T2GEN_FLAGS_$(call t2gen_name,$(1))))
t2gen_saves = $(filter --save,$(call t2gen_call,$(1)))
t2gen_outputs = $(addprefix $(call t2gen_stem,$(1)),.c .h) $(T2GEN_DIR)/t2fsm.h \
                $(if $(call t2gen_saves,$(1)),$(T2GEN_DIR)/t2save.h)
t2gen_missing = $(foreach file,$(call t2gen_outputs,$(1)) $(call t2gen_stamp,$(1)).d, \
                  $(if $(realpath $(file)),,$(file)))
t2gen_stamp = $(call t2gen_stem,$(1)).stamp

# An output that would not change keeps its time, so the time of the last run is kept in a stamp.
# That holds a record of the run too, and is also stale when the record differs or an output is
# missing.
t2gen_record = $(strip $(t2gen_checksum) $(call t2gen_call,$(1)))
t2gen_found = $(strip $(shell cat $(call t2gen_stamp,$(1)) 2>/dev/null) $(call t2gen_missing,$(1)))

# $(1) is a number that stands for $(t2gen_spec). Paths stay in variables until make has parsed
# each line, so that a = or a comma in one is only text.
#
# The imports are listed in NAME_fsm.stamp.d, since the compiler's -MMD writes NAME_fsm.d. While
# nothing else uses that name, it gets a copy of the list, dated so that a rule for it still runs.
define t2gen_rules
t2gen_call_$(1) := $$(call t2gen_call,$$(t2gen_spec))
t2gen_record_$(1) := $$(call t2gen_record,$$(t2gen_spec))
t2gen_this_stamp := $$(call t2gen_stamp,$$(t2gen_spec))
ifneq ($$(call t2gen_found,$$(t2gen_spec)),$$(t2gen_record_$(1)))
$$(call t2gen_target,$$(t2gen_this_stamp)): t2gen-force
endif
$$(call t2gen_target,$$(t2gen_this_stamp)): $$(t2gen_spec) $$(t2gen_program_word)
	@mkdir -p $$(@D) && printf '%s\n' $$(call t2gen_quote,$$(t2gen_record_$(1))) > $$@.new
	$$(T2GEN) $$(t2gen_call_$(1)) --depfile $$@.d --depfile-target $$@
	@copy=$$(@:.stamp=.d); if [ ! -f $$$$copy ] || grep -q '_fsm\.stamp: ' $$$$copy; then \
	    cp $$@.d $$$$copy && touch -t 200001010000 $$$$copy; fi
	@mv -f $$@.new $$@

# The runtime belongs to the first spec that writes it. The recipe is for a file that is deleted
# while make runs, as by `make clean all`.
t2gen_files := $$(filter-out $$(call t2gen_target,$$(t2gen_taken)),$$(call t2gen_outputs,$$(t2gen_spec)))
t2gen_taken := $$(sort $$(t2gen_taken) $$(filter %/t2fsm.h %/t2save.h,$$(t2gen_files)))
$$(call t2gen_target,$$(t2gen_files)): $$(t2gen_this_stamp)
	$$(if $$(realpath $$@),,$$(T2GEN) $$(t2gen_call_$(1)))
endef

t2gen_taken :=
t2gen_seen :=
$(foreach t2gen_spec,$(T2GEN_SPECS),$(eval t2gen_seen += .)$(eval $(call t2gen_rules,$(words $(t2gen_seen)))))
-include $(wildcard $(addsuffix .stamp.d,$(t2gen_stems)))

# Of a spec's options, only those on warnings mean anything to a test.
t2gen_scripts = $(T2GEN_TESTS_$(call t2gen_name,$(1)))
t2gen_test = $(T2GEN) test $(filter -W%,$(T2GEN_FLAGS) $(T2GEN_FLAGS_$(call t2gen_name,$(1)))) \
             $(1) $(call t2gen_scripts,$(1))
t2gen_tested = $(strip $(foreach spec,$(T2GEN_SPECS),$(if $(call t2gen_scripts,$(spec)),$(spec))))
t2gen_strays = $(filter-out $(call t2gen_target,$(addprefix T2GEN_TESTS_,$(call t2gen_name,$(T2GEN_SPECS)))), \
                 $(filter T2GEN_TESTS_%,$(.VARIABLES)))

.PHONY: t2gen-clean t2gen-force t2gen-test
t2gen-test:
	$(if $(t2gen_strays),$(error $(t2gen_strays) is named after none of T2GEN_SPECS))
	$(if $(t2gen_tested),,$(error set T2GEN_TESTS_NAME to the scripts for NAME.fsm))
	@status=0; $(foreach spec,$(t2gen_tested),$(call t2gen_test,$(spec)) || status=1;) exit $$status

t2gen-clean:
	rm -f $(foreach ending,.c .h .d .stamp .stamp.d .stamp.new,$(addsuffix $(ending),$(t2gen_stems)))
	rm -f $(T2GEN_DIR)/t2fsm.h $(T2GEN_DIR)/t2save.h

.DEFAULT_GOAL := $(t2gen_goal)
