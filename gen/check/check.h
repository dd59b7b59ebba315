/* The check: does every call return, and how deep does the stack get?
 *
 * Each folder includes only those above it here, and finding.h and components.h:
 *
 *     structure/        the first pass, in which any condition may go either way
 *     values/program/   the machine as small operations, and arithmetic on ranges
 *     values/graph/     all its runs on ranges, as a finite graph
 *     values/paths/     single paths on symbols, for what ranges leave open
 *     witness/          from a route in that graph to a script that the simulator replays
 *     search/           the second pass: explore, try what was found, look more closely
 *     goals/            goals, and the warnings that follow variables; it needs only range.h
 *     report/           messages, fixes and warnings
 *
 * Take `on hit when (!is_hurt) push Hurt;`, where Hurt sets the flag. The first pass finds that
 * Hurt may pile up. The second follows `is_hurt`, finds that it cannot, and the spec is safe.
 * Without the condition, a script that sends `hit` for ever is replayed, and the verdict is
 * `growth`.
 *
 * Branches are in structure/forks.c and values/graph/fork.h.
 *
 * Both passes read a copy of the machine that has its functions written out (analysis/inlining.h).
 * Scripts are replayed on the original.
 *
 * `safe` rests on structure/ and values/, which must allow every run that the simulator can make,
 * and on search/ drawing conclusions only from whole graphs. */
#ifndef T2GEN_CHECK_CHECK_H
#define T2GEN_CHECK_CHECK_H

#include "check/finding.h"
#include "diag/diagnostics.h"

typedef enum Verdict {
    VERDICT_SAFE,
    VERDICT_GUARDED,
    VERDICT_HANG,
    VERDICT_GROWTH,
    VERDICT_REFUTED,
    VERDICT_STUCK,
    VERDICT_UNPROVED,
    VERDICT_INVALID /* for callers: a spec with other errors never reaches the check */
} Verdict;

typedef struct CheckOptions {
    bool wants_deepest; /* look for the input that reaches the proved depth */
} CheckOptions;

typedef struct CheckResult {
    Verdict verdict;
    uint32_t depth;    /* safe, guarded: the stack never passes it */
    Findings findings; /* why it is rejected; unless it is unproved, the first has a witness */
    /* safe, guarded: by index in IrMachine.assertions, those that hold wherever a run from `init`
     * comes to them. NULL if there are no assertions. */
    const bool *proved_assertions;
    /* With wants_deepest: a script and the stack that it reaches, or NULL if none was found. */
    const char *deepest_input, *deepest_stack;
    bool has_run_out; /* a budget has ended the search for a sharper verdict or depth */
} CheckResult;

/* Reports the findings as errors, and adds the notes on limits and the warnings. */
CheckResult check_machine(Arena *arena, Diagnostics *diagnostics, const IrMachine *machine,
                          CheckOptions options);

bool verdict_passes(Verdict verdict);
const char *verdict_name(Verdict verdict);

#endif
