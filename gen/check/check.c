#include "check/check.h"

#include "check/report/explain.h"
#include "check/report/warnings.h"
#include "check/search/search.h"
#include "check/structure/limits.h"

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

/* `growth` says that every call returns, so a doubt about that comes first. */
static CheckResult reject(Diagnostics *diagnostics, const IrMachine *machine,
                          const Values *values) {
    CheckResult result = {.findings = values->endless.count > 0 ? values->endless : values->growth};
    result.verdict = !result.findings.items[0].witness ? VERDICT_UNPROVED
                     : values->endless.count > 0       ? VERDICT_HANG
                                                       : VERDICT_GROWTH;
    VEC_EACH (const Finding, finding, result.findings) {
        explain_finding(diagnostics, machine, finding);
    }
    return result;
}

CheckResult check_machine(Arena *arena, Diagnostics *diagnostics, const IrMachine *machine,
                          CheckOptions options) {
    Structure structure = structure_check(arena, machine);
    Values values = {.endless = structure.endless};
    if (!structure.out_of_budget) {
        values = values_check(arena, machine, &structure, options.wants_deepest);
    }
    if (values.endless.count > 0 ||
        (values.depth > IR_MAX_DEPTH && machine->depth_limit.value == 0)) {
        return reject(diagnostics, machine, &values);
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
