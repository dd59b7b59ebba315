/* Three kinds of name share C's file scope: those that the spec gives (MACHINE_ACTION, MACHINE_ENUM
 * and MACHINE_ENUM_MEMBER), those that it takes from the game (types and constants), and those that
 * begin with MACHINE_fsm, MACHINE_FSM or the runtime's prefix, which are t2gen's own. The names of
 * states, events and variables appear only within the last kind, so they cannot collide. */
#include "cnames/cnames.h"

#include <string.h>

typedef enum ClaimKind { CLAIM_OWN, CLAIM_ENUM, CLAIM_TYPE, CLAIM_TAG, CLAIM_CONSTANT } ClaimKind;

typedef struct Claim {
    ClaimKind kind;
    Span span;
} Claim;

typedef struct CScope {
    Arena *arena;
    Diagnostics *diagnostics;
    const CUses *spec;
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
    const char *use = other_use(scope, name, meaning);
    if (use) {
        Diagnostic *error =
            diag_error(scope->diagnostics, span, "c-name", "the C name '%s' %s", name, use);
        diag_help(error,
                  kind <= CLAIM_ENUM ? "rename this, or the machine" : "choose another name");
        return false;
    }
    uint32_t number = map_add(scope->arena, &scope->names, name, strlen(name), NULL);
    if (number == scope->claims.count) {
        VEC_PUSH(scope->arena, scope->claims, (Claim){kind, span});
        return true;
    }
    Claim *first = &scope->claims.items[number];
    if (!can_share(first->kind, kind)) {
        diag_note(diag_error(scope->diagnostics, span, "c-name",
                             "two things would be named '%s' in C", name),
                  first->span, "the other is here");
        return false;
    }
    *first = first->kind == CLAIM_TAG ? (Claim){kind, span} : *first;
    return true;
}

static bool claim_own(CScope *scope, const char *suffix, ClaimKind kind, Span span) {
    const char *name = arena_printf(scope->arena, "%s_%s", scope->machine, suffix);
    return claim(scope, name, c_meaning(name), kind, span);
}

static void check_public_name(CScope *scope, const CUse *use, const char *phrase) {
    if (begins_with(use->name, "fsm")) {
        diag_help(diag_error(scope->diagnostics, use->span, "reserved-name",
                             "the name of %s cannot begin with 'fsm'", phrase),
                  "the generated code's own names begin with '%s'", scope->own_prefix);
        return;
    }
    bool is_enum = use->kind == C_USE_ENUM;
    if (claim_own(scope, use->name, is_enum ? CLAIM_ENUM : CLAIM_OWN, use->span) && is_enum) {
        VEC_EACH (const IrName, member, use->type->members) {
            claim_own(scope, arena_printf(scope->arena, "%s_%s", use->name, member->text),
                      CLAIM_OWN, member->span);
        }
    }
}

static CType check_type_text(CScope *scope, const char *text, Span span) {
    CType type = parse_c_type(scope->arena, text);
    if (type.fault) {
        diag_help(diag_error(scope->diagnostics, span, "bad-c-type", "C cannot take this type: %s",
                             type.fault),
                  strchr(text, '[')
                      ? "C cannot assign an array: put it in a struct, and name that"
                      : "give the type a name with 'typedef' in an included header, and "
                        "write that name");
    } else if (type.name) {
        claim(scope, type.name, C_FREE, type.is_tag ? CLAIM_TAG : CLAIM_TYPE, span);
    }
    return type;
}

static void check_foreign_type(CScope *scope, const CUse *use) {
    CType type = check_type_text(scope, use->type->c_type, use->span);
    if (!type.fault && (type.is_void || type.is_const)) {
        diag_error(scope->diagnostics, use->span, "bad-c-type",
                   "a variable of this type could not be assigned");
    }
}

static CType check_context(CScope *scope) {
    const CUses *spec = scope->spec;
    if (spec->context) {
        return check_type_text(scope, spec->context, spec->context_span);
    }
    return (CType){.is_void = true, .fault = spec->is_context_misspelt ? "it is misspelt" : NULL};
}

/* Returns false if the context cannot have fields, which is reported for the first alone. */
static bool check_context_has_members(const CScope *scope, const CUse *field, CType context) {
    if (context.fault || (context.name && !context.is_pointer)) {
        return true;
    }
    Diagnostic *error = diag_error(scope->diagnostics, field->span, "no-context",
                                   "field '%s' has no struct to be a member of", field->name);
    if (scope->spec->context) {
        diag_note(error, scope->spec->context_span, "calls get a pointer to this type");
    }
    diag_help(error, "name the game's struct, with no '*': 'context Body;'");
    return false;
}

/* A member meets no other name, but keywords and macros spoil it. */
static void check_member_name(const CScope *scope, const char *name, Span span) {
    CMeaning meaning = c_meaning(name);
    if (meaning == C_KEYWORD || meaning == C_MACRO || is_runtime_macro(name) ||
        begins_with(name, scope->own_macro_prefix)) {
        diag_error(scope->diagnostics, span, "c-name", "a member cannot be named '%s', which %s",
                   name, other_use(scope, name, meaning));
    }
}

static void check_path(const CScope *scope, const CUse *field) {
    for (const char *rest = field->name; *rest;) {
        size_t length = strcspn(rest, ".");
        check_member_name(scope, arena_string(scope->arena, rest, length), field->span);
        rest += length + (rest[length] == '.');
    }
}

static void check_constant(CScope *scope, const CUse *use) {
    CMeaning meaning = c_meaning(use->name);
    bool is_value = meaning == C_MACRO || meaning == C_OTHER;
    claim(scope, use->name, is_value ? C_FREE : meaning, CLAIM_CONSTANT, use->span);
}

static bool check_machine_name(CScope *scope) {
    const IrName *name = &scope->spec->machine;
    if (name->text[0] != '_' && !is_runtime_macro(scope->own_macro_prefix)) {
        return true;
    }
    diag_error(scope->diagnostics, name->span, "c-name",
               "C names that begin with '%s_' are kept for %s", name->text,
               name->text[0] == '_' ? "the C compiler" : "the runtime");
    return false;
}

CType c_check_uses(Arena *scratch, Diagnostics *diagnostics, const CUses *spec) {
    CScope scope = {
        .arena = scratch, .diagnostics = diagnostics, .spec = spec, .machine = spec->machine.text};
    scope.own_prefix = arena_printf(scratch, "%s_fsm", scope.machine);
    scope.own_macro_prefix = upper_case(scratch, arena_printf(scratch, "%s_", scope.own_prefix));
    if (!check_machine_name(&scope)) {
        return (CType){0};
    }
    CType context = check_context(&scope);
    bool has_members = true;
    VEC_EACH (const CUse, use, spec->uses) {
        switch (use->kind) {
        case C_USE_ACTION: check_public_name(&scope, use, "an action"); break;
        case C_USE_QUERY: check_public_name(&scope, use, "a query"); break;
        case C_USE_ENUM: check_public_name(&scope, use, "an enum"); break;
        case C_USE_TYPE: check_foreign_type(&scope, use); break;
        case C_USE_FIELD:
            has_members = has_members && check_context_has_members(&scope, use, context);
            check_path(&scope, use);
            break;
        case C_USE_CONSTANT: check_constant(&scope, use); break;
        }
    }
    return context;
}
