#include "base/unreachable.h"
#include "check/structure/explorer.h"
#include "check/structure/survey.h"

/* The budget grows with the spec, by more than a plain spec is charged. */
enum { ALLOWANCE_PER_INSTR = 128 };

/* ---- Instructions ---- */

static bool can_be(Explorer *explorer, const IrExpr *condition, bool outcome) {
    if (condition->op != IR_CONSTANT || (condition->value.i != 0) == outcome) {
        return true;
    }
    explorer->flow->used_named_constant |= condition->constant_name != NULL;
    return condition->constant_name && explorer->named_constants == NAMED_CONSTANTS_VARY;
}

static void step_to(Explorer *explorer, FlowEdgeKind kind, uint32_t fact, const FlowSite *site,
                    uint32_t at) {
    lead_to_place(explorer, edge_from(kind, fact), site->run.first_place + at);
}

/* A loop that is known to run is left from its end, not from its head. No way through it then
 * needs the edge back, and the search for cycles can leave that edge out. */
static void follow_branch(Explorer *explorer, uint32_t fact, const FlowSite *site) {
    const IrInstr *instr = site->instr;
    bool is_counted = instr->op == IR_WHILE && instr->loop->counter;
    int64_t turns = is_counted ? instr->loop->turns : IR_UNKNOWN_TURNS;
    if (turns == 0) { /* the count may rest on a named constant */
        explorer->flow->used_named_constant = true;
        turns = explorer->named_constants == NAMED_CONSTANTS_VARY ? IR_UNKNOWN_TURNS : 0;
    }
    if (turns != 0 && can_be(explorer, instr->value, true)) {
        step_to(explorer, EDGE_STEP, fact, site, site->at + 1);
    }
    if (turns <= 0 && can_be(explorer, instr->value, false)) {
        step_to(explorer, EDGE_STEP, fact, site, instr->jump);
    }
}

static void follow_loop_end(Explorer *explorer, uint32_t fact, const FlowSite *site) {
    const IrLoop *loop = site->instr->loop;
    if (loop->counter && loop->turns > 0) {
        step_to(explorer, EDGE_STEP, fact, site, site->at + 1);
    }
    if (!loop->counter || loop->turns != 1) {
        FlowEdgeKind kind = loop->counter || loop->limit ? EDGE_BOUNDED_TURN : EDGE_STEP;
        step_to(explorer, kind, fact, site, site->instr->jump);
    }
}

/* Whether the wait lets in an input that the state's earlier waits do not. */
static bool note_wait(Explorer *explorer, uint32_t fact, const FlowSite *site) {
    uint32_t *waits = explorer_summary(explorer, site->run.summary)->waits;
    if (waits[0] == FLOW_NONE) {
        waits[0] = fact;
        return true;
    }
    const IrEvent *hidden = wait_hides(flow_site(explorer->flow, waits[0]).instr);
    if (waits[1] == FLOW_NONE && hidden && hidden != wait_hides(site->instr)) {
        waits[1] = fact;
        return true;
    }
    return false;
}

static void follow_wait(Explorer *explorer, uint32_t fact, const FlowSite *site) {
    const IrInstr *wait = site->instr;
    bool is_unseen =
        explorer_is_early(explorer, site->run.summary, site->run.moment) && wait_is_shortest(wait);
    note_first_wait(explorer, edge_from(EDGE_STEP, fact), site->run.summary, site->run.moment);
    if (!is_unseen && note_wait(explorer, fact, site)) {
        offer_inputs_at_wait(explorer, fact, site);
    }
    const IrExpr *condition = wait->op == IR_AWAIT ? wait->handler->condition : NULL;
    if (ir_op_has(wait->op, IR_FALLS_THROUGH) &&
        (!condition || can_be(explorer, condition, true))) {
        lead_to_body(explorer, edge_from(EDGE_INPUT, fact), site->run.summary, MOMENT_LATER,
                     site->at + 1);
    }
}

static void follow_guard(Explorer *explorer, uint32_t fact, const FlowSite *site) {
    if (can_be(explorer, site->instr->value, true)) {
        step_to(explorer, EDGE_STEP, fact, site, site->at + 1);
    }
    if (can_be(explorer, site->instr->value, false)) {
        offer_further(explorer, fact, site);
    }
}

static void follow_place(Explorer *explorer, uint32_t fact) {
    FlowSite site = flow_site(explorer->flow, fact);
    FlowRun run = site.run;
    FlowEdge step = edge_from(EDGE_STEP, fact);
    switch (site.instr->op) {
    case IR_YIELD:
    case IR_WAIT_TICKS:
    case IR_WAIT_SECONDS:
    case IR_AWAIT:
    case IR_STAY: follow_wait(explorer, fact, &site); break;
    case IR_IF:
    case IR_WHILE: follow_branch(explorer, fact, &site); break;
    case IR_END_LOOP: follow_loop_end(explorer, fact, &site); break;
    case IR_ELSE:
    case IR_RETURN:
    case IR_BREAK:
    case IR_CONTINUE: step_to(explorer, EDGE_STEP, fact, &site, site.instr->jump); break;
    case IR_PUSH:
    case IR_GOTO: begin_sequence(explorer, fact, &site); break;
    case IR_FORK: begin_fork(explorer, fact, &site); break;
    case IR_POP: lead_to_exit(explorer, step, exit_of(run.summary, EXIT_POP, 0, run.moment)); break;
    case IR_THROW:
        lead_to_exit(explorer, step,
                     exit_of(run.summary, EXIT_SIGNAL, site.instr->signal->index, run.moment));
        break;
    case IR_LEAVE:
        lead_to_exit(explorer, step,
                     exit_of(run.summary, EXIT_LEAVE, site.instr->exit, run.moment));
        break;
    case IR_LEFT: UNREACHABLE(); /* a fork leads straight into its arms */
    case IR_GUARD: follow_guard(explorer, fact, &site); break;
    case IR_PASS: offer_further(explorer, fact, &site); break;
    case IR_END:
        if (site.handler && site.handler->trigger == IR_ON_SIGNAL) {
            lead_to_body(explorer, step, run.summary, run.moment, run.resume);
        }
        break;
    case IR_ASSIGN:
    case IR_CALL:
    case IR_INVOKE:
    case IR_ASSERT:
    case IR_ARM:
    case IR_END_IF:
    case IR_LOOP:
    case IR_TURN: step_to(explorer, EDGE_STEP, fact, &site, site.at + 1); break;
    }
}

/* ---- The whole ---- */

static const IrState *starter_of(Arena *arena, const IrMachine *machine) {
    IrState *starter = ARENA_NEW(arena, IrState);
    VEC_PUSH(arena, starter->body.instrs,
             (IrInstr){.op = IR_GOTO, .span = machine->start_span, .sequence = machine->start});
    return starter;
}

static bool take(FactQueue *queue, uint32_t *item) {
    if (queue->next == queue->items.count) {
        queue->next = queue->items.count = 0;
        return false;
    }
    *item = queue->items.items[queue->next++];
    return true;
}

static void follow_all(Explorer *explorer) {
    const Flow *flow = explorer->flow;
    for (uint32_t item = 0; flow->budget >= 0;) {
        if (take(&explorer->places, &item)) {
            follow_place(explorer, item);
        } else if (take(&explorer->other_facts, &item)) {
            FlowFact fact = flow->facts.items[item];
            (fact.kind == FACT_CALL ? follow_call : follow_exit)(explorer, fact.owner);
        } else if (take(&explorer->news, &item)) {
            follow_news(explorer, item);
        } else if (take(&explorer->fork_news, &item)) {
            follow_fork_news(explorer, item);
        } else {
            return;
        }
    }
}

Flow *flow_explore(Arena *arena, const IrMachine *machine, NamedConstants named_constants) {
    Survey survey = survey_machine(arena, machine);
    Flow *flow = ARENA_NEW(arena, Flow);
    *flow = (Flow){.arena = arena,
                   .machine = machine,
                   .input_of_event = survey.input_of_event,
                   .input_count = survey.input_count,
                   .budget = STRUCTURE_BUDGET + (int64_t)survey.size * ALLOWANCE_PER_INSTR};
    VEC_RESERVE(arena, flow->summaries, machine->states.count + 1);
    VEC_RESERVE(arena, flow->runs, survey.size / 2);
    VEC_RESERVE(arena, flow->calls, survey.size / 2);
    VEC_RESERVE(arena, flow->facts, survey.size * 3);
    VEC_RESERVE(arena, flow->edges, survey.size * 2);

    Explorer explorer = {.flow = flow,
                         .scratch = arena_scratch(arena),
                         .named_constants = named_constants,
                         .has_unseen_waits = survey.has_unseen_waits,
                         .has_branches = machine->states.count > machine->declared_state_count,
                         .words = (survey.input_count + 63) / 64};
    Arena *scratch = &explorer.scratch;
    explorer.arriving = ARENA_ARRAY(scratch, uint64_t, explorer.words);
    explorer.summary_of_state = ARENA_ARRAY(scratch, uint32_t, (size_t)machine->states.count * 2);
    explorer.last_alike =
        ARENA_ARRAY(scratch, uint32_t, (size_t)machine->events.count + machine->signals.count);
    explorer_add_summary(&explorer, starter_of(arena, machine), false);
    follow_all(&explorer);
    arena_free(scratch);
    return flow;
}
