/* Tips that interrupt each other can stand on the stack in countless orders. But an interrupt that
 * its owner has interrupted again does nothing until it is on top once more. If it has no say as it
 * is removed, it is *buried*. A *pile* is a run of those, and a node need not tell which they are,
 * nor how many. Only the machine's own stack has piles. */
#ifndef T2GEN_CHECK_GOALS_PILES_H
#define T2GEN_CHECK_GOALS_PILES_H

#include "check/goals/slice.h"
#include "sim/state.h"

typedef struct Pile {
    uint32_t first, last; /* levels */
} Pile;

typedef VEC(Pile) Piles;

/* Lowest first. */
void find_piles(Arena *arena, const Slice *slice, const SimStack *stack, Piles *piles);

/* What a level would be if each pile were one frame. It is not within one. */
uint32_t level_among_piles(Piles piles, uint32_t level);

#endif
