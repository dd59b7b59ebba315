/* Any way out that the flow allows is enough to keep quiet, wherever the holder is used. */
#include "check/report/endless_branches.h"

/* Sets of FlowExitKind. */
enum { ENDS = 1 << EXIT_POP, THROWS = 1 << EXIT_SIGNAL, BREAKS_OUT = THROWS | 1 << EXIT_LEAVE };

static bool has_exit(const Flow *flow, uint32_t summary, unsigned kinds) {
    uint32_t exit = flow->summaries.items[summary].first_exit;
    while (exit != FLOW_NONE && !(kinds >> flow->exits.items[exit].kind & 1)) {
        exit = flow->exits.items[exit].next;
    }
    return exit != FLOW_NONE;
}

static uint32_t count_branches(const Flow *flow, const FlowFork *fork, unsigned kinds) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < fork->fork->branches.count; i++) {
        count += has_exit(flow, flow->calls.items[fork->branches[i].call].callee, kinds);
    }
    return count;
}

/* By summary: one of its handlers can remove it, and so all that is above it. */
static bool *find_leavers(Arena *arena, const Flow *flow) {
    bool *leaves = ARENA_ARRAY(arena, bool, flow->summaries.count);
    VEC_EACH (const FlowRun, run, flow->runs) {
        uint32_t count = run->handler == FLOW_NONE ? 0 : flow_code(flow, run)->instrs.count;
        for (uint32_t at = 0; at < count; at++) {
            leaves[run->summary] |= ir_leaves(run->instrs[at].op) &&
                                    flow->facts.items[run->first_place + at].kind != FACT_UNREACHED;
        }
    }
    VEC_EACH (const FlowCall, call, flow->calls) {
        leaves[call->caller] |=
            call->kind == CALL_INTERRUPT && has_exit(flow, call->callee, THROWS);
    }
    return leaves;
}

/* By summary: a state beneath it can remove it, or a neighbour can. */
static bool *find_removable(Arena *arena, const Flow *flow, const bool *leaves) {
    bool *is_removable = ARENA_ARRAY(arena, bool, flow->summaries.count);
    VEC_EACH (const FlowCall, call, flow->calls) {
        is_removable[call->callee] |= call->kind != CALL_GOTO && leaves[call->caller];
    }
    VEC_EACH (const FlowFork, fork, flow->forks) {
        unsigned kinds = BREAKS_OUT | (fork->fork->kind == IR_RACE ? ENDS : 0);
        uint32_t enders = fork->can_wait ? count_branches(flow, fork, kinds) : 0;
        for (uint32_t i = 0; enders > 0 && i < fork->fork->branches.count; i++) {
            uint32_t branch = flow->calls.items[fork->branches[i].call].callee;
            is_removable[branch] |= enders > 1 || !has_exit(flow, branch, kinds);
        }
    }
    flow_mark_called(flow, is_removable);
    return is_removable;
}

static void warn(Diagnostics *diagnostics, const Flow *flow, const FlowFork *fork) {
    uint32_t endless = 0;
    while (fork->branches[endless].can_end) {
        endless++;
    }
    Span word = flow_site(flow, fork->place).instr->span;
    Diagnostic *warning =
        diag_warning(diagnostics, word, WARNING_ENDLESS_BRANCH,
                     "this 'together' is never over, and nothing leads out of it");
    diag_note(warning, fork->fork->branches.items[endless]->span, "this branch never ends");
    if (count_branches(flow, fork, ENDS) > 0) {
        diag_fix(warning, word, "race", "to stop it as soon as another branch ends, use 'race'");
    } else {
        diag_help(warning, "if the branches are meant to run for ever, write "
                           "'// t2gen: allow endless-branch' above it");
    }
}

void warn_of_endless_branches(Diagnostics *diagnostics, const Flow *flow) {
    if (flow->forks.count == 0) {
        return;
    }
    Arena scratch = arena_scratch(flow->arena);
    const bool *leaves = find_leavers(&scratch, flow);
    const bool *is_removable = find_removable(&scratch, flow, leaves);
    /* By the index of a fork's first branch, as a state may have two summaries. */
    bool *is_settled = ARENA_ARRAY(&scratch, bool, flow->machine->states.count);
    VEC_EACH (const FlowFork, fork, flow->forks) {
        uint32_t holder = flow_site(flow, fork->place).run.summary;
        is_settled[fork->fork->branches.items[0]->index] |= leaves[holder] || is_removable[holder];
    }
    VEC_EACH (const FlowFork, fork, flow->forks) {
        bool *settled = &is_settled[fork->fork->branches.items[0]->index];
        if (!*settled && fork->can_wait && fork->fork->kind == IR_TOGETHER &&
            count_branches(flow, fork, BREAKS_OUT) == 0 &&
            count_branches(flow, fork, ENDS) < fork->fork->branches.count) {
            warn(diagnostics, flow, fork);
            *settled = true;
        }
    }
    arena_free(&scratch);
}
