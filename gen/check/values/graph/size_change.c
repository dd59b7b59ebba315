#include "check/values/graph/size_change.h"

#include "base/unreachable.h"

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

Orders orders_of_sum(const IrType *type, ValueRange a, ValueRange b) {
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

/* How a shift of the int `a` by `b` stands to `a`. */
static Orders orders_of_shift(bool is_left, ValueRange a, ValueRange b) {
    Orders outward = range_compare(a, (ValueRange){0});
    if (b.low < 1 || b.high > 30 || a.low < 0) {
        return ORDER_ANY;
    }
    if (!is_left) {
        return orders_mirrored(outward);
    }
    return fits_int(0, (int64_t)a.high << b.high) ? outward : ORDER_ANY;
}

/* The same for a product or a quotient. */
static Orders orders_of_scaling(bool is_product, ValueRange a, ValueRange b) {
    Orders outward = range_compare(a, (ValueRange){0});
    if (b.low < 2) {
        return ORDER_ANY;
    }
    if (!is_product) {
        return orders_mirrored(outward);
    }
    return fits_int((int64_t)a.low * b.high, (int64_t)a.high * b.high) ? outward : ORDER_ANY;
}

static Orders orders_to_source(const SizeChangeQuery *question, uint32_t expr, uint32_t depth);

/* Whether it is a conversion that changes none of its operand's values. */
static bool keeps_number(const SizeChangeQuery *question, const FlatExpr *expr) {
    if (expr->op != FLAT_WRAP && expr->op != FLAT_TO_MEMBER) {
        return expr->op == FLAT_TO_ORDINAL;
    }
    ValueRange all = expr->op == FLAT_TO_MEMBER ? range_of_type(expr->type)
                                                : range_join(evaluate(question, expr->operands[1]),
                                                             evaluate(question, expr->operands[2]));
    return range_holds(all, evaluate(question, expr->operands[0]));
}

static Orders orders_by_form(const SizeChangeQuery *question, const FlatExpr *expr,
                             uint32_t depth) {
    if (keeps_number(question, expr)) {
        return orders_to_source(question, expr->operands[0], depth - 1);
    }
    if (expr->op == FLAT_SELECT) {
        return orders_to_source(question, expr->operands[1], depth) |
               orders_to_source(question, expr->operands[2], depth);
    }
    if (flat_is_on_seconds(expr->op) || expr_operand_count(expr) != 2 || expr->type == &ir_bool) {
        return ORDER_ANY;
    }
    Orders of_a = orders_to_source(question, expr->operands[0], depth);
    Orders of_b = orders_to_source(question, expr->operands[1], depth);
    ValueRange a = evaluate(question, expr->operands[0]);
    ValueRange b = evaluate(question, expr->operands[1]);
    switch (expr->op) {
    case FLAT_MIN:
    case FLAT_MAX: return of_a | of_b;
    case FLAT_BIT_AND:
        return (a.low >= 0 ? orders_chained(of_a, ORDER_LESS | ORDER_EQUAL) : ORDER_ANY) &
               (b.low >= 0 ? orders_chained(of_b, ORDER_LESS | ORDER_EQUAL) : ORDER_ANY);
    case FLAT_REMAINDER: return b.low > 0 ? orders_chained(of_b, ORDER_LESS) : ORDER_ANY;
    case FLAT_ADD:
        return orders_chained(of_a, orders_of_sum(expr->type, a, b)) &
               orders_chained(of_b, orders_of_sum(expr->type, b, a));
    case FLAT_SUBTRACT:
        return orders_chained(
            of_a, orders_of_sum(expr->type, a, range_operate(IR_NEGATE, expr->type, b, b)));
    case FLAT_MULTIPLY:
    case FLAT_DIVIDE:
        return expr->type == &ir_int
                   ? orders_chained(of_a, orders_of_scaling(expr->op == FLAT_MULTIPLY, a, b))
                   : ORDER_ANY;
    case FLAT_SHIFT_LEFT:
    case FLAT_SHIFT_RIGHT:
        return orders_chained(of_a, orders_of_shift(expr->op == FLAT_SHIFT_LEFT, a, b));
    case FLAT_BIT_OR:
    case FLAT_BIT_XOR: return ORDER_ANY;
    case FLAT_CONSTANT:
    case FLAT_READ:
    case FLAT_DT:
    case FLAT_NOT:
    case FLAT_NEGATE:
    case FLAT_COMPLEMENT:
    case FLAT_ABS:
    case FLAT_TO_INT:
    case FLAT_TO_FLOAT:
    case FLAT_TO_ORDINAL:
    case FLAT_TO_MEMBER:
    case FLAT_LOOKUP:
    case FLAT_WRAP:
    case FLAT_EQUAL:
    case FLAT_NOT_EQUAL:
    case FLAT_LESS:
    case FLAT_LESS_EQUAL:
    case FLAT_GREATER:
    case FLAT_GREATER_EQUAL:
    case FLAT_AND:
    case FLAT_OR:
    case FLAT_SELECT:
    case FLAT_START_SECONDS:
    case FLAT_COUNT_SECONDS:
    case FLAT_TIME_IS_LEFT:
    case FLAT_OVERSHOOT: break;
    }
    UNREACHABLE();
}

static Orders orders_to_source(const SizeChangeQuery *question, uint32_t expr, uint32_t depth) {
    const FlatExpr *root = &question->precision->program->exprs.items[expr];
    ValueRange source =
        *config_value(question->config, question->precision, question->frame, question->source);
    if (root->op == FLAT_READ && root->var == question->source) {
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
    if (root->op == FLAT_READ && (only == NONE || only == root->var)) {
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
