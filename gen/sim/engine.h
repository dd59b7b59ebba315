/* What the simulator's files share: the progress of the running call, and its scratch memory.
 * Nothing recurses on the stack's depth. After a halt every function returns at once. */
#ifndef T2GEN_SIM_ENGINE_H
#define T2GEN_SIM_ENGINE_H

#include "sim/sim.h"

typedef enum SimPhase {
    SIM_BETWEEN_CALLS,
    SIM_STARTING,
    SIM_OFFERING,     /* an event */
    SIM_TRYING_WHENS, /* a tick's three steps */
    SIM_TICKING,
    SIM_COUNTING,
    SIM_DRAWING,
    SIM_STOPPING
} SimPhase;

/* An instruction, and the level of the frame that it runs in. */
typedef struct SimPosition {
    const IrInstr *instr;
    uint32_t level;
} SimPosition;

/* Code that has invoked a function, and waits for it to return. */
typedef struct SimCaller {
    const IrCode *code;
    const IrInstr *invoke;
    uint32_t temporaries_at;
} SimCaller;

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

    SimPosition running;
    const IrCode *code;      /* of `running`; its variables are in SimEngine.temporaries */
    uint32_t temporaries_at; /* where they begin there */
    SimPosition transition;  /* whose hooks are running, with SimEngine.state_arguments */
    const IrInstr *thrown;   /* the throw whose signal is on its way down */

    int32_t states_begun;   /* counted only under `limit steps` */
    uint32_t lowest_turned; /* no frame beneath this level has counted a loop's turn */
    uint32_t next_queued, next_queued_value;
    bool wants_stop, wants_restart, has_accepted_restart;
    uint64_t steps, work_before, jumps_before;
} SimProgress;

/* Brent's cycle search, for a stack: see cycle.c. */
typedef struct SimCycleSearch {
    bool is_armed;
    const void *site; /* the checkpoint that the key was taken at, and its state */
    const IrState *state;
    uint32_t level;    /* the lowest that has run in this window */
    Text key, current; /* the one kept, and room for the one to compare */
    uint64_t window;   /* in steps, as the next two are */
    uint64_t window_end, next_look;
    uint64_t first_jump; /* the jumps from here on are the cycle's */
} SimCycleSearch;

enum { SIM_KEPT_JUMPS = 128 };

struct SimEngine {
    Arena *arena;
    SimProgress progress;
    SimValues constants;    /* the const fields and constants of C, by slot */
    SimValues results;      /* by slot */
    VEC(SimCaller) callers; /* outermost first */
    SimValues temporaries, call_arguments, state_arguments, event_values;
    VEC(const IrEvent *) queue; /* all that the outer call has accepted */
    SimValues queue_values;
    Indices reached, stopped; /* levels, highest first */

    SimCycleSearch search;
    SimJump jumps[SIM_KEPT_JUMPS]; /* a ring of the latest */
    uint64_t jump_count;
};

static inline uint32_t sim_depth(const Sim *sim) {
    return sim->state.frames.count;
}

static inline void sim_note(const Sim *sim, SimNote note) {
    if (sim->observer.note) {
        sim->observer.note(sim->observer.self, &note);
    }
}

#endif
