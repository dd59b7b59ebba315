#include "ir/ir.h"

const IrType ir_bool = {.kind = IR_TYPE_BOOL, .name.text = "bool"};
const IrType ir_int = {.kind = IR_TYPE_INT, .name.text = "int"};
const IrType ir_float = {.kind = IR_TYPE_FLOAT, .name.text = "float"};
const IrType ir_string = {.kind = IR_TYPE_STRING, .name.text = "string"};

uint32_t ir_operand_count(IrExprOp op) {
    if (op < IR_NOT) {
        return 0;
    }
    if (op < IR_ADD) {
        return 1;
    }
    return op == IR_SELECT ? 3 : 2;
}

bool ir_is_wait(IrOp op) {
    return op >= IR_YIELD && op <= IR_STAY;
}

bool ir_is_hook(IrTrigger trigger) {
    return trigger >= IR_ON_EXIT;
}

uint32_t ir_successors(const IrCode *code, uint32_t at, bool in_handler, uint32_t next[2]) {
    const IrInstr *instr = &code->instrs.items[at];
    next[0] = at + 1;
    switch (instr->op) {
    case IR_IF:
    case IR_WHILE: next[1] = instr->jump; return 2;
    case IR_ELSE:
    case IR_END_LOOP:
    case IR_BREAK:
    case IR_CONTINUE: next[0] = instr->jump; return 1;
    case IR_PUSH: return in_handler ? 0 : 1;
    case IR_STAY:
    case IR_GOTO:
    case IR_POP:
    case IR_THROW:
    case IR_PASS:
    case IR_END: return 0;
    default: return 1;
    }
}
