/* What is known of one value: a range and, for an int, some of its bits. Each tightens the other:
 * `keys & 4` is from 0 to 4, so if it is neither of those, it is nothing at all. */
#ifndef T2GEN_CHECK_VALUES_PATHS_KNOWN_H
#define T2GEN_CHECK_VALUES_PATHS_KNOWN_H

#include "analysis/range.h"

/* It has no padding. A bool, an enum and whatever else is no float counts as an int. */
typedef struct Known {
    ValueRange range;
    uint32_t zeros, ones; /* the bits that are sure to be so; none for a float */
} Known;

static inline Known known_of_range(ValueRange range) {
    return (Known){range, 0, 0};
}

bool known_equals(Known a, Known b);
Known known_meet(bool is_float, Known a, Known b);
Known known_join(Known a, Known b);
/* Whether the int `a + b` or, with a `sign` of -1, `a - b` is sure not to wrap. */
bool known_sum_fits(Known a, int sign, Known b);

/* For an operator that range_operate takes. `is_float` is about the operands. */
Known known_result(IrExprOp op, bool is_float, Known a, Known b);
/* What a result tells of the first operand, or of the second. It is to be met with `own`. */
Known known_operand(IrExprOp op, bool is_float, bool is_second, Known result, Known own,
                    Known other);

#endif
