/* Whether the end of some code can be reached, as far as its own text tells. */
#ifndef T2GEN_SEMA_REACH_H
#define T2GEN_SEMA_REACH_H

#include "sema/sema.h"

/* `state` is the one whose body it is, or NULL for any other code. */
bool can_reach_end(Sema *sema, const IrCode *code, const IrState *state);

#endif
