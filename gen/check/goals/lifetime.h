/* Whether a machine variable may be read again before it is assigned. A story's `choice` is dead in
 * most places, and its last value would only multiply the nodes. */
#ifndef T2GEN_CHECK_GOALS_LIFETIME_H
#define T2GEN_CHECK_GOALS_LIFETIME_H

#include "check/goals/slice.h"
#include "sim/state.h"

typedef struct Lifetime Lifetime;

const Lifetime *find_lifetime(Arena *arena, const Slice *slice, const IrVar *var, int64_t *work);
bool lifetime_covers(const Lifetime *lifetime, const SimStack *stack);

#endif
