/* Operations on terms, and the choices that settle a term's value. */
#ifndef T2GEN_CHECK_GOALS_DECIDE_H
#define T2GEN_CHECK_GOALS_DECIDE_H

#include "check/goals/terms.h"

/* `expr` has one or two operands; with one, `right` is 0. */
TermId term_apply(Terms *terms, const IrExpr *expr, TermId left, TermId right);
/* For an operator that needs nothing but its operands, the second of which is a constant. */
TermId term_operate(Terms *terms, IrExprOp op, TermId left, IrValue right);

/* A constant in place of a TERM_BITS. Any other term stays as it is. */
TermId term_read_bits(Terms *terms, TermId id);

bool term_decide(Terms *terms, TermId condition);
/* Returns false, perhaps after some choices, if too many values are left. */
bool term_settle(Terms *terms, TermId id, IrValue *value);

#endif
