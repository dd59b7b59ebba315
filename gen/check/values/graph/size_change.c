#include "check/values/graph/size_change.h"

#include "ir/operate.h"

#include <math.h>

enum { DEEPEST_OPERAND = 3 }; /* a counter is looked for no deeper in an expression */

typedef struct SizeChangeQuery {
    const Config *config;
    const Precision *precision;
    uint32_t frame;
    uint32_t source;
} SizeChangeQuery;

static bool is_one_sided(Orders orders) {
    return (orders & ~(Orders)(ORDER_LESS | ORDER_EQUAL)) == 0 ||
           (orders & ~(Orders)(ORDER_GREATER | ORDER_EQUAL)) == 0;
}

Orders orders_chained(Orders first, Orders second) {
    if (!is_one_sided(first | second)) {
        return ORDER_ANY;
    }
    return ((first | second) & ~(Orders)ORDER_EQUAL) | (first & second & ORDER_EQUAL);
}

static ValueRange evaluate(const SizeChangeQuery *question, uint32_t expr) {
    return config_evaluate(question->config, question->precision, question->frame, expr);
}

static bool fits_int(int64_t low, int64_t high) {
    return low >= INT32_MIN && high <= INT32_MAX;
}

/* How `a + b` stands to `a`. */
static Orders orders_of_sum(const IrType *type, ValueRange a, ValueRange b) {
    Orders sign = range_compare(b, (ValueRange){0});
    if (type == &ir_int) {
        return fits_int((int64_t)a.low + b.low, (int64_t)a.high + b.high) ? sign : ORDER_ANY;
    }
    if (range_operate(IR_ADD, type, a, b).has_nan) {
        return ORDER_ANY;
    }
    /* A small step is lost in rounding. If even half of it moves the largest value, none is. */
    float largest = fmaxf(fabsf(float_of_rank(a.low)), fabsf(float_of_rank(a.high)));
    float least_step = fminf(fabsf(float_of_rank(b.low)), fabsf(float_of_rank(b.high)));
    IrValue moved =
        ir_operate(IR_ADD, type, (IrValue){.f = largest}, (IrValue){.f = least_step / 2});
    return moved.f > largest ? sign : sign | ORDER_EQUAL;
}

/* How `a op b` stands to `a`, for ints. */
static Orders orders_of_scaling(uint32_t op, ValueRange a, ValueRange b) {
    Orders outward = range_compare(a, (ValueRange){0});
    bool is_shift = b.low >= 1 && b.high <= 30;
    switch (op) {
    case IR_DIVIDE: return b.low >= 2 ? orders_mirrored(outward) : ORDER_ANY;
    case IR_SHIFT_RIGHT: return is_shift && a.low >= 0 ? orders_mirrored(outward) : ORDER_ANY;
    case IR_SHIFT_LEFT:
        return is_shift && a.low >= 0 && fits_int(0, (int64_t)a.high << b.high) ? outward
                                                                                : ORDER_ANY;
    case IR_MULTIPLY:
        return b.low >= 2 && fits_int((int64_t)a.low * b.high, (int64_t)a.high * b.high)
                   ? outward
                   : ORDER_ANY;
    default: return ORDER_ANY;
    }
}

static Orders orders_to_source(const SizeChangeQuery *question, uint32_t expr, uint32_t depth);

static Orders orders_by_form(const SizeChangeQuery *question, const FlatExpr *expr,
                             uint32_t depth) {
    if (expr->op == IR_SELECT) {
        return orders_to_source(question, expr->operands[1], depth) |
               orders_to_source(question, expr->operands[2], depth);
    }
    if (expr->op < IR_ADD || expr->op > IR_MAX) {
        return ORDER_ANY;
    }
    Orders of_a = orders_to_source(question, expr->operands[0], depth);
    Orders of_b = orders_to_source(question, expr->operands[1], depth);
    ValueRange a = evaluate(question, expr->operands[0]);
    ValueRange b = evaluate(question, expr->operands[1]);
    switch (expr->op) {
    case IR_MIN:
    case IR_MAX: return of_a | of_b;
    case IR_BIT_AND:
        return (a.low >= 0 ? orders_chained(of_a, ORDER_LESS | ORDER_EQUAL) : ORDER_ANY) &
               (b.low >= 0 ? orders_chained(of_b, ORDER_LESS | ORDER_EQUAL) : ORDER_ANY);
    case IR_REMAINDER: return b.low > 0 ? orders_chained(of_b, ORDER_LESS) : ORDER_ANY;
    case IR_ADD:
        return orders_chained(of_a, orders_of_sum(expr->type, a, b)) &
               orders_chained(of_b, orders_of_sum(expr->type, b, a));
    case IR_SUBTRACT:
        return orders_chained(
            of_a, orders_of_sum(expr->type, a, range_operate(IR_NEGATE, expr->type, b, b)));
    default:
        return expr->type == &ir_int ? orders_chained(of_a, orders_of_scaling(expr->op, a, b))
                                     : ORDER_ANY;
    }
}

static Orders orders_to_source(const SizeChangeQuery *question, uint32_t expr, uint32_t depth) {
    const FlatExpr *root = &question->precision->program->exprs.items[expr];
    ValueRange source =
        *config_value(question->config, question->precision, question->frame, question->source);
    if (root->op == IR_READ && root->var == question->source) {
        /* A plain copy of NaN is no move. Within an expression it may become anything. */
        return depth > 0 && source.has_nan ? ORDER_ANY : ORDER_EQUAL;
    }
    Orders orders = range_compare(evaluate(question, expr), source);
    return depth < DEEPEST_OPERAND ? orders & orders_by_form(question, root, depth + 1) : orders;
}

static SizeChange try_source(SizeChangeQuery question, uint32_t source, uint32_t expr) {
    const FlatProgram *program = question.precision->program;
    if (!precision_follows(question.precision, source) ||
        program->vars.items[source].type != program->exprs.items[expr].type) {
        return NO_SIZE_CHANGE;
    }
    question.source = source;
    Orders orders = orders_to_source(&question, expr, 0);
    return orders != 0 && is_one_sided(orders) ? (SizeChange){source, orders} : NO_SIZE_CHANGE;
}

/* Tries the variables in `part`, which lies in `expr`: all of them, or `only` that one. */
static SizeChange try_reads(const SizeChangeQuery *question, uint32_t expr, uint32_t part,
                            uint32_t only, uint32_t depth) {
    const FlatExpr *root = &question->precision->program->exprs.items[part];
    if (root->op == IR_READ && (only == NONE || only == root->var)) {
        return try_source(*question, root->var, expr);
    }
    SizeChange size_change = NO_SIZE_CHANGE;
    for (uint32_t i = 0;
         i < expr_operand_count(root) && size_change.source == NONE && depth < DEEPEST_OPERAND;
         i++) {
        size_change = try_reads(question, expr, root->operands[i], only, depth + 1);
    }
    return size_change;
}

SizeChange size_change_of_assignment(const Config *config, const Precision *precision,
                                     uint32_t frame, uint32_t target, uint32_t expr) {
    SizeChangeQuery question = {config, precision, frame, NONE};
    SizeChange size_change = try_reads(&question, expr, expr, target, 0);
    if (size_change.source == NONE) {
        size_change = try_reads(&question, expr, expr, NONE, 0);
    }
    return size_change.source == NONE ? try_source(question, target, expr) : size_change;
}
