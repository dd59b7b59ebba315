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
