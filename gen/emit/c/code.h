/* A body, a handler or a function of the spec as a C function. */
#ifndef T2GEN_EMIT_C_CODE_H
#define T2GEN_EMIT_C_CODE_H

#include "emit/c/emitter.h"

void emit_body(Emitter *e, const IrState *state);
void emit_handler(Emitter *e, const IrState *state, const IrHandler *handler, const char *name,
                  uint32_t level);
/* A function that runs the lap and returns true, or does nothing if the loop is about to end. */
void emit_lap(Emitter *e, const IrState *state, const Lap *lap, const char *name);
void emit_function(Emitter *e, const IrFunction *declared);
/* The statement that tells the trace hook that a handler or an await takes its event. */
const char *c_event_note(Emitter *e, const IrHandler *handler);

#endif
