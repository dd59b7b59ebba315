#include "check/structure/trail.h"

/* States that each call the next one twice would take exponentially many steps. */
enum { MAX_SPELT_OUT = 300 };

typedef enum TrailTaskKind { TASK_WAY, TASK_EDGE, TASK_DEPARTURE } TrailTaskKind;

typedef struct TrailTask {
    TrailTaskKind kind;
    uint32_t index; /* a fact for a way, and else an edge */
} TrailTask;

/* A fact knows only what came before it, so steps are found last first. */
typedef struct TrailWriter {
    const Flow *flow;
    Arena scratch;
    VEC(TrailTask) tasks;
    CycleSteps backwards;
    uint32_t effort;
} TrailWriter;

static void add_step(TrailWriter *writer, CycleStep step) {
    VEC_PUSH(&writer->scratch, writer->backwards, step);
}

static void add_task(TrailWriter *writer, TrailTaskKind kind, uint32_t index) {
    VEC_PUSH(&writer->scratch, writer->tasks, (TrailTask){kind, index});
}

static void spell_arrival(TrailWriter *writer, uint32_t fact) {
    if (writer->flow->facts.items[fact].kind != FACT_PLACE) {
        return;
    }
    FlowSite site = flow_site(writer->flow, fact);
    if (site.at == 0 && !site.state->branch_of) {
        add_step(writer, (CycleStep){.kind = site.handler ? STEP_HANDLER : STEP_BEGIN,
                                     .state = site.state,
                                     .handler = site.handler});
    }
}

static void spell_input(TrailWriter *writer, const FlowEdge *edge) {
    const IrHandler *taker = flow_site(writer->flow, edge->to).handler;
    const IrInstr *wait = flow_site(writer->flow, edge->from).instr;
    if (!taker && wait->op == IR_AWAIT) {
        taker = wait->handler;
    }
    const IrEvent *event = taker ? taker->event : NULL;
    add_step(writer, (CycleStep){.kind = event ? STEP_EVENT : STEP_TICK, .event = event});
}

static void spell_instr(TrailWriter *writer, uint32_t fact, bool holds) {
    if (writer->flow->facts.items[fact].kind == FACT_PLACE) {
        FlowSite site = flow_site(writer->flow, fact);
        add_step(writer,
                 (CycleStep){STEP_INSTR, NULL, site.state, site.handler, site.instr, holds});
    }
}

static void spell_edge(TrailWriter *writer, uint32_t index) {
    const FlowEdge *edge = &writer->flow->edges.items[index];
    spell_arrival(writer, edge->to);
    if (edge->kind == EDGE_INPUT) {
        spell_input(writer, edge);
    }
    add_task(writer, TASK_DEPARTURE, index);
    if (edge->exit != FLOW_NONE && writer->effort < MAX_SPELT_OUT) {
        add_task(writer, TASK_WAY, edge->exit);
    }
}

static void spell_way(TrailWriter *writer, uint32_t fact) {
    uint32_t reason = writer->flow->facts.items[fact].reason;
    if (reason == FLOW_NONE) {
        spell_arrival(writer, fact);
    } else {
        add_task(writer, TASK_WAY, writer->flow->edges.items[reason].from);
        add_task(writer, TASK_EDGE, reason);
    }
}

static TrailWriter writer_for(const CycleSteps *steps, const Flow *flow) {
    return (TrailWriter){
        .flow = flow, .scratch = arena_scratch(flow->arena), .effort = steps->count};
}

static void spell(TrailWriter *writer, TrailTaskKind kind, uint32_t index) {
    add_task(writer, kind, index);
    while (writer->tasks.count > 0) {
        TrailTask task = writer->tasks.items[--writer->tasks.count];
        if (task.kind == TASK_WAY) {
            spell_way(writer, task.index);
        } else if (task.kind == TASK_EDGE) {
            writer->effort++;
            spell_edge(writer, task.index);
        } else {
            const FlowEdge *edge = &writer->flow->edges.items[task.index];
            spell_instr(writer, edge->from, edge->to == edge->from + 1);
        }
    }
}

static void finish(TrailWriter *writer, CycleSteps *steps) {
    while (writer->backwards.count > 0) {
        VEC_PUSH(writer->flow->arena, *steps, writer->backwards.items[--writer->backwards.count]);
    }
    arena_free(&writer->scratch);
}

void trail_add_edge(CycleSteps *steps, const Flow *flow, uint32_t edge) {
    TrailWriter writer = writer_for(steps, flow);
    spell(&writer, TASK_EDGE, edge);
    finish(&writer, steps);
}

void trail_add_way(CycleSteps *steps, const Flow *flow, uint32_t fact) {
    TrailWriter writer = writer_for(steps, flow);
    spell(&writer, TASK_WAY, fact);
    finish(&writer, steps);
}

static uint32_t wait_that_lets_in(const Flow *flow, uint32_t summary, uint32_t input) {
    const uint32_t *waits = flow->summaries.items[summary].waits;
    bool is_first =
        waits[0] == FLOW_NONE || flow_wait_lets_in(flow, flow_site(flow, waits[0]).instr, input);
    uint32_t wait = waits[is_first ? 0 : 1];
    const FlowFork *fork =
        wait == FLOW_NONE ? flow_fork_letting_by(flow, summary, NULL, input) : NULL;
    return fork ? fork->place : wait;
}

/* Searches breadth first among the states that `first` leads to. The input escapes `first`, so one
 * of them has such a wait. */
static void spell_escape(TrailWriter *writer, uint32_t first, uint32_t input) {
    const Flow *flow = writer->flow;
    uint32_t *queue = ARENA_ARRAY(&writer->scratch, uint32_t, flow->summaries.count);
    const FlowCall **called_by =
        ARENA_ARRAY(&writer->scratch, const FlowCall *, flow->summaries.count);
    uint32_t count = 1;
    uint32_t summary = queue[0] = first;
    for (uint32_t next = 0; next < count; next++) {
        summary = queue[next];
        bool lets_by = flow_lets_by(flow, summary, input);
        uint32_t wait = wait_that_lets_in(flow, summary, input);
        if (lets_by && wait != FLOW_NONE) {
            spell_instr(writer, wait, false);
            spell(writer, TASK_WAY, wait);
            break;
        }
        for (uint32_t i = flow->summaries.items[summary].first_call; i != FLOW_NONE;
             i = flow->calls.items[i].next_of_caller) {
            const FlowCall *call = &flow->calls.items[i];
            if (call->kind != CALL_BRANCH && (lets_by || call->kind == CALL_GOTO) &&
                flow_escapes(flow, call->callee, input) && call->callee != first &&
                !called_by[call->callee]) {
                called_by[call->callee] = call;
                queue[count++] = call->callee;
            }
        }
    }
    for (const FlowCall *call = called_by[summary]; call; call = called_by[call->caller]) {
        spell(writer, TASK_WAY, call->fact);
    }
}

void trail_add_interrupt(CycleSteps *steps, const Flow *flow, const FlowCall *call,
                         uint32_t input) {
    TrailWriter writer = writer_for(steps, flow);
    spell_escape(&writer, call->callee, input);
    uint32_t edge = flow->facts.items[call->fact].reason;
    while (flow->edges.items[edge].kind != EDGE_INPUT) {
        spell(&writer, TASK_EDGE, edge);
        edge = flow->facts.items[flow->edges.items[edge].from].reason;
    }
    spell_arrival(&writer, flow->edges.items[edge].to);
    spell_input(&writer, &flow->edges.items[edge]);
    finish(&writer, steps);
}
