/* Plays scripts: stands in for the game, makes the calls and writes the trace. */
#ifndef T2GEN_SCRIPT_PLAY_H
#define T2GEN_SCRIPT_PLAY_H

#include "diag/input.h"
#include "sim/sim.h"

enum {
    PLAY_WORK_BUDGET = BUDGET(40000000),    /* for a whole script, in the units of Sim.work */
    PLAY_FOREVER_BUDGET = BUDGET(30000000), /* for its `forever` */
    PLAY_LEVEL_ROUNDS = 10000, /* in a row with no new greatest depth, which end it too */
    PLAY_TRACED_ROUNDS = 3,    /* of `forever` */
    PLAY_GROWTH_DEPTH = 1000,  /* beyond it, rounds that add the same frames are growth */
    /* The same once the script has cost this much, as where each tick reaches a whole pile. */
    PLAY_COSTLY_GROWTH_DEPTH = 100,
    PLAY_COSTLY_WORK = BUDGET(1000000)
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
    uint32_t greatest_depth;
    const char *deepest_stack;      /* as a trace shows it, when it first was that deep */
    VEC(const char *) round_stacks; /* after each of the traced rounds of `forever` that ended */
    SimMoves cycle; /* what a halted call, or rounds that grew, went round in: see sim_cycle */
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

typedef struct TraceOptions {
    void *self;
    void (*write)(void *self, const char *lines); /* NULL for no trace */
    bool is_verbose;                              /* adds each push, pop and handler */
    bool has_exact_floats;                        /* in place of %g */
    bool shows_queries;
    /* In place of each write to a field, what a game can see of them: the fields that have changed,
     * before each action or query and at the end of each call. */
    bool shows_only_changes;
} TraceOptions;

/* All zero plays on the simulator with no trace. */
typedef struct PlayOptions {
    TraceOptions trace;
    const PlayTarget *target;
    const PlayFiles *files; /* without them, a save lasts as long as the script */
    const bool *steering;   /* ir_find_steering's result, if the caller has it already */
    uint64_t step_budget;   /* in place of SIM_STEP_BUDGET */
    uint64_t work_budget;   /* in place of PLAY_WORK_BUDGET; it is tested between calls */
} PlayOptions;

/* Plays a whole script; one with an error is not begun. Errors, and what ends a run, are reported
 * to `diagnostics` unless that is NULL. Only they and the result stay in `arena`. */
PlayResult play_script(Arena *arena, Diagnostics *diagnostics, const IrMachine *machine,
                       const Source *script, PlayOptions options);

/* The same for a script in a string, with no messages. */
PlayResult play_text(Arena *arena, const IrMachine *machine, const char *script,
                     PlayOptions options);

/* ---- A script that comes in parts, as from a terminal ---- */

typedef struct Player Player;

Player *player_new(Arena *arena, const IrMachine *machine, PlayOptions options);
/* Plays some whole commands. After an ending that leaves the machine fit to use (PLAY_FINE,
 * PLAY_FOREVER_SPENT or PLAY_SCRIPT_ERROR) more may follow. `part` must outlive the player. */
PlayEnding player_play(Player *player, Diagnostics *diagnostics, const Source *part);

#endif
