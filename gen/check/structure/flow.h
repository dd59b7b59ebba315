/* All that a machine can do if its conditions may go either way, as a graph of facts.
 *
 * An interrupt leaves what it suspends as it was, so nothing that a state does depends on what is
 * beneath it. One summary a state is therefore enough: how it can leave, and which inputs (the tick
 * and the events) can get past it. A push or a goto is a call of the summaries of its sequence, and
 * a fork is one of those of its branches. */
#ifndef T2GEN_CHECK_STRUCTURE_FLOW_H
#define T2GEN_CHECK_STRUCTURE_FLOW_H

#include "base/components.h"
#include "check/structure/structure.h"

#define FLOW_NONE UINT32_MAX

enum { INPUT_TICK = 0 }; /* the events follow: see Flow.input_of_event */

/* When something happens, seen from the beginning of its state. */
typedef enum Moment {
    MOMENT_AT_ONCE, /* with no input */
    MOMENT_LATER,
    /* Later, and set off by a `when`: the rest of that tick ends a wait of one tick unseen. */
    MOMENT_EARLY_IN_TICK,
    MOMENT_COUNT
} Moment;

typedef enum FlowEdgeKind {
    EDGE_STEP,
    EDGE_BOUNDED_TURN, /* back to the head of a loop that has a count or a limit */
    EDGE_BEGIN,        /* from a call to its state, which takes the caller's place */
    EDGE_RISE,         /* the same, but the state stands higher than the caller */
    EDGE_BRANCH,       /* from a call to its branch */
    EDGE_RETURN,       /* past a call whose state has left at once, or has come to a wait */
    EDGE_QUIET_RETURN, /* beside such an edge of a branch, if no state need have begun in that */
    /* These two need an input. */
    EDGE_LATE_RETURN,
    EDGE_INPUT
} FlowEdgeKind;

typedef struct FlowEdge {
    FlowEdgeKind kind;
    uint32_t from, to; /* facts */
    uint32_t exit;     /* for a return, the fact that the called state leaves; else FLOW_NONE */
} FlowEdge;

typedef enum FlowFactKind { FACT_UNREACHED, FACT_PLACE, FACT_CALL, FACT_EXIT } FlowFactKind;

typedef struct FlowFact {
    FlowFactKind kind;
    uint32_t owner;  /* a place's run, or the index of the call or the exit */
    uint32_t reason; /* the edge that first led here; FLOW_NONE where a state or a hook begins */
} FlowFact;

/* A walk through a body or a handler. */
typedef struct FlowRun {
    uint32_t summary;
    uint32_t handler; /* in IrState.handlers, or FLOW_NONE for the body */
    uint32_t resume;  /* where the body goes on after a handled signal; FLOW_NONE at a wait */
    Moment moment;
    uint32_t has_passed;  /* an earlier handler of this modal state has let the event by */
    uint32_t first_place; /* each instruction has a fact, from this one on */
    const IrInstr *instrs;
} FlowRun;

typedef enum FlowCallKind { CALL_GOTO, CALL_PUSH, CALL_INTERRUPT, CALL_BRANCH } FlowCallKind;

/* One state of a sequence comes to the top, or one branch starts. */
typedef struct FlowCall {
    uint32_t place; /* of the push, the goto or the fork */
    uint32_t entry; /* in its sequence, or among its branches */
    Moment moment;
    uint32_t is_held; /* an earlier branch waits */
    uint32_t fact;
    FlowCallKind kind;
    uint32_t caller, callee;  /* summaries */
    uint32_t pending;         /* the states of the sequence that lie beneath this one */
    uint32_t resume;          /* for the caller's handlers, as in FlowRun */
    const IrHandler *handler; /* that the push or the goto is in, or NULL */
    uint32_t next_of_caller, next_of_callee;
} FlowCall;

typedef enum FlowExitKind {
    EXIT_POP,
    EXIT_SIGNAL,
    EXIT_LEAVE,
    /* The state stays, and has come to its first wait. That is when a fork starts its next branch,
     * so only a machine with branches has these. */
    EXIT_WAIT
} FlowExitKind;

typedef struct FlowExit {
    uint32_t summary;
    FlowExitKind kind;
    uint32_t what; /* the signal, or the LEAVE's exit */
    Moment moment;
    uint32_t fact, next;
} FlowExit;

typedef struct FlowBranch {
    uint32_t call;      /* the first that starts it, or FLOW_NONE */
    uint32_t seen_exit; /* its newest that the fork has followed */
    uint32_t late_end;  /* in a `together`: an exit by which it ends after a wait */
    bool can_end;
} FlowBranch;

/* A fork of one summary, as a wait. */
typedef struct FlowFork {
    const IrFork *fork;
    uint32_t place; /* the first at which it is reached */
    uint32_t next;  /* of the same summary */
    bool can_wait;  /* else nothing below is known */
    bool has_joined, has_news;
    FlowBranch *branches;
    uint64_t *let_by; /* a bit for each input that can get past its branches */
} FlowFork;

typedef struct HandlerFacts {
    IrTrigger trigger;
    uint32_t input;                   /* that sets it off, or FLOW_NONE */
    uint32_t first_alike, next_alike; /* among the handlers of its event or signal */
    uint32_t first_run;
    bool lets_by; /* in the first for an event: the event can get past them all */
} HandlerFacts;

typedef struct StateSummary {
    const IrState *state;
    bool began_early; /* see MOMENT_EARLY_IN_TICK; a state that can begin so has two summaries */
    bool is_modal, has_signal_handlers, has_escapes;
    bool has_news;                 /* its callers have not seen all of `escapes` */
    uint32_t bodies[MOMENT_COUNT]; /* runs */
    uint32_t pops[MOMENT_COUNT];   /* exits */
    uint32_t waits[2];             /* places; between them they let in all that any wait does */
    uint32_t first_call, first_caller, first_exit, first_fork;
    uint32_t handler_count;
    HandlerFacts *handlers;
    /* A bit for each input. In a machine with branches as many words follow, for the inputs that
     * can end untaken at a modal state: those too get past a branch. */
    uint64_t *escapes;
} StateSummary;

struct Flow {
    Arena *arena;
    const IrMachine *machine;
    VEC(StateSummary) summaries; /* the first is a stand-in state that goes to the start sequence */
    VEC(FlowRun) runs;
    VEC(FlowCall) calls;
    VEC(FlowExit) exits;
    VEC(FlowFork) forks;
    VEC(FlowFact) facts;
    VEC(FlowEdge) edges;
    uint32_t
        *input_of_event; /* FLOW_NONE if it cannot matter whether the event gets past a state */
    uint32_t input_count;
    bool used_named_constant; /* a branch was left out that another value of it would take */
    int64_t budget;           /* what is left; below 0 the flow is incomplete */
};

typedef enum NamedConstants { NAMED_CONSTANTS_HOLD, NAMED_CONSTANTS_VARY } NamedConstants;

Flow *flow_explore(Arena *arena, const IrMachine *machine, NamedConstants named_constants);

/* ---- Questions ---- */

/* A place or a call, spelt out. For a call it is the push, the goto or the fork. */
typedef struct FlowSite {
    FlowRun run;
    const IrState *state;
    const IrHandler *handler; /* NULL in the body */
    const IrInstr *instr;
    uint32_t at;
} FlowSite;

FlowSite flow_site(const Flow *flow, uint32_t fact);
const IrCode *flow_code(const Flow *flow, const FlowRun *run);
/* The fact that the summary's state begins. */
uint32_t flow_beginning(const Flow *flow, uint32_t summary);

/* Adds to the marked summaries all that they lead to. */
void flow_mark_called(const Flow *flow, bool *is_marked);

/* The input that sets off a handler, or FLOW_NONE. */
uint32_t flow_trigger(const Flow *flow, const IrHandler *handler);
bool flow_escapes(const Flow *flow, uint32_t summary, uint32_t input);
/* Whether an input that reaches the state's handlers can go on beneath it. */
bool flow_lets_by(const Flow *flow, uint32_t summary, uint32_t input);
/* The summary's fork that can wait and let the input by, or NULL. With `fork`, no other will do. */
const FlowFork *flow_fork_letting_by(const Flow *flow, uint32_t summary, const IrFork *fork,
                                     uint32_t input);
/* The event that a wait always takes for itself, or NULL. */
const IrEvent *wait_hides(const IrInstr *wait);
bool flow_wait_lets_in(const Flow *flow, const IrInstr *wait, uint32_t input);

#endif
