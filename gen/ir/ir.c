#include "ir/ir.h"

#include <string.h>

const IrType ir_bool = {.kind = IR_TYPE_BOOL, .name.text = "bool"};
const IrType ir_int = {.kind = IR_TYPE_INT, .name.text = "int"};
const IrType ir_float = {.kind = IR_TYPE_FLOAT, .name.text = "float"};
const IrType ir_string = {.kind = IR_TYPE_STRING, .name.text = "string"};

const IrWidth *ir_width_named(const char *name) {
    static const IrWidth widths[] = {{"int8_t", 8, true, INT8_MIN, INT8_MAX},
                                     {"uint8_t", 8, false, 0, UINT8_MAX},
                                     {"int16_t", 16, true, INT16_MIN, INT16_MAX},
                                     {"uint16_t", 16, false, 0, UINT16_MAX},
                                     {"uint32_t", 32, false, INT32_MIN, INT32_MAX}};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        if (strcmp(name, widths[i].name) == 0) {
            return &widths[i];
        }
    }
    return NULL;
}

const IrState *ir_holder(const IrState *state) {
    while (state->branch_of) {
        state = state->branch_of->parent;
    }
    return state;
}

uint32_t ir_code_count(const IrState *state) {
    return 1 + state->handlers.count;
}

const IrCode *ir_state_code(const IrState *state, uint32_t index) {
    return index == 0 ? &state->body : &state->handlers.items[index - 1]->code;
}

const IrInstr *ir_point_instr(const IrState *state, uint32_t point) {
    return &state->body.instrs.items[state->points.items[point].at];
}

bool ir_code_has(const IrCode *code, IrOp op) {
    VEC_EACH (const IrInstr, instr, code->instrs) {
        if (instr->op == op) {
            return true;
        }
    }
    return false;
}

uint32_t ir_successors(const IrCode *code, uint32_t at, bool in_handler, uint32_t next[2]) {
    const IrInstr *instr = &code->instrs.items[at];
    uint32_t count = 0;
    next[0] = at + 1;
    if (ir_op_has(instr->op, IR_FALLS_THROUGH) && !(in_handler && ir_transfers(instr->op))) {
        count++;
    }
    if (ir_op_has(instr->op, IR_JUMPS)) {
        next[count++] = instr->jump;
    }
    return count;
}
