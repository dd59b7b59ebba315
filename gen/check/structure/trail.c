#include "check/structure/trail.h"

/* States that each call the next one twice would take exponentially many steps. */
enum { MAX_SPELT_OUT = 300 };

typedef enum TaskKind { TASK_WAY, TASK_EDGE, TASK_DEPARTURE } TaskKind;

typedef struct Task {
    TaskKind kind;
    uint32_t index; /* a fact for a way, and else an edge */
} Task;

/* A fact knows only what came before it, so steps are found last first. */
typedef struct Speller {
    const Flow *flow;
    Arena scratch;
    VEC(Task) tasks;
    Steps backwards;
    uint32_t effort;
} Speller;

static void add_step(Speller *speller, Step step) {
    VEC_PUSH(&speller->scratch, speller->backwards, step);
}

static void add_task(Speller *speller, TaskKind kind, uint32_t index) {
    VEC_PUSH(&speller->scratch, speller->tasks, (Task){kind, index});
}

static void spell_arrival(Speller *speller, uint32_t fact) {
    if (speller->flow->facts.items[fact].kind != FACT_PLACE) {
        return;
    }
    Site site = flow_site(speller->flow, fact);
    if (site.at == 0) {
        add_step(speller, (Step){.kind = site.handler ? STEP_HANDLER : STEP_BEGIN,
                                 .state = site.state,
                                 .handler = site.handler});
    }
}

static void spell_input(Speller *speller, const Edge *edge) {
    const IrHandler *taker = flow_site(speller->flow, edge->to).handler;
    const IrInstr *wait = flow_site(speller->flow, edge->from).instr;
    if (!taker && wait->op == IR_AWAIT) {
        taker = wait->handler;
    }
    const IrEvent *event = taker ? taker->event : NULL;
    add_step(speller, (Step){.kind = event ? STEP_EVENT : STEP_TICK, .event = event});
}

static void spell_instr(Speller *speller, uint32_t fact, bool holds) {
    if (speller->flow->facts.items[fact].kind == FACT_PLACE) {
        Site site = flow_site(speller->flow, fact);
        add_step(speller, (Step){STEP_INSTR, NULL, site.state, site.handler, site.instr, holds});
    }
}

static void spell_edge(Speller *speller, uint32_t index) {
    const Edge *edge = &speller->flow->edges.items[index];
    spell_arrival(speller, edge->to);
    if (edge->kind == EDGE_INPUT) {
        spell_input(speller, edge);
    }
    add_task(speller, TASK_DEPARTURE, index);
    if (edge->exit != FLOW_NONE && speller->effort < MAX_SPELT_OUT) {
        add_task(speller, TASK_WAY, edge->exit);
    }
}

static void spell_way(Speller *speller, uint32_t fact) {
    uint32_t reason = speller->flow->facts.items[fact].reason;
    if (reason == FLOW_NONE) {
        spell_arrival(speller, fact);
    } else {
        add_task(speller, TASK_WAY, speller->flow->edges.items[reason].from);
        add_task(speller, TASK_EDGE, reason);
    }
}

static Speller speller_for(const Steps *steps, const Flow *flow) {
    return (Speller){.flow = flow, .scratch = arena_scratch(flow->arena), .effort = steps->count};
}

static void spell(Speller *speller, TaskKind kind, uint32_t index) {
    add_task(speller, kind, index);
    while (speller->tasks.count > 0) {
        Task task = speller->tasks.items[--speller->tasks.count];
        if (task.kind == TASK_WAY) {
            spell_way(speller, task.index);
        } else if (task.kind == TASK_EDGE) {
            speller->effort++;
            spell_edge(speller, task.index);
        } else {
            const Edge *edge = &speller->flow->edges.items[task.index];
            spell_instr(speller, edge->from, edge->to == edge->from + 1);
        }
    }
}

static void finish(Speller *speller, Steps *steps) {
    while (speller->backwards.count > 0) {
        VEC_PUSH(speller->flow->arena, *steps,
                 speller->backwards.items[--speller->backwards.count]);
    }
    arena_free(&speller->scratch);
}

void trail_add_edge(Steps *steps, const Flow *flow, uint32_t edge) {
    Speller speller = speller_for(steps, flow);
    spell(&speller, TASK_EDGE, edge);
    finish(&speller, steps);
}

void trail_add_way(Steps *steps, const Flow *flow, uint32_t fact) {
    Speller speller = speller_for(steps, flow);
    spell(&speller, TASK_WAY, fact);
    finish(&speller, steps);
}

static uint32_t wait_that_lets_in(const Flow *flow, uint32_t summary, uint32_t input) {
    const uint32_t *waits = flow->summaries.items[summary].waits;
    bool is_first =
        waits[0] == FLOW_NONE || flow_wait_lets_in(flow, flow_site(flow, waits[0]).instr, input);
    return waits[is_first ? 0 : 1];
}

/* Searches breadth first among the states that `first` leads to. The input escapes `first`, so one
 * of them has such a wait. */
static void spell_escape(Speller *speller, uint32_t first, uint32_t input) {
    const Flow *flow = speller->flow;
    uint32_t *queue = ARENA_ARRAY(&speller->scratch, uint32_t, flow->summaries.count);
    const Call **called_by = ARENA_ARRAY(&speller->scratch, const Call *, flow->summaries.count);
    uint32_t count = 1;
    uint32_t summary = queue[0] = first;
    for (uint32_t next = 0; next < count; next++) {
        summary = queue[next];
        bool lets_by = flow_lets_by(flow, summary, input);
        uint32_t wait = wait_that_lets_in(flow, summary, input);
        if (lets_by && wait != FLOW_NONE) {
            spell_instr(speller, wait, false);
            spell(speller, TASK_WAY, wait);
            break;
        }
        for (uint32_t i = flow->summaries.items[summary].first_call; i != FLOW_NONE;
             i = flow->calls.items[i].next_of_caller) {
            const Call *call = &flow->calls.items[i];
            if ((lets_by || call->kind == CALL_GOTO) && flow_escapes(flow, call->callee, input) &&
                call->callee != first && !called_by[call->callee]) {
                called_by[call->callee] = call;
                queue[count++] = call->callee;
            }
        }
    }
    for (const Call *call = called_by[summary]; call; call = called_by[call->caller]) {
        spell(speller, TASK_WAY, call->fact);
    }
}

void trail_add_interrupt(Steps *steps, const Flow *flow, const Call *call, uint32_t input) {
    Speller speller = speller_for(steps, flow);
    spell_escape(&speller, call->callee, input);
    uint32_t edge = flow->facts.items[call->fact].reason;
    while (flow->edges.items[edge].kind != EDGE_INPUT) {
        spell(&speller, TASK_EDGE, edge);
        edge = flow->facts.items[flow->edges.items[edge].from].reason;
    }
    spell_arrival(&speller, flow->edges.items[edge].to);
    spell_input(&speller, &flow->edges.items[edge]);
    finish(&speller, steps);
}
