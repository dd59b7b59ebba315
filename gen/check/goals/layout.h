/* A machine between calls, taken apart: its *shape*, which is all but values and time, and the
 * variables and countdowns that matter. A real machine and its slice are taken apart alike. */
#ifndef T2GEN_CHECK_GOALS_LAYOUT_H
#define T2GEN_CHECK_GOALS_LAYOUT_H

#include "check/goals/piles.h"

typedef struct Slot {
    const IrVar *var; /* the real machine's */
    IrValue *value;
} Slot;

typedef struct Countdown {
    uint32_t subject;
    SimCountdown *left;
} Countdown;

/* Start one with its first three members. */
typedef struct Layout {
    Arena *arena;
    const Slice *slice;
    bool has_piles; /* each is then one word of the shape, and no more */
    Piles piles;
    Indices shape;
    VEC(Slot) slots;
    VEC(Countdown) countdowns;
} Layout;

/* The pointers last until the state next changes. */
void layout_read(Layout *layout, const SimState *state);

#endif
