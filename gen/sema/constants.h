/* Evaluating the named constants and the tables, which may be declared in any order. */
#ifndef T2GEN_SEMA_CONSTANTS_H
#define T2GEN_SEMA_CONSTANTS_H

#include "sema/sema.h"

void evaluate_constants(Sema *sema);

#endif
