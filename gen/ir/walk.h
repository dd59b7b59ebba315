/* For passes that look at every instruction of a machine, wherever it stands. */
#ifndef T2GEN_IR_WALK_H
#define T2GEN_IR_WALK_H

#include "ir/ir.h"

typedef void IrVisitor(void *self, const IrInstr *instr);

/* Visits the state's body with the conditions of its awaits, and then its handlers. */
void ir_walk_state(const IrState *state, IrVisitor *visit, void *self);
/* The same for each state. */
void ir_walk(const IrMachine *machine, IrVisitor *visit, void *self);

typedef void IrExprVisitor(void *self, const IrExpr *expr);

/* Visits each whole expression that the instruction evaluates, in their order: its value, or the
 * arguments of its call, its invocation or its sequence. */
void ir_visit_operands(const IrInstr *instr, IrExprVisitor *visit, void *self);

#endif
