/* What is remembered of a followed variable between calls, unless its bits are flags. */
#ifndef T2GEN_CHECK_GOALS_HELD_H
#define T2GEN_CHECK_GOALS_HELD_H

#include "check/goals/terms.h"

/* It has no padding, so its bytes can be a key. */
typedef struct Held {
    int32_t low, high; /* ranks; if it is exact, `low` is the value's bits */
    uint16_t has_nan, is_exact;
} Held;

/* It may choose in which stretch the value lies. */
Held hold_term(Terms *terms, const IrVar *var, TermId id);
Held held_any(const IrType *type);
TermId held_term(Terms *terms, const IrVar *var, Held held);
bool held_stands_for(Held held, const IrType *type, IrValue real);

/* The least and the most by which the int `id` exceeds the unknown `start`. Returns false unless it
 * is made of that by `min`, `max` and sums that do not wrap. */
bool term_offset(Terms *terms, TermId id, TermId start, int64_t offset[2]);

#endif
