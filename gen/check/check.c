#include "check/check.h"

#include "base/map.h"
#include "check/goals/traps.h"
#include "check/report/explain.h"
#include "check/report/warnings.h"
#include "check/search/assertions.h"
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
static Findings findings_of(const Values *values) {
    return values->endless.count > 0 ? values->endless : values->growth;
}

static CheckResult reject(Diagnostics *diagnostics, const Inlined *inlined, const Values *values) {
    CheckResult result = {.findings = findings_of(values), .has_run_out = values->has_run_out};
    result.verdict = !result.findings.items[0].witness ? VERDICT_UNPROVED
                     : values->endless.count > 0       ? VERDICT_HANG
                                                       : VERDICT_GROWTH;
    VEC_EACH (Finding, finding, result.findings) {
        explain_finding(diagnostics, inlined->machine, finding);
        tell_of_original(inlined, &finding->cycle);
    }
    return result;
}

static CheckResult refute(Arena *arena, Diagnostics *diagnostics, const Inlined *inlined,
                          Finding finding) {
    CheckResult result = {.verdict = VERDICT_REFUTED};
    explain_refutation(diagnostics, inlined->machine, &finding);
    tell_of_original(inlined, &finding.cycle);
    VEC_PUSH(arena, result.findings, finding);
    return result;
}

/* Returns whether there are any. An assertion of a trait gets one note for all its uses. */
static bool note_doubts(Arena *arena, Diagnostics *diagnostics, const IrMachine *machine,
                        const Assertions *assertions) {
    Map noted = {0};
    for (uint32_t i = 0; i < machine->assertions.count; i++) {
        Span span = machine->assertions.items[i];
        uintptr_t key[] = {(uintptr_t)span.source, span.offset};
        bool is_new = false;
        if (!assertions->proved[i]) {
            map_add(arena, &noted, key, sizeof key, &is_new);
        }
        if (is_new) {
            explain_doubt(diagnostics, span, assertions->doubts[i]);
        }
    }
    return noted.keys.count > 0;
}

static CheckResult check_calls(Arena *arena, Diagnostics *diagnostics, const IrMachine *machine,
                               CheckOptions options) {
    Structure structure = structure_check(arena, machine);
    Values values = {.endless = structure.endless};
    if (!structure.out_of_budget) {
        values = values_check(arena, &structure, options.wants_deepest);
    }
    bool is_bounded = values.endless.count == 0 &&
                      (values.depth <= IR_MAX_DEPTH || machine->depth_limit.value > 0);
    LimitsInReach limits =
        is_bounded ? limits_in_reach(arena, &structure, values.depth) : (LimitsInReach){0};
    Assertions assertions = {0};
    if (machine->assertions.count > 0 && !structure.out_of_budget &&
        (is_bounded || !findings_of(&values).items[0].witness)) {
        assertions = assertions_check(arena, &structure.inlined, limits.count > 0);
    }
    if (assertions.broken.witness) {
        return refute(arena, diagnostics, &structure.inlined, assertions.broken);
    }
    if (!is_bounded) {
        return reject(diagnostics, &structure.inlined, &values);
    }
    CheckResult result = {.verdict = VERDICT_SAFE,
                          .depth = values.depth,
                          .proved_assertions = assertions.proved,
                          .deepest_input = values.deepest_input,
                          .deepest_stack = values.deepest_stack,
                          .has_run_out = values.has_run_out};
    VEC_EACH (const LimitInReach, limit, limits) {
        explain_limit(diagnostics, limit);
        result.verdict = VERDICT_GUARDED;
        if (limit->kind == LIMIT_DEPTH) {
            result.depth = (uint32_t)limit->value;
        }
    }
    if (assertions.proved && note_doubts(arena, diagnostics, machine, &assertions)) {
        result.verdict = VERDICT_GUARDED;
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
    Proved proved = {has_passed ? result.depth : IR_MAX_DEPTH, result.verdict == VERDICT_SAFE,
                     result.proved_assertions};
    GoalsResult goals = check_goals(arena, diagnostics, machine, proved, has_passed);
    if (goals.witness || (goals.is_unproved && has_passed)) {
        result = (CheckResult){.verdict = goals.witness ? VERDICT_STUCK : VERDICT_UNPROVED};
        VEC_PUSH(arena, result.findings, (Finding){.kind = FINDING_GOAL, .witness = goals.witness});
    } else if (has_passed) {
        warn_of_traps(diagnostics, machine, proved);
    }
    return result;
}
