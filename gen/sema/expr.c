/* An expression becomes a tree with no effects, after one CALL for each of its queries. The tree is
 * thus evaluated later than the spec says, which matters only for a field, since nothing else can
 * change during a query. So an operand is copied to a temporary only if it reads a field and a
 * query comes after it. Where a query must be skipped, the operator becomes an IF. */
#include "sema/expr.h"

#include "sema/code.h"
#include "sema/limits.h"
#include "sema/names.h"
#include "sema/types.h"

#include <string.h>

static const Operand nothing = {0};

static bool calls_query(Sema *sema, const AstExpr *expr) {
    bool found = false;
    if (expr->kind == AST_EXPR_CALL) {
        const Symbol *callee = find_name(sema, SPACE_FUNCTIONS, expr->call->name.text);
        found = callee && callee->kind == SYMBOL_QUERY;
    }
    for (uint32_t i = ast_part_count(expr); i-- > 0 && !found;) {
        found = calls_query(sema, ast_part(expr, i));
    }
    return found;
}

/* Whether lowering `expr` here adds a CALL. In a constant, a query is only an error. */
static bool runs_query(Sema *sema, const AstExpr *expr) {
    return !sema->here.constant_for && calls_query(sema, expr);
}

/* Makes the operand safe from the queries that follow. */
static Operand hold(Sema *sema, Operand operand) {
    if (!operand.expr || !operand.reads_field) {
        return operand;
    }
    const char *hint = operand.expr->op == IR_READ ? operand.expr->var->name.text : "operand";
    IrVar *copy = new_operand(sema, hint, operand.expr->type);
    add_assignment(sema, copy, operand.expr);
    return (Operand){.expr = new_read(sema, copy)};
}

/* Reports `name`, which is `what`, if a constant is needed here. */
static bool may_vary(Sema *sema, Span span, const char *name, const char *what) {
    if (sema->here.constant_for) {
        sema_error(sema, span, "not-constant",
                   "%s must be known from the spec alone, but '%s' is %s", sema->here.constant_for,
                   name, what);
    }
    return !sema->here.constant_for;
}

Operand read_value(Sema *sema, const Symbol *symbol) {
    if (symbol->kind != SYMBOL_CONSTANT && symbol->kind != SYMBOL_TRAIT_PARAMETER) {
        return (Operand){.expr = new_read(sema, symbol->var),
                         .reads_field = symbol->kind == SYMBOL_FIELD};
    }
    Operand value = symbol->constant;
    if (value.expr) {
        value.expr = new_constant(sema, value.expr->type, value.expr->value, symbol->name->text);
    }
    return value;
}

static Operand lower_name_use(Sema *sema, AstName name) {
    Symbol *symbol = resolve_name(sema, SPACE_VALUES, name, "name");
    if (!symbol) {
        return nothing;
    }
    symbol->is_used = true;
    bool is_constant = symbol->kind == SYMBOL_CONSTANT || symbol->kind == SYMBOL_TRAIT_PARAMETER;
    if (!is_constant && !may_vary(sema, name.span, name.text, kind_phrase(symbol->kind))) {
        return nothing;
    }
    return read_value(sema, symbol);
}

static const IrExpr *lower_string(Sema *sema, const char *text) {
    bool is_new = false;
    uint32_t index = map_add(sema->scratch, &sema->strings, text, strlen(text), &is_new);
    if (is_new) {
        VEC_PUSH(sema->arena, sema->machine->strings, text);
    }
    return new_constant(sema, &ir_string, (IrValue){.i = (int32_t)index}, NULL);
}

/* ---- Calls ---- */

static Diagnostic *report_argument_count(Sema *sema, const AstCall *call, uint32_t wanted) {
    return sema_error(sema, call->span, "argument-count", "'%s' takes %u argument%s, not %u",
                      call->name.text, wanted, plural(wanted), call->arguments.count);
}

/* One past the last argument that runs a query, or 0. */
static uint32_t last_query(Sema *sema, AstExprs arguments) {
    uint32_t end = arguments.count;
    while (end > 0 && !runs_query(sema, arguments.items[end - 1])) {
        end--;
    }
    return end;
}

IrExprs lower_arguments(Sema *sema, const AstCall *call, const Symbol *callee, bool query_follows) {
    uint32_t count = call->arguments.count;
    if (callee && callee->params.count != count) {
        diag_note(report_argument_count(sema, call, callee->params.count), callee->name->span,
                  "it is declared here");
        callee = NULL;
    }
    IrExprs lowered = {0};
    VEC_RESERVE(sema->arena, lowered, count);
    uint32_t held = query_follows ? count + 1 : last_query(sema, call->arguments);
    for (uint32_t i = 0; i < count; i++) {
        const AstExpr *argument = call->arguments.items[i];
        const IrType *type = callee ? callee->params.items[i].type : NULL;
        Operand operand =
            convert(sema, lower_expr(sema, argument), type, argument->span,
                    count == 1 ? "the argument of" : "this argument of", call->name.text);
        operand = i + 1 < held ? hold(sema, operand) : operand;
        VEC_PUSH(sema->arena, lowered, operand.expr);
    }
    return lowered;
}

static Operand lower_built_in(Sema *sema, const AstCall *call) {
    uint32_t arity = built_in_arity(call->name.text);
    if (call->arguments.count != arity) {
        report_argument_count(sema, call, arity);
        lower_arguments(sema, call, NULL, false);
        return nothing;
    }
    Operand arguments[2] = {lower_expr(sema, call->arguments.items[0])};
    if (arity == 2) {
        if (runs_query(sema, call->arguments.items[1])) {
            arguments[0] = hold(sema, arguments[0]);
        }
        arguments[1] = lower_expr(sema, call->arguments.items[1]);
    }
    return apply_built_in(sema, call, arguments);
}

/* Returns where a query's answer is. */
static const IrVar *add_call(Sema *sema, const AstCall *call, Symbol *callee) {
    IrExprs arguments = lower_arguments(sema, call, callee, false);
    if (!callee) {
        return NULL;
    }
    callee->is_used = true;
    const IrVar *answer = NULL;
    if (callee->kind == SYMBOL_QUERY) {
        answer = new_operand(sema, callee->name->text, callee->function->result);
    }
    IrInstr *instr = add_instr(sema, IR_CALL, NULL);
    instr->target = answer;
    instr->call.function = callee->function;
    instr->call.arguments = arguments;
    return answer;
}

static Operand lower_call(Sema *sema, const AstCall *call) {
    AstName name = call->name;
    Symbol *callee = find_name(sema, SPACE_FUNCTIONS, name.text);
    if ((!callee || callee->kind != SYMBOL_QUERY) && built_in_arity(name.text) > 0) {
        return lower_built_in(sema, call);
    }
    callee = resolve_name(sema, SPACE_FUNCTIONS, name, "query");
    if (callee && callee->kind == SYMBOL_ACTION) {
        diag_note(sema_error(sema, name.span, "type-mismatch",
                             "'%s' is an action, so it gives no value", name.text),
                  callee->name->span, "a query would: 'query TYPE %s(...);'", name.text);
        callee = NULL;
    }
    if (callee && !may_vary(sema, name.span, name.text, "a query")) {
        return nothing;
    }
    const IrVar *answer = add_call(sema, call, callee);
    return (Operand){.expr = answer ? new_read(sema, answer) : NULL};
}

void lower_call_statement(Sema *sema, const AstCall *call) {
    Symbol *callee = NULL;
    if (built_in_arity(call->name.text) > 0 && !find_name(sema, SPACE_FUNCTIONS, call->name.text)) {
        sema_error(sema, call->span, "no-effect", "'%s' only gives a value, and that is not used",
                   call->name.text);
    } else {
        callee = resolve_name(sema, SPACE_FUNCTIONS, call->name, "action");
    }
    add_call(sema, call, callee);
}

IrSequence lower_sequence(Sema *sema, AstCalls calls) {
    IrSequence sequence = {0};
    if (calls.count > SEMA_MAX_SEQUENCE) {
        sema_error(sema, calls.items[SEMA_MAX_SEQUENCE].span, "too-large",
                   "a sequence may hold at most %d states", SEMA_MAX_SEQUENCE);
        return sequence;
    }
    uint32_t queries_end = calls.count;
    while (queries_end > 0 && last_query(sema, calls.items[queries_end - 1].arguments) == 0) {
        queries_end--;
    }
    VEC_RESERVE(sema->arena, sequence, calls.count);
    sema_grow(sema, calls.count);
    for (uint32_t i = 0; i < calls.count; i++) {
        const AstCall *call = &calls.items[i];
        const Symbol *state = resolve_name(sema, SPACE_STATES, call->name, "state");
        IrExprs arguments = lower_arguments(sema, call, state, i + 1 < queries_end);
        VEC_PUSH(sema->arena, sequence,
                 (IrEntry){state ? state->state : NULL, arguments, call->span});
    }
    return sequence;
}

/* ---- Operators ---- */

/* `a && q()` is `t = a; if (t) t = q();`. */
static Operand lower_short_circuit(Sema *sema, AstOperator op, Span op_span, Operand left,
                                   const AstExpr *right) {
    IrVar *result = as_operand(sema, left.expr);
    if (!result) {
        result = new_operand(sema, "holds", &ir_bool);
        add_assignment(sema, result, left.expr);
    }
    const IrExpr *test = new_read(sema, result);
    add_instr(sema, IR_IF,
              op == AST_OP_AND ? test : new_operation(sema, IR_NOT, &ir_bool, test, NULL, NULL));
    Operand last = lower_expr(sema, right);
    bool is_valid = apply_binary(sema, op, op_span, left, last).expr != NULL;
    add_assignment(sema, result, last.expr);
    add_implicit(sema, IR_END_IF, right->span);
    return (Operand){.expr = is_valid ? test : NULL};
}

Operand lower_binary(Sema *sema, AstOperator op, Span op_span, Operand left, const AstExpr *right) {
    bool may_skip = op == AST_OP_AND || op == AST_OP_OR;
    if ((may_skip || left.reads_field) && runs_query(sema, right)) {
        if (may_skip) {
            return lower_short_circuit(sema, op, op_span, left, right);
        }
        left = hold(sema, left);
    }
    return apply_binary(sema, op, op_span, left, lower_expr(sema, right));
}

static bool unify_branches(Sema *sema, const AstExpr *expr, Operand *first, Operand *second) {
    if (!first->expr || !second->expr) {
        return false;
    }
    if (!unify(sema, first, second)) {
        sema_error(sema, span_join(expr->operands[1]->span, expr->operands[2]->span),
                   "type-mismatch", "the branches of '?:' must have one type, not '%s' and '%s'",
                   first->expr->type->name.text, second->expr->type->name.text);
        return false;
    }
    return true;
}

/* The type of the result is known only after both branches, so the first's ASSIGN comes late. */
static Operand lower_branching(Sema *sema, const AstExpr *expr, const IrExpr *condition) {
    add_instr(sema, IR_IF, condition);
    Operand first = lower_expr(sema, expr->operands[1]);
    uint32_t first_end = instr_count(sema);
    add_implicit(sema, IR_ELSE, expr->operands[1]->span);
    Operand second = lower_expr(sema, expr->operands[2]);
    const IrVar *result = NULL;
    if (unify_branches(sema, expr, &first, &second)) {
        result = as_operand(sema, first.expr);
        if (!result) {
            result = as_operand(sema, second.expr);
            result = result ? result : new_operand(sema, "chosen", first.expr->type);
            add_instr(sema, IR_ASSIGN, first.expr)->target = result;
            move_last_instr(sema, first_end);
        }
        if (result != as_operand(sema, second.expr)) {
            add_assignment(sema, result, second.expr);
        }
    }
    add_implicit(sema, IR_END_IF, expr->span);
    return (Operand){.expr = result ? new_read(sema, result) : NULL};
}

static Operand lower_conditional(Sema *sema, const AstExpr *expr) {
    const AstExpr *test = expr->operands[0];
    Operand condition =
        convert(sema, lower_expr(sema, test), &ir_bool, test->span, "a condition", NULL);
    if (runs_query(sema, expr->operands[1]) || runs_query(sema, expr->operands[2])) {
        return lower_branching(sema, expr, condition.expr);
    }
    Operand first = lower_expr(sema, expr->operands[1]);
    Operand second = lower_expr(sema, expr->operands[2]);
    if (!unify_branches(sema, expr, &first, &second)) {
        return nothing;
    }
    return combine(sema, IR_SELECT, first.expr->type, condition, first, second);
}

static Operand literal(Sema *sema, const IrType *type, IrValue value) {
    return (Operand){.expr = new_constant(sema, type, value, NULL)};
}

Operand lower_expr(Sema *sema, const AstExpr *expr) {
    if (sema->is_too_large) {
        return nothing;
    }
    switch (expr->kind) {
    case AST_EXPR_BOOL: return literal(sema, &ir_bool, (IrValue){.i = expr->bool_value});
    case AST_EXPR_INT: return literal(sema, &ir_int, (IrValue){.i = expr->int_value});
    case AST_EXPR_FLOAT: return literal(sema, &ir_float, (IrValue){.f = expr->float_value});
    case AST_EXPR_STRING: return (Operand){.expr = lower_string(sema, expr->string)};
    case AST_EXPR_DT:
        return may_vary(sema, expr->span, "dt", "the time of a tick")
                   ? (Operand){.expr = new_dt(sema)}
                   : nothing;
    case AST_EXPR_NAME: return lower_name_use(sema, expr->name);
    case AST_EXPR_MEMBER:
        return (Operand){.expr = resolve_member(sema, expr->member.type, expr->member.name)};
    case AST_EXPR_CALL: return lower_call(sema, expr->call);
    case AST_EXPR_UNARY:
        return apply_unary(sema, expr->op, expr->op_span, lower_expr(sema, expr->operands[0]));
    case AST_EXPR_BINARY:
        return lower_binary(sema, expr->op, expr->op_span, lower_expr(sema, expr->operands[0]),
                            expr->operands[1]);
    case AST_EXPR_CONDITIONAL: return lower_conditional(sema, expr);
    }
    UNREACHABLE();
}

const IrExpr *lower_typed(Sema *sema, const AstExpr *expr, const IrType *type, const char *role,
                          const char *name) {
    return convert(sema, lower_expr(sema, expr), type, expr->span, role, name).expr;
}

const IrExpr *lower_condition(Sema *sema, const AstExpr *expr) {
    return lower_typed(sema, expr, &ir_bool, "a condition", NULL);
}

Operand lower_constant(Sema *sema, const AstExpr *expr, const IrType *type, const char *role,
                       const char *name) {
    sema->here.constant_for = name ? arena_printf(sema->scratch, "%s '%s'", role, name) : role;
    Operand value = convert(sema, lower_expr(sema, expr), type, expr->span, role, name);
    sema->here.constant_for = NULL;
    return value;
}

int32_t lower_limit(Sema *sema, const AstExpr *expr, int32_t most) {
    Operand limit = lower_constant(sema, expr, &ir_int, "a limit", NULL);
    if (!limit.expr || limit.is_stand_in) {
        return 1;
    }
    int32_t value = limit.expr->value.i;
    if (value < 1 || value > most) {
        sema_error(sema, expr->span, "bad-limit", "this limit must be at %s %d, not %d",
                   value < 1 ? "least" : "most", value < 1 ? 1 : most, value);
        return 1;
    }
    return value;
}
