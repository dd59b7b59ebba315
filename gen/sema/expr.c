/* An expression becomes a tree with no effects, after one CALL or INVOKE for each query and
 * function in it. The tree is thus evaluated later than the spec says, which matters only for a
 * field or a machine variable, since nothing else can change during a call. So an operand is copied
 * to a temporary only if a call that comes after it could change it. Where a call must be skipped,
 * the operator becomes an IF. */
#include "sema/expr.h"

#include "sema/code.h"
#include "sema/limits.h"
#include "sema/names.h"
#include "sema/placement.h"
#include "sema/result.h"
#include "sema/types.h"

#include <string.h>

static const Operand nothing = {0};

/* Beside the bits of IrEffect: there is a call, even if it has no effect. */
enum { HAS_CALL = 1 << 16 };

/* What the calls within `expr` may do. In a constant, a call is only an error. */
static uint32_t effects_of(Sema *sema, const AstExpr *expr) {
    if (sema->here.constant_for) {
        return 0;
    }
    uint32_t effects = 0;
    if (expr->kind == AST_EXPR_CALL) {
        const Symbol *callee = find_name(sema, SPACE_FUNCTIONS, expr->call->name.text);
        if (callee && callee->kind == SYMBOL_QUERY) {
            effects = HAS_CALL | IR_CALLS_GAME;
        } else if (callee && callee->kind == SYMBOL_FUNCTION) {
            effects = HAS_CALL | (callee->facts->lowered ? callee->facts->lowered->effects : 0);
        }
    }
    for (uint32_t i = 0; i < ast_part_count(expr); i++) {
        effects |= effects_of(sema, ast_part(expr, i));
    }
    return effects;
}

/* Makes the operand safe from the calls that follow it, which have `effects`. */
static Operand hold(Sema *sema, Operand operand, uint32_t effects) {
    if (!operand.expr || (operand.spoilt_by & effects) == 0) {
        return operand;
    }
    const char *hint = operand.expr->op == IR_READ ? operand.expr->var->name.text : "operand";
    const char *last_member = strrchr(hint, '.');
    IrVar *copy = new_operand(sema, last_member ? last_member + 1 : hint, operand.expr->type);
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
                         .spoilt_by = symbol->kind == SYMBOL_FIELD ? IR_CALLS_GAME | IR_WRITES_FIELD
                                      : symbol->kind == SYMBOL_MACHINE_VARIABLE ? IR_WRITES_MACHINE
                                                                                : 0};
    }
    Operand value = symbol->constant;
    if (value.expr) {
        value.expr = new_named_constant(sema, value.expr, symbol->name->text);
    }
    return value;
}

static Operand lower_loading(Sema *sema, AstName name) {
    if (!sema->here.handler || sema->here.handler->trigger != AST_ON_EXIT ||
        sema->here.constant_for) {
        diag_help(sema_error(sema, name.span, "unknown-name", "unknown name 'loading'"),
                  "only an 'on exit' hook has a built-in 'loading', which tells that a load has "
                  "dropped its state");
        return nothing;
    }
    if (!sema->machine->loading) {
        sema->machine->loading = new_variable(sema, (IrName){.text = name.text, .span = name.span},
                                              &ir_bool, IR_IN_CALL, IR_VAR_LOADING);
    }
    return (Operand){.expr = new_read(sema, sema->machine->loading)};
}

static Operand lower_name_use(Sema *sema, AstName name) {
    if (strcmp(name.text, "loading") == 0 && !find_name(sema, SPACE_VALUES, name.text)) {
        return lower_loading(sema, name);
    }
    Symbol *symbol = resolve_name(sema, SPACE_VALUES, name, "name");
    if (!symbol) {
        return nothing;
    }
    symbol->is_used = true;
    if (symbol->kind == SYMBOL_TABLE) {
        diag_fix(sema_error(sema, name.span, "type-mismatch",
                            "'%s' is a table, and only its items are values", name.text),
                 span_end(name.span), "[0]", "give an index");
        return nothing;
    }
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

static Operand lower_member(Sema *sema, const AstExpr *expr) {
    if (names_field(sema, expr)) {
        Span path = span_join(expr->member.first.span, expr->member.last.span);
        return lower_name_use(sema, (AstName){expr->member.path, path});
    }
    return (Operand){.expr = resolve_member(sema, expr->member.first, expr->member.last)};
}

/* NULL after an error. */
static const IrTable *resolve_table(Sema *sema, AstName name) {
    Symbol *symbol = resolve_name(sema, SPACE_VALUES, name, "table");
    if (symbol && symbol->kind != SYMBOL_TABLE) {
        diag_help(
            sema_error(sema, name.span, "type-mismatch", "'%s' is %s, not a table", name.text,
                       kind_phrase(symbol->kind)),
            "only a table has items: 'const int T[] = {1, 2};'; read an array of C with a query");
        return NULL;
    }
    if (symbol) {
        symbol->is_used = true;
    }
    return symbol ? symbol->table : NULL;
}

static Operand lower_item(Sema *sema, const AstExpr *expr) {
    const IrTable *table = resolve_table(sema, expr->item.table);
    Span span = expr->item.index->span;
    Operand item =
        convert(sema, lower_expr(sema, expr->item.index), table ? table->index_type : NULL, span,
                "the index of", expr->item.table.text);
    if (!table || !item.expr) {
        return nothing;
    }
    if (item.expr->op == IR_CONSTANT && !item.is_stand_in &&
        (uint32_t)item.expr->value.i >= table->items.count) {
        diag_help(sema_error(sema, span, "out-of-range", "'%s' has no item %d", table->name.text,
                             (int)item.expr->value.i),
                  "its items go from 0 to %u", table->items.count - 1);
        return nothing;
    }
    item.expr = new_lookup(sema, table, item.expr);
    return item;
}

/* ---- Calls ---- */

static Diagnostic *report_argument_count(Sema *sema, const AstCall *call, uint32_t wanted) {
    return sema_error(sema, call->span, "argument-count", "'%s' takes %u argument%s, not %u",
                      call->name.text, wanted, plural(wanted), call->arguments.count);
}

static uint32_t effects_of_all(Sema *sema, AstExprs arguments) {
    uint32_t effects = 0;
    for (uint32_t i = 0; i < arguments.count; i++) {
        effects |= effects_of(sema, arguments.items[i]);
    }
    return effects;
}

bool check_argument_count(Sema *sema, const AstCall *call, const Symbol *callee) {
    if (callee && callee->params.count != call->arguments.count) {
        diag_note(report_argument_count(sema, call, callee->params.count), callee->name->span,
                  "it is declared here");
        return false;
    }
    return callee != NULL;
}

Operand lower_argument(Sema *sema, const AstCall *call, const Symbol *callee, uint32_t index) {
    const AstExpr *argument = call->arguments.items[index];
    return convert(sema, lower_expr(sema, argument),
                   callee ? callee->params.items[index].type : NULL, argument->span,
                   call->arguments.count == 1 ? "the argument of" : "this argument of",
                   call->name.text);
}

/* `callee` is NULL after an error. `later` are the effects of what runs before they are used. */
static IrExprs lower_arguments(Sema *sema, const AstCall *call, const Symbol *callee,
                               uint32_t later) {
    uint32_t count = call->arguments.count;
    callee = check_argument_count(sema, call, callee) ? callee : NULL;
    IrExprs lowered = {0};
    VEC_RESERVE(sema->arena, lowered, count);
    for (uint32_t i = 0; i < count; i++) {
        Operand operand = lower_argument(sema, call, callee, i);
        if (operand.spoilt_by) {
            AstExprs rest = {.items = call->arguments.items + i + 1, .count = count - i - 1};
            operand = hold(sema, operand, later | effects_of_all(sema, rest));
        }
        VEC_PUSH(sema->arena, lowered, operand.expr);
    }
    return lowered;
}

static Operand lower_built_in(Sema *sema, const AstCall *call) {
    uint32_t arity = built_in_arity(call->name.text);
    if (call->arguments.count != arity) {
        report_argument_count(sema, call, arity);
        lower_arguments(sema, call, NULL, 0);
        return nothing;
    }
    Operand arguments[2] = {lower_expr(sema, call->arguments.items[0])};
    if (arity == 2) {
        arguments[0] = hold(sema, arguments[0], effects_of(sema, call->arguments.items[1]));
        arguments[1] = lower_expr(sema, call->arguments.items[1]);
    }
    return apply_built_in(sema, call, arguments);
}

/* `Level(n)`. */
static Operand lower_to_member(Sema *sema, const AstCall *call, Symbol *type) {
    type->is_used = true;
    if (call->arguments.count != 1) {
        report_argument_count(sema, call, 1);
        return nothing;
    }
    const AstExpr *argument = call->arguments.items[0];
    Operand number = convert(sema, lower_expr(sema, argument), &ir_int, argument->span,
                             "the argument of", call->name.text);
    return combine(sema, IR_TO_MEMBER, type->type, number, nothing, nothing);
}

static const IrVar *add_invocation(Sema *sema, const AstCall *call, const Symbol *callee,
                                   IrExprs arguments, bool wants_result) {
    if (callee->is_faulty || !callee->facts->lowered) {
        return NULL;
    }
    check_invocation(sema, call, callee);
    sema_grow(sema, callee->facts->size);
    const IrVar *result = wants_result ? new_operand(sema, callee->name->text, callee->type) : NULL;
    IrInstr *instr = add_instr(sema, IR_INVOKE, NULL);
    instr->target = result;
    instr->invoke.function = callee->facts->lowered;
    instr->invoke.arguments = arguments;
    return result;
}

/* Returns where the result is. A query's always has a place. */
static const IrVar *add_call(Sema *sema, const AstCall *call, Symbol *callee, bool wants_result) {
    IrExprs arguments = lower_arguments(sema, call, callee, 0);
    if (!callee) {
        return NULL;
    }
    callee->is_used = true;
    if (callee->kind == SYMBOL_FUNCTION) {
        return add_invocation(sema, call, callee, arguments, wants_result);
    }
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

static bool check_gives_value(Sema *sema, AstName name, const Symbol *callee) {
    if (callee->kind == SYMBOL_ACTION) {
        diag_note(sema_error(sema, name.span, "type-mismatch",
                             "'%s' is an action, so it gives no value", name.text),
                  callee->name->span, "a query would: 'query TYPE %s(...);'", name.text);
        return false;
    }
    if (callee->kind == SYMBOL_FUNCTION && !callee->decl->definition->result.text) {
        diag_note(sema_error(sema, name.span, "type-mismatch",
                             "'%s' is a 'void' function, so it gives no value", name.text),
                  callee->name->span, "write the type of a result in place of 'void'");
        return false;
    }
    return true;
}

static Operand lower_call(Sema *sema, const AstCall *call) {
    AstName name = call->name;
    Symbol *callee = find_name(sema, SPACE_FUNCTIONS, name.text);
    if ((!callee || callee->kind == SYMBOL_ACTION) && built_in_arity(name.text) > 0) {
        return lower_built_in(sema, call);
    }
    Symbol *type = callee ? NULL : find_name(sema, SPACE_TYPES, name.text);
    if (type && type->kind == SYMBOL_ENUM) {
        return lower_to_member(sema, call, type);
    }
    callee = resolve_name(sema, SPACE_FUNCTIONS, name, "query");
    callee = callee && check_gives_value(sema, name, callee) ? callee : NULL;
    if (callee && !may_vary(sema, name.span, name.text, kind_phrase(callee->kind))) {
        return nothing;
    }
    const IrVar *answer = add_call(sema, call, callee, true);
    return (Operand){.expr = answer ? new_read(sema, answer) : NULL};
}

/* A proved assertion is left out of the C, so its condition must change nothing. */
static void reject_effect(void *self, const AstExpr *expr) {
    Sema *sema = self;
    const Symbol *callee = expr->kind == AST_EXPR_CALL
                               ? find_name(sema, SPACE_FUNCTIONS, expr->call->name.text)
                               : NULL;
    bool is_query = callee && callee->kind == SYMBOL_QUERY;
    if (is_query || (callee && callee->kind == SYMBOL_FUNCTION && callee->facts->lowered &&
                     callee->facts->lowered->effects)) {
        diag_help(
            sema_error(sema, expr->span, "assert-effect", "an assertion cannot call '%s', %s",
                       callee->name->text, is_query ? "which is a query" : "which has an effect"),
            "the C leaves out an assertion that is proved: put the result in a variable first");
    }
}

static void lower_assertion(Sema *sema, const AstCall *call) {
    if (call->arguments.count != 1) {
        report_argument_count(sema, call, 1);
        return;
    }
    ast_visit(&(AstStmt){.kind = AST_STMT_CALL, .call = *call},
              &(AstVisitor){.self = sema, .expression = reject_effect});
    uint32_t first = instr_count(sema);
    IrInstr *instr = add_instr(sema, IR_ASSERT, lower_condition(sema, call->arguments.items[0]));
    instr->assertion.index = sema->machine->assertions.count;
    instr->assertion.lead_in = instr_count(sema) - 1 - first;
    VEC_PUSH(sema->arena, sema->machine->assertions, instr->span);
}

void lower_call_statement(Sema *sema, const AstCall *call) {
    if (strcmp(call->name.text, "assert") == 0 && !find_name(sema, SPACE_FUNCTIONS, "assert")) {
        lower_assertion(sema, call);
        return;
    }
    Symbol *callee = NULL;
    const Symbol *type = find_name(sema, SPACE_TYPES, call->name.text);
    bool is_built_in = built_in_arity(call->name.text) > 0 || (type && type->kind == SYMBOL_ENUM);
    if (is_built_in && !find_name(sema, SPACE_FUNCTIONS, call->name.text)) {
        sema_error(sema, call->span, "no-effect", "'%s' only gives a value, and that is not used",
                   call->name.text);
    } else {
        callee = resolve_name(sema, SPACE_FUNCTIONS, call->name, "action");
    }
    add_call(sema, call, callee, false);
}

IrSequence lower_sequence(Sema *sema, AstCalls calls) {
    IrSequence sequence = {0};
    if (calls.count > SEMA_MAX_SEQUENCE) {
        sema_error(sema, calls.items[SEMA_MAX_SEQUENCE].span, "too-large",
                   "a sequence may hold at most %d states", SEMA_MAX_SEQUENCE);
        return sequence;
    }
    uint32_t later[SEMA_MAX_SEQUENCE]; /* the effects of the arguments of the entries after each */
    for (uint32_t i = calls.count, effects = 0; i-- > 0;) {
        later[i] = effects;
        effects |= i > 0 ? effects_of_all(sema, calls.items[i].arguments) : 0;
    }
    VEC_RESERVE(sema->arena, sequence, calls.count);
    sema_grow(sema, calls.count);
    for (uint32_t i = 0; i < calls.count; i++) {
        const AstCall *call = &calls.items[i];
        const Symbol *state = resolve_name(sema, SPACE_STATES, call->name, "state");
        IrExprs arguments = lower_arguments(sema, call, state, later[i]);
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
    uint32_t effects = may_skip || left.spoilt_by ? effects_of(sema, right) : 0;
    if (may_skip && effects) {
        return lower_short_circuit(sema, op, op_span, left, right);
    }
    left = hold(sema, left, effects);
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
    if (effects_of(sema, expr->operands[1]) || effects_of(sema, expr->operands[2])) {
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
    case AST_EXPR_MEMBER: return lower_member(sema, expr);
    case AST_EXPR_ITEM: return lower_item(sema, expr);
    case AST_EXPR_PUSH: return lower_result_push(sema, expr);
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
