/* What each operator computes. Constant folding, the simulator and the checker all come here, and
 * this goes to the runtime's arithmetic, so none of them can differ from the generated C. */
#ifndef T2GEN_IR_OPERATE_H
#define T2GEN_IR_OPERATE_H

#include "ir/ir.h"

/* Applies an expression's operator, of one or two operands, to their values; with one, `right` is
 * ignored. */
IrValue ir_apply(const IrExpr *expr, IrValue left, IrValue right);
/* The same for an operator that needs nothing but its operands: not LOOKUP or TO_MEMBER. */
IrValue ir_operate(IrExprOp op, const IrType *operand_type, IrValue left, IrValue right);

/* What a field of that width, which may be NULL, holds after a write. */
IrValue ir_wrap(const IrWidth *width, IrValue value);

#endif
