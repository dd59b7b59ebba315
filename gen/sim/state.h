/* All that a simulated machine holds between calls: its stack, its variables and its fault.
 *
 * A frame's *level* is its index plus one, so that level 0 can mean "none". Each frame has a
 * parent: the state that pushed its sequence, which for an interrupt is the owner. The live states
 * are the top, its parent, that one's parent and so on; any other begun state is suspended. */
#ifndef T2GEN_SIM_STATE_H
#define T2GEN_SIM_STATE_H

#include "base/text.h"
#include "ir/ir.h"
#include "t2fsm.h"

typedef VEC(IrValue) SimValues;

/* Makes it `count` zeros. */
void sim_values_clear(Arena *arena, SimValues *values, uint32_t count);

/* What is left of a wait or a timer. The unit that it does not use is 0, and both once it ends. */
typedef struct SimCountdown {
    double seconds;
    int32_t ticks;
} SimCountdown;

/* What a tick does for a frame that stands at an instruction. */
typedef enum SimWaitKind {
    SIM_WAIT_UNTIMED, /* nothing: it is no wait, or one that no tick ends */
    SIM_WAIT_NEXT_TICK,
    SIM_WAIT_TICKS,
    SIM_WAIT_SECONDS
} SimWaitKind;

SimWaitKind sim_wait_kind(IrOp op);
/* Whether a frame that stands there has a countdown. */
bool sim_counts_down(IrOp op);

typedef enum SimTimerPhase { SIM_TIMER_OFF, SIM_TIMER_COUNTING, SIM_TIMER_DUE } SimTimerPhase;

typedef struct SimTimer {
    SimTimerPhase phase; /* off before it is armed and after it has run */
    SimCountdown left;
} SimTimer;

/* A chain is a linked list of the frames that one kind of work concerns, so that it skips all
 * others. */
typedef enum SimChain {
    SIM_CHAIN_DRAW,      /* has `on draw`; unlike the others, it takes in suspended states */
    SIM_CHAIN_TICK,      /* has `when`, `after` or `on tick`, or is modal */
    SIM_CHAIN_INTERRUPT, /* has `on interrupted` or `on resumed` */
    SIM_CHAIN_EVENTS,    /* the first of those that the events share; a modal state is in all */
    SIM_CHAIN_COUNT = 16
} SimChain;

typedef struct SimFrame {
    const IrState *state;
    bool has_begun;
    bool skips_exit_hooks; /* only while a fault stops the machine */
    uint32_t at;           /* once begun: the index in the body of the point where it stands */
    SimCountdown wait;     /* at a wait in ticks or seconds */
    uint32_t parent;       /* a level */
    uint32_t frozen_by;    /* the owner's level, if an interrupt's sequence stands right above */
    uint32_t values_at;    /* where its variables begin in SimState.values */
    uint32_t timers_at;    /* where its timers begin in SimState.timers */
    uint16_t nearest[SIM_CHAIN_COUNT]; /* the level of each chain's first frame from here down */
} SimFrame;

/* All zero is a stopped machine that has had no init. */
typedef struct SimState {
    VEC(SimFrame) frames; /* bottom first */
    SimValues values;
    VEC(SimTimer) timers;
    SimValues variables; /* the machine's, by slot */
    t2_status fault;     /* T2_OK, T2_OVERFLOW or T2_RUNAWAY */
} SimState;

/* Reuses the memory of `to`, which is all zero or an earlier copy. */
void sim_state_copy(Arena *arena, SimState *to, const SimState *from);

/* Appends bytes that are equal for two states of a machine just if the states are. `steering` is
 * NULL, or from ir_find_steering to leave out the variables that steer nothing. */
void sim_state_write_key(Text *key, const IrMachine *machine, const SimState *state,
                         const bool *steering);

/* Parts of that key: some variables, and a frame without the levels that it refers to. */
void sim_write_values_key(Text *key, IrVars variables, const IrValue *values, const bool *steering);
void sim_write_frame_key(Text *key, const SimState *state, uint32_t level, const bool *steering);

bool sim_keys_match(const Text *a, const Text *b);

/* Valid until the next push. */
static inline SimFrame *sim_frame(const SimState *state, uint32_t level) {
    return &state->frames.items[level - 1];
}

/* The frame's IrState.kept, or NULL if it has none. */
static inline IrValue *sim_kept_flag(const SimState *state, uint32_t level) {
    const SimFrame *frame = sim_frame(state, level);
    return frame->state->kept ? &state->values.items[frame->values_at + frame->state->kept->slot]
                              : NULL;
}

/* Adds a pending frame whose variables are 0 and whose timers are off. */
SimFrame *sim_push_frame(Arena *arena, SimState *state, const IrState *pushed, uint32_t parent);
/* Marks the top frame as begun, and links it into its chains. */
void sim_begin_frame(SimState *state);
/* Takes the top frame off, and runs no hook. */
void sim_drop_frame(SimState *state);

SimChain sim_event_chain(const IrEvent *event);
/* The level of the chain's highest frame, and of the next beneath `level`. */
uint32_t sim_chain_first(const SimState *state, SimChain chain);
uint32_t sim_chain_next(const SimState *state, SimChain chain, uint32_t level);

#endif
