/* A trait is lowered once by itself, with stand-ins for its parameters, so that its errors are
 * reported once. It is lowered again for each use. Uses with the same constant arguments share that
 * code, unless it names something in the state's frame. The times of its `after`s are evaluated in
 * the state's body, and so are always lowered anew. */
#include "sema/trait.h"

#include "sema/code.h"
#include "sema/expr.h"
#include "sema/frame.h"
#include "sema/handler.h"
#include "sema/limits.h"
#include "sema/names.h"
#include "sema/owner.h"
#include "sema/stmt.h"

#include <string.h>

struct TraitUse {
    const AstCall *call;
    const Symbol *trait;
    IrTraitUse *lowered;
    IrVar **arguments;      /* by parameter; NULL for a constant */
    VEC(IrVar *) variables; /* as in the trait's symbol */
    bool names_frame;
};

static Symbol *bind_parameter(Sema *sema, const Symbol *trait, uint32_t index, SymbolKind kind) {
    const AstDeclaredName *name = &trait->decl->definition->params.items[index].name;
    return declare_local(sema, kind, name, trait->params.items[index].type);
}

void check_trait(Sema *sema, Symbol *trait) {
    const AstDefinition *tree = trait->decl->definition;
    uint32_t errors = sema->error_count;
    IrState unused = {0};
    uint32_t assertions = sema->machine->assertions.count;
    begin_owner(sema, trait, &unused);
    for (uint32_t i = 0; i < trait->params.count; i++) {
        const IrExpr *value = new_constant(sema, trait->params.items[i].type, (IrValue){0}, NULL);
        bind_parameter(sema, trait, i, SYMBOL_TRAIT_PARAMETER)->constant =
            (Operand){.expr = value, .is_stand_in = true};
    }
    for (uint32_t i = 0; i < tree->body.count && !sema->is_too_large; i++) {
        const AstStmt *stmt = tree->body.items[i];
        if (stmt->kind == AST_STMT_VARIABLES) {
            lower_leading_variables(sema, stmt);
        } else {
            IrHandler handler = lower_handler(sema, stmt);
            add_handler(sema, stmt->handler, &handler);
        }
    }
    NameList names = {0};
    for (uint32_t i = trait->params.count; i < sema->locals.count; i++) {
        VEC_PUSH(sema->scratch, *trait->variables, sema->locals.items[i]);
        VEC_PUSH(sema->scratch, names, &sema->locals.items[i]->var->name);
    }
    check_former_names(sema, names);
    end_state_scopes(sema);
    code_finish(sema);
    sema->machine->assertions.count = assertions;
    end_owner(sema);
    trait->is_faulty = tree->is_damaged || sema->error_count > errors;
}

/* ---- Within one use ---- */

/* What a state has set aside while one of its traits is lowered. */
typedef struct Outside {
    Owner owner;
    uint32_t scope, unused_count;
    uint32_t shown; /* the messages so far */
} Outside;

/* Hides the state's names, and declares the trait's parameters. */
static Outside enter_trait(Sema *sema, const TraitUse *use) {
    Outside outside = {sema->owner, sema->locals.count, sema->unused_locals.count,
                       sema->diagnostics->items.count};
    sema->owner.variable_count = 0;
    sema->here.unseen_from = 0;
    sema->here.unseen_to = outside.scope;
    for (uint32_t i = 0; i < use->trait->params.count; i++) {
        if (use->arguments[i]) {
            bind_parameter(sema, use->trait, i, SYMBOL_TRAIT_ARGUMENT)->var = use->arguments[i];
        } else {
            bind_parameter(sema, use->trait, i, SYMBOL_TRAIT_PARAMETER)->constant.expr =
                use->lowered->arguments.items[i];
        }
    }
    return outside;
}

/* What the trait declares was counted, and warned of, when it was checked by itself. */
static void leave_trait(Sema *sema, const TraitUse *use, Outside outside) {
    close_scope(sema, outside.scope);
    sema->here.unseen_to = 0;
    sema->unused_locals.count = outside.unused_count;
    sema->owner = outside.owner;
    for (uint32_t i = outside.shown; i < sema->diagnostics->items.count && !sema->is_too_large;
         i++) {
        diag_note(sema->diagnostics->items.items[i], use->call->span, "%s",
                  use->call->arguments.count > 0 ? "with the arguments given here"
                                                 : "the trait is used here");
    }
}

/* ---- Arguments and variables ---- */

/* Returns false after an error. */
static bool lower_trait_arguments(Sema *sema, TraitUse *use) {
    const AstCall *call = use->call;
    const Symbol *trait = check_argument_count(sema, call, use->trait) ? use->trait : NULL;
    bool is_whole = trait != NULL;
    use->arguments = ARENA_ARRAY(sema->scratch, IrVar *, call->arguments.count);
    sema->here.statement = call->span;
    sema->here.is_in_trait_argument = true;
    for (uint32_t i = 0; i < call->arguments.count; i++) {
        uint32_t first = instr_count(sema);
        const IrExpr *value = lower_argument(sema, call, trait, i).expr;
        VEC_PUSH(sema->arena, use->lowered->arguments, value);
        is_whole &= value != NULL;
        if (trait && value && value->op != IR_CONSTANT) {
            IrName name = lower_name(sema, &trait->decl->definition->params.items[i].name);
            IrVar *var = new_variable(sema, name, value->type, IR_IN_FRAME, IR_VAR_DECLARED);
            var->use = use->lowered;
            add_assignment(sema, var, value);
            initialize_in_frame(sema, var, first);
            use->arguments[i] = var;
            use->names_frame = true;
        }
    }
    sema->here.is_in_trait_argument = false;
    return is_whole;
}

static void lower_trait_variables(Sema *sema, TraitUse *use) {
    Outside outside = enter_trait(sema, use);
    uint32_t first = sema->locals.count;
    AstStmts body = use->trait->decl->definition->body;
    for (uint32_t i = 0; i < body.count; i++) {
        if (body.items[i]->kind == AST_STMT_VARIABLES) {
            lower_leading_variables(sema, body.items[i]);
        }
    }
    for (uint32_t i = first; i < sema->locals.count; i++) {
        sema->locals.items[i]->var->use = use->lowered;
        VEC_PUSH(sema->scratch, use->variables, sema->locals.items[i]->var);
    }
    use->names_frame = true;
    leave_trait(sema, use, outside);
}

/* The names that more than one of the state's traits give to a variable. */
static Map find_shared_names(Sema *sema, const AstDefinition *state) {
    Map seen = {0};
    Map shared = {0};
    VEC_EACH (const AstCall, call, state->traits) {
        const Symbol *trait = find_name(sema, SPACE_TRAITS, call->name.text);
        for (uint32_t i = 0; trait && i < trait->variables->count; i++) {
            const char *name = trait->variables->items[i]->name->text;
            bool is_new = false;
            map_add(sema->scratch, &seen, name, strlen(name), &is_new);
            if (!is_new) {
                map_add(sema->scratch, &shared, name, strlen(name), NULL);
            }
        }
    }
    return shared;
}

/* `use` is NULL for a trait with an error, whose variables are declared so that no other follows.
 */
static void show_to_state(Sema *sema, const Symbol *trait, const TraitUse *use, const Map *shared) {
    for (uint32_t i = 0; i < trait->variables->count; i++) {
        Symbol *original = trait->variables->items[i];
        const AstDeclaredName *name = original->name;
        if (map_find(shared, name->text, strlen(name->text)) != MAP_ABSENT) {
            continue;
        }
        const Symbol *own = find_name(sema, SPACE_VALUES, name->text);
        if (own && is_local(own)) {
            Diagnostic *error = sema_error(sema, own->name->span, "redefinition",
                                           "the trait '%s' has a variable named '%s' too",
                                           trait->name->text, name->text);
            diag_note(error, name->span, "it is declared here");
            diag_help(error, "choose another name: no value may hide another");
        } else if (!own) {
            Symbol *seen = declare_local(sema, SYMBOL_VARIABLE, name, original->type);
            seen->original = original;
            seen->var = use ? use->variables.items[i] : NULL;
            seen->is_ambiguous = !use;
        }
    }
}

TraitUses begin_traits(Sema *sema, const AstDefinition *state) {
    TraitUses uses = {0};
    Map shared = find_shared_names(sema, state);
    for (uint32_t i = 0; i < state->traits.count && !sema->is_too_large; i++) {
        const AstCall *call = &state->traits.items[i];
        Symbol *trait = resolve_name(sema, SPACE_TRAITS, call->name, "trait");
        TraitUse *use = ARENA_NEW(sema->scratch, TraitUse);
        *use =
            (TraitUse){.call = call, .trait = trait, .lowered = ARENA_NEW(sema->arena, IrTraitUse)};
        bool is_whole = lower_trait_arguments(sema, use);
        if (!trait) {
            continue;
        }
        trait->is_used = true;
        is_whole &= !trait->is_faulty;
        if (is_whole) {
            use->lowered->trait = lower_name(sema, trait->name);
            use->lowered->group = i + 1;
            use->lowered->span = call->span;
            VEC_PUSH(sema->arena, sema->owner.state->traits, use->lowered);
            VEC_PUSH(sema->scratch, uses, use);
        }
        if (is_whole && trait->variables->count > 0) {
            lower_trait_variables(sema, use);
        }
        if (sema->owner.state->variables.count > SEMA_MAX_STATE_VARIABLES) {
            sema->is_too_large = true;
            sema_error(sema, call->span, "too-large",
                       "a state may have at most %d variables, with those of its traits",
                       SEMA_MAX_STATE_VARIABLES);
        } else {
            show_to_state(sema, trait, is_whole ? use : NULL, &shared);
        }
    }
    return uses;
}

/* ---- Handlers ---- */

/* NULL if an argument is no constant. */
static Expansion *find_expansion(Sema *sema, const TraitUse *use) {
    struct {
        const void *trait, *result;
        int32_t arguments[AST_MAX_PARAMETERS];
    } key = {use->trait, sema->owner.state->result, {0}};
    uint32_t count = use->lowered->arguments.count;
    for (uint32_t i = 0; i < count; i++) {
        if (use->arguments[i]) {
            return NULL;
        }
        key.arguments[i] = use->lowered->arguments.items[i]->value.i;
    }
    bool is_new = false;
    size_t size = sizeof key - (AST_MAX_PARAMETERS - count) * sizeof(int32_t);
    uint32_t number = map_add(sema->scratch, &sema->expansion_keys, &key, size, &is_new);
    if (is_new) {
        VEC_PUSH(sema->scratch, sema->expansions, (Expansion){0});
    }
    return &sema->expansions.items[number];
}

/* Brings back in sight the variables that the statement declares. */
static void redeclare(Sema *sema, const TraitUse *use, const AstStmt *stmt, uint32_t *next) {
    VEC_EACH (const AstVariable, declared, stmt->variables) {
        IrVar *var = use->variables.items[(*next)++];
        declare_local(sema, SYMBOL_VARIABLE, &declared->name, var->type)->var = var;
    }
}

static void add_handlers(Sema *sema, const TraitUse *use, Expansion *expansion) {
    AstStmts body = use->trait->decl->definition->body;
    bool is_new = !expansion->handlers;
    if (is_new) {
        expansion->handlers = ARENA_ARRAY(sema->scratch, IrHandler, body.count);
    }
    sema_grow(sema, expansion->size);
    Outside outside = enter_trait(sema, use);
    for (uint32_t i = 0, next_variable = 0; i < body.count && !sema->is_too_large; i++) {
        if (body.items[i]->kind == AST_STMT_VARIABLES) {
            redeclare(sema, use, body.items[i], &next_variable);
            continue;
        }
        IrHandler *handler = &expansion->handlers[i];
        if (is_new) {
            uint32_t size = sema->size;
            *handler = lower_handler(sema, body.items[i]);
            handler->trait = &use->lowered->trait;
            expansion->size += sema->size - size;
        }
        handler->group = use->lowered->group;
        add_handler(sema, body.items[i]->handler, handler);
    }
    leave_trait(sema, use, outside);
}

void add_trait_handlers(Sema *sema, TraitUses uses) {
    for (uint32_t i = 0; i < uses.count && !sema->is_too_large; i++) {
        const TraitUse *use = uses.items[i];
        Expansion own = {0};
        Expansion *shared = find_expansion(sema, use);
        if (shared && shared->last_user == sema->owner.state) {
            sema_error(sema, use->call->span, "redefinition", "'%s' has the trait '%s' already",
                       sema->decl->name.text, sema_quote(sema, use->call->span));
            continue;
        }
        if (shared) {
            shared->last_user = sema->owner.state;
        }
        /* In a state that takes results, a signal's handler sets IrState.signalled. */
        bool can_share = shared && !use->names_frame && !sema->owner.takes_results &&
                         !sema->owner.has_unknown_result;
        add_handlers(sema, use, can_share ? shared : &own);
    }
}
