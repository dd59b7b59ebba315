/* The inside of the simulator, which its files share:
 *
 *     sim.c          the calls: what each offers to whom, and the queue
 *     transition.c   changes to the stack, and running the top until it waits
 *     execute.c      expressions and instructions
 *     repeat.c       seeing that a call goes round
 *
 * Nothing here recurses on the stack's depth. After a halt every function returns at once. */
#ifndef T2GEN_SIM_ENGINE_H
#define T2GEN_SIM_ENGINE_H

#include "sim/sim.h"

typedef enum SimPhase {
    SIM_BETWEEN_CALLS,
    SIM_STARTING,
    SIM_OFFERING, /* an event */
    SIM_WATCHING, /* a tick's three steps */
    SIM_TICKING,
    SIM_COUNTING,
    SIM_DRAWING,
    SIM_STOPPING
} SimPhase;

/* An instruction, and the level of the frame that it runs in. */
typedef struct SimPlace {
    const IrInstr *instr;
    uint32_t level;
} SimPlace;

/* How far the outer call has come. It is cleared as a call begins. */
typedef struct SimProgress {
    SimPhase phase;
    float dt;
    double overshoot;         /* for the next wait, if that is in seconds */
    bool has_yielded;         /* a yield has been executed since the call began */
    const IrEvent *event;     /* being offered, with SimEngine.event_values */
    bool has_passed;          /* a handler of the state that it is offered to has let it by */
    const IrHandler *handler; /* the last that the call itself began: no hook, none for a signal */
    uint32_t handler_level;
    uint32_t depth_before; /* as that began */
    bool has_removed;      /* since then, a frame within depth_before has been removed */

    SimPlace running;
    const IrCode *code;    /* of `running`; its variables are in SimEngine.temporaries */
    SimPlace transition;   /* whose hooks are running, with SimEngine.state_arguments */
    const IrInstr *thrown; /* the throw whose signal is on its way down */

    int32_t states_begun;   /* counted only under `limit steps` */
    uint32_t lowest_turned; /* no frame beneath this level has counted a loop's turn */
    uint32_t next_queued, next_queued_value;
    bool wants_stop;
    uint64_t steps, work_before, moves_before;
} SimProgress;

/* Brent's cycle search, for a stack: see repeat.c. */
typedef struct SimWatch {
    bool is_armed;
    const void *mark; /* the checkpoint that the key was taken at, and its state */
    const IrState *state;
    uint32_t level;    /* the lowest that has run in this window */
    Text key, current; /* the one kept, and room for the one to compare */
    uint64_t window;   /* in steps, as the next two are */
    uint64_t window_end, next_look;
    uint64_t first_move; /* the moves from here on are the cycle's */
} SimWatch;

enum { SIM_KEPT_MOVES = 128 };

struct SimEngine {
    Arena *arena;
    SimProgress progress;
    SimValues constants; /* the const fields and constants of C, by slot */
    SimValues temporaries, call_arguments, state_arguments, event_values;
    VEC(const IrEvent *) queue; /* all that the outer call has accepted */
    SimValues queue_values;
    Indices reached, stopped; /* levels, highest first */

    SimWatch watch;
    SimMove moves[SIM_KEPT_MOVES]; /* a ring of the latest */
    uint64_t move_count;

    const struct SaveTables *save_tables; /* made by the first save or load */
};

static inline uint32_t sim_depth(const Sim *sim) {
    return sim->state.frames.count;
}

static inline void sim_note(const Sim *sim, SimNote note) {
    if (sim->observer.note) {
        sim->observer.note(sim->observer.self, &note);
    }
}

/* ---- sim.c ---- */

/* They stand around an outer call's own work. The second handles the queue, and returns `status`
 * unless the machine has faulted or is done. */
void sim_begin_call(Sim *sim);
t2_status sim_end_call(Sim *sim, t2_status status);

/* ---- execute.c ---- */

/* What the machine makes of a value from the game. */
IrValue sim_mend(const IrType *type, IrValue value);
IrValue sim_evaluate(Sim *sim, uint32_t level, const IrExpr *expr);

/* These run code up to the first instruction that needs the stack's attention, and return it: a
 * point, one that ends the code, a GUARD that failed or a TURN past its limit. NULL is a halt. */
const IrInstr *sim_execute_body(Sim *sim, uint32_t at);
const IrInstr *sim_execute_handler(Sim *sim, uint32_t level, const IrHandler *handler);

/* For a wait or a timer whose length, in ticks or seconds by its type, is `length`. */
SimCountdown sim_start_countdown(Sim *sim, uint32_t level, const IrExpr *length);

/* ---- transition.c ---- */

void sim_run_hooks(Sim *sim, uint32_t level, IrTrigger trigger);
/* Top first, with their exit hooks. */
void sim_remove_above(Sim *sim, uint32_t level, Span cause);
/* Pushes the start sequence, and runs it. */
void sim_start(Sim *sim);
/* Runs the top state until one waits or the stack is empty. */
void sim_settle(Sim *sim);
/* The same, once the top state's wait is over. */
void sim_wake(Sim *sim);

typedef enum SimResponse { SIM_DECLINED, SIM_PASSED, SIM_TAKEN } SimResponse;

/* Runs a handler that is no hook, and carries out what ends it. The stack is not yet settled. */
SimResponse sim_run_handler(Sim *sim, uint32_t level, const IrHandler *handler);
/* Offers an event or a signal to the handlers of one state. */
SimResponse sim_offer(Sim *sim, uint32_t level, const IrEvent *event);

/* ---- repeat.c ---- */

/* Forgets what was seen: the call goes on to other work. */
void sim_watch_restart(Sim *sim);
/* The frame at `level` is about to run. `mark` tells one kind of place from another, and `code` is
 * given if its temporaries are alive. It halts a call that has been here before. */
void sim_checkpoint(Sim *sim, uint32_t level, const void *mark, const IrCode *code);
void sim_record_move(Sim *sim, uint32_t level, const IrInstr *instr);

#endif
