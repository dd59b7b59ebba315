/* Lowering states, with their traits expanded into them. */
#ifndef T2GEN_SEMA_STATE_H
#define T2GEN_SEMA_STATE_H

#include "sema/sema.h"

void lower_state(Sema *sema, Symbol *symbol);

#endif
