/* What each operator computes. Constant folding, the simulator and the checker all come here, and
 * this goes to the runtime's arithmetic, so none of them can differ from the generated C. */
#ifndef T2GEN_IR_OPERATE_H
#define T2GEN_IR_OPERATE_H

#include "ir/ir.h"

/* Applies an operator of one or two operands; with one, `right` is ignored. */
IrValue ir_operate(IrExprOp op, const IrType *operand_type, IrValue left, IrValue right);

#endif
