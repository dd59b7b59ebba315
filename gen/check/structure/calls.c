/* A call and an exit of its state meet exactly once, when the later of the two is followed. */
#include "check/structure/explorer.h"

void begin_sequence(Explorer *explorer, uint32_t place, const FlowSite *site) {
    FlowCall call = {.place = place,
                     .moment = site->run.moment,
                     .kind = CALL_PUSH,
                     .caller = site->run.summary,
                     .pending = site->instr->sequence.count - 1,
                     .resume = site->run.resume,
                     .handler = site->handler};
    if (site->instr->op == IR_GOTO) {
        call.kind = CALL_GOTO;
    } else if (site->handler && ir_trigger_has(site->handler->trigger, IR_INTERRUPTS)) {
        call.kind = CALL_INTERRUPT;
    } else if (!site->handler && explorer_summary(explorer, call.caller)->has_signal_handlers) {
        call.resume = site->at + 1; /* in other states, all places can share their handlers' runs */
    }
    lead_to_call(explorer, edge_from(EDGE_STEP, place), call);
}

static uint32_t index_in_code(const Flow *flow, uint32_t place) {
    return place - flow->runs.items[flow->facts.items[place].owner].first_place;
}

static void return_from(Explorer *explorer, FlowCall call, FlowExit exit) {
    explorer->flow->budget--;
    if (call.kind == CALL_BRANCH) {
        return_from_branch(explorer, call, exit);
        return;
    }
    bool is_at_once = exit.moment == MOMENT_AT_ONCE;
    FlowEdge edge = {is_at_once ? EDGE_RETURN : EDGE_LATE_RETURN, call.fact, 0, exit.fact};
    call.moment = is_at_once ? call.moment : exit.moment;
    if (exit.kind == EXIT_WAIT) {
        note_first_wait(explorer, edge, call.caller, call.moment);
    } else if (exit.kind == EXIT_POP && call.pending > 0) {
        call.entry++;
        call.pending--;
        lead_to_call(explorer, edge, call);
    } else if (call.kind == CALL_GOTO) {
        lead_to_exit(explorer, edge, exit_of(call.caller, exit.kind, exit.what, call.moment));
    } else if (exit.kind == EXIT_SIGNAL) {
        offer_signal(explorer, edge, &call, exit.what, call.moment);
    } else if (call.kind == CALL_PUSH) {
        lead_to_body(explorer, edge, call.caller, call.moment,
                     call.handler ? call.resume : index_in_code(explorer->flow, call.place) + 1);
    }
}

static uint32_t callee_of(Explorer *explorer, const FlowCall *call) {
    const Flow *flow = explorer->flow;
    const IrInstr *instrs = flow->runs.items[flow->facts.items[call->place].owner].instrs;
    const IrInstr *instr = &instrs[index_in_code(flow, call->place)];
    bool is_branch = call->kind == CALL_BRANCH;
    const IrState *state = is_branch ? instr->fork->branches.items[call->entry]
                                     : instr->sequence.items[call->entry].state;
    /* A branch has all three steps of such a tick before it. */
    bool begins_early = !is_branch && explorer_is_early(explorer, call->caller, call->moment);
    uint32_t *callee = &explorer->summary_of_state[state->index * 2 + begins_early];
    if (*callee == 0) {
        *callee = explorer_add_summary(explorer, state, begins_early);
    }
    return *callee;
}

void follow_call(Explorer *explorer, uint32_t index) {
    Flow *flow = explorer->flow;
    FlowCall call = flow->calls.items[index];
    call.callee = callee_of(explorer, &call);
    StateSummary *callee = explorer_summary(explorer, call.callee);
    StateSummary *caller = explorer_summary(explorer, call.caller);
    call.next_of_callee = callee->first_caller;
    call.next_of_caller = caller->first_call;
    callee->first_caller = caller->first_call = index;
    flow->calls.items[index] = call;

    bool rises = call.kind != CALL_GOTO || call.pending > 0;
    FlowEdgeKind kind = rises ? EDGE_RISE : EDGE_BEGIN;
    if (call.kind == CALL_BRANCH) {
        kind = EDGE_BRANCH;
        note_branch_call(explorer, &call);
    }
    lead_to_place(explorer, edge_from(kind, call.fact), flow_beginning(flow, call.callee));
    for (uint32_t exit = callee->first_exit; exit != FLOW_NONE;
         exit = flow->exits.items[exit].next) {
        return_from(explorer, call, flow->exits.items[exit]);
    }
    if (callee->has_escapes && !callee->has_news) {
        hand_down_escapes(explorer, &call);
    }
}

void follow_exit(Explorer *explorer, uint32_t index) {
    Flow *flow = explorer->flow;
    StateSummary *summary = explorer_summary(explorer, flow->exits.items[index].summary);
    flow->exits.items[index].next = summary->first_exit;
    summary->first_exit = index;
    for (uint32_t call = summary->first_caller; call != FLOW_NONE && flow->budget >= 0;
         call = flow->calls.items[call].next_of_callee) {
        return_from(explorer, flow->calls.items[call], flow->exits.items[index]);
    }
}

void follow_news(Explorer *explorer, uint32_t summary) {
    Flow *flow = explorer->flow;
    explorer_summary(explorer, summary)->has_news = false;
    for (uint32_t call = explorer_summary(explorer, summary)->first_caller;
         call != FLOW_NONE && flow->budget >= 0; call = flow->calls.items[call].next_of_callee) {
        hand_down_escapes(explorer, &flow->calls.items[call]);
    }
}
