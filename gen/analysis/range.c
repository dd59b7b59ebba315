#include "analysis/range.h"

#include "base/unreachable.h"

#include "ir/operate.h"

#include <math.h>

enum { INFINITY_RANK = 0x7F800000 };

static const ValueRange no_number = {1, 0, false};
static const ValueRange any_int = {INT32_MIN, INT32_MAX, false};
static const ValueRange any_float = {-INFINITY_RANK, INFINITY_RANK, true};

static int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

int32_t rank_of_float(float number) {
    int32_t bits = (IrValue){.f = number}.i;
    return bits < 0 ? -(bits & INT32_MAX) : bits;
}

float float_of_rank(int32_t rank) {
    return rank < 0 ? -(IrValue){.i = -rank}.f : (IrValue){.i = rank}.f;
}

static bool has_numbers(ValueRange range) {
    return range.low <= range.high;
}

static bool holds_zero(ValueRange range) {
    return range.low <= 0 && range.high >= 0;
}

/* Bounds outside an int's mean that some result wraps, and then any is possible. */
static ValueRange between(int64_t low, int64_t high) {
    if (low > high) {
        return no_number;
    }
    if (low < INT32_MIN || high > INT32_MAX) {
        return any_int;
    }
    return (ValueRange){(int32_t)low, (int32_t)high, false};
}

static ValueRange with_nan(ValueRange range, bool has_nan) {
    range.has_nan = has_nan;
    return range;
}

ValueRange range_of_type(const IrType *type) {
    switch (type->kind) {
    case IR_TYPE_BOOL: return between(0, 1);
    case IR_TYPE_ENUM: return between(0, (int64_t)type->members.count - 1);
    case IR_TYPE_FLOAT: return any_float;
    case IR_TYPE_INT:
    case IR_TYPE_STRING:
    case IR_TYPE_FOREIGN: return any_int;
    }
    UNREACHABLE();
}

ValueRange range_of_value(const IrType *type, IrValue value) {
    if (type != &ir_float) {
        return between(value.i, value.i);
    }
    if (isnan(value.f)) {
        return with_nan(no_number, true);
    }
    return between(rank_of_float(value.f), rank_of_float(value.f));
}

ValueRange range_of_dt(void) {
    return between(0, INFINITY_RANK - 1);
}

ValueRange range_of_width(const IrWidth *width) {
    return between(width->least, width->most);
}

bool range_is_empty(ValueRange range) {
    return !has_numbers(range) && !range.has_nan;
}

bool range_holds(ValueRange outer, ValueRange inner) {
    return inner.low >= outer.low && inner.high <= outer.high;
}

bool range_is_single(ValueRange range) {
    return range.low == range.high && !range.has_nan;
}

ValueRange range_join(ValueRange a, ValueRange b) {
    ValueRange numbers = has_numbers(a) ? a : b;
    if (has_numbers(a) && has_numbers(b)) {
        numbers = between(smaller(a.low, b.low), larger(a.high, b.high));
    }
    return with_nan(numbers, a.has_nan || b.has_nan);
}

ValueRange range_meet(ValueRange a, ValueRange b) {
    return with_nan(between(larger(a.low, b.low), smaller(a.high, b.high)), a.has_nan && b.has_nan);
}

/* ---- Comparisons ---- */

Orders orders_of_comparison(IrExprOp op) {
    switch (op) {
    case IR_EQUAL: return ORDER_EQUAL;
    case IR_NOT_EQUAL: return ORDER_LESS | ORDER_GREATER | ORDER_NAN;
    case IR_LESS: return ORDER_LESS;
    case IR_LESS_EQUAL: return ORDER_LESS | ORDER_EQUAL;
    case IR_GREATER: return ORDER_GREATER;
    case IR_GREATER_EQUAL: return ORDER_GREATER | ORDER_EQUAL;
    case IR_CONSTANT:
    case IR_READ:
    case IR_DT:
    case IR_NOT:
    case IR_NEGATE:
    case IR_COMPLEMENT:
    case IR_ABS:
    case IR_TO_INT:
    case IR_TO_FLOAT:
    case IR_TO_ORDINAL:
    case IR_TO_MEMBER:
    case IR_LOOKUP:
    case IR_ADD:
    case IR_SUBTRACT:
    case IR_MULTIPLY:
    case IR_DIVIDE:
    case IR_REMAINDER:
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT:
    case IR_BIT_AND:
    case IR_BIT_OR:
    case IR_BIT_XOR:
    case IR_MIN:
    case IR_MAX:
    case IR_AND:
    case IR_OR:
    case IR_SELECT: return 0;
    }
    UNREACHABLE();
}

Orders orders_mirrored(Orders orders) {
    return (orders & (ORDER_EQUAL | ORDER_NAN)) | (orders & ORDER_LESS ? ORDER_GREATER : 0) |
           (orders & ORDER_GREATER ? ORDER_LESS : 0);
}

Orders range_compare(ValueRange a, ValueRange b) {
    Orders orders = a.has_nan || b.has_nan ? ORDER_NAN : 0;
    if (has_numbers(a) && has_numbers(b)) {
        orders |= a.low < b.high ? ORDER_LESS : 0;
        orders |= a.high > b.low ? ORDER_GREATER : 0;
        orders |= a.low <= b.high && b.low <= a.high ? ORDER_EQUAL : 0;
    }
    return orders;
}

ValueRange range_narrow(ValueRange a, Orders orders, ValueRange b) {
    if ((orders & ORDER_NAN) && b.has_nan) {
        return a;
    }
    ValueRange left = no_number;
    if (has_numbers(b)) {
        if (orders & ORDER_LESS) {
            left = between(a.low, smaller(a.high, (int64_t)b.high - 1));
        }
        if (orders & ORDER_EQUAL) {
            left = range_join(left, between(larger(a.low, b.low), smaller(a.high, b.high)));
        }
        if (orders & ORDER_GREATER) {
            left = range_join(left, between(larger(a.low, (int64_t)b.low + 1), a.high));
        }
    }
    return with_nan(left, a.has_nan && (orders & ORDER_NAN));
}

/* ---- Ints ---- */

static int64_t magnitude(ValueRange range) {
    return larger(-(int64_t)range.low, range.high);
}

static ValueRange negate(ValueRange a) {
    return with_nan(between(-(int64_t)a.high, -(int64_t)a.low), a.has_nan);
}

static ValueRange absolute(ValueRange a) {
    ValueRange negative = between(a.low, smaller(a.high, -1));
    return range_join(negate(negative), with_nan(between(larger(a.low, 0), a.high), a.has_nan));
}

static ValueRange multiply_ints(ValueRange a, int64_t low, int64_t high) {
    int64_t corners[] = {a.low * low, a.low * high, a.high * low, a.high * high};
    return between(smaller(smaller(corners[0], corners[1]), smaller(corners[2], corners[3])),
                   larger(larger(corners[0], corners[1]), larger(corners[2], corners[3])));
}

static ValueRange divide_ints(ValueRange a, ValueRange b) {
    if (b.low > 0) {
        return between(smaller(a.low / b.low, a.low / b.high),
                       larger(a.high / b.low, a.high / b.high));
    }
    return between(-magnitude(a), magnitude(a));
}

static ValueRange remainder_of_ints(ValueRange a, ValueRange b) {
    if (a.low >= 0 && a.high < b.low) {
        return a;
    }
    int64_t most = larger(magnitude(b) - 1, 0);
    return between(larger(smaller(a.low, 0), -most), smaller(larger(a.high, 0), most));
}

static ValueRange shift_right(ValueRange a, ValueRange count) {
    if (!range_is_single(count)) {
        return between(smaller(a.low, 0), larger(a.high, 0));
    }
    IrValue by = {.i = count.low};
    return between(ir_operate(IR_SHIFT_RIGHT, &ir_int, (IrValue){.i = a.low}, by).i,
                   ir_operate(IR_SHIFT_RIGHT, &ir_int, (IrValue){.i = a.high}, by).i);
}

static ValueRange mask_ints(ValueRange a, ValueRange b) {
    if (a.low < 0 && b.low < 0) {
        return any_int;
    }
    return between(0, smaller(a.low < 0 ? INT32_MAX : a.high, b.low < 0 ? INT32_MAX : b.high));
}

/* `|` and `^` set no bit above the highest of their operands. */
static ValueRange combine_bits(ValueRange a, ValueRange b) {
    if (a.low < 0 || b.low < 0) {
        return any_int;
    }
    int64_t all_ones = 0;
    while (all_ones < larger(a.high, b.high)) {
        all_ones = all_ones * 2 + 1;
    }
    return between(0, all_ones);
}

static ValueRange shift_left(ValueRange a, ValueRange count) {
    if (!range_is_single(count) && !range_holds(between(0, 31), count)) {
        return any_int;
    }
    return multiply_ints(a, INT64_C(1) << (count.low & 31), INT64_C(1) << (count.high & 31));
}

ValueRange range_wrap(ValueRange a, ValueRange all) {
    int64_t mask = (int64_t)all.high - all.low;
    int64_t low = (((int64_t)a.low - all.low) & mask) + all.low;
    int64_t high = low + ((int64_t)a.high - a.low);
    return high <= all.high ? between(low, high) : all;
}

/* ---- Enums and tables ---- */

ValueRange range_to_member(const IrType *type, ValueRange number) {
    ValueRange all = range_of_type(type);
    return range_holds(all, number) ? number : range_join(range_meet(all, number), between(0, 0));
}

static ValueRange items_read(const IrTable *table, ValueRange index) {
    int64_t last = (int64_t)table->items.count - 1;
    return between(larger(0, smaller(index.low, last)), larger(0, smaller(index.high, last)));
}

static ValueRange range_of_item(const IrTable *table, int32_t at) {
    return range_of_value(table->item_type, table->items.items[at]);
}

ValueRange range_look_up(const IrTable *table, ValueRange index) {
    ValueRange read = items_read(table, index);
    ValueRange items = range_of_item(table, read.low);
    for (int32_t at = read.low + 1; at <= read.high; at++) {
        items = range_join(items, range_of_item(table, at));
    }
    return items;
}

ValueRange range_narrow_index(const IrTable *table, ValueRange index, ValueRange item) {
    ValueRange read = items_read(table, index);
    ValueRange fit = no_number;
    for (int32_t at = read.low; at <= read.high; at++) {
        if (!range_is_empty(range_meet(range_of_item(table, at), item))) {
            /* An end's item is also that of each index past it. */
            fit = range_join(
                fit, between(at == read.low ? index.low : at, at == read.high ? index.high : at));
        }
    }
    return fit;
}

/* ---- Floats ---- */

static IrValue operate_on_ranks(IrExprOp op, int32_t a, int32_t b) {
    return ir_operate(op, &ir_float, (IrValue){.f = float_of_rank(a)},
                      (IrValue){.f = float_of_rank(b)});
}

static ValueRange truncate_floats(ValueRange a) {
    ValueRange of_nan = a.has_nan ? between(0, 0) : no_number;
    if (!has_numbers(a)) {
        return of_nan;
    }
    return range_join(of_nan, between(operate_on_ranks(IR_TO_INT, a.low, 0).i,
                                      operate_on_ranks(IR_TO_INT, a.high, 0).i));
}

/* Rounding keeps order, so the extremes of + - * / lie at the corners. The exceptions are a zero
 * inside a range, which can meet an infinity or divide, and a corner that is itself NaN. */
static ValueRange operate_on_floats(IrExprOp op, ValueRange a, ValueRange b) {
    if (!has_numbers(a) || !has_numbers(b)) {
        return with_nan(no_number, true);
    }
    bool zero_meets_infinity = (holds_zero(a) && magnitude(b) == INFINITY_RANK) ||
                               (holds_zero(b) && magnitude(a) == INFINITY_RANK);
    if ((op == IR_MULTIPLY && zero_meets_infinity) || (op == IR_DIVIDE && holds_zero(b))) {
        return any_float;
    }
    ValueRange result = with_nan(no_number, a.has_nan || b.has_nan);
    for (int corner = 0; corner < 4; corner++) {
        IrValue value =
            operate_on_ranks(op, corner & 1 ? a.high : a.low, corner & 2 ? b.high : b.low);
        if (isnan(value.f)) {
            return any_float;
        }
        result = range_join(result, range_of_value(&ir_float, value));
    }
    return result;
}

/* min and max give their first operand only if it wins the comparison, which a NaN never does. */
static ValueRange choose(Orders first_wins, ValueRange a, ValueRange b) {
    Orders second_wins = orders_mirrored(ORDER_ANY & ~first_wins);
    return range_join(range_narrow(a, first_wins, b), range_narrow(b, second_wins, a));
}

ValueRange range_operate(IrExprOp op, const IrType *operand_type, ValueRange a, ValueRange b) {
    Orders holding = orders_of_comparison(op);
    if (holding) {
        Orders possible = range_compare(a, b);
        return between((possible & ~holding) == 0, (possible & holding) != 0);
    }
    if (operand_type != &ir_float && op != IR_TO_FLOAT && range_is_single(a) &&
        (ir_operand_count(op) == 1 || range_is_single(b))) {
        IrValue exact = ir_operate(op, operand_type, (IrValue){.i = a.low}, (IrValue){.i = b.low});
        return between(exact.i, exact.i);
    }
    bool is_float = operand_type == &ir_float;
    switch (op) {
    case IR_NOT: return between(!a.high, !a.low);
    case IR_NEGATE: return negate(a);
    case IR_COMPLEMENT: return between(~a.high, ~a.low);
    case IR_ABS: return absolute(a);
    case IR_TO_ORDINAL: return a;
    case IR_TO_INT: return truncate_floats(a);
    case IR_TO_FLOAT: return between(rank_of_float((float)a.low), rank_of_float((float)a.high));
    case IR_ADD:
        return is_float ? operate_on_floats(op, a, b)
                        : between((int64_t)a.low + b.low, (int64_t)a.high + b.high);
    case IR_SUBTRACT:
        return is_float ? operate_on_floats(op, a, b)
                        : between((int64_t)a.low - b.high, (int64_t)a.high - b.low);
    case IR_MULTIPLY:
        return is_float ? operate_on_floats(op, a, b) : multiply_ints(a, b.low, b.high);
    case IR_DIVIDE: return is_float ? operate_on_floats(op, a, b) : divide_ints(a, b);
    case IR_REMAINDER: return remainder_of_ints(a, b);
    case IR_SHIFT_LEFT: return shift_left(a, b);
    case IR_SHIFT_RIGHT: return shift_right(a, b);
    case IR_BIT_AND: return mask_ints(a, b);
    case IR_BIT_OR:
    case IR_BIT_XOR: return combine_bits(a, b);
    case IR_MIN: return choose(ORDER_LESS, a, b);
    case IR_MAX: return choose(ORDER_GREATER, a, b);
    case IR_AND: return between(a.low & b.low, a.high & b.high);
    case IR_OR: return between(a.low | b.low, a.high | b.high);
    case IR_EQUAL:
    case IR_NOT_EQUAL:
    case IR_LESS:
    case IR_LESS_EQUAL:
    case IR_GREATER:
    case IR_GREATER_EQUAL:
    case IR_CONSTANT:
    case IR_READ:
    case IR_DT:
    case IR_TO_MEMBER:
    case IR_LOOKUP:
    case IR_SELECT: break;
    }
    UNREACHABLE();
}
