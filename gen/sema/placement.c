#include "sema/placement.h"

#include "sema/names.h"
#include "syntax/words.h"

#include <string.h>

/* NULL unless the place is in a hook. */
static const char *hook_in_hand(const Sema *sema) {
    return sema->here.handler ? hook_name(sema->here.handler->trigger) : NULL;
}

static bool is_read_only(const Sema *sema) {
    const AstHandler *handler = sema->here.handler;
    return handler && (handler->trigger == AST_ON_DRAW || handler->trigger == AST_ON_LOADED);
}

static const char *read_only_deed(const Sema *sema) {
    return sema->here.handler->trigger == AST_ON_DRAW ? "drawing" : "this hook";
}

static const char *first_word(Sema *sema, const AstStmt *stmt) {
    const char *text = stmt->span.source->text + stmt->span.offset;
    return arena_string(sema->scratch, text, strspn(text, "abcdefghijklmnopqrstuvwxyz"));
}

/* Reports the first statement of a function that only a state can have. */
static bool is_in_function(Sema *sema, Span span, const char *deed, const char *advice) {
    if (sema->owner.function && !sema->here.has_reported_wait) {
        sema->here.has_reported_wait = true;
        diag_help(sema_error(sema, span, "state-only", "a function cannot %s", deed), "%s", advice);
    }
    return sema->owner.function != NULL;
}

static const char make_it_a_state[] =
    "make it a state, and 'push' that: a state can have parameters and a result too";

void check_wait(Sema *sema, const AstStmt *stmt) {
    if (is_in_function(sema, stmt->span, "wait", make_it_a_state)) {
        return;
    }
    const AstHandler *handler = sema->here.handler;
    if (!handler || sema->here.has_reported_wait) {
        return;
    }
    sema->here.has_reported_wait = true;
    const char *hook = hook_in_hand(sema);
    Diagnostic *error = sema_error(sema, stmt->span, "wait-in-handler", "a %s cannot wait",
                                   hook ? "hook" : "handler");
    if (hook) {
        diag_help(error, "only the body of a state waits: move this below the hooks");
    } else if (stmt->kind == AST_STMT_STAY) {
        diag_fix(error, stmt->span, handler->body == stmt ? "{ }" : "",
                 "the state stays unless its handler says otherwise");
    } else {
        diag_fix(error, handler->body->span, "push Reaction;",
                 "move the statements into a state of their own, and push that");
        bool is_block = handler->body->kind == AST_STMT_BLOCK;
        const char *body = sema_quote(sema, handler->body->span);
        if (!strchr(body, '\n')) {
            diag_line(error, "state Reaction %s%s%s", is_block ? "" : "{ ", body,
                      is_block ? "" : " }");
        }
    }
}

/* The statement itself, or the only one in its braces. */
static const AstStmt *unwrap(const AstStmt *stmt) {
    return stmt->kind == AST_STMT_BLOCK && stmt->block.count == 1 ? stmt->block.items[0] : stmt;
}

/* `on tick goto X;` and `on tick { if (c) goto X; }` are both a `when`. */
static void suggest_when(Sema *sema, Diagnostic *error, const AstStmt *stmt) {
    static const char advice[] = "'when' is tested on each tick, and can change the stack";
    const AstHandler *hook = sema->here.handler;
    const AstExpr *condition = hook->pattern.condition;
    const AstStmt *body = unwrap(hook->body);
    if (body == stmt) {
        const char *test = condition ? sema_quote(sema, condition->span) : "true";
        diag_fix(error, hook->head, arena_printf(sema->scratch, "when (%s)", test), "%s", advice);
    } else if (!condition && body->kind == AST_STMT_IF && body->branch.arms.count == 1 &&
               !body->branch.otherwise) {
        const AstIfArm *arm = &body->branch.arms.items[0];
        const char *mended =
            arena_printf(sema->scratch, "when (%s) %s", sema_quote(sema, arm->condition->span),
                         sema_quote(sema, arm->body->span));
        diag_fix(error, span_join(hook->head, hook->body->span), mended, "%s", advice);
    } else {
        diag_help(error, "%s: 'when (CONDITION) %s'", advice, sema_quote(sema, stmt->span));
    }
}

void check_fork_place(Sema *sema, const AstStmt *stmt, Span word) {
    if (!is_in_function(sema, word, "have branches", make_it_a_state)) {
        check_wait(sema, stmt);
    }
}

bool check_result_push(Sema *sema, Span span) {
    if (is_in_function(sema, span, "change the stack", make_it_a_state)) {
        return false;
    }
    if (sema->here.constant_for) {
        sema_error(sema, span, "not-constant",
                   "%s must be known from the spec alone, but this is a push",
                   sema->here.constant_for);
    } else if (sema->here.handler) {
        diag_help(sema_error(sema, span, "wait-in-handler",
                             "a %s cannot wait for the result of a push",
                             hook_in_hand(sema) ? "hook" : "handler"),
                  "take the result in a state of its own, and push that");
    }
    return !sema->here.constant_for && !sema->here.handler;
}

void check_transfer(Sema *sema, const AstStmt *stmt) {
    if (is_in_function(sema, stmt->span, "change the stack",
                       stmt->kind == AST_STMT_PUSH
                           ? make_it_a_state
                           : "leave it with 'return', and let the caller act on its result")) {
        return;
    }
    const char *hook = hook_in_hand(sema);
    if (!hook) {
        return;
    }
    Diagnostic *error = sema_error(sema, stmt->span, "hook-changes-stack",
                                   "'on %s' cannot %s: a hook does not change the stack", hook,
                                   first_word(sema, stmt));
    if (sema->here.handler->trigger == AST_ON_TICK) {
        suggest_when(sema, error, stmt);
    } else {
        diag_help(error, "do it in the body, or set a variable here that a 'when' tests");
    }
}

static const char hook_must_end[] =
    "a hook must be sure to end: use 'repeat' or 'for', with 'break'";

/* Keeps the first. */
static void note_place(Span *kept, Span span) {
    *kept = kept->source ? *kept : span;
}

void check_loop(Sema *sema, const AstStmt *stmt) {
    const char *hook = hook_in_hand(sema);
    if (stmt->kind != AST_STMT_WHILE && stmt->kind != AST_STMT_LOOP) {
        return;
    }
    if (hook) {
        diag_help(sema_error(sema, stmt->loop.head, "loop-in-hook", "'on %s' cannot hold a '%s'",
                             hook, first_word(sema, stmt)),
                  hook_must_end);
    } else if (sema->owner.function) {
        note_place(&sema->owner.function->facts->open_loop, stmt->loop.head);
    }
}

void check_invocation(Sema *sema, const AstCall *call, const Symbol *callee) {
    const FunctionFacts *facts = callee->facts;
    const char *hook = hook_in_hand(sema);
    if (sema->owner.function) {
        note_place(&sema->owner.function->facts->open_loop, facts->open_loop);
        note_place(&sema->owner.function->facts->outside_write, facts->outside_write);
    } else if (hook && facts->open_loop.source) {
        Diagnostic *error = sema_error(sema, call->span, "loop-in-hook",
                                       "'on %s' cannot call '%s', which runs a loop with no count",
                                       hook, call->name.text);
        diag_note(error, facts->open_loop, "the loop is here");
        diag_help(error, hook_must_end);
    } else if (is_read_only(sema) && facts->outside_write.source) {
        Diagnostic *error = sema_error(sema, call->span, "read-only",
                                       "'on %s' cannot call '%s', which assigns '%s'", hook,
                                       call->name.text, sema_quote(sema, facts->outside_write));
        diag_note(error, facts->outside_write, "it is assigned here");
        diag_help(error, "%s leaves the machine as it is; call '%s' in 'on tick'",
                  read_only_deed(sema), call->name.text);
    }
}

void check_pass(Sema *sema, const AstStmt *stmt) {
    if (is_in_function(sema, stmt->span, "'pass'",
                       "give it a result, and let the handler pass: '{ if (!used()) pass; }'")) {
        return;
    }
    if (!sema->here.handler || sema->here.handler->trigger != AST_ON_NAME) {
        diag_help(sema_error(sema, stmt->span, "misplaced",
                             "'pass' is not in the handler of an event or a signal"),
                  "it hands one on to the states beneath; to do nothing, write '{ }'");
    }
}

bool check_assignable(Sema *sema, const Symbol *target, Span span) {
    const char *name = target->name->text;
    switch (target->kind) {
    case SYMBOL_CONST_FIELD:
    case SYMBOL_C_CONSTANT:
    case SYMBOL_CONSTANT:
    case SYMBOL_TRAIT_PARAMETER:
    case SYMBOL_TRAIT_ARGUMENT:
    case SYMBOL_TABLE:
    case SYMBOL_INDEX:
        diag_note(sema_error(sema, span, "read-only", "'%s' is %s, and cannot be assigned", name,
                             kind_phrase(target->kind)),
                  target->name->span, "it is declared here");
        return false;
    case SYMBOL_FIELD:
    case SYMBOL_MACHINE_VARIABLE:
    case SYMBOL_PARAMETER:
    case SYMBOL_VARIABLE:
    case SYMBOL_BINDING:
    case SYMBOL_AWAITED: break;
    case SYMBOL_STATE:
    case SYMBOL_TRAIT:
    case SYMBOL_ENUM:
    case SYMBOL_FOREIGN_TYPE:
    case SYMBOL_EVENT:
    case SYMBOL_SIGNAL:
    case SYMBOL_ACTION:
    case SYMBOL_FUNCTION:
    case SYMBOL_QUERY: UNREACHABLE();
    }
    if (target->kind == SYMBOL_FIELD && sema->context_is_const) {
        diag_note(sema_error(sema, span, "read-only",
                             "'%s' cannot be assigned: the context is const", name),
                  sema->context->text.span, "it is declared here");
        return false;
    }
    /* The check takes a field to keep its value while other fields are written. */
    const Symbol *member =
        target->kind == SYMBOL_FIELD ? find_member_of(sema, name, SYMBOL_FIELD) : NULL;
    if (member) {
        Diagnostic *error = sema_error(
            sema, span, "read-only",
            "'%s' cannot be assigned as a whole, since a part of it is a field too", name);
        diag_note(error, member->name->span, "that is declared here");
        diag_help(error, "assign its members, or let an action do it");
        return false;
    }
    if (sema->owner.function && !is_local(target)) {
        note_place(&sema->owner.function->facts->outside_write, span);
    }
    if (is_read_only(sema) && (!is_local(target) || target->position < sema->here.handler_scope)) {
        diag_help(sema_error(sema, span, "read-only",
                             "'on %s' cannot assign '%s', which is declared outside it",
                             hook_in_hand(sema), name),
                  "%s leaves the machine as it is; change '%s' in 'on tick'", read_only_deed(sema),
                  name);
        return false;
    }
    return true;
}

static void suggest_stay(Diagnostic *error, Span brace) {
    const char *text = brace.source->text;
    uint32_t line_start = brace.offset;
    while (text[line_start - 1] == ' ' || text[line_start - 1] == '\t') {
        line_start--;
    }
    const char *mended = line_start == brace.offset ? " stay; " : "stay; ";
    diag_fix(error, span_start(brace), text[line_start - 1] == '\n' ? "    stay;\n" : mended,
             "to remain until a handler ends the state, add 'stay;'");
}

void check_stays(Sema *sema, const IrState *state, const AstDefinition *tree) {
    for (uint32_t i = 0; i < state->handlers.count && state->points.count == 0; i++) {
        const IrHandler *handler = state->handlers.items[i];
        if (handler->trigger != IR_ON_EXIT) {
            Diagnostic *error =
                sema_error(sema, state->name.span, "missing-stay",
                           "'%s' never waits, so it leaves before its %s can run", state->name.text,
                           ir_is_hook(handler->trigger) ? "hook" : "handler");
            diag_note(error, handler->span, "this would never run");
            suggest_stay(error, tree->close_brace);
            return;
        }
    }
}
