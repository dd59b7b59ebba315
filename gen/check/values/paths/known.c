#include "check/values/paths/known.h"

#include "ir/operate.h"

#include <string.h>

#define SIGN_BIT (UINT32_C(1) << 31)

bool known_equals(Known a, Known b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

/* The highest bit that is set, and all beneath it. */
static uint32_t smeared(uint32_t bits) {
    for (int by = 1; by < 32; by *= 2) {
        bits |= bits >> by;
    }
    return bits;
}

/* The least number from `from` on that has these bits; past UINT32_MAX if there is none. */
static int64_t least_with_bits(uint32_t from, uint32_t zeros, uint32_t ones) {
    uint32_t wrong = (from & zeros) | (~from & ones);
    if (wrong == 0) {
        return from;
    }
    /* It first differs from `from` at a 0 that may be 1, no lower than the highest wrong bit. */
    uint32_t free = ~from & ~zeros & ~(smeared(wrong) >> 1);
    uint32_t bit = free & (0U - free);
    return free == 0 ? (int64_t)UINT32_MAX + 1 : ((from | bit) & ~(bit - 1)) | (ones & (bit - 1));
}

static Known tightened(Known known) {
    /* With the sign bit turned over, ints are in the order of unsigned numbers. */
    uint32_t zeros = (known.zeros & ~SIGN_BIT) | (known.ones & SIGN_BIT);
    uint32_t ones = (known.ones & ~SIGN_BIT) | (known.zeros & SIGN_BIT);
    int64_t low = least_with_bits((uint32_t)known.range.low ^ SIGN_BIT, zeros, ones);
    int64_t high =
        UINT32_MAX - least_with_bits(~((uint32_t)known.range.high ^ SIGN_BIT), ones, zeros);
    if (low > high || (zeros & ones)) {
        return known_of_range((ValueRange){1, 0, false});
    }
    known.range = (ValueRange){(int32_t)(low + INT32_MIN), (int32_t)(high + INT32_MIN), false};
    uint32_t shared = ~smeared((uint32_t)(low ^ high));
    known.zeros |= shared & ~(uint32_t)known.range.low;
    known.ones |= shared & (uint32_t)known.range.low;
    return known;
}

Known known_meet(bool is_float, Known a, Known b) {
    Known both = {range_meet(a.range, b.range), a.zeros | b.zeros, a.ones | b.ones};
    return is_float ? both : tightened(both);
}

Known known_join(Known a, Known b) {
    return (Known){range_join(a.range, b.range), a.zeros & b.zeros, a.ones & b.ones};
}

bool known_sum_fits(Known a, int sign, Known b) {
    int64_t least = sign > 0 ? b.range.low : -(int64_t)b.range.high;
    int64_t most = sign > 0 ? b.range.high : -(int64_t)b.range.low;
    return a.range.low + least >= INT32_MIN && a.range.high + most <= INT32_MAX;
}

static uint32_t operate_on_bits(IrExprOp op, uint32_t a, uint32_t b) {
    return (uint32_t)ir_operate(op, &ir_int, (IrValue){.i = (int32_t)a}, (IrValue){.i = (int32_t)b})
        .i;
}

Known known_result(IrExprOp op, bool is_float, Known a, Known b) {
    Known result =
        known_of_range(range_operate(op, is_float ? &ir_float : &ir_int, a.range, b.range));
    if (is_float || op == IR_TO_FLOAT) {
        return result;
    }
    if (op == IR_BIT_AND) {
        result.zeros = a.zeros | b.zeros;
        result.ones = a.ones & b.ones;
    } else if (op == IR_BIT_OR) {
        result.zeros = a.zeros & b.zeros;
        result.ones = a.ones | b.ones;
    } else if (op == IR_BIT_XOR) {
        result.zeros = (a.zeros & b.zeros) | (a.ones & b.ones);
        result.ones = (a.zeros & b.ones) | (a.ones & b.zeros);
    } else if (op == IR_COMPLEMENT) {
        result.zeros = a.ones;
        result.ones = a.zeros;
    } else if ((op == IR_SHIFT_LEFT || op == IR_SHIFT_RIGHT) && range_is_single(b.range)) {
        result.zeros = ~operate_on_bits(op, ~a.zeros, (uint32_t)b.range.low);
        result.ones = operate_on_bits(op, a.ones, (uint32_t)b.range.low);
    } else if (op == IR_ADD || op == IR_SUBTRACT || op == IR_MULTIPLY || op == IR_NEGATE) {
        /* No bit of the result depends on a higher one. */
        uint32_t sure = (a.zeros | a.ones) & (b.zeros | b.ones);
        uint32_t lowest = sure & ~(sure + 1);
        result.zeros = ~operate_on_bits(op, a.ones, b.ones) & lowest;
        result.ones = operate_on_bits(op, a.ones, b.ones) & lowest;
    }
    return result;
}

static Known within_ints(int64_t low, int64_t high) {
    return known_of_range((ValueRange){(int32_t)(low < INT32_MIN ? INT32_MIN : low),
                                       (int32_t)(high > INT32_MAX ? INT32_MAX : high), false});
}

/* The result is no wider than the operands allow, so neither bound passes the far end. */
static Known operand_of_sum(IrExprOp op, bool is_second, Known result, Known own, Known other) {
    int64_t low = result.range.low;
    int64_t high = result.range.high;
    if (op == IR_ADD && known_sum_fits(own, 1, other)) {
        return within_ints(low - other.range.high, high - other.range.low);
    }
    if (op == IR_SUBTRACT && !is_second && known_sum_fits(own, -1, other)) {
        return within_ints(low + other.range.low, high + other.range.high);
    }
    if (op == IR_SUBTRACT && is_second && known_sum_fits(other, -1, own)) {
        return within_ints(other.range.low - high, other.range.high - low);
    }
    /* Both wrap, so each undoes the other. */
    return op == IR_SUBTRACT && is_second
               ? known_result(op, false, other, result)
               : known_result(op == IR_ADD ? IR_SUBTRACT : IR_ADD, false, result, other);
}

Known known_operand(IrExprOp op, bool is_float, bool is_second, Known result, Known own,
                    Known other) {
    if (op == IR_NEGATE || op == IR_COMPLEMENT) {
        return known_result(op, is_float, result, result);
    }
    if (is_float) {
        own.range.has_nan = op == IR_TO_INT || result.range.has_nan;
        return own;
    }
    uint32_t by = (uint32_t)other.range.low & 31;
    bool is_shifted = !is_second && range_is_single(other.range);
    if (op == IR_ADD || op == IR_SUBTRACT) {
        return operand_of_sum(op, is_second, result, own, other);
    }
    if (op == IR_BIT_AND) {
        return (Known){own.range, result.zeros & other.ones, result.ones};
    }
    if (op == IR_BIT_OR) {
        return (Known){own.range, result.zeros, result.ones & other.zeros};
    }
    if (op == IR_BIT_XOR) {
        return known_result(op, false, result, other);
    }
    if (op == IR_SHIFT_LEFT && is_shifted) {
        return (Known){own.range, result.zeros >> by, result.ones >> by};
    }
    if (op == IR_SHIFT_RIGHT && is_shifted) {
        return (Known){own.range, result.zeros << by, result.ones << by};
    }
    return own;
}
