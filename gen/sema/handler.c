#include "sema/handler.h"

#include "sema/code.h"
#include "sema/names.h"
#include "sema/owner.h"
#include "sema/pattern.h"
#include "sema/result.h"
#include "sema/stmt.h"
#include "syntax/words.h"

#include <string.h>

static IrTrigger lower_trigger(const AstHandler *tree) {
    switch (tree->trigger) {
    case AST_ON_NAME: return IR_ON_EVENT; /* until the name turns out to be a signal's */
    case AST_WHEN: return IR_WHEN;
    case AST_AFTER: return tree->duration.unit == AST_TICKS ? IR_AFTER_TICKS : IR_AFTER_SECONDS;
    case AST_ON_EXIT: return IR_ON_EXIT;
    case AST_ON_TICK: return IR_ON_TICK;
    case AST_ON_DRAW: return IR_ON_DRAW;
    case AST_ON_INTERRUPTED: return IR_ON_INTERRUPTED;
    case AST_ON_RESUMED: return IR_ON_RESUMED;
    case AST_ON_LOADED: return IR_ON_LOADED;
    }
    UNREACHABLE();
}

/* An event or a signal of that name comes first. */
static bool is_loaded_hook(Sema *sema, const AstHandler *tree) {
    const char *name = hook_name(AST_ON_LOADED);
    return tree->trigger == AST_ON_NAME && tree->pattern.bindings.count == 0 &&
           strcmp(tree->pattern.name.text, name) == 0 && !find_name(sema, SPACE_EVENTS, name);
}

IrHandler lower_handler(Sema *sema, const AstStmt *stmt) {
    const AstHandler *tree = stmt->handler;
    AstHandler loaded = *tree;
    if (is_loaded_hook(sema, tree)) {
        loaded.trigger = AST_ON_LOADED;
        tree = &loaded;
    }
    StatementContext outer = sema->here;
    sema->here.code = &sema->handler;
    sema->here.statement = tree->head;
    sema->here.handler = tree;
    sema->here.handler_scope = sema->locals.count;

    IrHandler handler = {.trigger = lower_trigger(tree), .span = tree->head};
    handler.label = lower_label(sema, stmt->label);
    if (tree->trigger == AST_ON_NAME) {
        lower_pattern(sema, tree, &handler);
    }
    lower_guard(sema, &tree->pattern, &handler);
    if (handler.trigger == IR_ON_SIGNAL) {
        note_signal_taken(sema);
    }
    lower_scoped(sema, tree->body);
    add_implicit(sema, IR_END, tree->body->span);
    handler.code = code_finish(sema);

    close_scope(sema, sema->here.handler_scope);
    sema->here = outer;
    return handler;
}

void add_handler(Sema *sema, const AstHandler *tree, const IrHandler *lowered) {
    IrState *state = sema->owner.state;
    IrHandler *handler = arena_copy(sema->arena, lowered, 1, sizeof *lowered);
    sema_grow(sema, 1);
    VEC_PUSH(sema->arena, state->handlers, handler);
    if (tree->trigger == AST_AFTER) {
        handler->timer = state->timers.count;
        VEC_PUSH(sema->arena, state->timers, handler);
        sema->here.statement = tree->head;
        handler->arming.from = instr_count(sema);
        add_instr(sema, IR_ARM, lower_duration(sema, &tree->duration))->handler = handler;
        handler->arming.to = instr_count(sema);
    }
}
