/* A trait is lowered once by itself, with stand-ins for its parameters, so that its errors are
 * reported once. It is lowered again for each list of arguments that it is given, and the states
 * that give the same ones share that code. Only the times of its `after`s, which are evaluated in
 * the state's body, are lowered for every state. */
#include "sema/state.h"

#include "sema/code.h"
#include "sema/expr.h"
#include "sema/frame.h"
#include "sema/handler.h"
#include "sema/names.h"
#include "sema/placement.h"
#include "sema/stmt.h"

#include <string.h>

static void begin_owner(Sema *sema, const Symbol *symbol, IrState *state) {
    sema->decl = symbol->decl;
    sema->owner = (Owner){.state = state, .first_size = sema->size, .is_in_head = true};
    sema->here = (StatementContext){.code = &sema->body};
}

static void check_labels(Sema *sema, NameList labels) {
    Map seen = {0};
    NameList firsts = {.items = ARENA_ARRAY(sema->scratch, const IrName *, labels.count)};
    for (uint32_t i = 0; i < labels.count; i++) {
        const IrName *label = labels.items[i];
        uint32_t number = map_add(sema->scratch, &seen, label->text, strlen(label->text), NULL);
        if (number == firsts.count) {
            firsts.items[firsts.count++] = label;
        } else {
            diag_note(sema_error(sema, label->span, "redefinition",
                                 "there is already a label '%s' in '%s'", label->text,
                                 sema->decl->name.text),
                      firsts.items[number]->span, "it is declared here");
        }
    }
    check_former_names(sema, firsts);
}

static void check_former_variables(Sema *sema, const IrState *state) {
    NameList declared = {0};
    for (uint32_t i = 0; i < state->variables.count; i++) {
        if (state->variables.items[i]->role == IR_VAR_DECLARED) {
            VEC_PUSH(sema->scratch, declared, &state->variables.items[i]->name);
        }
    }
    check_former_names(sema, declared);
}

static void end_owner(Sema *sema) {
    close_scope(sema, 0);
    check_labels(sema, sema->owner.labels);
    sema->owner = (Owner){0};
}

/* Gives the state a copy of `lowered`, and arms it if it is a timer. */
static void add_handler(Sema *sema, const AstHandler *tree, const IrHandler *lowered) {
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

/* ---- Traits ---- */

static Symbol *bind_parameter(Sema *sema, const Symbol *trait, uint32_t index,
                              const IrExpr *value) {
    const AstDeclaredName *name = &trait->decl->state->params.items[index].name;
    Symbol *parameter =
        declare_local(sema, SYMBOL_TRAIT_PARAMETER, name, trait->params.items[index].type);
    parameter->constant.expr = value;
    return parameter;
}

void check_trait(Sema *sema, Symbol *trait) {
    const AstState *tree = trait->decl->state;
    uint32_t errors = sema->error_count;
    IrState unused = {0};
    begin_owner(sema, trait, &unused);
    for (uint32_t i = 0; i < trait->params.count; i++) {
        const IrExpr *value = new_constant(sema, trait->params.items[i].type, (IrValue){0}, NULL);
        bind_parameter(sema, trait, i, value)->constant.is_stand_in = true;
    }
    for (uint32_t i = 0; i < tree->body.count && !sema->is_too_large; i++) {
        IrHandler handler = lower_handler(sema, tree->body.items[i]);
        add_handler(sema, tree->body.items[i]->handler, &handler);
    }
    code_finish(sema);
    end_owner(sema);
    trait->is_faulty = tree->is_damaged || sema->error_count > errors;
}

/* The number of the expansion for these arguments, or MAP_ABSENT if one of them is faulty. */
static uint32_t find_expansion(Sema *sema, const Symbol *trait, IrExprs arguments) {
    int32_t key[2 + AST_MAX_PARAMETERS] = {0};
    memcpy(key, (const void *)&trait, sizeof(const Symbol *));
    for (uint32_t i = 0; i < arguments.count; i++) {
        if (!arguments.items[i]) {
            return MAP_ABSENT;
        }
        key[2 + i] = arguments.items[i]->value.i;
    }
    bool is_new = false;
    uint32_t number = map_add(sema->scratch, &sema->expansion_keys, key,
                              (2 + arguments.count) * sizeof *key, &is_new);
    if (is_new) {
        VEC_PUSH(sema->scratch, sema->expansions, (Expansion){0});
    }
    return number;
}

static void expand(Sema *sema, const Symbol *trait, Expansion *expansion, const AstCall *use) {
    AstStmts body = trait->decl->state->body;
    uint32_t size = sema->size;
    uint32_t errors = sema->error_count;
    uint32_t shown = sema->diagnostics->items.count;
    IrName *name = ARENA_NEW(sema->arena, IrName);
    *name = lower_name(sema, trait->name);
    expansion->handlers = ARENA_ARRAY(sema->scratch, IrHandler, body.count);
    for (uint32_t i = 0; i < body.count; i++) {
        expansion->handlers[i] = lower_handler(sema, body.items[i]);
        expansion->handlers[i].trait = name;
    }
    expansion->size = sema->size - size;
    if (sema->error_count > errors && !sema->is_too_large &&
        sema->diagnostics->items.count > shown) {
        diag_note(VEC_LAST(sema->diagnostics->items), use->span, "with the arguments given here");
    }
}

static void add_trait_handlers(Sema *sema, const Symbol *trait, const AstCall *use,
                               IrExprs arguments, Expansion *expansion) {
    /* What the trait declares was counted, and warned of, when it was checked by itself. */
    Owner owner = sema->owner;
    uint32_t unused_count = sema->unused_locals.count;
    uint32_t scope = sema->locals.count;
    sema->owner.variable_count = 0;
    sema->here.unseen_from = 0;
    sema->here.unseen_to = scope;
    for (uint32_t i = 0; i < arguments.count; i++) {
        bind_parameter(sema, trait, i, arguments.items[i]);
    }
    if (expansion->handlers) {
        sema_grow(sema, expansion->size);
    } else {
        expand(sema, trait, expansion, use);
    }
    AstStmts body = trait->decl->state->body;
    for (uint32_t i = 0; i < body.count; i++) {
        expansion->handlers[i].group = (uint32_t)(use - sema->decl->state->traits.items) + 1;
        add_handler(sema, body.items[i]->handler, &expansion->handlers[i]);
    }
    close_scope(sema, scope);
    sema->here.unseen_to = 0;
    sema->unused_locals.count = unused_count;
    sema->owner = owner;
}

static void add_trait(Sema *sema, const AstCall *use) {
    Symbol *trait = resolve_name(sema, SPACE_TRAITS, use->name, "trait");
    sema->here.constant_for = "a trait's argument";
    IrExprs arguments = lower_arguments(sema, use, trait, false);
    sema->here.constant_for = NULL;
    if (!trait || trait->is_faulty || arguments.count != trait->params.count) {
        return;
    }
    trait->is_used = true;
    uint32_t number = find_expansion(sema, trait, arguments);
    if (number == MAP_ABSENT) {
        return;
    }
    Expansion *expansion = &sema->expansions.items[number];
    if (expansion->last_user == sema->owner.state) {
        sema_error(sema, use->span, "redefinition", "'%s' has the trait '%s' already",
                   sema->decl->name.text, sema_quote(sema, use->span));
        return;
    }
    expansion->last_user = sema->owner.state;
    add_trait_handlers(sema, trait, use, arguments, expansion);
}

/* ---- States ---- */

static void lower_head(Sema *sema, const AstState *tree) {
    uint32_t above = sema->locals.count;
    for (uint32_t i = 0; i < tree->head_length && !sema->is_too_large; i++) {
        if (tree->body.items[i]->kind == AST_STMT_VARIABLES) {
            lower_leading_variables(sema, tree->body.items[i]);
        }
    }
    sema->here.unseen_to = sema->locals.count;
    for (uint32_t i = 0; i < tree->head_length && !sema->is_too_large; i++) {
        const AstStmt *stmt = tree->body.items[i];
        if (stmt->kind == AST_STMT_VARIABLES) {
            above += stmt->variables.count;
        } else {
            sema->here.unseen_from = above;
            IrHandler handler = lower_handler(sema, stmt);
            add_handler(sema, stmt->handler, &handler);
        }
    }
    sema->here.unseen_to = 0;
    for (uint32_t i = 0; i < tree->traits.count && !sema->is_too_large; i++) {
        add_trait(sema, &tree->traits.items[i]);
    }
}

void lower_state(Sema *sema, const Symbol *symbol) {
    const AstState *tree = symbol->decl->state;
    IrState *state = symbol->state;
    begin_owner(sema, symbol, state);
    state->param_count = tree->params.count;
    for (uint32_t i = 0; i < tree->params.count; i++) {
        const AstDeclaredName *name = &tree->params.items[i].name;
        const IrType *type = symbol->params.items[i].type;
        IrVar *var = new_variable(sema, lower_name(sema, name), type, IR_IN_FRAME, IR_VAR_DECLARED);
        declare_local(sema, SYMBOL_PARAMETER, name, type)->var = var;
        begin_frame_scope(sema, var, 0);
    }
    lower_head(sema, tree);
    state->head_length = instr_count(sema);
    sema->owner.is_in_head = false;
    lower_block(sema, tree->body, tree->head_length);
    add_implicit(sema, IR_POP, tree->close_brace);
    end_frame_scopes(sema, 0);
    state->body = code_finish(sema);
    if (!tree->is_damaged && !sema->owner.is_doubtful && !sema->is_too_large) {
        check_stays(sema, state, tree);
    }
    check_former_variables(sema, state);
    end_owner(sema);
}
