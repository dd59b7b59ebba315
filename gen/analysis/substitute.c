/* These functions recurse as deep as the expression, which the front end caps. */
#include "analysis/substitute.h"

#include "base/unreachable.h"
#include "ir/operate.h"

static IrExpr folded(IrExpr expr) {
    IrValue values[3] = {0};
    const char *name = expr.op == IR_LOOKUP ? expr.lookup.table->name.text : NULL;
    for (uint32_t i = 0; i < ir_operand_count(expr.op); i++) {
        if (expr.operands[i]->op != IR_CONSTANT) {
            return expr;
        }
        values[i] = expr.operands[i]->value;
        name = name ? name : expr.operands[i]->constant_name;
    }
    IrValue value =
        expr.op == IR_SELECT ? values[values[0].i ? 1 : 2] : ir_apply(&expr, values[0], values[1]);
    return (IrExpr){.op = IR_CONSTANT, .type = expr.type, .value = value, .constant_name = name};
}

const IrExpr *expr_substitute(Arena *arena, const IrExpr *expr, const IrExpr *const *values) {
    if (expr->op == IR_READ && expr->var->storage == IR_IN_TEMPORARY && values[expr->var->slot]) {
        return values[expr->var->slot];
    }
    IrExpr copy = *expr;
    bool differs = false;
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        copy.operands[i] = expr_substitute(arena, expr->operands[i], values);
        differs |= copy.operands[i] != expr->operands[i];
    }
    if (!differs) {
        return expr;
    }
    copy = folded(copy);
    return arena_copy(arena, &copy, 1, sizeof copy);
}

static bool spend_on(const IrExpr *expr, uint32_t *left) {
    if (*left == 0) {
        return false;
    }
    --*left;
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        if (!spend_on(expr->operands[i], left)) {
            return false;
        }
    }
    return true;
}

bool expr_is_within(const IrExpr *expr, uint32_t most) {
    return spend_on(expr, &most);
}

bool expr_reads(const IrExpr *expr, const IrVar *var) {
    bool reads = expr->op == IR_READ && expr->var == var;
    for (uint32_t i = 0; i < ir_operand_count(expr->op) && !reads; i++) {
        reads = expr_reads(expr->operands[i], var);
    }
    return reads;
}

static uint32_t effects_that_change(IrStorage storage) {
    switch (storage) {
    case IR_IN_MACHINE: return IR_WRITES_MACHINE;
    case IR_IN_FIELD: return IR_WRITES_FIELD | IR_CALLS_GAME;
    case IR_IN_FRAME:
    case IR_IN_TEMPORARY:
    case IR_IN_CALL:
    case IR_IN_CONST_FIELD:
    case IR_IN_C_CONSTANT: return 0;
    }
    UNREACHABLE();
}

bool expr_outlasts(const IrExpr *expr, uint32_t effects) {
    bool lasts = expr->op != IR_READ || !(effects & effects_that_change(expr->var->storage));
    for (uint32_t i = 0; i < ir_operand_count(expr->op) && lasts; i++) {
        lasts = expr_outlasts(expr->operands[i], effects);
    }
    return lasts;
}
