#include "sema/declare.h"

#include "sema/code.h"
#include "sema/expr.h"
#include "sema/limits.h"
#include "sema/names.h"
#include "syntax/words.h"

#include <string.h>

static IrType *declare_type(Sema *sema, Symbol *symbol, IrTypeKind kind) {
    IrType *type = ARENA_NEW(sema->arena, IrType);
    type->kind = kind;
    type->name = lower_name(sema, symbol->name);
    type->index = sema->machine->types.count;
    VEC_PUSH(sema->arena, sema->machine->types, type);
    symbol->type = type;
    return type;
}

static void declare_enum(Sema *sema, const AstDecl *decl) {
    Symbol *symbol = declare_global(sema, SYMBOL_ENUM, decl);
    IrType *type = declare_type(sema, symbol, IR_TYPE_ENUM);
    symbol->members = ARENA_NEW(sema->scratch, Map);
    VEC_RESERVE(sema->arena, type->members, decl->members.count);
    NameList names = {0};
    VEC_EACH (const AstDeclaredName, member, decl->members) {
        uint32_t index =
            map_add(sema->scratch, symbol->members, member->text, strlen(member->text), NULL);
        if (index == type->members.count) {
            VEC_PUSH(sema->arena, type->members, lower_name(sema, member));
            VEC_PUSH(sema->scratch, names, &VEC_LAST(type->members));
        } else {
            diag_note(sema_error(sema, member->span, "redefinition",
                                 "there is already a member '%s' in '%s'", member->text,
                                 decl->name.text),
                      type->members.items[index].span, "it is declared here");
        }
    }
    check_former_names(sema, names);
}

static void declare_event(Sema *sema, const AstDecl *decl) {
    IrEvent *event = ARENA_NEW(sema->arena, IrEvent);
    event->name = lower_name(sema, &decl->name);
    event->is_signal = decl->kind == AST_DECL_SIGNAL;
    event->is_kept = !event->is_signal && decl->signature.is_kept;
    Symbol *symbol = declare_global(sema, event->is_signal ? SYMBOL_SIGNAL : SYMBOL_EVENT, decl);
    symbol->event = event;
    if (event->is_signal) {
        event->index = sema->machine->signals.count;
        VEC_PUSH(sema->arena, sema->machine->signals, event);
    } else {
        event->index = sema->machine->events.count;
        VEC_PUSH(sema->arena, sema->machine->events, event);
    }
    if (trigger_named(decl->name.text) != AST_ON_NAME) {
        diag_help(sema_error(sema, decl->name.span, "reserved-name", "%s cannot be named '%s'",
                             kind_phrase(symbol->kind), decl->name.text),
                  "'on %s' is a hook; choose another name", decl->name.text);
    }
}

static void declare_game_function(Sema *sema, const AstDecl *decl) {
    IrGameFunction *function = ARENA_NEW(sema->arena, IrGameFunction);
    function->name = lower_name(sema, &decl->name);
    function->index = sema->machine->game_functions.count;
    VEC_PUSH(sema->arena, sema->machine->game_functions, function);
    SymbolKind kind = decl->kind == AST_DECL_QUERY ? SYMBOL_QUERY : SYMBOL_ACTION;
    declare_global(sema, kind, decl)->function = function;
}

static void declare_state(Sema *sema, const AstDecl *decl) {
    if (sema->machine->states.count == SEMA_MAX_STATES) {
        sema_error(sema, decl->name.span, "too-large", "a machine may have at most %d states",
                   SEMA_MAX_STATES);
        sema->is_too_large = true;
        return;
    }
    IrState *state = ARENA_NEW(sema->arena, IrState);
    state->name = lower_name(sema, &decl->name);
    state->index = sema->machine->states.count;
    state->is_modal = decl->definition->is_modal;
    state->span = decl->span;
    state->open_brace = decl->definition->open_brace;
    VEC_PUSH(sema->arena, sema->machine->states, state);
    declare_global(sema, SYMBOL_STATE, decl)->state = state;
}

static void declare_value(Sema *sema, const AstDecl *decl, SymbolKind kind, IrStorage storage) {
    if (storage == IR_IN_MACHINE && sema->machine->variables.count == SEMA_MAX_MACHINE_VARIABLES) {
        sema_error(sema, decl->name.span, "too-large", "a machine may have at most %d variables",
                   SEMA_MAX_MACHINE_VARIABLES);
        sema->is_too_large = true;
        return;
    }
    IrVar *var = new_variable(sema, lower_name(sema, &decl->name), NULL, storage, IR_VAR_DECLARED);
    Symbol *symbol = declare_global(sema, kind, decl);
    symbol->var = var;
    if (strchr(decl->name.text, '.')) {
        VEC_PUSH(sema->scratch, sema->paths, symbol);
    }
}

bool is_goal(const Sema *sema, const AstDecl *decl) {
    return decl->kind == AST_DECL_VARIABLE && !decl->variable.value && !sema->has_goal_type &&
           strcmp(decl->variable.type.text, "goal") == 0;
}

static void declare_name(Sema *sema, const AstDecl *decl) {
    switch (decl->kind) {
    case AST_DECL_FIELD: declare_value(sema, decl, SYMBOL_FIELD, IR_IN_FIELD); break;
    case AST_DECL_CONST_FIELD:
        declare_value(sema, decl, SYMBOL_CONST_FIELD, IR_IN_CONST_FIELD);
        break;
    case AST_DECL_CONSTANT:
        if (decl->variable.value) {
            declare_global(sema, SYMBOL_CONSTANT, decl);
        } else {
            declare_value(sema, decl, SYMBOL_C_CONSTANT, IR_IN_C_CONSTANT);
        }
        break;
    case AST_DECL_VARIABLE:
        if (!is_goal(sema, decl)) {
            declare_value(sema, decl, SYMBOL_MACHINE_VARIABLE, IR_IN_MACHINE);
        }
        break;
    case AST_DECL_ACTION:
    case AST_DECL_QUERY: declare_game_function(sema, decl); break;
    case AST_DECL_EVENT:
    case AST_DECL_SIGNAL: declare_event(sema, decl); break;
    case AST_DECL_ENUM: declare_enum(sema, decl); break;
    case AST_DECL_TYPE:
        declare_type(sema, declare_global(sema, SYMBOL_FOREIGN_TYPE, decl), IR_TYPE_FOREIGN)
            ->c_type = decl->text.value ? decl->text.value : decl->name.text;
        break;
    case AST_DECL_STATE: declare_state(sema, decl); break;
    case AST_DECL_TRAIT:
        declare_global(sema, SYMBOL_TRAIT, decl)->variables = ARENA_NEW(sema->scratch, Symbols);
        break;
    case AST_DECL_FUNCTION:
        declare_global(sema, SYMBOL_FUNCTION, decl)->facts =
            ARENA_NEW(sema->scratch, FunctionFacts);
        break;
    case AST_DECL_TABLE: declare_global(sema, SYMBOL_TABLE, decl); break;
    case AST_DECL_MACHINE:
    case AST_DECL_IMPORT:
    case AST_DECL_INCLUDE:
    case AST_DECL_CONTEXT:
    case AST_DECL_START:
    case AST_DECL_RESERVE:
    case AST_DECL_LIMIT_DEPTH:
    case AST_DECL_LIMIT_STEPS:
    case AST_DECL_LIMIT_QUEUE: break;
    }
}

/* ---- Types of the declarations ---- */

/* `from_game` names a value that the game supplies, which cannot be a string; or it is NULL. */
static const IrType *resolve_type_of(Sema *sema, AstName name, const char *from_game) {
    const IrType *type = resolve_type(sema, name);
    if (type == &ir_string && from_game) {
        diag_help(
            sema_error(sema, name.span, "string-from-game", "%s cannot be a string", from_game),
            "a string is always a literal of the spec; for the game's own text, declare "
            "'type Text = \"const char *\";'");
        return NULL;
    }
    return type;
}

static IrParams resolve_params(Sema *sema, AstVariables params, const char *from_game) {
    IrParams resolved = {0};
    VEC_RESERVE(sema->arena, resolved, params.count);
    VEC_EACH (const AstVariable, param, params) {
        const IrType *type = resolve_type_of(sema, param->type, from_game);
        VEC_PUSH(sema->arena, resolved, (IrParam){param->name.text, type});
    }
    return resolved;
}

static void resolve_definition(Sema *sema, Symbol *symbol) {
    const AstDefinition *definition = symbol->decl->definition;
    symbol->type = definition->result.text ? resolve_type(sema, definition->result) : NULL;
    symbol->params = resolve_params(sema, definition->params, NULL);
    if (symbol->kind == SYMBOL_STATE) {
        symbol->state->result = symbol->type;
    }
}

/* A type that the spec declares under such a name as `uint8_t` comes first. */
static void resolve_external(Sema *sema, Symbol *symbol) {
    AstName type = symbol->decl->variable.type;
    if (symbol->kind != SYMBOL_C_CONSTANT && !find_name(sema, SPACE_TYPES, type.text)) {
        symbol->var->width = ir_width_named(type.text);
    }
    symbol->type =
        symbol->var->width ? &ir_int : resolve_type_of(sema, type, kind_phrase(symbol->kind));
    symbol->var->type = symbol->type;
}

static void resolve_types(Sema *sema, Symbol *symbol) {
    const AstDecl *decl = symbol->decl;
    switch (symbol->kind) {
    case SYMBOL_STATE:
    case SYMBOL_TRAIT:
    case SYMBOL_FUNCTION: resolve_definition(sema, symbol); break;
    case SYMBOL_EVENT:
        symbol->params = resolve_params(sema, decl->signature.params, "an event's value");
        symbol->event->params = symbol->params;
        break;
    case SYMBOL_QUERY:
    case SYMBOL_ACTION:
        if (symbol->kind == SYMBOL_QUERY) {
            symbol->type = symbol->function->result =
                resolve_type_of(sema, decl->signature.result, "a query's answer");
        }
        symbol->params = resolve_params(sema, decl->signature.params, NULL);
        symbol->function->params = symbol->params;
        break;
    case SYMBOL_FIELD:
    case SYMBOL_CONST_FIELD:
    case SYMBOL_C_CONSTANT: resolve_external(sema, symbol); break;
    case SYMBOL_MACHINE_VARIABLE:
        symbol->var->type = symbol->type = resolve_type(sema, decl->variable.type);
        symbol->is_doubtful = !symbol->type;
        break;
    case SYMBOL_CONSTANT: symbol->type = resolve_type(sema, decl->variable.type); break;
    case SYMBOL_TABLE: symbol->type = resolve_type(sema, decl->table->type); break;
    case SYMBOL_ENUM:
    case SYMBOL_FOREIGN_TYPE:
    case SYMBOL_SIGNAL:
    case SYMBOL_PARAMETER:
    case SYMBOL_TRAIT_PARAMETER:
    case SYMBOL_TRAIT_ARGUMENT:
    case SYMBOL_VARIABLE:
    case SYMBOL_INDEX:
    case SYMBOL_BINDING:
    case SYMBOL_AWAITED: break;
    }
}

static void check_former_globals(Sema *sema) {
    NameList states = {0};
    NameList types = {0};
    NameList events = {0};
    NameList variables = {0};
    for (uint32_t i = 0; i < sema->globals.count; i++) {
        const Symbol *symbol = sema->globals.items[i];
        if (symbol->kind == SYMBOL_STATE) {
            VEC_PUSH(sema->scratch, states, &symbol->state->name);
        } else if (symbol->kind == SYMBOL_ENUM || symbol->kind == SYMBOL_FOREIGN_TYPE) {
            VEC_PUSH(sema->scratch, types, &symbol->type->name);
        } else if (symbol->kind == SYMBOL_EVENT) {
            VEC_PUSH(sema->scratch, events, &symbol->event->name);
        } else if (symbol->kind == SYMBOL_MACHINE_VARIABLE) {
            VEC_PUSH(sema->scratch, variables, &symbol->var->name);
        }
    }
    check_former_names(sema, states);
    check_former_names(sema, types);
    check_former_names(sema, events);
    check_former_names(sema, variables);
}

void declare_names(Sema *sema, const SpecFiles *files) {
    for (uint32_t i = 0; i < files->decls.count; i++) {
        const AstDecl *decl = files->decls.items[i];
        sema->has_goal_type |= (decl->kind == AST_DECL_ENUM || decl->kind == AST_DECL_TYPE) &&
                               strcmp(decl->name.text, "goal") == 0;
    }
    for (uint32_t i = 0; i < files->decls.count && !sema->is_too_large; i++) {
        sema->decl = files->decls.items[i];
        declare_name(sema, sema->decl);
    }
    for (uint32_t i = 0; i < sema->globals.count && !sema->is_too_large; i++) {
        sema->decl = sema->globals.items[i]->decl;
        resolve_types(sema, sema->globals.items[i]);
    }
    check_former_globals(sema);
}

void evaluate_first_values(Sema *sema) {
    for (uint32_t i = 0; i < sema->globals.count; i++) {
        const Symbol *symbol = sema->globals.items[i];
        if (symbol->kind == SYMBOL_MACHINE_VARIABLE && symbol->decl->variable.value) {
            sema->decl = symbol->decl;
            Operand first = lower_constant(sema, symbol->decl->variable.value, symbol->type,
                                           "the first value of", symbol->name->text);
            symbol->var->first = first.expr ? first.expr->value : (IrValue){0};
        }
    }
}
