#include "check/check.h"

#include "check/goals/traps.h"
#include "check/report/explain.h"
#include "check/report/warnings.h"
#include "check/search/search.h"
#include "check/structure/limits.h"

bool verdict_passes(Verdict verdict) {
    return verdict == VERDICT_SAFE || verdict == VERDICT_GUARDED;
}

const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {
        [VERDICT_SAFE] = "safe",         [VERDICT_GUARDED] = "guarded", [VERDICT_HANG] = "hang",
        [VERDICT_GROWTH] = "growth",     [VERDICT_REFUTED] = "refuted", [VERDICT_STUCK] = "stuck",
        [VERDICT_UNPROVED] = "unproved", [VERDICT_INVALID] = "invalid"};
    return names[verdict];
}

/* The caller knows only its own machine. Steps within functions are left out. */
static void tell_of_original(const Inlined *inlined, CycleSteps *cycle) {
    uint32_t kept = 0;
    VEC_EACH (const CycleStep, step, *cycle) {
        CycleStep told = *step;
        told.state = inlined_original(inlined, step->state);
        told.handler = inlined_original(inlined, step->handler);
        told.instr = inlined_original(inlined, step->instr);
        if (told.instr || step->kind != STEP_INSTR) {
            cycle->items[kept++] = told;
        }
    }
    cycle->count = kept;
}

/* `growth` says that every call returns, so a doubt about that comes first. */
static CheckResult reject(Diagnostics *diagnostics, const Inlined *inlined, const Values *values) {
    CheckResult result = {.findings = values->endless.count > 0 ? values->endless : values->growth};
    result.verdict = !result.findings.items[0].witness ? VERDICT_UNPROVED
                     : values->endless.count > 0       ? VERDICT_HANG
                                                       : VERDICT_GROWTH;
    VEC_EACH (Finding, finding, result.findings) {
        explain_finding(diagnostics, inlined->machine, finding);
        tell_of_original(inlined, &finding->cycle);
    }
    return result;
}

static CheckResult check_calls(Arena *arena, Diagnostics *diagnostics, const IrMachine *machine,
                               CheckOptions options) {
    Structure structure = structure_check(arena, machine);
    Values values = {.endless = structure.endless};
    if (machine->states.count > machine->declared_state_count) {
        values = (Values){structure.endless, structure.growth, structure.depth, NULL, NULL};
    } else if (!structure.out_of_budget) {
        values = values_check(arena, &structure, options.wants_deepest);
    }
    if (values.endless.count > 0 ||
        (values.depth > IR_MAX_DEPTH && machine->depth_limit.value == 0)) {
        return reject(diagnostics, &structure.inlined, &values);
    }
    CheckResult result = {.verdict = VERDICT_SAFE,
                          .depth = values.depth,
                          .deepest_input = values.deepest_input,
                          .deepest_stack = values.deepest_stack};
    LimitsInReach limits = limits_in_reach(arena, &structure, values.depth);
    VEC_EACH (const LimitInReach, limit, limits) {
        explain_limit(diagnostics, limit);
        result.verdict = VERDICT_GUARDED;
        if (limit->kind == LIMIT_DEPTH) {
            result.depth = (uint32_t)limit->value;
        }
    }
    warn_about_flow(diagnostics, &structure);
    return result;
}

CheckResult check_machine(Arena *arena, Diagnostics *diagnostics, const IrMachine *machine,
                          CheckOptions options) {
    CheckResult result = check_calls(arena, diagnostics, machine, options);
    bool has_passed = verdict_passes(result.verdict);
    if (!has_passed && result.verdict != VERDICT_UNPROVED) {
        return result;
    }
    Proved proved = {has_passed ? result.depth : IR_MAX_DEPTH, result.verdict == VERDICT_SAFE};
    GoalsResult goals = check_goals(arena, diagnostics, machine, proved, has_passed);
    result.stuck_input = goals.witness;
    if (goals.witness || goals.is_unproved) {
        result.verdict = goals.witness ? VERDICT_STUCK : VERDICT_UNPROVED;
    } else if (has_passed) {
        warn_of_traps(diagnostics, machine, proved);
    }
    return result;
}
