/* Which states and handlers some scripts have reached between them. */
#ifndef T2GEN_SCRIPT_REACH_H
#define T2GEN_SCRIPT_REACH_H

#include "base/map.h"
#include "sim/sim.h"

typedef struct Reach {
    Arena *arena;
    const IrMachine *machine;
    bool *has_begun; /* by IrState.index */
    Map handlers;    /* by their places, so that a trait's counts once for all its uses */
} Reach;

Reach reach_new(Arena *arena, const IrMachine *machine);
void reach_note(Reach *reach, const SimNote *note);
/* Takes in the states of a loaded stack, which have begun elsewhere. */
void reach_note_stack(Reach *reach, const SimStack *stack);

/* The counts, and then a line for each state and handler that is not reached. */
void reach_write(Text *text, const Reach *reach);

#endif
