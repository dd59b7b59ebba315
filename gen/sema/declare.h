/* The declarations that give a name. */
#ifndef T2GEN_SEMA_DECLARE_H
#define T2GEN_SEMA_DECLARE_H

#include "sema/imports.h"
#include "sema/sema.h"

/* Enters every name and then resolves its types, since declarations stand in any order. */
void declare_names(Sema *sema, const SpecFiles *files);

/* Whether what was parsed as a variable is one state of a `goal`. */
bool is_goal(const Sema *sema, const AstDecl *decl);

/* Evaluates the first values of the machine's variables. Needs the constants. */
void evaluate_first_values(Sema *sema);

#endif
