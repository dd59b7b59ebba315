#include "check/structure/flow.h"

#include "base/unreachable.h"

const IrCode *flow_code(const Flow *flow, const FlowRun *run) {
    const IrState *state = flow->summaries.items[run->summary].state;
    return run->handler == FLOW_NONE ? &state->body : &state->handlers.items[run->handler]->code;
}

FlowSite flow_site(const Flow *flow, uint32_t fact) {
    if (flow->facts.items[fact].kind == FACT_CALL) {
        fact = flow->calls.items[flow->facts.items[fact].owner].place;
    }
    FlowSite site = {.run = flow->runs.items[flow->facts.items[fact].owner]};
    site.state = flow->summaries.items[site.run.summary].state;
    if (site.run.handler != FLOW_NONE) {
        site.handler = site.state->handlers.items[site.run.handler];
    }
    site.at = fact - site.run.first_place;
    site.instr = &site.run.instrs[site.at];
    return site;
}

uint32_t flow_beginning(const Flow *flow, uint32_t summary) {
    return flow->runs.items[flow->summaries.items[summary].bodies[MOMENT_AT_ONCE]].first_place;
}

void flow_mark_called(const Flow *flow, bool *is_marked) {
    Arena scratch = arena_scratch(flow->arena);
    Indices open = {0};
    for (uint32_t summary = 0; summary < flow->summaries.count; summary++) {
        if (is_marked[summary]) {
            VEC_PUSH(&scratch, open, summary);
        }
    }
    while (open.count > 0) {
        for (uint32_t i = flow->summaries.items[open.items[--open.count]].first_call;
             i != FLOW_NONE; i = flow->calls.items[i].next_of_caller) {
            uint32_t callee = flow->calls.items[i].callee;
            if (!is_marked[callee]) {
                is_marked[callee] = true;
                VEC_PUSH(&scratch, open, callee);
            }
        }
    }
    arena_free(&scratch);
}

uint32_t flow_trigger(const Flow *flow, const IrHandler *handler) {
    switch (handler->trigger) {
    case IR_ON_EVENT: return flow->input_of_event[handler->event->index];
    case IR_WHEN:
    case IR_AFTER_TICKS:
    case IR_AFTER_SECONDS: return INPUT_TICK;
    case IR_ON_SIGNAL:
    case IR_ON_AWAITED:
    case IR_ON_EXIT:
    case IR_ON_TICK:
    case IR_ON_DRAW:
    case IR_ON_LOADED:
    case IR_ON_INTERRUPTED:
    case IR_ON_RESUMED: return FLOW_NONE;
    }
    UNREACHABLE();
}

bool flow_escapes(const Flow *flow, uint32_t summary, uint32_t input) {
    return input != FLOW_NONE &&
           (flow->summaries.items[summary].escapes[input / 64] >> input % 64 & 1);
}

bool flow_lets_by(const Flow *flow, uint32_t summary, uint32_t input) {
    const StateSummary *found = &flow->summaries.items[summary];
    for (uint32_t i = 0; input != INPUT_TICK && i < found->handler_count; i++) {
        if (found->handlers[i].input == input) {
            return found->handlers[i].lets_by;
        }
    }
    return !found->is_modal;
}

const FlowFork *flow_fork_letting_by(const Flow *flow, uint32_t summary, const IrFork *fork,
                                     uint32_t input) {
    for (uint32_t i = flow->summaries.items[summary].first_fork;
         i != FLOW_NONE && input != FLOW_NONE; i = flow->forks.items[i].next) {
        const FlowFork *found = &flow->forks.items[i];
        if ((!fork || found->fork == fork) && (found->let_by[input / 64] >> input % 64 & 1)) {
            return found;
        }
    }
    return NULL;
}

const IrEvent *wait_hides(const IrInstr *wait) {
    if (wait->op != IR_AWAIT) {
        return NULL;
    }
    const IrExpr *condition = wait->handler->condition;
    bool always_holds = !condition || (condition->op == IR_CONSTANT && condition->value.i);
    return always_holds ? wait->handler->event : NULL;
}

bool flow_wait_lets_in(const Flow *flow, const IrInstr *wait, uint32_t input) {
    const IrEvent *hidden = wait_hides(wait);
    return !hidden || flow->input_of_event[hidden->index] != input;
}
