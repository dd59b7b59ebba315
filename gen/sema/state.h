/* Lowering states, with their traits expanded into them. */
#ifndef T2GEN_SEMA_STATE_H
#define T2GEN_SEMA_STATE_H

#include "sema/sema.h"

/* Reports a trait's errors, whether or not a state has it. Comes before any lower_state. */
void check_trait(Sema *sema, Symbol *trait);

void lower_state(Sema *sema, const Symbol *symbol);

#endif
