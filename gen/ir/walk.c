#include "ir/walk.h"

/* An await's condition holds no await, so this recurses once at most. */
static void walk_code(const IrCode *code, IrVisitor *visit, void *self) {
    VEC_EACH (const IrInstr, instr, code->instrs) {
        visit(self, instr);
        if (instr->op == IR_AWAIT) {
            walk_code(&instr->handler->code, visit, self);
        }
    }
}

void ir_walk_state(const IrState *state, IrVisitor *visit, void *self) {
    for (uint32_t i = 0; i < ir_code_count(state); i++) {
        walk_code(ir_state_code(state, i), visit, self);
    }
}

void ir_walk(const IrMachine *machine, IrVisitor *visit, void *self) {
    for (uint32_t i = 0; i < machine->functions.count; i++) {
        walk_code(&machine->functions.items[i]->code, visit, self);
    }
    for (uint32_t i = 0; i < machine->states.count; i++) {
        ir_walk_state(machine->states.items[i], visit, self);
    }
}

static void visit_each(IrExprs exprs, IrExprVisitor *visit, void *self) {
    for (uint32_t i = 0; i < exprs.count; i++) {
        visit(self, exprs.items[i]);
    }
}

void ir_visit_operands(const IrInstr *instr, IrExprVisitor *visit, void *self) {
    if (instr->value) {
        visit(self, instr->value);
    } else if (instr->op == IR_CALL) {
        visit_each(instr->call.arguments, visit, self);
    } else if (instr->op == IR_INVOKE) {
        visit_each(instr->invoke.arguments, visit, self);
    } else if (ir_has_sequence(instr->op)) {
        VEC_EACH (const IrEntry, entry, instr->sequence) {
            visit_each(entry->arguments, visit, self);
        }
    }
}
