/* For passes that look at every instruction of a machine, wherever it stands. */
#ifndef T2GEN_IR_WALK_H
#define T2GEN_IR_WALK_H

#include "ir/ir.h"

typedef void IrVisitor(void *self, const IrInstr *instr);

/* Visits each state's body with the conditions of its awaits, and then its handlers. */
void ir_walk(const IrMachine *machine, IrVisitor *visit, void *self);

#endif
