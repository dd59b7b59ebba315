/* What one round of a cycle does, as far as its message needs to know. */
#ifndef T2GEN_CHECK_REPORT_ROUND_H
#define T2GEN_CHECK_REPORT_ROUND_H

#include "check/finding.h"

/* A push or a goto that leaves the stack higher at the end of the round. */
typedef struct Rise {
    const CycleStep *step;
    const IrState *running; /* the lowest state that it has put there and that has begun, or NULL */
    const IrState *pending; /* one that it has put there and that never begins, or NULL */
} Rise;

typedef VEC(Rise) Rises;

typedef struct Round {
    CycleSteps steps;
    Rises rises;
    const CycleStep *loop_end; /* the way back of a loop that the round never leaves, or NULL */
    const CycleStep *transfer; /* the last goto, else the last throw, else the last push; or NULL */
    const CycleStep *in_body;  /* the same among those that are not in a handler */
    bool piles_up;    /* a state that stays beneath the round interrupts its own interrupts */
    bool has_test;    /* an `if`, a `while` or a `when` decides whether it goes on */
    bool comes_round; /* false for the way up to a depth that is finite, but too great */
} Round;

Round round_of(Arena *arena, const Finding *finding);

/* The head of the loop that the step belongs to. */
Span step_loop_head(const CycleStep *step);

#endif
