/* A route says of a blurred fork only how it ends, and the product of a long scene is too large to
 * explore. But one run through it is enough for a witness. This makes such a run step by step, with
 * no graph: it sends what the branches await, ticks otherwise, and lets each test that comes up
 * again go the other way. */
#ifndef T2GEN_CHECK_WITNESS_HURRY_H
#define T2GEN_CHECK_WITNESS_HURRY_H

#include "check/values/graph/step.h"

/* The one who has the real values. */
typedef struct HurryVisitor {
    void *self;
    /* Makes the moves, which have led to `config`. */
    void (*move)(void *self, LinkMoves moves, const Config *config);
    /* Settles the test that `config` stands at, and returns the orders of its outcome. That is
     * `wanted` if it can be. With 0 there is no wish. */
    Orders (*test)(void *self, const Config *config, Orders wanted);
} HurryVisitor;

/* One serves any number of runs. */
Stepper hurry_new_stepper(Arena *arena, const FlatProgram *program);

/* From the OP_BRANCHES that starts a fork, in a configuration of any precision, to its MOVE_OVER.
 * False if the fork has not ended as in `over`. It adds to the stepper's work. */
bool hurry_through(Stepper *stepper, const Config *start, LinkMove over, HurryVisitor visitor);

#endif
