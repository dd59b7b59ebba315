/* The check's first pass, which looks at structure alone: every condition that is not a constant
 * may go either way. It is sound on every spec. It is exact where conditions are queries, loops
 * have constant counts and there is no `after`; but it does not know which branch comes first.
 *
 * It sums up each state once (flow.h). A cycle in those summaries that needs no input may hang
 * (cycles.h), one that adds height may grow, and otherwise the depth is a longest path (heights.h).
 *
 *     state A { push B; goto A; }
 *     state B { if (ready()) yield; }
 *
 * B's summary says that it can pop with no input. So A can reach its `goto` with none, and that
 * cycle is an endless loop. With a plain `yield` in B there is no such cycle, and the depth is 2.
 */
#ifndef T2GEN_CHECK_STRUCTURE_STRUCTURE_H
#define T2GEN_CHECK_STRUCTURE_STRUCTURE_H

#include "analysis/inlining.h"
#include "base/budget.h"
#include "check/finding.h"

enum {
    STRUCTURE_MAX_FINDINGS = 10, /* in each list */
    /* Work beyond what is in step with the spec, in units of roughly one memory access. */
    STRUCTURE_BUDGET = BUDGET(40 * 1000 * 1000)
};

#define DEPTH_UNBOUNDED UINT32_MAX

typedef struct Flow Flow;

/* A list of findings has a shortest cycle for each independent problem, and no witnesses. It is
 * capped, so it is empty only if there is no such cycle, but need not name them all. */
typedef struct Structure {
    Inlined inlined; /* all below is about `inlined.machine` */
    /* The pass gave up. `endless` then holds one finding with no steps, and all else is void. */
    bool out_of_budget;
    /* Cycles within a call that no limit excuses: ENDLESS_LOOP and ENDLESS_PUSH. */
    Findings endless;
    /* Cycles that add height, within a call or not, so an endless push is in both lists; or else
     * the way up to a finite depth past IR_MAX_DEPTH. All GROWTH. `limit depth` excuses them: with
     * one they are in `excused_by_depth` instead. */
    Findings growth;
    /* No stack is deeper, `limit depth` aside, even if there are endless loops. DEPTH_UNBOUNDED if
     * a cycle adds height; a finite depth past IR_MAX_DEPTH is given as IR_MAX_DEPTH + 1. */
    uint32_t depth;
    Findings excused_by_depth;
    Findings excused_by_steps; /* cycles within a call that begin a state */
    const Flow *flow;          /* what can happen, for limits.h and warnings.h */
} Structure;

Structure structure_check(Arena *arena, const IrMachine *machine);

#endif
