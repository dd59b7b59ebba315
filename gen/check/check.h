/* The loop check: does every call return, and how deep does the stack get? */
#ifndef T2GEN_CHECK_CHECK_H
#define T2GEN_CHECK_CHECK_H

#include "check/finding.h"
#include "diag/diagnostics.h"

typedef enum Verdict {
    VERDICT_SAFE,
    VERDICT_GUARDED,
    VERDICT_HANG,
    VERDICT_GROWTH,
    VERDICT_UNPROVED,
    VERDICT_INVALID /* for callers: a spec with other errors never reaches the check */
} Verdict;

typedef struct CheckOptions {
    bool wants_deepest; /* look for the input that reaches the proved depth */
} CheckOptions;

typedef struct CheckResult {
    Verdict verdict;
    uint32_t depth;    /* safe, guarded: the stack never passes it */
    Findings findings; /* why it is rejected; for hang and growth, the first has a witness */
    /* With wants_deepest: a script and the stack that it reaches, or NULL if none was found. */
    const char *deepest_input, *deepest_stack;
} CheckResult;

/* Reports the findings as errors, and adds the notes on limits and the warnings. */
CheckResult check_machine(Arena *arena, Diagnostics *diagnostics, const IrMachine *machine,
                          CheckOptions options);

bool verdict_passes(Verdict verdict);
const char *verdict_name(Verdict verdict);

#endif
