/* The names of the places at which a frame can stand. */
#ifndef T2GEN_EMIT_C_PLACES_H
#define T2GEN_EMIT_C_PLACES_H

#include "emit/c/emitter.h"

/* Needs Emitter.state_words. */
void name_places(Emitter *e);
/* What tells a point from the others of its state: "wait", "wait_2", "await_hit" or its label. */
const char *c_point_word(const Emitter *e, const IrState *state, uint32_t point);

#endif
