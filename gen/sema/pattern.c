#include "sema/pattern.h"

#include "sema/code.h"
#include "sema/expr.h"
#include "sema/frame.h"
#include "sema/names.h"
#include "sema/owner.h"
#include "syntax/habits.h"

/* False if the bindings cannot be paired with the event's values. */
static bool check_binding_count(Sema *sema, const AstPattern *pattern, const Symbol *event) {
    uint32_t count = pattern->bindings.count;
    if (!event || !pattern->has_parentheses || count == event->params.count) {
        return event != NULL;
    }
    Diagnostic *error =
        sema_error(sema, pattern->name.span, "argument-count", "%s '%s' has %u value%s, not %u",
                   kind_noun(event->kind), event->name->text, event->params.count,
                   plural(event->params.count), count);
    diag_note(error, event->name->span, "it is declared here");
    if (count < event->params.count) {
        diag_help(error, "write '_' for a value that is not needed, or leave out the parentheses");
    }
    return false;
}

/* A later `await` may bind a name again, but not twice in one pattern. */
static IrVar *bind_again(Sema *sema, const AstPattern *pattern, const AstDeclaredName *name,
                         const IrType *type) {
    const Symbol *earlier = find_name(sema, SPACE_VALUES, name->text);
    if (!earlier || earlier->kind != SYMBOL_AWAITED ||
        (earlier->var->state && earlier->var->state != sema->owner.state)) {
        return NULL;
    }
    for (const AstDeclaredName *other = pattern->bindings.items; other != name; other++) {
        if (other->text && find_name(sema, SPACE_VALUES, other->text) == earlier) {
            return NULL;
        }
    }
    if (type && earlier->type && type != earlier->type) {
        diag_note(sema_error(sema, name->span, "type-mismatch",
                             "'%s' is '%s', so it cannot be bound again to '%s'", name->text,
                             earlier->type->name.text, type->name.text),
                  earlier->name->span, "it is first bound here");
    }
    return earlier->var;
}

static void lower_bindings(Sema *sema, const AstPattern *pattern, const Symbol *event,
                           IrHandler *handler) {
    bool is_awaited = handler->trigger == IR_ON_AWAITED;
    bool has_types = check_binding_count(sema, pattern, event);
    for (uint32_t i = 0; i < pattern->bindings.count; i++) {
        const AstDeclaredName *name = &pattern->bindings.items[i];
        const IrType *type = has_types ? event->params.items[i].type : NULL;
        IrVar *var = name->text && is_awaited ? bind_again(sema, pattern, name, type) : NULL;
        if (name->text && !var) {
            var = new_variable(sema, lower_name(sema, name), type,
                               is_awaited && sema->owner.state ? IR_IN_FRAME : IR_IN_TEMPORARY,
                               IR_VAR_DECLARED);
            declare_local(sema, is_awaited ? SYMBOL_AWAITED : SYMBOL_BINDING, name, type)->var =
                var;
            begin_frame_scope(sema, var, instr_count(sema) + 1); /* past the AWAIT */
        }
        VEC_PUSH(sema->arena, handler->bindings, var);
    }
}

void lower_guard(Sema *sema, const AstPattern *pattern, IrHandler *handler) {
    if (pattern->condition) {
        handler->condition = lower_condition(sema, pattern->condition);
        add_instr(sema, IR_GUARD, handler->condition);
    }
}

static const Symbol *resolve_event(Sema *sema, AstName name, IrHandler *handler) {
    Symbol *event = resolve_name(sema, SPACE_EVENTS, name, "event");
    if (event) {
        event->is_used = true;
        handler->event = event->event;
    }
    return event;
}

void lower_pattern(Sema *sema, const AstHandler *tree, IrHandler *handler) {
    const Symbol *event = NULL;
    if (!find_name(sema, SPACE_EVENTS, tree->pattern.name.text) &&
        explain_unknown_trigger(sema->diagnostics, tree)) {
        sema->error_count++;
    } else {
        event = resolve_event(sema, tree->pattern.name, handler);
    }
    if (event && event->kind == SYMBOL_SIGNAL) {
        handler->trigger = IR_ON_SIGNAL;
    }
    lower_bindings(sema, &tree->pattern, event, handler);
}

const IrHandler *lower_awaited(Sema *sema, const AstStmt *stmt) {
    const AstPattern *pattern = stmt->await;
    IrHandler *handler = ARENA_NEW(sema->arena, IrHandler);
    *handler = (IrHandler){.trigger = IR_ON_AWAITED, .span = stmt->span};
    const Symbol *event = resolve_event(sema, pattern->name, handler);
    if (event && event->kind == SYMBOL_SIGNAL) {
        diag_help(sema_error(sema, pattern->name.span, "type-mismatch",
                             "'%s' is a signal, and only an event can be awaited",
                             pattern->name.text),
                  "a signal comes from a state above: handle it with 'on %s'", pattern->name.text);
    }
    lower_bindings(sema, pattern, event, handler);
    if (sema->here.handler || sema->owner.function) { /* an error already */
        lower_guard(sema, pattern, handler);
        return handler;
    }
    IrState *state = sema->owner.state;
    if (event && event->event->is_kept && !state->kept) {
        state->kept = new_frame_flag(sema, "kept", IR_VAR_KEPT);
    }
    CodeBuilder *body = sema->here.code;
    sema->here.code = &sema->handler;
    lower_guard(sema, pattern, handler);
    add_implicit(sema, IR_END, stmt->span);
    handler->code = code_finish(sema);
    sema->here.code = body;
    return handler;
}
