/* The simulator: the reference for what a machine does. It interprets the intermediate form, and
 * reaches the game through callbacks. Unlike generated C it always returns: a call that would hang
 * or outgrow the stack is *halted* where it stands.
 *
 *     Sim *sim = sim_new(arena, machine, game);     // state A { wait 2; goto B; }
 *     sim_call(sim, &(SimCall){.kind = SIM_INIT});  // A stands at its wait
 *     sim_call(sim, &(SimCall){.kind = SIM_TICK});  // one tick is left
 *     sim_call(sim, &(SimCall){.kind = SIM_TICK});  // sim->state.frames holds B
 *
 * Each file calls only those beneath it:
 *
 *     call.c         the calls: what each offers to whom, and the queue
 *     transition.c   changes to the stack, and running the top until it waits
 *     execute.c      expressions and instructions
 *     cycle.c        seeing that a call goes round
 *     state.c        the stack and the variables */
#ifndef T2GEN_SIM_SIM_H
#define T2GEN_SIM_SIM_H

#include "base/budget.h"
#include "sim/state.h"

enum {
    SIM_STEP_BUDGET = BUDGET(10000000), /* the instructions that one call may run */
    SIM_MAX_VALUES = 16000000           /* the variables and timers that the whole stack may hold */
};

typedef enum SimCallKind {
    SIM_INIT,
    SIM_TICK,
    SIM_SEND,
    SIM_DRAW,
    SIM_STOP,
    SIM_RESTART
} SimCallKind;

typedef struct SimCall {
    SimCallKind kind;
    float dt;                 /* tick */
    const IrEvent *event;     /* send */
    const IrValue *arguments; /* send: one for each of the event's values */
} SimCall;

/* What the game gives may be out of range: the simulator sanitizes enums and bools. */
typedef struct SimGame {
    void *self;
    /* An action, whose result is ignored, or a query. It may call sim_call, but not for init. */
    IrValue (*call)(void *self, const IrGameFunction *function, const IrValue *arguments);
    /* A field, each time it is read; every const field and constant of C, as a call begins. */
    IrValue (*read)(void *self, const IrVar *external);
    void (*write)(void *self, const IrVar *field, IrValue value);
    /* Appends all that the game's next answers and steering fields depend on. If it is NULL, no
     * repeat is looked for, and only the step budget and the capacity halt a call. */
    void (*write_key)(void *self, Text *key);
} SimGame;

typedef enum SimNoteKind {
    SIM_NOTE_PUSH,    /* `state` has been pushed by the entry at `span` */
    SIM_NOTE_BEGIN,   /* its body is about to begin */
    SIM_NOTE_POP,     /* it is about to be taken off because of `span`; its exit hooks have run */
    SIM_NOTE_HANDLER, /* `handler` of `state` runs: its condition has held */
    SIM_NOTE_THROW,   /* `state` throws `event` */
    SIM_NOTE_DEQUEUE, /* the queued `event` is about to be offered */
    SIM_NOTE_FAULT    /* the limit Sim.limit is reached at `span` */
} SimNoteKind;

typedef struct SimNote {
    SimNoteKind kind;
    Span span; /* no place if the game is the cause */
    const IrState *state;
    const IrHandler *handler;
    const IrEvent *event;
} SimNote;

typedef struct SimObserver {
    void *self;
    void (*note)(void *self, const SimNote *note); /* may be NULL */
} SimObserver;

/* Keeps time in the simulator's place, unless `count_down` is NULL. */
typedef struct SimClock {
    void *self;
    /* A tick counts a wait or a timer. Returns whether that is over. */
    bool (*count_down)(void *self, SimCountdown *left);
} SimClock;

typedef enum SimLimit {
    SIM_LIMIT_NONE,
    SIM_LIMIT_DEPTH,
    SIM_LIMIT_STEPS,
    SIM_LIMIT_LOOP,
    SIM_LIMIT_ASSERTION
} SimLimit;

typedef enum SimHalt {
    SIM_NOT_HALTED,
    SIM_HALT_REPEAT,       /* the call came back to where it had been: it never returns */
    SIM_HALT_BUDGET,       /* it spent the step budget */
    SIM_HALT_ENDLESS_PUSH, /* it came back to where it had been, higher up the stack */
    SIM_HALT_CAPACITY,     /* a push would pass the capacity, and no `limit depth` forbids it */
    SIM_HALT_ABANDONED,    /* a callback has set Sim.halt to this */
    SIM_HALT_MEMORY        /* a push would pass SIM_MAX_VALUES */
} SimHalt;

typedef struct SimEngine SimEngine;

typedef struct Sim {
    const IrMachine *machine;
    SimState state; /* between calls, sim_state_copy may save it and put it back */

    /* Settings, which may be changed between calls. */
    SimGame game;
    SimObserver observer;
    SimClock clock;
    uint64_t step_budget; /* SIM_STEP_BUDGET at first */
    uint32_t capacity;    /* IR_MAX_DEPTH at first, and at most */
    const bool *steering; /* from ir_find_steering, so that repeats are found sooner; or NULL */

    /* What the last outer call did. After a halt its status means nothing, and `state` is as the
     * call left it: fit to be shown, but it needs an init or a copy before another call. */
    SimHalt halt;
    SimLimit limit;             /* the limit that faulted in it */
    const IrLoop *limited_loop; /* for SIM_LIMIT_LOOP */
    uint32_t assertion;         /* for SIM_LIMIT_ASSERTION: its index */
    uint32_t greatest_depth;    /* through branches too; the depth that it began with counts */

    uint64_t work; /* of all calls: instructions run, and frames and handlers looked at */
    SimEngine *engine;
} Sim;

/* A stopped machine. All its memory comes from `arena`, and is reused from call to call. */
Sim *sim_new(Arena *arena, const IrMachine *machine, SimGame game);

/* An outer call or, from inside SimGame.call, a call back. */
t2_status sim_call(Sim *sim, const SimCall *call);

/* From inside a callback: the place in the spec that it comes from. */
Span sim_running_span(const Sim *sim);
/* From inside a callback or a note: the stack that it comes from. */
const SimStack *sim_running_stack(const Sim *sim);
/* Likewise: whether no begun state above the one that it comes from is of the same kind. What
 * stands on top of a holder is above its branches; no branch is above another of its statement. */
bool sim_runs_newest(Sim *sim);

/* From inside a callback: appends the key of the state and of how far the call has come. Two equal
 * keys go on alike if the game does. Temporaries that steer nothing are left out as variables are.
 */
void sim_write_call_key(Text *key, const Sim *sim);

/* After a halt: the temporaries of the code that ran last, whose values go to `*values`. */
IrVars sim_halted_temporaries(const Sim *sim, const IrValue **values);

/* A push, a goto, a throw, or the END_LOOP of a loop that does not count. */
typedef struct SimJump {
    const IrState *state;
    const IrInstr *instr;
} SimJump;

typedef VEC(SimJump) SimJumps;

/* What a halted call went round in or, between calls, the latest jumps: each once, in their order.
 * For a call that spent its budget without a jump, the instruction that it had come to. */
SimJumps sim_cycle(Arena *arena, const Sim *sim);

#endif
