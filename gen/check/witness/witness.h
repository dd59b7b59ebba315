/* Puts a route to the test: walks it, writes scripts from the walk, and plays them on the
 * simulator. Only what the simulator has shown is ever called a hang or a growth.
 *
 * Take a route round `while (ammo() > 2) { }`. The walk (walk.h) makes each answer an unknown, and
 * the solver (solver.h) finds that 3 passes the test. The script (script.h) is `answer ammo = 3`
 * and `init`, on which the simulator hangs. Had no value passed, that test would be a hint for
 * search/refine.h. */
#ifndef T2GEN_CHECK_WITNESS_WITNESS_H
#define T2GEN_CHECK_WITNESS_WITNESS_H

#include "check/finding.h"
#include "check/values/graph/route.h"
#include "sim/sim.h"

/* All of this spends the work of the graph's stepper. Results go to `arena`. */
typedef struct Trial {
    Arena *arena;
    ValueGraph *graph;
    const IrMachine *original; /* with its functions, for the simulator */
    const bool *steering;
    /* Added to by each route that no run has shown. */
    Indices guards;             /* variables: see guards.h */
    Indices refused, in_rounds; /* tests: see Walk */
    Indices blurred, parted;    /* forks: see Walk */
} Trial;

/* Which runs are tried. One that only spends the simulator's budget is a hang if it can be proved
 * never to end (values/paths/endless.h). Those are slow, so they are asked for last. */
typedef enum Patience { ONLY_REPEATS, ALSO_LONG_RUNS } Patience;

/* Both return a finding, which has a witness if a run has shown it. */
Finding witness_hang(Trial *trial, Route route, Patience patience);
Finding witness_growth(Trial *trial, Route route);
/* A stack in a product has no cycle, but a route as high as the graph goes may show its rounds. */
Finding witness_climb(Trial *trial, Route route);

/* For a route to an OP_FAIL. The run may break another assertion first. */
Finding witness_assertion(Trial *trial, Route route);

/* A script may fail somewhere else on its way, and then the message would explain the wrong thing.
 */
bool witness_went_round(CycleSteps cycle, SimJumps jumps);
/* The same for a script that was not written from the cycle: it must make each push and goto. */
bool witness_took_every_transfer(CycleSteps cycle, SimJumps jumps);

typedef struct Deepest {
    uint32_t depth; /* 0 if no run was found */
    const char *input;
} Deepest;

Deepest witness_depth(Trial *trial, Route route);

#endif
