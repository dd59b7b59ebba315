/* The code that a load runs for a variable or a timer that the save does not hold. */
#include "save/tables.h"

uint32_t save_add_initializer(SaveTables *tables, const IrState *state, IrRange range) {
    const IrInstr *body = state->body.instrs.items;
    Span span = body[range.to - 1].span;
    IrHandler handler = {.trigger = IR_ON_RESUMED, .span = span};
    for (uint32_t at = range.from; at < range.to; at++) {
        IrInstr instr = body[at];
        instr.jump -= ir_op_has(instr.op, IR_JUMPS) ? range.from : 0;
        VEC_PUSH(tables->arena, handler.code.instrs, instr);
    }
    VEC_PUSH(tables->arena, handler.code.instrs,
             (IrInstr){.op = IR_END, .is_implicit = true, .span = span});
    if (range.to - range.from > 1) {
        handler.code.temporaries = state->body.temporaries;
    }
    VEC_PUSH(tables->arena, tables->initializers, (SaveInitializer){state, handler});
    return tables->initializers.count;
}
