/* Loops that take exactly one tick a turn. A *lap* is the way from such a loop's wait round to the
 * same wait:
 *
 *     repeat (n) { step(); yield; look(); }      if n allows another turn: look(); step();
 *
 * The wait is a `yield` or one of a single tick, and is in no `if` of the loop. The rest of the
 * loop cannot wait, fault or lead out of it. Whether another turn comes is known as the wait ends,
 * so a lap changes neither the place of its frame nor what that waits for. */
#ifndef T2GEN_ANALYSIS_LAPS_H
#define T2GEN_ANALYSIS_LAPS_H

#include "analysis/omissions.h"

typedef struct Lap {
    const IrInstr *wait;
    const IrLoop *loop;
    const IrExpr *goes_on; /* as the wait ends; NULL if there is always another turn */
    IrRange after, before; /* the loop's statements on either side of the wait */
} Lap;

typedef VEC(Lap) Laps;

/* With `loops_can_fault`, as under a budget, a lap holds no other loop. `faulting_functions` tells,
 * by IrFunction.index, which can fault. */
typedef struct LapRules {
    const Omissions *omissions;
    const bool *faulting_functions;
    bool loops_can_fault;
} LapRules;

Laps find_laps(Arena *arena, const IrState *state, LapRules rules);

#endif
