/* A state's cases in the dispatchers of events and signals. */
#ifndef T2GEN_EMIT_C_LISTENERS_H
#define T2GEN_EMIT_C_LISTENERS_H

#include "emit/c/emitter.h"

/* `calls` has a call of each handler and then, by point, of each await that has a function. */
void add_listeners(Emitter *e, const IrState *state, const char *const *calls);

#endif
