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

/* ---- The pieces of a body, for long_body.c ---- */

void emit_frame_pointers(const CFunction *function);
void emit_local(Emitter *e, const IrVar *var);
void emit_body_beginning(const CFunction *function);
/* The instructions from `from` up to `to`, which must be whole statements. */
void emit_instrs(const CFunction *function, uint32_t from, uint32_t to);
void emit_turn_budget(const CFunction *function, Span loop);
/* What an END_LOOP does to its counter, with no semicolon. */
const char *c_step(Emitter *e, const IrInstr *end);
/* Whether a body returns there, and later goes on from a label behind it. */
bool is_resumed(IrOp op);
/* That label. */
const char *c_resumption(const CFunction *function, uint32_t point);

#endif
