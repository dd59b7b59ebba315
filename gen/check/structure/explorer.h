/* What the files that find a flow share:
 *
 *     explore.c    the queues, and a state's instructions
 *     calls.c      pushes and gotos, and how their states come back
 *     forks.c      the same for branches
 *     inputs.c     offering inputs and signals to handlers, and which inputs escape
 *     explorer.c   making facts, runs and summaries */
#ifndef T2GEN_CHECK_STRUCTURE_EXPLORER_H
#define T2GEN_CHECK_STRUCTURE_EXPLORER_H

#include "base/map.h"
#include "check/structure/flow.h"

typedef struct FactQueue {
    Indices items;
    uint32_t next;
} FactQueue;

/* Numbers things by their first few members. */
typedef struct KeyTable {
    Map keys;
    Indices values;
} KeyTable;

typedef struct Explorer {
    Flow *flow;
    Arena scratch;
    NamedConstants named_constants;
    bool has_unseen_waits, has_branches;
    uint32_t words;             /* in a set of inputs */
    uint64_t *arriving;         /* room for one */
    uint32_t *summary_of_state; /* two for each state; 0 until it begins */
    uint32_t *last_alike;       /* by event, then by signal: a handler's index plus one, or 0 */
    KeyTable handler_runs, calls, exits, forks;
    /* What is still to be followed. Places go first, so that a state is read in one go. */
    FactQueue places, other_facts;
    FactQueue news;      /* summaries whose escapes have grown */
    FactQueue fork_news; /* forks whose branches' summaries have */
} Explorer;

static inline StateSummary *explorer_summary(const Explorer *explorer, uint32_t index) {
    return &explorer->flow->summaries.items[index];
}

/* Whether such code is followed on its own, since it changes nothing on the stack. */
static inline bool runs_apart(IrTrigger trigger) {
    return ir_is_hook(trigger) || trigger == IR_ON_AWAITED;
}

static inline FlowEdge edge_from(FlowEdgeKind kind, uint32_t from) {
    return (FlowEdge){.kind = kind, .from = from, .exit = FLOW_NONE};
}

static inline FlowExit exit_of(uint32_t summary, FlowExitKind kind, uint32_t what, Moment moment) {
    return (FlowExit){summary, kind, what, moment, 0, FLOW_NONE};
}

/* ---- explorer.c ---- */

uint32_t explorer_add_summary(Explorer *explorer, const IrState *state, bool began_early);
bool explorer_is_early(const Explorer *explorer, uint32_t summary, Moment moment);

/* Each of these lets the edge lead to a fact, which is made and queued if it is new. */
void lead_to_place(Explorer *explorer, FlowEdge edge, uint32_t place);
/* Nothing happens if `at` is FLOW_NONE. */
void lead_to_body(Explorer *explorer, FlowEdge edge, uint32_t summary, Moment moment, uint32_t at);
void lead_to_handler(Explorer *explorer, FlowEdge edge, FlowRun run);
void lead_to_call(Explorer *explorer, FlowEdge edge, FlowCall call);
void lead_to_exit(Explorer *explorer, FlowEdge edge, FlowExit exit);
/* The edge leads to a wait of the summary. */
void note_first_wait(Explorer *explorer, FlowEdge edge, uint32_t summary, Moment moment);
/* That of a place, which is made if it is new. It stays where it is until the next is made. */
FlowFork *explorer_fork(Explorer *explorer, uint32_t place);

/* ---- inputs.c ---- */

void offer_inputs_at_wait(Explorer *explorer, uint32_t place, const FlowSite *site);
void offer_inputs_at_fork(Explorer *explorer, const FlowFork *fork);
/* The inputs that escape the called state reach the caller's handlers, or after a goto escape it.
 */
void hand_down_escapes(Explorer *explorer, const FlowCall *call);
void offer_signal(Explorer *explorer, FlowEdge edge, const FlowCall *call, uint32_t signal,
                  Moment moment);
/* The handler has passed its event or signal on, or its condition has failed. */
void offer_further(Explorer *explorer, uint32_t place, const FlowSite *site);

/* ---- calls.c ---- */

void begin_sequence(Explorer *explorer, uint32_t place, const FlowSite *site);
void follow_call(Explorer *explorer, uint32_t index);
void follow_exit(Explorer *explorer, uint32_t index);
void follow_news(Explorer *explorer, uint32_t summary);

/* ---- forks.c ---- */

void begin_fork(Explorer *explorer, uint32_t place, const FlowSite *site);
void note_branch_call(Explorer *explorer, const FlowCall *call);
void note_branch_news(Explorer *explorer, const FlowCall *call);
void return_from_branch(Explorer *explorer, FlowCall call, FlowExit exit);
void follow_fork_news(Explorer *explorer, uint32_t index);

#endif
