/* What the simulator's files share: the progress of the running call, and its scratch memory.
 * Nothing recurses on a stack's depth, but only into branches. After a halt every function returns
 * at once. */
#ifndef T2GEN_SIM_ENGINE_H
#define T2GEN_SIM_ENGINE_H

#include "sim/sim.h"

typedef enum SimPhase {
    SIM_STARTING,
    SIM_OFFERING,     /* an event */
    SIM_TRYING_WHENS, /* a tick's three steps */
    SIM_TICKING,
    SIM_COUNTING,
    SIM_DRAWING,
    SIM_STOPPING,
    /* only in a branch */
    SIM_FREEZING,
    SIM_THAWING,
    SIM_KEEPING, /* an event, while it is frozen */
    SIM_GOING_ON /* with such an event */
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

/* How far the outer call has come, on whichever stack. It is cleared as a call begins. */
typedef struct SimProgress {
    bool is_in_call;
    float dt;
    double overshoot;     /* for the next wait, if that is in seconds */
    const IrEvent *event; /* being offered, with SimEngine.event_values */
    uint32_t left_by;     /* one more than the exit of a LEAVE whose LEFT is yet to come, or 0 */

    SimPosition running;
    const IrState *running_state;
    const IrCode *code;      /* of `running`; its variables are in SimEngine.temporaries */
    uint32_t temporaries_at; /* where they begin there */

    int32_t states_begun; /* counted only under `limit steps` */
    uint32_t next_queued, next_queued_value;
    bool is_stopping_for_fault;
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

typedef enum SimResponse { SIM_DECLINED, SIM_PASSED, SIM_TAKEN } SimResponse;

/* What is being done on one stack. The work on a branch's lies within that on its holder's. */
typedef struct SimWork {
    SimStack *stack;
    SimPhase phase;
    SimResponse response;     /* the best that the event has had from the branches so far */
    bool has_passed;          /* a handler of the state that it is offered to has let it by */
    const IrHandler *handler; /* the last that the call itself began: no hook, none for a signal */
    uint32_t handler_level;
    uint32_t depth_before;  /* the top's level as that began */
    bool has_removed;       /* since then, a frame within depth_before has been removed */
    SimPosition transition; /* whose hooks are running, with SimEngine.state_arguments */
    const IrInstr *thrown;  /* the throw whose signal is on its way down */
} SimWork;

/* Scratch memory for each depth of nesting. */
typedef struct SimNest {
    SimWork work;
    Indices reached, stopped; /* levels, highest first */
    SimCycleSearch search;
} SimNest;

enum { SIM_KEPT_JUMPS = 128 };

struct SimEngine {
    Arena *arena;
    SimProgress progress;
    SimNest nests[IR_MAX_FORK_NESTING + 1]; /* the first is for the machine's own stack */
    SimNest *nest;                          /* the one in hand */
    VEC(SimStack *) marked;                 /* those that have yielded or counted a turn */

    SimValues constants;    /* the const fields and constants of C, by slot */
    SimValues results;      /* by slot */
    VEC(SimCaller) callers; /* outermost first */
    SimValues temporaries, call_arguments, state_arguments, event_values;
    VEC(const IrEvent *) queue; /* all that the outer call has accepted */
    SimValues queue_values;

    SimJump jumps[SIM_KEPT_JUMPS]; /* a ring of the latest */
    uint64_t jump_count;
    uint64_t cycle_start; /* after a repeat: the jumps from here on are the cycle's */
};

static inline SimWork *sim_work(const Sim *sim) {
    return &sim->engine->nest->work;
}

/* The stack in hand. Every level is one of this stack's. */
static inline SimStack *sim_stack(const Sim *sim) {
    return sim_work(sim)->stack;
}

static inline uint32_t sim_top(const Sim *sim) {
    return sim_stack(sim)->frames.count;
}

/* Whether a halt or a fault has ended the work in hand. */
static inline bool sim_is_cut_short(const Sim *sim) {
    return sim->halt || sim_top(sim) == 0;
}

/* Has the end of the call clear the stack's `has_yielded` and `lowest_turned`. */
static inline void sim_mark_stack(Sim *sim) {
    SimStack *stack = sim_stack(sim);
    if (!stack->has_yielded && stack->lowest_turned == 0) {
        VEC_PUSH(sim->engine->arena, sim->engine->marked, stack);
    }
}

static inline void sim_note(const Sim *sim, SimNote note) {
    if (sim->observer.note) {
        sim->observer.note(sim->observer.self, &note);
    }
}

#endif
