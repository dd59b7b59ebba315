/* Lowering the spec's own functions. */
#ifndef T2GEN_SEMA_FUNCTION_H
#define T2GEN_SEMA_FUNCTION_H

#include "sema/sema.h"

/* Each is lowered after those that it calls. Comes before any trait or state. */
void lower_functions(Sema *sema);

#endif
