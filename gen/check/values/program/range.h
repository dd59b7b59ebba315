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
ValueRange range_of_width(const IrWidth *width);
bool range_is_empty(ValueRange range);
/* For ranges of ints. */
bool range_holds(ValueRange outer, ValueRange inner);
bool range_is_single(ValueRange range);
ValueRange range_join(ValueRange a, ValueRange b);
ValueRange range_meet(ValueRange a, ValueRange b);

/* Applies an operator of one or two operands, but not LOOKUP or TO_MEMBER. With one, `b` is
 * ignored. */
ValueRange range_operate(IrExprOp op, const IrType *operand_type, ValueRange a, ValueRange b);

ValueRange range_to_member(const IrType *type, ValueRange number);
/* The low bits of `a`, as one of the values in `all`, whose count is a power of two. */
ValueRange range_wrap(ValueRange a, ValueRange all);
ValueRange range_look_up(const IrTable *table, ValueRange index);
/* What is left of `index` once its item is known to lie in `item`. */
ValueRange range_narrow_index(const IrTable *table, ValueRange index, ValueRange item);

/* The orders for which a comparison holds; none for any other operator. */
Orders orders_of_comparison(IrExprOp op);
/* The orders of b to a, given those of a to b. */
Orders orders_mirrored(Orders orders);
/* The orders in which a value of `a` can stand to a value of `b`. */
Orders range_compare(ValueRange a, ValueRange b);
/* What is left of `a` once it is known to stand in one of `orders` to a value of `b`. */
ValueRange range_narrow(ValueRange a, Orders orders, ValueRange b);

#endif
