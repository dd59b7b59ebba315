#include "check/structure/explorer.h"

#include <stddef.h>
#include <string.h>

/* Charges against the budget. */
enum { COST_OF_FACT = 4, COST_OF_EDGE = 8, COST_OF_LOOKUP = 16 };

static uint32_t add_facts(Flow *flow, uint32_t count, uint32_t owner) {
    uint32_t first = flow->facts.count;
    flow->budget -= (int64_t)count * COST_OF_FACT;
    VEC_RESERVE(flow->arena, flow->facts, first + count);
    while (flow->facts.count < first + count) {
        flow->facts.items[flow->facts.count++] = (FlowFact){FACT_UNREACHED, owner, FLOW_NONE};
    }
    return first;
}

static void reach(Explorer *explorer, uint32_t fact, FlowFactKind kind, uint32_t reason) {
    FlowFact *reached = &explorer->flow->facts.items[fact];
    if (reached->kind == FACT_UNREACHED) {
        reached->kind = kind;
        reached->reason = reason;
        FactQueue *queue = kind == FACT_PLACE ? &explorer->places : &explorer->other_facts;
        VEC_PUSH(&explorer->scratch, queue->items, fact);
    }
}

static void lead_to(Explorer *explorer, FlowEdge edge, uint32_t fact, FlowFactKind kind) {
    Flow *flow = explorer->flow;
    if (edge.kind == EDGE_INPUT && flow->facts.items[fact].kind != FACT_UNREACHED) {
        return; /* no cycle within a call runs along it */
    }
    edge.to = fact;
    flow->budget -= COST_OF_EDGE;
    VEC_PUSH(flow->arena, flow->edges, edge);
    reach(explorer, fact, kind, flow->edges.count - 1);
}

/* The key's value, which is FLOW_NONE at first. It stays in place until the next look-up. */
static uint32_t *look_up(Explorer *explorer, KeyTable *known, const void *key, size_t size) {
    explorer->flow->budget -= COST_OF_LOOKUP;
    uint32_t number = map_add(&explorer->scratch, &known->keys, key, size, NULL);
    if (number == known->values.count) {
        VEC_PUSH(&explorer->scratch, known->values, FLOW_NONE);
    }
    return &known->values.items[number];
}

/* ---- Runs ---- */

/* Makes the run if `*index` is FLOW_NONE. */
static uint32_t first_place_of(Flow *flow, uint32_t *index, FlowRun run) {
    if (*index == FLOW_NONE) {
        const IrCode *code = flow_code(flow, &run);
        *index = flow->runs.count;
        run.instrs = code->instrs.items;
        run.first_place = add_facts(flow, code->instrs.count, *index);
        VEC_PUSH(flow->arena, flow->runs, run);
    }
    return flow->runs.items[*index].first_place;
}

static uint32_t first_place_of_body(Explorer *explorer, uint32_t summary, Moment moment) {
    FlowRun run = {.summary = summary, .handler = FLOW_NONE, .resume = FLOW_NONE, .moment = moment};
    return first_place_of(explorer->flow, &explorer_summary(explorer, summary)->bodies[moment],
                          run);
}

void lead_to_place(Explorer *explorer, FlowEdge edge, uint32_t place) {
    lead_to(explorer, edge, place, FACT_PLACE);
}

void lead_to_body(Explorer *explorer, FlowEdge edge, uint32_t summary, Moment moment, uint32_t at) {
    if (at != FLOW_NONE) {
        lead_to_place(explorer, edge, first_place_of_body(explorer, summary, moment) + at);
    }
}

/* Most handlers have one run, which needs no look-up. */
void lead_to_handler(Explorer *explorer, FlowEdge edge, FlowRun run) {
    Flow *flow = explorer->flow;
    size_t key_size = offsetof(FlowRun, first_place);
    uint32_t *index = &explorer_summary(explorer, run.summary)->handlers[run.handler].first_run;
    if (*index != FLOW_NONE && memcmp(&flow->runs.items[*index], &run, key_size) != 0) {
        index = look_up(explorer, &explorer->handler_runs, &run, key_size);
    }
    lead_to_place(explorer, edge, first_place_of(flow, index, run));
}

/* ---- Calls and exits ---- */

/* There is only one way to a sequence's first state. */
void lead_to_call(Explorer *explorer, FlowEdge edge, FlowCall call) {
    Flow *flow = explorer->flow;
    uint32_t first = FLOW_NONE;
    uint32_t *fact = call.entry == 0
                         ? &first
                         : look_up(explorer, &explorer->calls, &call, offsetof(FlowCall, fact));
    if (*fact == FLOW_NONE) {
        flow->budget -= COST_OF_LOOKUP;
        *fact = call.fact = add_facts(flow, 1, flow->calls.count);
        VEC_PUSH(flow->arena, flow->calls, call);
    }
    lead_to(explorer, edge, *fact, FACT_CALL);
}

void lead_to_exit(Explorer *explorer, FlowEdge edge, FlowExit exit) {
    Flow *flow = explorer->flow;
    uint32_t *index = exit.kind == EXIT_POP
                          ? &explorer_summary(explorer, exit.summary)->pops[exit.moment]
                          : look_up(explorer, &explorer->exits, &exit, offsetof(FlowExit, fact));
    if (*index == FLOW_NONE) {
        *index = flow->exits.count;
        exit.fact = add_facts(flow, 1, *index);
        VEC_PUSH(flow->arena, flow->exits, exit);
    }
    lead_to(explorer, edge, flow->exits.items[*index].fact, FACT_EXIT);
}

void note_first_wait(Explorer *explorer, FlowEdge edge, uint32_t summary, Moment moment) {
    if (explorer->has_branches && moment == MOMENT_AT_ONCE) {
        lead_to_exit(explorer, edge, exit_of(summary, EXIT_WAIT, 0, moment));
    }
}

FlowFork *explorer_fork(Explorer *explorer, uint32_t place) {
    Flow *flow = explorer->flow;
    FlowSite site = flow_site(flow, place);
    uint32_t key[] = {site.run.summary, site.at};
    uint32_t *index = look_up(explorer, &explorer->forks, key, sizeof key);
    if (*index == FLOW_NONE) {
        uint32_t count = site.instr->fork->branches.count;
        uint32_t *first = &explorer_summary(explorer, site.run.summary)->first_fork;
        FlowFork fork = {.fork = site.instr->fork,
                         .place = place,
                         .next = *first,
                         .branches = ARENA_ARRAY(flow->arena, FlowBranch, count),
                         .let_by = ARENA_ARRAY(flow->arena, uint64_t, explorer->words)};
        for (uint32_t i = 0; i < count; i++) {
            fork.branches[i] = (FlowBranch){FLOW_NONE, FLOW_NONE, FLOW_NONE, false};
        }
        *index = *first = flow->forks.count;
        VEC_PUSH(flow->arena, flow->forks, fork);
    }
    return &flow->forks.items[*index];
}

/* ---- Summaries ---- */

static uint32_t *last_alike(const Explorer *explorer, const IrEvent *event) {
    uint32_t first = event->is_signal ? explorer->flow->machine->events.count : 0;
    return &explorer->last_alike[first + event->index];
}

static void list_handlers(Explorer *explorer, StateSummary *summary) {
    IrHandlers handlers = summary->state->handlers;
    summary->handler_count = handlers.count;
    summary->handlers = ARENA_ARRAY(explorer->flow->arena, HandlerFacts, handlers.count);
    for (uint32_t i = 0; i < handlers.count; i++) {
        const IrEvent *event = handlers.items[i]->event;
        summary->handlers[i] =
            (HandlerFacts){.trigger = handlers.items[i]->trigger,
                           .input = flow_trigger(explorer->flow, handlers.items[i]),
                           .first_alike = i,
                           .next_alike = FLOW_NONE,
                           .first_run = FLOW_NONE};
        if (!event) {
            continue;
        }
        uint32_t *last = last_alike(explorer, event);
        if (*last != 0) {
            summary->handlers[*last - 1].next_alike = i;
            summary->handlers[i].first_alike = summary->handlers[*last - 1].first_alike;
        }
        *last = i + 1;
        summary->has_signal_handlers |= event->is_signal;
    }
    VEC_EACH (const IrHandler *const, handler, handlers) {
        if ((*handler)->event) {
            *last_alike(explorer, (*handler)->event) = 0;
        }
    }
}

uint32_t explorer_add_summary(Explorer *explorer, const IrState *state, bool began_early) {
    Flow *flow = explorer->flow;
    uint32_t index = flow->summaries.count;
    uint32_t words = explorer->words * (explorer->has_branches ? 2 : 1);
    StateSummary summary = {.state = state,
                            .began_early = began_early,
                            .is_modal = state->is_modal,
                            .bodies = {FLOW_NONE, FLOW_NONE, FLOW_NONE},
                            .pops = {FLOW_NONE, FLOW_NONE, FLOW_NONE},
                            .waits = {FLOW_NONE, FLOW_NONE},
                            .first_call = FLOW_NONE,
                            .first_caller = FLOW_NONE,
                            .first_exit = FLOW_NONE,
                            .first_fork = FLOW_NONE,
                            .escapes = ARENA_ARRAY(flow->arena, uint64_t, words)};
    flow->budget -= words;
    list_handlers(explorer, &summary);
    VEC_PUSH(flow->arena, flow->summaries, summary);
    reach(explorer, first_place_of_body(explorer, index, MOMENT_AT_ONCE), FACT_PLACE, FLOW_NONE);
    for (uint32_t i = 0; i < summary.handler_count; i++) {
        if (runs_apart(summary.handlers[i].trigger)) {
            FlowRun run = {
                .summary = index, .handler = i, .resume = FLOW_NONE, .moment = MOMENT_LATER};
            reach(explorer, first_place_of(flow, &summary.handlers[i].first_run, run), FACT_PLACE,
                  FLOW_NONE);
        }
    }
    return index;
}

bool explorer_is_early(const Explorer *explorer, uint32_t summary, Moment moment) {
    return moment == MOMENT_AT_ONCE ? explorer_summary(explorer, summary)->began_early
                                    : moment == MOMENT_EARLY_IN_TICK;
}
