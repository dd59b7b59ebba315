/* The names of a spec: where each is declared, and where it is mentioned.
 *
 * It is read from the syntax trees alone, with what the parser has set aside, so it also serves a
 * spec that sema would give up on. No value may hide another, so a local is found by its name and
 * the stretch of text in which it is in scope. */
#ifndef T2GEN_EDITOR_LSP_INDEX_H
#define T2GEN_EDITOR_LSP_INDEX_H

#include "sema/imports.h"

typedef enum NameKind {
    NAME_MACHINE,
    NAME_STATE,
    NAME_TRAIT,
    NAME_ENUM,
    NAME_C_TYPE,
    NAME_MEMBER,
    NAME_EVENT,
    NAME_SIGNAL,
    NAME_ACTION,
    NAME_QUERY,
    NAME_FUNCTION,
    NAME_FIELD,
    NAME_CONST_FIELD,
    NAME_CONSTANT,
    NAME_TABLE,
    NAME_MACHINE_VARIABLE,
    NAME_PARAMETER,
    NAME_VARIABLE,
    NAME_INDEX,
    NAME_BINDING,
    NAME_AWAITED,
    NAME_LABEL,
    NAME_KIND_COUNT
} NameKind;

/* Sets of kinds. */
#define KIND(kind) (1U << (kind))
enum {
    KINDS_WITH_BODIES = KIND(NAME_STATE) | KIND(NAME_TRAIT) | KIND(NAME_FUNCTION),
    KINDS_OF_TYPES = KIND(NAME_ENUM) | KIND(NAME_C_TYPE),
    KINDS_OF_TRIGGERS = KIND(NAME_EVENT) | KIND(NAME_SIGNAL),
    KINDS_OF_CALLEES = KIND(NAME_ACTION) | KIND(NAME_QUERY) | KIND(NAME_FUNCTION),
    KINDS_OF_FIELDS = KIND(NAME_FIELD) | KIND(NAME_CONST_FIELD),
    KINDS_OF_LOCALS = KIND(NAME_PARAMETER) | KIND(NAME_VARIABLE) | KIND(NAME_INDEX) |
                      KIND(NAME_BINDING) | KIND(NAME_AWAITED),
    KINDS_OF_VALUES = KINDS_OF_FIELDS | KINDS_OF_LOCALS | KIND(NAME_CONSTANT) | KIND(NAME_TABLE) |
                      KIND(NAME_MACHINE_VARIABLE)
};

typedef struct Declared Declared;
struct Declared {
    NameKind kind;
    const AstDeclaredName *name;
    const AstDecl *decl;      /* its own, or the one that it is in */
    const Declared *owner;    /* for a member, a local or a label: what that one declares */
    Span statement;           /* that declares it */
    const char *type;         /* of a value or a result, or NULL */
    uint32_t scope_end;       /* of a local */
    bool is_shared;           /* a trait's variable that its states see */
    const Declared *namesake; /* the one before it with this name and this owner */
};

typedef struct Mention {
    Span span;
    const Declared *of;
} Mention;

typedef struct Index {
    Arena *arena;
    SpecFiles files;
    bool is_whole; /* no syntax error and no missing file can have hidden a mention */
    VEC(const Declared *) names;
    VEC(Mention) mentions; /* with the declarations; no span is here twice */
    Map keys;
    VEC(const Declared *) last_with_key;
} Index;

/* It is empty if the file is no text. */
Index *index_spec(Arena *arena, const FileReader *reader, const char *path);

/* The name of one of `kinds` that belongs to `owner`, or with NULL to the spec; or NULL. */
const Declared *index_find(const Index *index, const Declared *owner, uint32_t kinds,
                           const char *text);
/* What a value's name means at that offset in `owner`, which may be NULL; or NULL. */
const Declared *index_find_value(const Index *index, const Declared *owner, uint32_t offset,
                                 const char *text);
/* The state, trait or function that begins last before the place, or NULL. */
const Declared *index_owner_at(const Index *index, Span place);
/* The mention that holds or touches the place, or NULL. */
const Mention *index_mention_at(const Index *index, Span place);

/* Of a state, a trait, an event, an action, a query or a function; else NULL. */
const AstVariables *parameters_of(const Declared *declared);
/* Its statements, or what is left of them. */
AstStmts body_of(const AstDefinition *definition);

/* ---- For index_walk.c ---- */

Declared *index_declare(Index *index, Declared declared);
void index_walk(Index *index);

#endif
