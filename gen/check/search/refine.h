/* Chooses what the next exploration follows, when the last has found a cycle that no run shows.
 * Each variable multiplies the graph, so those with most to answer for come first. */
#ifndef T2GEN_CHECK_SEARCH_REFINE_H
#define T2GEN_CHECK_SEARCH_REFINE_H

#include "check/witness/witness.h"

/* Start one as refiner_new gives it. */
typedef struct Refiner {
    Arena *arena;
    const FlatProgram *program;
    Focus focus;
    uint32_t repeats; /* see GraphLimits */

    /* As they were before the last step, and which kind of step that was. */
    Focus focus_before;
    uint32_t repeats_before, last_kind;
    uint32_t spent_kinds; /* a bit for each that has proved too costly */
    uint32_t step_count;
} Refiner;

Refiner refiner_new(Arena *arena, const FlatProgram *program);

/* Takes one step, given the trial of the graph with the present focus. False if none is left. */
bool refiner_advance(Refiner *refiner, const Trial *trial);
/* Undoes the last step, whose graph was too large, and takes no more of its kind. */
void refiner_retreat(Refiner *refiner);

#endif
