#include "check/values/program/builder.h"

#include <math.h>

enum { ITEMS_PER_OPERAND = 4 }; /* of a table: they take about as long to look through */

uint32_t build_var(FlatBuilder *builder, FlatVar var) {
    var.state = var.kind == VAR_LOCAL ? builder->state : NONE;
    var.live.from = LIVE_NOWHERE;
    var.first_definition = NONE;
    VEC_PUSH(builder->arena, builder->program->vars, var);
    return builder->program->vars.count - 1;
}

uint32_t build_declared(FlatBuilder *builder, const IrVar *declared) {
    if (builder->mirror_of && declared->storage == IR_IN_FRAME &&
        builder->mirror_of[declared->id] != NONE && declared->state->index != builder->state) {
        return builder->mirror_of[declared->id];
    }
    uint32_t *known = &builder->var_of[declared->id];
    const FlatVar *var = *known == NONE ? NULL : &builder->program->vars.items[*known];
    if (!var || (var->kind == VAR_LOCAL && var->state != builder->state)) {
        *known =
            build_var(builder, (FlatVar){.kind = VAR_LOCAL,
                                         .type = declared->type,
                                         .declared = declared,
                                         .is_in_handler = builder->handler &&
                                                          declared->storage == IR_IN_TEMPORARY});
    }
    return *known;
}

/* ---- Expressions ---- */

static uint32_t intern(FlatBuilder *builder, FlatExprOp op, const IrType *type, uint32_t a,
                       uint32_t b, uint32_t c) {
    uint32_t key[] = {op, type->kind, type->index, a, b, c};
    bool added = false;
    uint32_t index = map_add(builder->arena, &builder->exprs, key, sizeof key, &added);
    if (added) {
        FlatExpr expr = {.type = type, .op = op, .size = 1, .operands = {a, b, c}};
        for (uint32_t i = 0; i < expr_operand_count(&expr); i++) {
            expr.size += builder->program->exprs.items[expr.operands[i]].size;
        }
        if (op == FLAT_LOOKUP) {
            expr.size += expr_table(builder->program, &expr)->items.count / ITEMS_PER_OPERAND;
        }
        VEC_PUSH(builder->arena, builder->program->exprs, expr);
    }
    return index;
}

uint32_t build_constant(FlatBuilder *builder, const IrType *type, int32_t bits) {
    return intern(builder, FLAT_CONSTANT, type, (uint32_t)bits, 0, 0);
}

uint32_t build_read(FlatBuilder *builder, uint32_t var) {
    return intern(builder, FLAT_READ, builder->program->vars.items[var].type, var, 0, 0);
}

uint32_t build_binary(FlatBuilder *builder, FlatExprOp op, const IrType *type, uint32_t a,
                      uint32_t b) {
    return intern(builder, op, type, a, b, 0);
}

uint32_t build_stored(FlatBuilder *builder, const IrVar *target, uint32_t value) {
    if (!target->width || target->width->bits == 32) {
        return value;
    }
    uint32_t least = build_constant(builder, &ir_int, target->width->least);
    uint32_t most = build_constant(builder, &ir_int, target->width->most);
    return intern(builder, FLAT_WRAP, &ir_int, value, least, most);
}

static bool is_abs_of(const FlatBuilder *builder, uint32_t expr, uint32_t of) {
    const FlatExpr *root = &builder->program->exprs.items[expr];
    return root->op == FLAT_ABS && root->operands[0] == of;
}

static uint32_t build_float(FlatBuilder *builder, float number) {
    return build_constant(builder, &ir_float, (IrValue){.f = number}.i);
}

enum { LARGEST_SIGNED = 64 }; /* the choice has four copies of it */

/* `abs(v) / v` and `v / abs(v)` are choices in disguise: 1, -1, or NaN if `v` is 0 or not finite.
 */
static uint32_t sign_as_choice(FlatBuilder *builder, uint32_t expr) {
    FlatExpr root = builder->program->exprs.items[expr];
    if (builder->form < FORM_CHOICES_AS_TESTS || root.op != FLAT_DIVIDE || root.type != &ir_float) {
        return expr;
    }
    bool is_abs_first = is_abs_of(builder, root.operands[0], root.operands[1]);
    uint32_t value = root.operands[is_abs_first];
    if (!is_abs_of(builder, root.operands[!is_abs_first], value) ||
        builder->program->exprs.items[value].size > LARGEST_SIGNED) {
        return expr;
    }
    uint32_t choice = build_float(builder, NAN);
    for (int sign = -1; sign <= 1; sign += 2) {
        uint32_t low = build_float(builder, sign < 0 ? -INFINITY : 0);
        uint32_t high = build_float(builder, sign < 0 ? 0 : INFINITY);
        uint32_t is_above = build_binary(builder, FLAT_GREATER, &ir_bool, value, low);
        uint32_t is_below = build_binary(builder, FLAT_LESS, &ir_bool, value, high);
        uint32_t is_between = build_binary(builder, FLAT_AND, &ir_bool, is_above, is_below);
        choice = intern(builder, FLAT_SELECT, &ir_float, is_between,
                        build_float(builder, (float)sign), choice);
    }
    return choice;
}

uint32_t build_expr(FlatBuilder *builder, const IrExpr *expr) {
    switch (expr->op) {
    case IR_CONSTANT: return build_constant(builder, expr->type, expr->value.i);
    case IR_READ:
        /* No run that is checked loads another machine's save. */
        return expr->var->role == IR_VAR_LOADING
                   ? build_constant(builder, &ir_bool, false)
                   : build_read(builder, build_declared(builder, expr->var));
    case IR_DT: return build_read(builder, THE_DT);
    case IR_LOOKUP:
        return intern(builder, FLAT_LOOKUP, expr->type, build_expr(builder, expr->lookup.index),
                      expr->lookup.table->index, 0);
    case IR_TO_ORDINAL:
    case IR_TO_MEMBER:
    case IR_NOT:
    case IR_NEGATE:
    case IR_COMPLEMENT:
    case IR_ABS:
    case IR_TO_INT:
    case IR_TO_FLOAT:
    case IR_ADD:
    case IR_SUBTRACT:
    case IR_MULTIPLY:
    case IR_DIVIDE:
    case IR_REMAINDER:
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT:
    case IR_BIT_AND:
    case IR_BIT_OR:
    case IR_BIT_XOR:
    case IR_MIN:
    case IR_MAX:
    case IR_EQUAL:
    case IR_NOT_EQUAL:
    case IR_LESS:
    case IR_LESS_EQUAL:
    case IR_GREATER:
    case IR_GREATER_EQUAL:
    case IR_AND:
    case IR_OR:
    case IR_SELECT: break;
    }
    uint32_t operands[3] = {0};
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        operands[i] = build_expr(builder, expr->operands[i]);
    }
    return sign_as_choice(builder, intern(builder, (FlatExprOp)expr->op, expr->type, operands[0],
                                          operands[1], operands[2]));
}

uint32_t build_find_choice(const FlatBuilder *builder, uint32_t expr) {
    const FlatExpr *root = &builder->program->exprs.items[expr];
    uint32_t choice = root->op == FLAT_SELECT ? expr : NONE;
    for (uint32_t i = 0; i < expr_operand_count(root) && choice == NONE; i++) {
        choice = build_find_choice(builder, root->operands[i]);
    }
    return choice;
}

uint32_t build_replaced(FlatBuilder *builder, uint32_t expr, uint32_t part, uint32_t other) {
    FlatExpr root = builder->program->exprs.items[expr];
    if (expr == part || expr_operand_count(&root) == 0) {
        return expr == part ? other : expr;
    }
    for (uint32_t i = 0; i < expr_operand_count(&root); i++) {
        root.operands[i] = build_replaced(builder, root.operands[i], part, other);
    }
    return intern(builder, root.op, root.type, root.operands[0], root.operands[1],
                  root.operands[2]);
}

/* ---- Operations ---- */

uint32_t build_position(const FlatBuilder *builder) {
    return builder->program->ops.count;
}

FlatOp *build_op(FlatBuilder *builder, FlatOpKind kind, const IrInstr *instr) {
    VEC_PUSH(builder->arena, builder->program->ops,
             (FlatOp){.kind = kind,
                      .var = NONE,
                      .left = NONE,
                      .state = builder->state,
                      .handler = builder->handler,
                      .instr = instr});
    return &VEC_LAST(builder->program->ops);
}

FlatOp *build_assign(FlatBuilder *builder, uint32_t var, uint32_t expr) {
    FlatOp *op = build_op(builder, OP_ASSIGN, NULL);
    op->var = var;
    op->left = expr;
    return op;
}

FlatOp *build_jump(FlatBuilder *builder, FlatOpKind kind, FlatLabel *label) {
    FlatOp *op = build_op(builder, kind, NULL);
    op->jump = label->last_waiting;
    label->last_waiting = builder->program->ops.count - 1;
    return op;
}

void build_label(FlatBuilder *builder, FlatLabel label) {
    for (uint32_t waiting = label.last_waiting; waiting != NONE;) {
        FlatOp *op = &builder->program->ops.items[waiting];
        waiting = op->jump;
        op->jump = builder->program->ops.count;
    }
}

/* ---- Tests ---- */

static void build_comparison(FlatBuilder *builder, uint32_t left, Orders orders, uint32_t right,
                             FlatLabel *otherwise) {
    /* One spelling for `a < b` and `b > a`, with a constant on the right, lets them share a fact.
     */
    const FlatExpr *exprs = builder->program->exprs.items;
    bool is_mirrored =
        exprs[right].op != FLAT_CONSTANT && (exprs[left].op == FLAT_CONSTANT || left > right);
    FlatOp *test = build_jump(builder, OP_TEST, otherwise);
    test->left = is_mirrored ? right : left;
    test->right = is_mirrored ? left : right;
    test->orders = is_mirrored ? orders_mirrored(orders) : orders;
}

void build_test(FlatBuilder *builder, uint32_t condition, bool wanted, FlatLabel *otherwise) {
    FlatExpr expr = builder->program->exprs.items[condition];
    if (expr.op == FLAT_NOT) {
        build_test(builder, expr.operands[0], !wanted, otherwise);
    } else if (expr.op == (wanted ? FLAT_AND : FLAT_OR)) {
        build_test(builder, expr.operands[0], wanted, otherwise);
        build_test(builder, expr.operands[1], wanted, otherwise);
    } else if (expr.op == (wanted ? FLAT_OR : FLAT_AND)) {
        FlatLabel settled = NEW_LABEL;
        build_test(builder, expr.operands[0], !wanted, &settled);
        build_test(builder, expr.operands[1], wanted, otherwise);
        build_label(builder, settled);
    } else if (flat_is_ir_op(expr.op) && ir_is_comparison((IrExprOp)expr.op)) {
        Orders holding = orders_of_comparison((IrExprOp)expr.op);
        build_comparison(builder, expr.operands[0], wanted ? holding : ORDER_ANY & ~holding,
                         expr.operands[1], otherwise);
    } else {
        build_comparison(builder, condition, wanted ? ORDER_GREATER : ORDER_EQUAL,
                         build_constant(builder, &ir_bool, false), otherwise);
    }
}

static bool needs_fact(const FlatBuilder *builder, const FlatOp *test, Indices *reads) {
    const FlatProgram *program = builder->program;
    const FlatExpr *exprs = program->exprs.items;
    if (exprs[test->left].op == FLAT_READ && exprs[test->right].op == FLAT_CONSTANT) {
        return false;
    }
    reads->count = 0;
    op_add_reads(builder->arena, program, test, reads);
    VEC_EACH (uint32_t, var, *reads) {
        if (program->vars.items[*var].kind == VAR_LOCAL) {
            return false;
        }
    }
    return reads->count > 0;
}

void build_facts(FlatBuilder *builder) {
    Map comparisons = {0};
    VEC(FlatOp *) first_tests = {0};
    Indices reads = {0};
    VEC_EACH (FlatOp, test, builder->program->ops) {
        if (test->kind != OP_TEST || !needs_fact(builder, test, &reads)) {
            continue;
        }
        uint32_t key[] = {test->left, test->right};
        uint32_t number = map_add(builder->arena, &comparisons, key, sizeof key, NULL);
        if (number >= first_tests.count) {
            VEC_PUSH(builder->arena, first_tests, test);
            continue;
        }
        FlatOp *first = first_tests.items[number];
        if (first->var == NONE) {
            first->var = build_var(
                builder,
                (FlatVar){.kind = VAR_FACT, .type = &ir_int, .compared = {key[0], key[1]}});
        }
        test->var = first->var;
    }
}
