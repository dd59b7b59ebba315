#include "emit/c/foregone.h"

#include "ir/operate.h"

static bool is_bitwise(const IrExpr *expr) {
    return expr->op == IR_BIT_AND || expr->op == IR_BIT_OR || expr->op == IR_BIT_XOR;
}

/* Recurses as deep as the expression, which the front end caps. Operands may be swapped, as a
 * compiler knows that most symbols commute. */
static bool is_alike(const IrExpr *a, const IrExpr *b) {
    uint32_t count = ir_operand_count(a->op);
    if (a->op != b->op || count == 0) {
        return a->op == b->op && (a->op == IR_READ ? a->var == b->var : a->value.i == b->value.i);
    }
    return is_alike(a->operands[0], b->operands[0]) ||
           (count == 2 && is_alike(a->operands[0], b->operands[1]));
}

/* The operand that is no constant if the other is one, or NULL. */
static const IrExpr *varying_operand(const IrExpr *expr) {
    bool is_first_constant = expr->operands[0]->op == IR_CONSTANT;
    bool is_second_constant = expr->operands[1]->op == IR_CONSTANT;
    return is_first_constant == is_second_constant ? NULL : expr->operands[is_first_constant];
}

static int32_t constant_operand(const IrExpr *expr) {
    return expr->operands[expr->operands[0]->op != IR_CONSTANT]->value.i;
}

/* For a comparison with a constant. A value beyond an int's is taken as the nearest. */
static bool holds_for(const IrExpr *comparison, int64_t value) {
    IrValue given = {.i = value < INT32_MIN   ? INT32_MIN
                          : value > INT32_MAX ? INT32_MAX
                                              : (int32_t)value};
    IrValue constant = {.i = constant_operand(comparison)};
    bool is_first = comparison->operands[0]->op != IR_CONSTANT;
    return ir_apply(comparison, is_first ? given : constant, is_first ? constant : given).i != 0;
}

static bool is_decided_within(const IrExpr *comparison, int64_t least, int64_t most) {
    int64_t constant = constant_operand(comparison);
    bool first = holds_for(comparison, least);
    return first == holds_for(comparison, most) &&
           (constant < least || constant > most || first == holds_for(comparison, constant));
}

static bool is_decided(const IrExpr *comparison, const IrExpr *operand) {
    int32_t constant = constant_operand(comparison);
    if (is_bitwise(operand)) {
        if (!varying_operand(operand)) {
            return constant != 0 || (comparison->op != IR_EQUAL && comparison->op != IR_NOT_EQUAL);
        }
        int32_t mask = constant_operand(operand);
        return operand->op != IR_BIT_AND || (mask & constant) != constant ||
               is_decided_within(comparison, mask < 0 ? INT32_MIN : 0, mask < 0 ? INT32_MAX : mask);
    }
    if (operand->op == IR_TO_ORDINAL) {
        const IrType *type = operand->operands[0]->type;
        return type == &ir_bool || is_decided_within(comparison, 0, type->members.count - 1);
    }
    if (operand->type->kind == IR_TYPE_ENUM) {
        return is_decided_within(comparison, 0, operand->type->members.count - 1);
    }
    if (operand->op == IR_READ && operand->var->width) {
        return is_decided_within(comparison, operand->var->width->least, operand->var->width->most);
    }
    return operand->op == IR_COMPLEMENT || operand->op == IR_SELECT ||
           (operand->type == &ir_int && is_decided_within(comparison, INT32_MIN, INT32_MAX));
}

static const IrExpr *compared_with_constant(const IrExpr *expr) {
    bool compares = ir_is_comparison(expr->op) && expr->operands[0]->type != &ir_float;
    return compares ? varying_operand(expr) : NULL;
}

/* As in `n < 1 && n > 2`. The result can only change at one of the two constants. */
static bool is_overlap(const IrExpr *logic) {
    const IrExpr *first = logic->operands[0];
    const IrExpr *second = logic->operands[1];
    const IrExpr *compared = compared_with_constant(first);
    if (!compared || !compared_with_constant(second) ||
        !is_alike(compared, varying_operand(second))) {
        return false;
    }
    bool is_seen[2] = {false, false};
    for (int i = 0; i < 6; i++) {
        int64_t value = (int64_t)constant_operand(logic->operands[i / 3]) + (i % 3) - 1;
        bool holds = holds_for(first, value);
        is_seen[holds == (logic->op == IR_OR) ? holds : holds_for(second, value)] = true;
    }
    return !is_seen[false] || !is_seen[true];
}

bool gives_away(const IrExpr *operation, uint32_t index) {
    const IrExpr *operand = operation->operands[index];
    if (operand->op == IR_CONSTANT || operand->type == &ir_float) {
        return false;
    }
    if (operation->op == IR_AND || operation->op == IR_OR) {
        return index == 0 && is_overlap(operation);
    }
    if (!ir_is_comparison(operation->op)) {
        return operation->op == IR_COMPLEMENT && operand->op == IR_TO_ORDINAL;
    }
    return varying_operand(operation) ? is_decided(operation, operand)
                                      : index == 0 && is_alike(operand, operation->operands[1]);
}
