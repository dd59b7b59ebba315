/* The declarations that give a name. */
#ifndef T2GEN_SEMA_DECLARE_H
#define T2GEN_SEMA_DECLARE_H

#include "sema/imports.h"
#include "sema/sema.h"

/* Enters every name and then resolves its types, since declarations stand in any order. */
void declare_names(Sema *sema, const SpecFiles *files);

/* Evaluates the first values of the machine's variables. Needs the constants. */
void evaluate_first_values(Sema *sema);

#endif
