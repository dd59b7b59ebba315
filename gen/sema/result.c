#include "sema/result.h"

#include "sema/code.h"
#include "sema/expr.h"
#include "sema/leave.h"
#include "sema/names.h"
#include "sema/owner.h"
#include "sema/placement.h"
#include "sema/reach.h"

static const IrVar *result_variable(Sema *sema, const IrType *type) {
    IrVars results = sema->machine->results;
    for (uint32_t i = 0; i < results.count; i++) {
        if (results.items[i]->role == IR_VAR_RESULT && results.items[i]->type == type) {
            return results.items[i];
        }
    }
    IrName name = {.text = "result", .span = sema->here.statement};
    return new_variable(sema, name, type, IR_IN_CALL, IR_VAR_RESULT);
}

/* The last state of the sequence, or NULL if an error has left its result unknown. */
static const Symbol *last_state(Sema *sema, AstCalls sequence) {
    const Symbol *state = find_name(sema, SPACE_STATES, VEC_LAST(sequence).name.text);
    bool is_known =
        state && !state->is_ambiguous && (state->type || !state->decl->definition->result.text);
    return is_known ? state : NULL;
}

static void assign_flag(Sema *sema, const IrVar *flag, bool value) {
    IrInstr *instr =
        add_instr(sema, IR_ASSIGN, new_constant(sema, &ir_bool, (IrValue){.i = value}, NULL));
    instr->target = flag;
    instr->is_implicit = true;
}

/* ---- Taking a result ---- */

Operand lower_result_push(Sema *sema, const AstExpr *expr) {
    if (!check_result_push(sema, expr->span)) {
        return (Operand){0};
    }
    AstCalls calls = expr->push.sequence;
    const IrVar *signalled = sema->owner.state->signalled;
    IrSequence sequence = lower_sequence(sema, calls);
    if (signalled) {
        assign_flag(sema, signalled, false);
    }
    IrInstr *push = add_point(sema, expr->push.label, IR_PUSH, NULL);
    push->sequence = sequence;
    push->takes_result = true;
    push->span = expr->span;
    const Symbol *last = last_state(sema, calls);
    if (last && !last->type) {
        Diagnostic *error = sema_error(sema, VEC_LAST(calls).name.span, "no-result",
                                       "'%s' has no result to take", last->name->text);
        diag_note(error, last->name->span,
                  "write a type before its name here, and leave it with 'pop VALUE;'");
        if (calls.count > 1) {
            diag_help(error, "a push gives the result of the last state of its sequence");
        }
    }
    if (!last || !last->type) {
        return (Operand){0};
    }
    const IrExpr *result = new_read(sema, result_variable(sema, last->type));
    if (signalled) {
        result = new_operation(sema, IR_SELECT, last->type, new_read(sema, signalled),
                               new_constant(sema, last->type, (IrValue){0}, NULL), result);
    }
    return (Operand){.expr = result};
}

static void find_push(void *found, const AstExpr *expr) {
    *(bool *)found |= expr->kind == AST_EXPR_PUSH;
}

bool takes_results(const AstDefinition *state) {
    bool found = false;
    AstVisitor visitor = {.self = &found, .expression = find_push};
    for (uint32_t i = state->head_length; i < state->body.count && !found; i++) {
        ast_visit(state->body.items[i], &visitor);
    }
    return found;
}

void note_signal_taken(Sema *sema) {
    IrState *state = sema->owner.state;
    if (sema->owner.takes_results) {
        if (!state->signalled) {
            state->signalled = new_frame_flag(sema, "signalled", IR_VAR_SIGNALLED);
        }
        assign_flag(sema, state->signalled, true);
    }
}

/* ---- Giving a result ---- */

/* Whether a state is in hand of which it is known what it gives. */
static bool knows_state(const Sema *sema) {
    return sema->owner.state && !sema->owner.is_lone_trait && !sema->owner.has_unknown_result;
}

void lower_pop(Sema *sema, const AstStmt *stmt) {
    const IrType *type = knows_state(sema) ? ir_holder(sema->owner.state)->result : NULL;
    const char *name = sema->decl->name.text;
    if (!knows_state(sema) && stmt->value) {
        lower_expr(sema, stmt->value);
    } else if (type && stmt->value) {
        const IrExpr *value = lower_typed(sema, stmt->value, type, "the result of", name);
        add_assignment(sema, result_variable(sema, type), value);
    } else if (type) {
        diag_help(sema_error(sema, stmt->span, "missing-result",
                             "'%s' must give a result of type '%s'", name, type->name.text),
                  "write 'pop VALUE;', or 'throw' a signal to leave with none");
    } else if (stmt->value) {
        Diagnostic *error = sema_error(sema, stmt->value->span, "no-result",
                                       "'%s' has no result, so its 'pop' takes no value", name);
        diag_help(error, "write 'pop;', or give the state a result, as in 'state int %s'", name);
    }
    add_exit(sema, (IrInstr){.op = IR_POP});
}

void lower_return(Sema *sema, const AstStmt *stmt) {
    const Symbol *function = sema->owner.function;
    const char *name = function->name->text;
    AstName result = function->decl->definition->result;
    const IrExpr *value = NULL;
    if (result.text && stmt->value) {
        value = lower_typed(sema, stmt->value, function->type, "the result of", name);
    } else if (function->type) {
        diag_help(sema_error(sema, stmt->span, "missing-result",
                             "'%s' must give a result of type '%s'", name, result.text),
                  "write 'return VALUE;'");
    } else if (stmt->value) {
        diag_help(sema_error(sema, stmt->value->span, "no-result",
                             "'%s' is 'void', so its 'return' takes no value", name),
                  "write 'return;', or the type of a result in place of 'void'");
    }
    add_instr(sema, IR_RETURN, value);
}

void check_goto_result(Sema *sema, const AstStmt *stmt) {
    const IrType *type = knows_state(sema) ? ir_holder(sema->owner.state)->result : NULL;
    const Symbol *last = type ? last_state(sema, stmt->sequence) : NULL;
    if (last && last->type != type) {
        Diagnostic *error =
            sema_error(sema, VEC_LAST(stmt->sequence).name.span, "missing-result",
                       "'%s' must give a result of type '%s', so '%s' cannot take its place",
                       sema->decl->name.text, type->name.text, last->name->text);
        diag_note(error, last->name->span, "this gives %s",
                  last->type ? arena_printf(sema->scratch, "'%s'", last->type->name.text) : "none");
        diag_help(error,
                  "end the sequence with a state that gives '%s'; or 'push' this one, and then "
                  "'pop VALUE;'",
                  type->name.text);
    }
}

void check_end_unreached(Sema *sema, const Symbol *owner, const IrCode *code) {
    if (owner->type && can_reach_end(sema, code, sema->owner.state)) {
        diag_help(sema_error(sema, owner->decl->definition->close_brace, "missing-result",
                             "'%s' can come to its end with no result", owner->name->text),
                  "%s",
                  owner->kind == SYMBOL_FUNCTION
                      ? "end it with 'return VALUE;'"
                      : "end it with 'pop VALUE;', or with 'stay;' if a handler gives the result");
    }
}
