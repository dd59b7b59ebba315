#include "check/structure/explorer.h"

#include <string.h>

static void add_escapes(Explorer *explorer, uint32_t index, uint32_t word, uint64_t bits) {
    StateSummary *summary = explorer_summary(explorer, index);
    if (bits & ~summary->escapes[word]) {
        summary->escapes[word] |= bits;
        summary->has_escapes = true;
        if (!summary->has_news) {
            summary->has_news = true;
            VEC_PUSH(&explorer->scratch, explorer->news.items, index);
        }
    }
}

static void add_all_escapes(Explorer *explorer, uint32_t summary, const uint64_t *inputs) {
    explorer->flow->budget -= 1 + explorer->words / 4;
    for (uint32_t word = 0; word < explorer->words; word++) {
        add_escapes(explorer, summary, word, inputs[word]);
    }
}

/* See StateSummary.escapes. */
static void add_untaken(Explorer *explorer, uint32_t summary, uint32_t word, uint64_t bits) {
    if (explorer->has_branches) {
        add_escapes(explorer, summary, explorer->words + word, bits);
    }
}

static void add_all_untaken(Explorer *explorer, uint32_t summary, const uint64_t *inputs) {
    for (uint32_t word = 0; explorer->has_branches && word < explorer->words; word++) {
        add_untaken(explorer, summary, word, inputs[word]);
    }
}

/* No handler keeps the tick from the states beneath. */
static void withhold(Explorer *explorer, uint32_t input) {
    if (input != FLOW_NONE && input != INPUT_TICK) {
        explorer->arriving[input / 64] &= ~(UINT64_C(1) << input % 64);
    }
}

/* Where inputs arrive: those in `inputs`, or else all at a wait, which may hide one event. */
typedef struct Arrival {
    uint32_t fact, summary, resume;
    const uint64_t *inputs;
    const IrEvent *hidden;
} Arrival;

static bool arrives(const Explorer *explorer, const Arrival *arrival, uint32_t handler) {
    const StateSummary *summary = explorer_summary(explorer, arrival->summary);
    uint32_t input = summary->handlers[handler].input;
    if (arrival->inputs) {
        return input != FLOW_NONE && (arrival->inputs[input / 64] >> input % 64 & 1);
    }
    return !arrival->hidden || summary->state->handlers.items[handler]->event != arrival->hidden;
}

/* Offers the inputs in Explorer.arriving. An event that has handlers escapes only by getting past
 * them: see offer_further. */
static void offer_inputs(Explorer *explorer, Arrival arrival) {
    const StateSummary *summary = explorer_summary(explorer, arrival.summary);
    explorer->flow->budget -= 1 + summary->handler_count;
    FlowRun run = {.summary = arrival.summary, .resume = arrival.resume};
    for (; run.handler < summary->handler_count; run.handler++) {
        const HandlerFacts *handler = &summary->handlers[run.handler];
        if (handler->trigger == IR_ON_SIGNAL || runs_apart(handler->trigger) ||
            handler->first_alike != run.handler) {
            continue;
        }
        withhold(explorer, handler->input);
        if (arrives(explorer, &arrival, run.handler)) {
            bool runs_early = explorer->has_unseen_waits && handler->trigger == IR_WHEN;
            run.moment = runs_early ? MOMENT_EARLY_IN_TICK : MOMENT_LATER;
            lead_to_handler(explorer, edge_from(EDGE_INPUT, arrival.fact), run);
        }
    }
    if (!summary->is_modal) {
        add_all_escapes(explorer, arrival.summary, explorer->arriving);
    } else {
        add_all_untaken(explorer, arrival.summary, explorer->arriving);
    }
}

void offer_inputs_at_wait(Explorer *explorer, uint32_t place, const FlowSite *site) {
    const IrEvent *hidden = wait_hides(site->instr);
    memset(explorer->arriving, 0xFF, explorer->words * sizeof(uint64_t));
    withhold(explorer, hidden ? explorer->flow->input_of_event[hidden->index] : FLOW_NONE);
    offer_inputs(explorer, (Arrival){place, site->run.summary, FLOW_NONE, NULL, hidden});
}

void offer_inputs_at_fork(Explorer *explorer, const FlowFork *fork) {
    uint32_t summary = flow_site(explorer->flow, fork->place).run.summary;
    memcpy(explorer->arriving, fork->let_by, explorer->words * sizeof(uint64_t));
    offer_inputs(explorer, (Arrival){fork->place, summary, FLOW_NONE, fork->let_by, NULL});
}

void hand_down_escapes(Explorer *explorer, const FlowCall *call) {
    const uint64_t *escapes = explorer_summary(explorer, call->callee)->escapes;
    if (call->kind == CALL_BRANCH) {
        note_branch_news(explorer, call);
        return;
    }
    add_all_untaken(explorer, call->caller, escapes + explorer->words);
    if (call->kind == CALL_GOTO) {
        add_all_escapes(explorer, call->caller, escapes);
    } else {
        memcpy(explorer->arriving, escapes, explorer->words * sizeof(uint64_t));
        offer_inputs(explorer, (Arrival){call->fact, call->caller, call->resume, escapes, NULL});
    }
}

void offer_signal(Explorer *explorer, FlowEdge edge, const FlowCall *call, uint32_t signal,
                  Moment moment) {
    const IrEvent *event = explorer->flow->machine->signals.items[signal];
    const StateSummary *summary = explorer_summary(explorer, call->caller);
    FlowRun run = {.summary = call->caller, .resume = call->resume, .moment = moment};
    for (; summary->has_signal_handlers && run.handler < summary->handler_count; run.handler++) {
        explorer->flow->budget--;
        if (summary->state->handlers.items[run.handler]->event == event) {
            lead_to_handler(explorer, edge, run);
            return;
        }
    }
    lead_to_exit(explorer, edge, exit_of(call->caller, EXIT_SIGNAL, signal, moment));
}

static void let_event_by(Explorer *explorer, const FlowRun *run) {
    HandlerFacts *handlers = explorer_summary(explorer, run->summary)->handlers;
    HandlerFacts *first = &handlers[handlers[run->handler].first_alike];
    first->lets_by = true;
    if (first->input != FLOW_NONE) {
        add_escapes(explorer, run->summary, first->input / 64, UINT64_C(1) << first->input % 64);
    }
}

void offer_further(Explorer *explorer, uint32_t place, const FlowSite *site) {
    const HandlerFacts *handlers = explorer_summary(explorer, site->run.summary)->handlers;
    bool passes = site->instr->op == IR_PASS;
    FlowRun run = site->run;
    run.has_passed |= passes && site->state->is_modal;
    do {
        explorer->flow->budget--;
        run.handler = handlers[run.handler].next_alike;
    } while (passes && run.handler != FLOW_NONE &&
             site->state->handlers.items[run.handler]->group == site->handler->group);

    FlowEdge edge = edge_from(EDGE_STEP, place);
    if (run.handler != FLOW_NONE) {
        lead_to_handler(explorer, edge, run);
        return;
    }
    uint32_t input = handlers[site->run.handler].input;
    switch (site->handler->trigger) {
    case IR_ON_SIGNAL:
        lead_to_exit(explorer, edge,
                     exit_of(run.summary, EXIT_SIGNAL, site->handler->event->index, run.moment));
        break;
    case IR_ON_EVENT:
        if (run.has_passed || !site->state->is_modal) {
            let_event_by(explorer, &site->run);
        } else if (input != FLOW_NONE) {
            add_untaken(explorer, run.summary, input / 64, UINT64_C(1) << input % 64);
        }
        break;
    case IR_ON_AWAITED:
    case IR_WHEN:
    case IR_AFTER_TICKS:
    case IR_AFTER_SECONDS:
    case IR_ON_EXIT:
    case IR_ON_TICK:
    case IR_ON_DRAW:
    case IR_ON_LOADED:
    case IR_ON_INTERRUPTED:
    case IR_ON_RESUMED: break;
    }
}
