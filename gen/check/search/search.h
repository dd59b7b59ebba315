/* The check's second pass, which knows about values. It settles what the first pass could not,
 * lowers the depth where values keep the stack lower, and finds the runs that show a fault.
 *
 * It refines an abstraction by its counterexamples. It explores the machine on ranges (values/), at
 * first following next to no variable. A cycle in that graph is tried with real values (witness/).
 * If no run shows it, the tests that stood in the way say which variables to follow (refine.h), and
 * the machine is explored again.
 *
 * Take `on open when (level < 4) push Menu(level + 1);`. While `level` is not followed, Menu seems
 * to pile up. No real run gets past `level < 4` for ever, so `level` is followed, and the next
 * graph has no such cycle. */
#ifndef T2GEN_CHECK_SEARCH_SEARCH_H
#define T2GEN_CHECK_SEARCH_SEARCH_H

#include "base/budget.h"
#include "check/structure/structure.h"

/* In units of roughly one operation, or 16 bytes kept. */
enum {
    VALUES_BUDGET = BUDGET(12000000), /* for the cheap proof; and no exploration begins past it */
    VALUES_GRAPH_BUDGET = BUDGET(4000000), /* for one exploration */
    /* In place of both, for a spec that has passed: all that is left to gain is a lower depth.
     * A small spec gets half of VALUES_GRAPH_BUDGET for that. */
    VALUES_DEPTH_BUDGET = BUDGET(400000)
};

typedef struct Values {
    /* Why a call may never return: one with a witness, or some with none. Empty if all return. */
    Findings endless;
    /* Likewise for the stack, `limit depth` aside. */
    Findings growth;
    uint32_t depth; /* as in Structure, and never greater than there */
    /* The deepest stack that a run was found to reach, and its script; NULL if there is none. */
    const char *deepest_input, *deepest_stack;
    bool has_run_out; /* so more work might have given a sharper result */
} Values;

/* `wants_deepest` spends more on that script, and changes nothing else. */
Values values_check(Arena *arena, const Structure *structure, bool wants_deepest);

#endif
