/* Three kinds of name share C's file scope: those that the spec gives (MACHINE_ACTION, MACHINE_ENUM
 * and MACHINE_ENUM_MEMBER), those that it takes from the game (types and constants), and those that
 * begin with MACHINE_fsm, MACHINE_FSM or the runtime's prefix, which are t2gen's own. The names of
 * states, events and variables appear only within the last kind, so they cannot collide. */
#include "sema/c_names.h"

#include "sema/c_text.h"
#include "sema/names.h"

#include <string.h>

typedef enum ClaimKind { CLAIM_OWN, CLAIM_ENUM, CLAIM_TYPE, CLAIM_TAG, CLAIM_CONSTANT } ClaimKind;

typedef struct Claim {
    ClaimKind kind;
    Span span;
} Claim;

typedef struct CScope {
    Sema *sema;
    const char *machine;
    const char *own_prefix, *own_macro_prefix;
    Map names;
    VEC(Claim) claims;
} CScope;

static bool begins_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static const char *upper_case(Arena *arena, const char *text) {
    char *upper = arena_string(arena, text, strlen(text));
    for (char *at = upper; *at; at++) {
        *at = (char)(*at >= 'a' && *at <= 'z' ? *at - 'a' + 'A' : *at);
    }
    return upper;
}

static bool is_runtime_macro(const char *name) {
    return begins_with(name, "T2_") || begins_with(name, "T2FSM_") || begins_with(name, "T2SAVE_");
}

/* Why C or t2gen has a use for the name, or NULL. */
static const char *other_use(const CScope *scope, const char *name, CMeaning meaning) {
    if (meaning == C_KEYWORD) {
        return "is a keyword of C or C++";
    }
    if (meaning != C_FREE) {
        return "belongs to the standard library";
    }
    if (begins_with(name, scope->own_prefix) || begins_with(name, scope->own_macro_prefix) ||
        begins_with(name, "t2_") || is_runtime_macro(name)) {
        return "is kept for the generated code";
    }
    return NULL;
}

/* A tag meets only other tags; and the game's types may be named as often as one likes. */
static bool can_share(ClaimKind first, ClaimKind second) {
    if (first == CLAIM_TAG || second == CLAIM_TAG) {
        return first != CLAIM_ENUM && second != CLAIM_ENUM;
    }
    return first == CLAIM_TYPE && second == CLAIM_TYPE;
}

static bool claim(CScope *scope, const char *name, CMeaning meaning, ClaimKind kind, Span span) {
    Sema *sema = scope->sema;
    const char *use = other_use(scope, name, meaning);
    if (use) {
        Diagnostic *error = sema_error(sema, span, "c-name", "the C name '%s' %s", name, use);
        diag_help(error,
                  kind <= CLAIM_ENUM ? "rename this, or the machine" : "choose another name");
        return false;
    }
    uint32_t number = map_add(sema->scratch, &scope->names, name, strlen(name), NULL);
    if (number == scope->claims.count) {
        VEC_PUSH(sema->scratch, scope->claims, (Claim){kind, span});
        return true;
    }
    Claim *first = &scope->claims.items[number];
    if (!can_share(first->kind, kind)) {
        diag_note(sema_error(sema, span, "c-name", "two things would be named '%s' in C", name),
                  first->span, "the other is here");
        return false;
    }
    *first = first->kind == CLAIM_TAG ? (Claim){kind, span} : *first;
    return true;
}

static bool claim_own(CScope *scope, const char *suffix, ClaimKind kind, Span span) {
    const char *name = arena_printf(scope->sema->scratch, "%s_%s", scope->machine, suffix);
    return claim(scope, name, c_meaning(name), kind, span);
}

static void check_public_name(CScope *scope, const Symbol *symbol) {
    Sema *sema = scope->sema;
    const AstDeclaredName *name = symbol->name;
    if (begins_with(name->text, "fsm")) {
        diag_help(sema_error(sema, name->span, "reserved-name",
                             "the name of %s cannot begin with 'fsm'", kind_phrase(symbol->kind)),
                  "the generated code's own names begin with '%s'", scope->own_prefix);
        return;
    }
    bool is_enum = symbol->kind == SYMBOL_ENUM;
    if (claim_own(scope, name->text, is_enum ? CLAIM_ENUM : CLAIM_OWN, name->span) && is_enum) {
        VEC_EACH (const IrName, member, symbol->type->members) {
            claim_own(scope, arena_printf(sema->scratch, "%s_%s", name->text, member->text),
                      CLAIM_OWN, member->span);
        }
    }
}

static CType check_type_text(CScope *scope, const char *text, Span span) {
    CType type = parse_c_type(scope->sema->scratch, text);
    if (type.fault) {
        diag_help(
            sema_error(scope->sema, span, "bad-c-type", "C cannot take this type: %s", type.fault),
            strchr(text, '[') ? "C cannot assign an array: put it in a struct, and name that"
                              : "give the type a name with 'typedef' in an included header, and "
                                "write that name");
    } else if (type.name) {
        claim(scope, type.name, C_FREE, type.is_tag ? CLAIM_TAG : CLAIM_TYPE, span);
    }
    return type;
}

static void check_foreign_type(CScope *scope, const Symbol *symbol) {
    Span span = symbol->decl->text.value ? symbol->decl->text.span : symbol->name->span;
    CType type = check_type_text(scope, symbol->type->c_type, span);
    if (!type.fault && (type.is_void || type.is_const)) {
        sema_error(scope->sema, span, "bad-c-type",
                   "a variable of this type could not be assigned");
    }
}

static CType check_context(CScope *scope) {
    Sema *sema = scope->sema;
    if (!sema->context) {
        return is_keyword_misspelt(sema, "context") ? (CType){.fault = "it is misspelt"}
                                                    : (CType){.is_void = true};
    }
    CType type = check_type_text(scope, sema->context->text.value, sema->context->text.span);
    sema->machine->context_type = type.is_void && !type.is_const ? NULL : sema->context->text.value;
    sema->context_is_const = type.is_const;
    return type;
}

/* Returns false if the context cannot have fields, which is reported for the first alone. */
static bool check_context_has_members(Sema *sema, const Symbol *field, CType context) {
    if (context.fault || (context.name && !context.is_pointer)) {
        return true;
    }
    Diagnostic *error = sema_error(sema, field->name->span, "no-context",
                                   "field '%s' has no struct to be a member of", field->name->text);
    if (sema->context) {
        diag_note(error, sema->context->text.span, "calls get a pointer to this type");
    }
    diag_help(error, "name the game's struct, with no '*': 'context Body;'");
    return false;
}

/* A member meets no other name, but keywords and macros spoil it. */
static void check_field_name(const CScope *scope, const AstDeclaredName *name) {
    CMeaning meaning = c_meaning(name->text);
    if (meaning == C_KEYWORD || meaning == C_MACRO || is_runtime_macro(name->text) ||
        begins_with(name->text, scope->own_macro_prefix)) {
        sema_error(scope->sema, name->span, "c-name", "a member cannot be named '%s', which %s",
                   name->text, other_use(scope, name->text, meaning));
    }
}

static bool check_machine_name(CScope *scope) {
    Sema *sema = scope->sema;
    const IrName *name = &sema->machine->name;
    if (name->text[0] != '_' && !is_runtime_macro(scope->own_macro_prefix)) {
        return true;
    }
    sema_error(sema, name->span, "c-name", "C names that begin with '%s_' are kept for %s",
               name->text, name->text[0] == '_' ? "the C compiler" : "the runtime");
    return false;
}

void check_c_names(Sema *sema) {
    if (!sema->machine->name.text) {
        return;
    }
    CScope scope = {.sema = sema, .machine = sema->machine->name.text};
    scope.own_prefix = arena_printf(sema->scratch, "%s_fsm", scope.machine);
    scope.own_macro_prefix =
        upper_case(sema->scratch, arena_printf(sema->scratch, "%s_", scope.own_prefix));
    if (!check_machine_name(&scope)) {
        return;
    }
    CType context = check_context(&scope);
    bool has_members = true;
    for (uint32_t i = 0; i < sema->globals.count; i++) {
        const Symbol *symbol = sema->globals.items[i];
        const AstDeclaredName *name = symbol->name;
        switch (symbol->is_ambiguous ? SYMBOL_KIND_COUNT : symbol->kind) {
        case SYMBOL_ACTION:
        case SYMBOL_QUERY:
        case SYMBOL_ENUM: check_public_name(&scope, symbol); break;
        case SYMBOL_FOREIGN_TYPE: check_foreign_type(&scope, symbol); break;
        case SYMBOL_FIELD:
        case SYMBOL_CONST_FIELD:
            has_members = has_members && check_context_has_members(sema, symbol, context);
            check_field_name(&scope, name);
            break;
        case SYMBOL_C_CONSTANT: {
            CMeaning meaning = c_meaning(name->text);
            bool is_value = meaning == C_MACRO || meaning == C_OTHER;
            claim(&scope, name->text, is_value ? C_FREE : meaning, CLAIM_CONSTANT, name->span);
            break;
        }
        default: break;
        }
    }
}
