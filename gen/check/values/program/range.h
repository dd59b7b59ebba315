/* A range stands for a set of values of one type: an interval and, for floats, perhaps NaN. Every
 * operation here gives a range that holds all results that the runtime could compute. */
#ifndef T2GEN_CHECK_VALUES_PROGRAM_RANGE_H
#define T2GEN_CHECK_VALUES_PROGRAM_RANGE_H

#include "ir/ir.h"

/* The bounds are ranks: an int is its own rank, and floats are ranked in order, with one rank for
 * both zeros. A range has no padding, so its bytes can be a key. */
typedef struct ValueRange {
    int32_t low, high; /* low > high: no number, only NaN */
    uint32_t has_nan;
} ValueRange;

/* How two values can compare. A set of these is an `Orders`. */
enum { ORDER_LESS = 1, ORDER_EQUAL = 2, ORDER_GREATER = 4, ORDER_NAN = 8, ORDER_ANY = 15 };
typedef uint32_t Orders;

int32_t rank_of_float(float number);
float float_of_rank(int32_t rank);

ValueRange range_of_type(const IrType *type);
ValueRange range_of_value(const IrType *type, IrValue value);
ValueRange range_of_dt(void);
bool range_is_single(ValueRange range);
ValueRange range_join(ValueRange a, ValueRange b);
ValueRange range_meet(ValueRange a, ValueRange b);

/* Applies an operator of one or two operands; with one, `b` is ignored. */
ValueRange range_operate(IrExprOp op, const IrType *operand_type, ValueRange a, ValueRange b);

/* The orders for which a comparison holds; none for any other operator. */
Orders orders_of_comparison(IrExprOp op);
/* The orders of b to a, given those of a to b. */
Orders orders_mirrored(Orders orders);
/* The orders in which a value of `a` can stand to a value of `b`. */
Orders range_compare(ValueRange a, ValueRange b);
/* What is left of `a` once it is known to stand in one of `orders` to a value of `b`. */
ValueRange range_narrow(ValueRange a, Orders orders, ValueRange b);

#endif
