/* All that a simulated machine holds between calls: its stacks, its variables and its fault.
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
    SIM_WAIT_SECONDS,
    SIM_WAIT_BRANCHES /* each gets the whole tick */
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
    SIM_CHAIN_DRAW, /* has `on draw` or a FORK; unlike the others, it takes in suspended states */
    SIM_CHAIN_TICK, /* has `when`, `after` or `on tick`, or is modal */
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
    uint32_t values_at;    /* where its variables begin in SimStack.values */
    uint32_t timers_at;    /* where its timers begin in SimStack.timers */
    /* At a FORK: its branches in SimStack.branches. It has none once the statement is over. */
    uint32_t branches_at, branch_count;
    uint32_t nearest[SIM_CHAIN_COUNT]; /* the level of each chain's first frame from here down */
} SimFrame;

/* The machine's own stack, or a branch's. The first frame of a branch's stands for its own text. */
typedef struct SimStack SimStack;
struct SimStack {
    VEC(SimFrame) frames; /* bottom first; none in a branch that has ended */
    SimValues values;
    VEC(SimTimer) timers;
    /* Those of its frames, in their order. Past `branch_count` they are kept for use again. */
    VEC(SimStack *) branches;
    uint32_t branch_count;

    /* For a branch: */
    SimStack *outer;
    uint32_t parent_level; /* in `outer`, of the frame that stands at its FORK */
    uint32_t base_depth;   /* the states on the way up to it */
    uint64_t base_values;  /* what those hold, for SIM_MAX_VALUES */

    /* Only within a call: */
    bool has_yielded;
    uint32_t lowest_turned; /* the lowest level that has counted a loop's turn, or 0 */
};

/* All zero is a stopped machine that has had no init. Its branches point to it, so only
 * sim_state_copy may copy it. */
typedef struct SimState {
    SimStack stack;
    SimValues variables; /* the machine's, by slot */
    t2_status fault;     /* T2_OK, or the fault */
} SimState;

/* Reuses the memory of `to`, which is all zero or an earlier copy. */
void sim_state_copy(Arena *arena, SimState *to, const SimState *from);

/* Appends bytes that are equal for two states of a machine just if the states are. `steering` is
 * NULL, or from ir_find_steering to leave out the variables that steer nothing. */
void sim_state_write_key(Text *key, const IrMachine *machine, const SimState *state,
                         const bool *steering);

/* Parts of that key: some variables, and a frame without its branches or the levels that it refers
 * to. */
void sim_write_values_key(Text *key, IrVars variables, const IrValue *values, const bool *steering);
void sim_write_frame_key(Text *key, const SimStack *stack, uint32_t level, const bool *steering);

/* The stacks of the frame's branches, whole. */
void sim_write_branches_key(Text *key, const SimStack *stack, uint32_t level, const bool *steering);

bool sim_keys_match(const Text *a, const Text *b);

/* Valid until the next push. */
static inline SimFrame *sim_frame(const SimStack *stack, uint32_t level) {
    return &stack->frames.items[level - 1];
}

/* The frame's IrState.kept, or NULL if it has none. */
static inline IrValue *sim_kept_flag(const SimStack *stack, uint32_t level) {
    const SimFrame *frame = sim_frame(stack, level);
    return frame->state->kept ? &stack->values.items[frame->values_at + frame->state->kept->slot]
                              : NULL;
}

/* Adds a pending frame whose variables are 0 and whose timers are off. */
SimFrame *sim_push_frame(Arena *arena, SimStack *stack, const IrState *pushed, uint32_t parent);
/* Marks the top frame as begun, and links it into its chains. */
void sim_begin_frame(SimStack *stack);
/* Takes the top frame off, and runs no hook. */
void sim_drop_frame(SimStack *stack);

/* Gives the top frame, which stands at a FORK, one more branch. Its stack is empty. */
SimStack *sim_add_branch(Arena *arena, SimStack *stack);
/* Forgets the top frame's branches, and runs no hook. */
void sim_drop_branches(SimStack *stack);

static inline SimStack *sim_branch(const SimStack *stack, uint32_t level, uint32_t index) {
    return stack->branches.items[sim_frame(stack, level)->branches_at + index];
}

/* The states on the way up to the frame at `level`, with that one. */
static inline uint32_t sim_depth_at(const SimStack *stack, uint32_t level) {
    return stack->base_depth + level - (stack->outer && level > 0);
}

/* The most states on one way up, through any branch. */
uint32_t sim_stack_depth(const SimStack *stack);

/* Whether the state has begun at `level` or above, or in the branches of those frames. Adds the
 * frames that it looks at to `work`. */
bool sim_has_begun(const SimStack *stack, uint32_t level, const IrState *state, uint64_t *work);

SimChain sim_event_chain(const IrEvent *event);
/* The level of the chain's highest frame, and of the next beneath `level`. */
uint32_t sim_chain_first(const SimStack *stack, SimChain chain);
uint32_t sim_chain_next(const SimStack *stack, SimChain chain, uint32_t level);

#endif
