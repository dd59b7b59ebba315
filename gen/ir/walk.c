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

void ir_walk(const IrMachine *machine, IrVisitor *visit, void *self) {
    for (uint32_t i = 0; i < machine->states.count; i++) {
        const IrState *state = machine->states.items[i];
        walk_code(&state->body, visit, self);
        for (uint32_t j = 0; j < state->handlers.count; j++) {
            walk_code(&state->handlers.items[j]->code, visit, self);
        }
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
    } else if (ir_has_sequence(instr->op)) {
        VEC_EACH (const IrEntry, entry, instr->sequence) {
            visit_each(entry->arguments, visit, self);
        }
    }
}
