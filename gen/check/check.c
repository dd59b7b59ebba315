#include "check/check.h"

#include "check/explain.h"
#include "check/limits.h"
#include "check/warnings.h"

bool verdict_passes(Verdict verdict) {
    return verdict == VERDICT_SAFE || verdict == VERDICT_GUARDED;
}

const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {
        [VERDICT_SAFE] = "safe",         [VERDICT_GUARDED] = "guarded",
        [VERDICT_HANG] = "hang",         [VERDICT_GROWTH] = "growth",
        [VERDICT_UNPROVED] = "unproved", [VERDICT_INVALID] = "invalid"};
    return names[verdict];
}

static CheckResult reject(Diagnostics *diagnostics, const IrMachine *machine, Verdict verdict,
                          Findings findings) {
    VEC_EACH (const Finding, finding, findings) {
        explain_finding(diagnostics, machine, finding);
    }
    return (CheckResult){.verdict = verdict, .findings = findings};
}

CheckResult check_machine(Arena *arena, Diagnostics *diagnostics, const IrMachine *machine,
                          CheckOptions options) {
    (void)options;
    Structure structure = structure_check(arena, machine);
    if (structure.endless.count > 0) {
        return reject(diagnostics, machine,
                      structure.out_of_budget ? VERDICT_UNPROVED : VERDICT_HANG, structure.endless);
    }
    if (structure.growth.count > 0) {
        return reject(diagnostics, machine, VERDICT_GROWTH, structure.growth);
    }
    CheckResult result = {.verdict = VERDICT_SAFE, .depth = structure.depth};
    LimitsInReach limits = limits_in_reach(arena, &structure, structure.depth);
    VEC_EACH (const LimitInReach, limit, limits) {
        limit_explain(diagnostics, limit);
        result.verdict = VERDICT_GUARDED;
        if (limit->kind == LIMIT_DEPTH) {
            result.depth = (uint32_t)limit->value;
        }
    }
    warn_about_flow(diagnostics, &structure);
    return result;
}
