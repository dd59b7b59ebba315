/* The sections of the header and then of the source, in the order in which they are written. */
#ifndef T2GEN_EMIT_C_SECTIONS_H
#define T2GEN_EMIT_C_SECTIONS_H

#include "emit/c/emitter.h"

void emit_header(Emitter *e);    /* header.c, which calls the next two */
void emit_structs(Emitter *e);   /* struct.c */
void emit_idle_tick(Emitter *e); /* tick.c */

void emit_tables(Emitter *e);        /* tables.c */
void emit_stack_changes(Emitter *e); /* stack.c */
void emit_states(Emitter *e);        /* states.c */
void emit_run_loop(Emitter *e);      /* settle.c */
void emit_events(Emitter *e);        /* events.c */
void emit_calls(Emitter *e);         /* calls.c */
void emit_sends(Emitter *e);         /* events.c */
void emit_tick(Emitter *e);          /* tick.c */
void emit_questions(Emitter *e);     /* questions.c */

#endif
