/* Which way an assignment moves a value: the evidence from which a loop is seen to count. */
#ifndef T2GEN_CHECK_VALUES_GRAPH_SIZE_CHANGE_H
#define T2GEN_CHECK_VALUES_GRAPH_SIZE_CHANGE_H

#include "check/values/graph/config.h"

/* A new value stands in `orders` to the old value of `source`, and never on both sides of it. */
typedef struct SizeChange {
    uint32_t source; /* NONE if no such variable is known */
    Orders orders;
} SizeChange;

#define NO_SIZE_CHANGE ((SizeChange){NONE, ORDER_ANY})

/* For `target = expr` in `frame`; `target` is NONE for an argument. */
SizeChange size_change_of_assignment(const Config *config, const Precision *precision,
                                     uint32_t frame, uint32_t target, uint32_t expr);

/* How `a + b` stands to `a`; ORDER_ANY if it may wrap or be NaN. */
Orders orders_of_sum(const IrType *type, ValueRange a, ValueRange b);

/* How c stands to a, given how b stands to a and c to b; ORDER_ANY unless it is on one side. */
Orders orders_chained(Orders first, Orders second);

#endif
