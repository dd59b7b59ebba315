#include "ir/ops.h"

#define ROW(enumerator, ...) [IR_##enumerator] = {__VA_ARGS__},

const IrRow ir_ops[IR_OP_COUNT] = {IR_OPS(ROW)};
const IrRow ir_triggers[IR_TRIGGER_COUNT] = {IR_TRIGGERS(ROW)};
const IrExprRow ir_expr_ops[IR_EXPR_OP_COUNT] = {IR_EXPR_OPS(ROW)};
