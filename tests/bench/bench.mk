# `make bench` prints the tables of docs/performance.md, and `make bench-PART` those of one part.

BENCH_PARTS := events crowd saves loader branches check scenes goals scale growth compile editor
BENCH_COMPILERS ?= gcc clang
BENCH_FLAGS ?= -O2
PACKAGES_bench := g++ clang pkg-config ragel libboost-dev liblua5.4-dev
LINT_FLAGS += -DBENCH_COMPILER='"cc"'
LINT_EXEMPT += $(wildcard tests/bench/*/t2gen.c tests/bench/*/lua.c) tests/bench/crowd/saves.c tests/bench/scene/main.c

.PHONY: bench bench-summary $(BENCH_PARTS:%=bench-%)

# The parts run one after another, also under -j.
bench:
	for part in $(BENCH_PARTS); do $(MAKE) bench-$$part || exit; done

# The rows of t2gen under gcc, with no peers.
bench-summary:
	for part in events crowd; do BENCH_COMPILERS=gcc BENCH_ONLY=t2gen $(MAKE) -s bench-$$part || exit; done

# Only a benchmark's goal pays for looking for the peers.
ifneq ($(filter bench-% $(BUILD)/bench/%,$(MAKECMDGOALS)),)

BENCH := $(BUILD)/bench
# $(call bench_if,COMMAND,WORD) is the word if the command succeeds.
bench_if = $(shell ($(1)) > /dev/null 2>&1 && echo $(2))
bench_compilers := $(foreach cc,$(BENCH_COMPILERS),$(call bench_if,$(cc) --version,$(cc)))
bench_cxx = $(subst clang,clang++,$(subst gcc,g++,$(1)))
bench_has_header = $(call bench_cxx,$(1)) -std=c++20 -E -x c++ -include $(2) /dev/null
bench_peers_of = protothread $(call bench_if,ragel -v,ragel) \
    $(call bench_if,pkg-config lua5.4,lua) \
    $(call bench_if,$(call bench_has_header,$(1),memory),objects) \
    $(call bench_if,$(call bench_has_header,$(1),coroutine),coroutine) \
    $(call bench_if,$(call bench_has_header,$(1),boost/msm/row_tags.hpp),msm)

# Aligned functions keep one contender's figure from depending on the size of another.
bench_flags = $(BENCH_FLAGS) -g -falign-functions=64 -DNDEBUG -D_XOPEN_SOURCE=700 -Itests -MMD -MP
bench_c = -std=c11 $(bench_flags)

# ---- The generated code: a folder for each form of it, and a contender for each use ----

# $(call bench_generate,FORM,SPEC,FLAGS)
define bench_generate
$(BENCH)/$(1)/$(basename $(notdir $(2)))_fsm.c: tests/bench/$(2) $(wildcard tests/bench/*/*.fsm) $(BUILD)/t2gen
	mkdir -p $$(@D) && $(BUILD)/t2gen $(3) $$< -o $$(@D) && touch $$@
endef
$(eval $(call bench_generate,plain,events/player.fsm))
$(eval $(call bench_generate,plain,crowd/agent.fsm))
$(eval $(call bench_generate,saving,crowd/agent.fsm,--save))
$(eval $(call bench_generate,hooked,crowd/hooked/agent.fsm))
$(eval $(call bench_generate,plain,scene/solo.fsm))
$(eval $(call bench_generate,plain,scene/duet.fsm))

BENCH_MACHINE_events := player
BENCH_MACHINE_crowd := agent
BENCH_USES_events ?= t2gen t2gen_apart
BENCH_USES_crowd ?= t2gen t2gen_batch t2gen_apart t2gen_saving t2gen_saving_batch t2gen_hooked t2gen_hooked_batch
bench_form = $(or $(findstring saving,$(1)),$(findstring hooked,$(1)),plain)

# $(call bench_use,COMPILER,RACE,USE). All the uses define the same functions, so each hides them.
define bench_use
$(BENCH)/$(1)/$(2)/$(3).o: tests/bench/$(2)/t2gen.c $(BENCH)/$(call bench_form,$(3))/$(BENCH_MACHINE_$(2))_fsm.c
	mkdir -p $$(@D)
	$(1) $(bench_c) -I$(BENCH)/$(call bench_form,$(3)) -DCONTENDER=by_$(3) -c -o $$@ $$< \
	    $(if $(findstring apart,$(3)),-DCOMPILED_APART) $(if $(findstring batch,$(3)),-DAS_BATCH)
	objcopy --keep-global-symbol=by_$(3) $$@
endef

# ---- The races ----

# $(call bench_race,COMPILER,RACE)
define bench_race
$(foreach use,$(BENCH_USES_$(2)),$(eval $(call bench_use,$(1),$(2),$(use))))
$(BENCH)/$(1)/$(2)/race: $(BENCH)/$(1)/race.o $(BENCH)/$(1)/timing.o \
    $(if $(filter t2gen_apart,$(BENCH_USES_$(2))),$(BENCH)/$(1)/$(BENCH_MACHINE_$(2))_fsm.o) \
    $(patsubst %,$(BENCH)/$(1)/$(2)/%.o,main switch $(BENCH_USES_$(2)) $(bench_peers)) FORCE
	$(1) -o $$@ $$(filter %.o,$$^) $(if $(filter objects coroutine msm,$(bench_peers)),-lstdc++) \
	    $(if $(filter lua,$(bench_peers)),$(shell pkg-config --libs lua5.4 2> /dev/null)) -lm
endef

# $(call bench_compiler,COMPILER)
define bench_compiler
$(eval bench_peers := $(if $(filter t2gen%,$(BENCH_ONLY)),,$(call bench_peers_of,$(1))))
$(foreach race,events crowd,$(eval $(call bench_race,$(1),$(race))))
$(BENCH)/$(1)/%.o: tests/bench/%.c
	mkdir -p $$(@D)
	$(1) $(bench_c) -Igen -DBENCH_COMPILER='"$(1)"' $(shell pkg-config --cflags lua5.4 2> /dev/null) -c -o $$@ $$<
$(BENCH)/$(1)/%.o: tests/bench/%.cpp
	mkdir -p $$(@D) && $(call bench_cxx,$(1)) -std=c++$$(if $$(findstring coroutine,$$*),20,17) \
	    $(bench_flags) -c -o $$@ $$<
$(BENCH)/$(1)/%.o: tests/bench/%.rl
	mkdir -p $$(@D) && ragel -G2 -o $$(@:.o=.c) $$< && $(1) $(bench_c) -c -o $$@ $$(@:.o=.c)
$(BENCH)/$(1)/%_fsm.o: $(BENCH)/plain/%_fsm.c
	mkdir -p $$(@D) && $(1) $(bench_c) -c -o $$@ $$<
endef
$(foreach cc,$(bench_compilers),$(eval $(call bench_compiler,$(cc))))

bench-events bench-crowd: bench-%: $(foreach cc,$(bench_compilers),$(BENCH)/$(cc)/%/race)
	$(foreach cc,$(filter-out $(bench_compilers),$(BENCH_COMPILERS)),printf 'Skipped: %s.\n\n' $(cc);)
	for race in $^; do $$race || exit; done

$(bench_compilers:%=$(BENCH)/%/saves): $(BENCH)/%/saves: tests/bench/crowd/saves.c tests/bench/timing.c \
                                                         $(BENCH)/saving/agent_fsm.c
	mkdir -p $(@D)
	$* $(bench_c) -I$(BENCH)/saving -DBENCH_COMPILER='"$*"' -o $@ $(filter %.c,$^) -lm

bench-saves: $(bench_compilers:%=$(BENCH)/%/saves)
	printf '| compiler | bytes a save | save, ns | load, ns |\n| --- | ---: | ---: | ---: |\n'
	for program in $^; do $$program || exit; done; echo

$(bench_compilers:%=$(BENCH)/%/branches): $(BENCH)/%/branches: tests/bench/scene/main.c \
        tests/bench/timing.c $(BENCH)/plain/solo_fsm.c $(BENCH)/plain/duet_fsm.c
	mkdir -p $(@D)
	$* $(bench_c) -I$(BENCH)/plain -Itests/bench/scene -DBENCH_COMPILER='"$*"' -o $@ $< tests/bench/timing.c

bench-branches: $(bench_compilers:%=$(BENCH)/%/branches)
	printf '| compiler | bytes, two machines | bytes, two branches | waiting | walking | busy |\n'
	printf '| --- | ---: | ---: | ---: | ---: | ---: |\n'
	for program in $^; do $$program || exit; done; echo

# ---- The generator itself ----

$(BENCH)/measure: tests/bench/measure.c tests/bench/timing.c
	mkdir -p $(@D) && $(CC) $(bench_c) -o $@ $(filter %.c,$^)

$(BENCH)/typist: tests/bench/typist.c tests/bench/timing.c tests/editor/lsp_process.c
	mkdir -p $(@D) && $(CC) $(bench_c) -o $@ $(filter %.c,$^) $(JSON_LIBS)

bench-editor: $(BENCH)/typist
bench-loader bench-check bench-scenes bench-goals bench-scale bench-growth bench-compile bench-editor: bench-%: $(BENCH)/measure $(BUILD)/t2gen
	rm -rf $(BENCH)/$* && mkdir -p $(BENCH)/$* && cd $(BENCH)/$* && \
	    PATH=$(abspath $(BENCH)):$(abspath $(BUILD)):$$PATH sh -eu $(CURDIR)/tests/bench/$*.sh

endif
