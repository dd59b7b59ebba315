/* A fork calls its branches in turn, each up to its end or its first wait. If it is not over by
 * then, it is one wait of its state. What ends that wait, and what gets past it, follows from the
 * summaries of the branches, and is looked at again whenever one of those has grown. */
#include "check/structure/explorer.h"

static void lead_to_branch(Explorer *explorer, FlowEdge edge, FlowCall call) {
    call.kind = CALL_BRANCH;
    lead_to_call(explorer, edge, call);
}

void begin_fork(Explorer *explorer, uint32_t place, const FlowSite *site) {
    lead_to_branch(explorer, edge_from(EDGE_STEP, place),
                   (FlowCall){.place = place,
                              .moment = site->run.moment,
                              .caller = site->run.summary,
                              .resume = ir_fork_end_at(site->instr->fork)});
}

static FlowFork *fork_of(Explorer *explorer, const FlowCall *call) {
    return explorer_fork(explorer, call->place);
}

void note_branch_call(Explorer *explorer, const FlowCall *call) {
    FlowBranch *branch = &fork_of(explorer, call)->branches[call->entry];
    if (branch->call == FLOW_NONE) {
        branch->call = explorer->flow->facts.items[call->fact].owner;
    }
}

void note_branch_news(Explorer *explorer, const FlowCall *call) {
    FlowFork *fork = fork_of(explorer, call);
    if (fork->can_wait && !fork->has_news) {
        fork->has_news = true;
        VEC_PUSH(&explorer->scratch, explorer->fork_news.items,
                 (uint32_t)(fork - explorer->flow->forks.items));
    }
}

/* The exit has ended the whole statement. */
static void leave_fork(Explorer *explorer, FlowEdge edge, const FlowCall *call, FlowExit exit,
                       Moment moment) {
    const IrFork *fork = flow_site(explorer->flow, call->place).instr->fork;
    if (exit.kind == EXIT_SIGNAL) {
        offer_signal(explorer, edge, call, exit.what, moment);
    } else {
        lead_to_body(explorer, edge, call->caller, moment,
                     exit.kind == EXIT_LEAVE ? ir_fork_exit_at(fork, exit.what)
                                             : ir_fork_end_at(fork));
    }
}

static bool ends_fork(const IrFork *fork, FlowExit exit) {
    return exit.kind != EXIT_WAIT && (exit.kind != EXIT_POP || fork->kind == IR_RACE);
}

void return_from_branch(Explorer *explorer, FlowCall call, FlowExit exit) {
    const IrFork *fork = flow_site(explorer->flow, call.place).instr->fork;
    FlowEdge edge = {EDGE_RETURN, call.fact, 0, exit.fact};
    note_branch_news(explorer, &call);
    if (exit.moment != MOMENT_AT_ONCE) {
        return;
    }
    call.is_held |= exit.kind == EXIT_WAIT;
    bool is_last = ++call.entry == fork->branches.count;
    if (ends_fork(fork, exit) || (is_last && !call.is_held)) {
        leave_fork(explorer, edge, &call, exit, call.moment);
    } else if (!is_last) {
        lead_to_branch(explorer, edge, call);
    } else {
        note_first_wait(explorer, edge, call.caller, call.moment);
        fork_of(explorer, &call)->can_wait = true;
        note_branch_news(explorer, &call);
    }
}

/* ---- While it waits ---- */

/* The holder has had the first two steps of its tick by then, so no moment is early. */
static void leave_later(Explorer *explorer, uint32_t branch_call, uint32_t exit_index) {
    FlowCall call = explorer->flow->calls.items[branch_call];
    FlowExit exit = explorer->flow->exits.items[exit_index];
    leave_fork(explorer, (FlowEdge){EDGE_LATE_RETURN, call.fact, 0, exit.fact}, &call, exit,
               MOMENT_LATER);
}

static const StateSummary *summary_of(const Explorer *explorer, const FlowBranch *branch) {
    return explorer_summary(explorer, explorer->flow->calls.items[branch->call].callee);
}

static void follow_late_exits(Explorer *explorer, FlowFork *fork) {
    Flow *flow = explorer->flow;
    bool can_all_end = true;
    uint32_t last_call = FLOW_NONE;
    uint32_t last_exit = FLOW_NONE;
    for (uint32_t i = 0; i < fork->fork->branches.count; i++) {
        FlowBranch *branch = &fork->branches[i];
        uint32_t newest = summary_of(explorer, branch)->first_exit;
        for (uint32_t index = newest; index != branch->seen_exit;
             index = flow->exits.items[index].next) {
            FlowExit exit = flow->exits.items[index];
            branch->can_end |= exit.kind == EXIT_POP;
            if (exit.moment != MOMENT_AT_ONCE && ends_fork(fork->fork, exit)) {
                leave_later(explorer, branch->call, index);
            } else if (exit.moment != MOMENT_AT_ONCE) {
                branch->late_end = index;
            }
        }
        branch->seen_exit = newest;
        can_all_end &= branch->can_end;
        if (branch->late_end != FLOW_NONE) {
            last_call = branch->call;
            last_exit = branch->late_end;
        }
    }
    if (can_all_end && last_exit != FLOW_NONE && !fork->has_joined) {
        fork->has_joined = true;
        leave_later(explorer, last_call, last_exit);
    }
}

/* An event gets past if each branch can leave it untaken or have ended, and not all have ended. */
static bool find_let_by(Explorer *explorer, FlowFork *fork) {
    bool has_grown = false;
    for (uint32_t word = 0; word < explorer->words; word++) {
        uint64_t by_all = UINT64_MAX;
        uint64_t by_one = 0;
        for (uint32_t i = 0; i < fork->fork->branches.count; i++) {
            const StateSummary *branch = summary_of(explorer, &fork->branches[i]);
            uint64_t untaken = branch->escapes[word] | branch->escapes[explorer->words + word];
            bool may_be_over = fork->fork->kind == IR_TOGETHER && fork->branches[i].can_end;
            by_all &= may_be_over ? UINT64_MAX : untaken;
            by_one |= untaken;
        }
        uint64_t let_by = (by_all & by_one) | (word == 0 ? UINT64_C(1) << INPUT_TICK : 0);
        has_grown |= let_by != fork->let_by[word];
        fork->let_by[word] = let_by;
    }
    return has_grown;
}

void follow_fork_news(Explorer *explorer, uint32_t index) {
    FlowFork *fork = &explorer->flow->forks.items[index];
    fork->has_news = false;
    explorer->flow->budget -= (int64_t)fork->fork->branches.count * (2 + explorer->words);
    follow_late_exits(explorer, fork);
    if (find_let_by(explorer, fork)) {
        offer_inputs_at_fork(explorer, fork);
    }
}
