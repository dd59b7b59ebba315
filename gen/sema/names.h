/* The six name spaces, and the scopes of local values. */
#ifndef T2GEN_SEMA_NAMES_H
#define T2GEN_SEMA_NAMES_H

#include "sema/sema.h"

/* "state", "const field"; and the same with "a" or "an". */
const char *kind_noun(SymbolKind kind);
const char *kind_phrase(SymbolKind kind);
/* Whether it is declared within a state or a trait. */
bool is_local(const Symbol *symbol);

/* Each reports a name that is taken, and returns the new symbol all the same. */
Symbol *declare_global(Sema *sema, SymbolKind kind, const AstDecl *decl);
Symbol *declare_local(Sema *sema, SymbolKind kind, const AstDeclaredName *name, const IrType *type);

/* Ends all but the first `count` locals. */
void close_scope(Sema *sema, uint32_t count);

/* Where the name of a value is kept. It is valid until the next name is declared. */
NameSlot *value_slot(Sema *sema, const char *name);

/* What the name means here, or NULL. It reports nothing. */
Symbol *find_name(Sema *sema, Space space, const char *name);

/* The same, but NULL comes with an error. `wanted` is its noun for the name. */
Symbol *resolve_name(Sema *sema, Space space, AstName name, const char *wanted);

/* Whether a declaration such as `strat Idle;` was read as a variable, and has had its error. */
bool is_keyword_misspelt(const Sema *sema, const char *keyword);

/* A built-in or declared type, which now counts as used; NULL after an error. */
const IrType *resolve_type(Sema *sema, AstName name);

/* A field of that kind whose path begins with `prefix` and a dot, or NULL. */
const Symbol *find_member_of(const Sema *sema, const char *prefix, SymbolKind kind);
/* Whether `a.b` is meant as a field, and not as a member of an enum. */
bool names_field(Sema *sema, const AstExpr *path);
/* NULL after an error. */
const IrExpr *resolve_member(Sema *sema, AstName type, AstName member);

/* ---- former.c ---- */

IrName lower_name(Sema *sema, const AstDeclaredName *name);

/* Reports each `was` that would leave a save in doubt about which of `names` it means. */
void check_former_names(Sema *sema, NameList names);

/* ---- unused.c ---- */

void warn_of_unused_names(Sema *sema);

#endif
