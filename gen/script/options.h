/* How a script is played, and what comes of it. */
#ifndef T2GEN_SCRIPT_OPTIONS_H
#define T2GEN_SCRIPT_OPTIONS_H

#include "diag/input.h"
#include "script/reach.h"
#include "script/trace.h"

enum {
    PLAY_WORK_BUDGET = BUDGET(40000000),    /* for a whole script, in the units of Sim.work */
    PLAY_FOREVER_BUDGET = BUDGET(30000000), /* for its `forever` */
    PLAY_FLAT_ROUNDS = 10000, /* in a row with no new greatest depth, which end it too */
    PLAY_TRACED_ROUNDS = 3,   /* of `forever` */
    PLAY_GROWTH_DEPTH = 1000, /* beyond it, rounds that add the same frames are growth */
    /* The same once the script has cost this much, as where each tick reaches a whole pile. */
    PLAY_COSTLY_GROWTH_DEPTH = 100,
    PLAY_COSTLY_WORK = BUDGET(1000000),
    PLAY_MAX_REMEMBERED = 1000000 /* of one command's actions, queries and arguments */
};

typedef enum PlayEnding {
    PLAY_FINE,             /* also after a fault, and for a `forever` that is seen to do no harm */
    PLAY_FOREVER_SPENT,    /* `forever` gave up with nothing found: no failure */
    PLAY_HANG_REPEAT,      /* a call came back to where it had been */
    PLAY_HANG_BUDGET,      /* a call spent SIM_STEP_BUDGET */
    PLAY_OUTGROWN_IN_CALL, /* one call pushes without end, or added most of a stack too deep */
    PLAY_OUTGROWN,         /* the stack grew too deep, or without end, over many calls */
    PLAY_TOO_LONG,         /* the script's work budget or the simulator's memory is spent */
    PLAY_SCRIPT_ERROR
} PlayEnding;

typedef struct PlayResult {
    PlayEnding ending;
    uint32_t failure_count; /* of expectations, which do not end a run */
    uint32_t greatest_depth;
    const char *deepest_stack;      /* as a trace shows it, when it first was that deep */
    VEC(const char *) round_stacks; /* after each of the traced rounds of `forever` that ended */
    SimJumps cycle; /* what a halted call, or rounds that grew, went round in: see sim_cycle */
    bool has_broken_assertion; /* a call has faulted at `assertion`, which is the first such */
    uint32_t assertion;
    uint64_t work;
} PlayResult;

/* A machine other than the simulator, such as compiled C. It reaches the script's game through the
 * callbacks that it is given. On it, `forever` ends after the traced rounds, and the result has
 * no depth. */
typedef struct PlayTarget {
    void *self;
    t2_status (*call)(void *self, const SimGame *game, const SimCall *call);
    const char *(*stack)(void *self); /* as a trace shows it */
    /* Only for a script that saves or loads. */
    Text (*save)(void *self, Arena *arena);
    t2_status (*load)(void *self, const SimGame *game, const void *bytes, size_t size);
} PlayTarget;

/* Where a script's saves are. */
typedef struct PlayFiles {
    void *self;
    const FileReader *reader;
    /* Returns false after it has told the user why. */
    bool (*write)(void *self, const char *path, const Text *bytes);
    /* The room that the generated machine has for a loaded stack. */
    uint32_t (*depth)(void *self);
} PlayFiles;

/* All zero plays on the simulator with no trace. */
typedef struct PlayOptions {
    TraceOptions trace;
    const PlayTarget *target;
    const PlayFiles *files;  /* without them, a save lasts as long as the script */
    const bool *steering;    /* ir_find_steering's result, if the caller has it already */
    uint64_t step_budget;    /* in place of SIM_STEP_BUDGET */
    uint64_t work_budget;    /* in place of PLAY_WORK_BUDGET; it is tested between calls */
    Reach *reach;            /* is told what the script reaches */
    bool fails_on_assertion; /* a false one counts as a failure, unless the script expects it */
} PlayOptions;

#endif
