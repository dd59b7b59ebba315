/* Holds the check against the explorer, a random script, a trap and its own witness. */
#include "base/unreachable.h"
#include "check/structure/structure.h"
#include "soak/judges/promises.h"
#include "soak/trap.h"

#include <string.h>

enum {
    /* Few generated specs have a bounded stack that is deeper. */
    USUAL_CAPACITY = 40,
    GREATEST_CAPACITY = 300,
    /* No generated sequence of states is so long without a cycle. */
    ENDLESS_RISE = 30
};

static void hold_to_promise(const Hearing *hearing) {
    const Exploration *seen = &hearing->seen;
    uint32_t depth = seen->truth == TRUTH_OUTGROWS ? hearing->capacity + 1 : seen->depth;
    if (seen->truth == TRUTH_HANGS) {
        rule_with_way(hearing, FLAW_WRONGLY_SAFE, seen->way);
    } else if (depth > hearing->checked.depth) {
        rule_with_way(hearing, FLAW_TOO_SHALLOW, seen->way);
    } else if (seen->faults && hearing->checked.verdict == VERDICT_SAFE) {
        rule_with_way(hearing, FLAW_SAFE_FAULTS, seen->way_to_fault);
    }
}

static void look_for_fault(void *self, const char *lines) {
    *(bool *)self |=
        strstr(lines, "[overflow]") || strstr(lines, "[runaway]") || strstr(lines, "[assertion]");
}

/* A script has the calls back, the times and the values that the explorer leaves out. */
static void hold_to_script(const Hearing *hearing, const char *script) {
    bool faults = false;
    PlayOptions options = {.trace = {.self = &faults, .write = look_for_fault},
                           .work_budget = SCRIPT_WORK};
    PlayResult played = play_text(hearing->arena, hearing->machine, script, options);
    if (played.ending == PLAY_SCRIPT_ERROR) {
        rule_with_way(hearing, FLAW_INVALID, script);
    } else if (played.ending == PLAY_HANG_REPEAT) {
        rule_with_way(hearing, FLAW_WRONGLY_SAFE, script);
    } else if (played.greatest_depth > hearing->checked.depth) {
        rule_with_way(hearing, FLAW_TOO_SHALLOW, script);
    } else if (faults && hearing->checked.verdict == VERDICT_SAFE) {
        rule_with_way(hearing, FLAW_SAFE_FAULTS, script);
    }
}

static void hold_to_trap(const Hearing *hearing, const Case *test) {
    Case trapped = with_trap(hearing->arena, test);
    hearing->ruling->has_trap = trapped.spec != NULL;
    if (trapped.spec) {
        const IrMachine *machine = compile_text(hearing->arena, trapped.spec, NULL);
        if (verdict_passes(check_quietly(hearing->arena, machine).verdict)) {
            rule(hearing->ruling, FLAW_TRAP_MISSED, "%s", trapped.spec);
        }
    }
}

static bool shows(PlayEnding ending, Verdict verdict) {
    if (verdict == VERDICT_GROWTH) {
        return ending == PLAY_OUTGROWN || ending == PLAY_OUTGROWN_IN_CALL;
    }
    return ending == PLAY_HANG_REPEAT || ending == PLAY_HANG_BUDGET ||
           ending == PLAY_OUTGROWN_IN_CALL;
}

static void hold_to_witness(const Hearing *hearing) {
    Findings findings = hearing->checked.findings;
    const char *witness = findings.count > 0 ? findings.items[0].witness : NULL;
    if (hearing->checked.verdict == VERDICT_GROWTH && hearing->seen.truth == TRUTH_HANGS) {
        rule_with_way(hearing, FLAW_GROWTH_HANGS, hearing->seen.way);
    } else if (!witness) {
        rule_with_way(hearing, FLAW_BAD_WITNESS, "there is none\n");
    } else if (hearing->seen.truth == TRUTH_BOUNDED ||
               !shows(play_text(hearing->arena, hearing->machine, witness, (PlayOptions){0}).ending,
                      hearing->checked.verdict)) {
        rule_with_way(hearing, FLAW_BAD_WITNESS, witness);
    }
}

static bool is_exact(const Hearing *hearing) {
    Verdict verdict = hearing->checked.verdict;
    switch (hearing->seen.truth) {
    case TRUTH_BOUNDED:
        return verdict == VERDICT_SAFE && hearing->checked.depth == hearing->seen.depth;
    case TRUTH_HANGS: return verdict == VERDICT_HANG;
    case TRUTH_OUTGROWS:
        return hearing->seen.rise > ENDLESS_RISE ? verdict == VERDICT_HANG
                                                 : verdict != VERDICT_UNPROVED;
    case TRUTH_BOUNDED_SAMPLED:
    case TRUTH_UNDECIDED: return verdict != VERDICT_UNPROVED;
    case TRUTH_COUNT: break;
    }
    UNREACHABLE();
}

static Flaw bluntness(const Hearing *hearing) {
    Verdict verdict = hearing->checked.verdict;
    switch (hearing->seen.truth) {
    case TRUTH_BOUNDED:
        if (!verdict_passes(verdict)) {
            return verdict == VERDICT_UNPROVED ? FLAW_FALSE_ALARM : FLAW_NONE;
        }
        if (hearing->checked.depth > hearing->seen.depth) {
            return FLAW_LOOSE_DEPTH;
        }
        return verdict == VERDICT_GUARDED && !hearing->seen.faults ? FLAW_NEEDLESS_GUARD
                                                                   : FLAW_NONE;
    case TRUTH_BOUNDED_SAMPLED:
        return verdict == VERDICT_UNPROVED ? FLAW_LIKELY_FALSE_ALARM : FLAW_NONE;
    case TRUTH_HANGS:
    case TRUTH_OUTGROWS: return verdict == VERDICT_UNPROVED ? FLAW_NO_WITNESS : FLAW_NONE;
    case TRUTH_UNDECIDED: return FLAW_NONE;
    case TRUTH_COUNT: break;
    }
    UNREACHABLE();
}

static void hear(Arena *arena, const Case *test, const IrMachine *machine, Ruling *ruling) {
    Hearing hearing = {arena, machine, check_quietly(arena, machine), .capacity = USUAL_CAPACITY,
                       .ruling = ruling};
    ruling->verdict = hearing.checked.verdict;
    bool passes = verdict_passes(ruling->verdict);
    if (passes && hearing.checked.depth > USUAL_CAPACITY) {
        hearing.capacity =
            hearing.checked.depth < GREATEST_CAPACITY ? hearing.checked.depth : GREATEST_CAPACITY;
    }
    hearing.seen = explore(arena, machine, hearing.capacity);
    if (ruling->verdict == VERDICT_UNPROVED && hearing.seen.truth == TRUTH_OUTGROWS) {
        hearing.capacity = GREATEST_CAPACITY;
        hearing.seen = explore(arena, machine, hearing.capacity);
    }
    ruling->truth = hearing.seen.truth;
    hearing.summary = arena_printf(
        arena, "check: %s %u; explorer: %s %u", verdict_name(ruling->verdict),
        passes ? hearing.checked.depth : 0, truth_names[ruling->truth], hearing.seen.depth);
    if (passes) {
        Structure structure = structure_check(arena, machine);
        ruling->needs_values = structure.endless.count > 0 || structure.growth.count > 0;
        hold_to_promise(&hearing);
        hold_to_script(&hearing, script_of(arena, test, machine));
    }
    if (passes && ruling->flaw == FLAW_NONE && !test->script) {
        hold_to_trap(&hearing, test);
    }
    Flaw inexactness = FLAW_NONE;
    if (test->is_exact && machine->goals.count + machine->assertions.count == 0 &&
        !is_exact(&hearing)) {
        bool has_branches = machine->states.count > machine->declared_state_count;
        bool gave_up = hearing.checked.has_run_out || ruling->verdict == VERDICT_UNPROVED;
        inexactness = has_branches && gave_up ? FLAW_BRANCH_ORDER : FLAW_INEXACT;
    }
    if (ruling->verdict == VERDICT_HANG || ruling->verdict == VERDICT_GROWTH) {
        hold_to_witness(&hearing);
    }
    hold_to_goals_and_assertions(&hearing);
    rule_with_way(&hearing, inexactness, hearing.seen.way);
    ruling->has_decided_promise =
        machine->goals.count + machine->assertions.count > 0 && ruling->truth == TRUTH_BOUNDED;
    rule_with_way(&hearing, open_promise(&hearing),
                  hearing.seen.way_to_stuck ? hearing.seen.way_to_stuck
                                            : hearing.seen.way_to_fault);
    rule_with_way(&hearing, bluntness(&hearing), hearing.seen.way);
}

void judge_check(const Trial *trial, Ruling *rulings) {
    for (uint32_t i = 0; i < trial->count; i++) {
        Arena arena = {0};
        const IrMachine *machine = compile_text(&arena, trial->cases[i].spec, &rulings[i]);
        if (machine) {
            hear(&arena, &trial->cases[i], machine, &rulings[i]);
        }
        arena_free(&arena);
    }
}
