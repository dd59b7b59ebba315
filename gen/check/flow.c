/* Finds the facts with one queue, so that each is first reached by a short way. */
#include "check/flow.h"

#include "base/map.h"
#include "check/survey.h"

#include <stddef.h>
#include <string.h>

/* Charges against the budget. That grows with the spec by more than a plain spec is charged. */
enum { COST_OF_FACT = 4, COST_OF_EDGE = 8, COST_OF_LOOKUP = 16, ALLOWANCE_PER_INSTR = 128 };

typedef struct Explorer {
    Flow *flow;
    Arena scratch;
    NamedConstants named_constants;
    bool has_unseen_waits;
    uint32_t words;             /* in a set of inputs */
    uint64_t *arriving;         /* room for one */
    uint32_t *summary_of_state; /* two for each state; 0 until it begins */
    uint32_t *last_alike;       /* by event, then by signal: a handler's index plus one, or 0 */
    Map handler_runs, calls, exits;
    Indices run_of_key;
    Indices queue; /* facts to follow */
    Indices news;  /* summaries whose escapes have grown */
} Explorer;

/* ---- Facts ---- */

static Summary *summary_at(const Explorer *explorer, uint32_t index) {
    return &explorer->flow->summaries.items[index];
}

static uint32_t add_facts(Flow *flow, uint32_t count, uint32_t owner) {
    uint32_t first = flow->facts.count;
    flow->budget -= (int64_t)count * COST_OF_FACT;
    VEC_RESERVE(flow->arena, flow->facts, first + count);
    while (flow->facts.count < first + count) {
        flow->facts.items[flow->facts.count++] = (Fact){FACT_UNREACHED, owner, FLOW_NONE};
    }
    return first;
}

static void reach(Explorer *explorer, uint32_t fact, FactKind kind, uint32_t reason) {
    Fact *reached = &explorer->flow->facts.items[fact];
    if (reached->kind == FACT_UNREACHED) {
        reached->kind = kind;
        reached->reason = reason;
        VEC_PUSH(&explorer->scratch, explorer->queue, fact);
    }
}

static Edge edge_from(EdgeKind kind, uint32_t from) {
    return (Edge){.kind = kind, .from = from, .exit = FLOW_NONE};
}

static void derive(Explorer *explorer, Edge edge, uint32_t fact, FactKind kind) {
    Flow *flow = explorer->flow;
    if (edge.kind == EDGE_INPUT && flow->facts.items[fact].kind != FACT_UNREACHED) {
        return; /* no cycle within a call runs along it */
    }
    edge.to = fact;
    flow->budget -= COST_OF_EDGE;
    VEC_PUSH(flow->arena, flow->edges, edge);
    reach(explorer, fact, kind, flow->edges.count - 1);
}

static uint32_t look_up(Explorer *explorer, Map *map, const void *key, size_t size, bool *is_new) {
    explorer->flow->budget -= COST_OF_LOOKUP;
    return map_add(&explorer->scratch, map, key, size, is_new);
}

/* ---- Runs ---- */

static uint32_t add_run(Flow *flow, Run run) {
    run.first_place = add_facts(flow, flow_code(flow, &run)->instrs.count, flow->runs.count);
    VEC_PUSH(flow->arena, flow->runs, run);
    return flow->runs.count - 1;
}

static uint32_t body_place(Explorer *explorer, uint32_t summary, Moment moment, uint32_t at) {
    uint32_t *run = &summary_at(explorer, summary)->bodies[moment];
    if (*run == FLOW_NONE) {
        *run = add_run(explorer->flow, (Run){summary, FLOW_NONE, FLOW_NONE, moment, false, 0});
    }
    return explorer->flow->runs.items[*run].first_place + at;
}

static void try_handler(Explorer *explorer, Edge edge, Run run) {
    bool is_new = false;
    uint32_t key =
        look_up(explorer, &explorer->handler_runs, &run, offsetof(Run, first_place), &is_new);
    if (is_new) {
        VEC_PUSH(&explorer->scratch, explorer->run_of_key, add_run(explorer->flow, run));
    }
    const Run *found = &explorer->flow->runs.items[explorer->run_of_key.items[key]];
    derive(explorer, edge, found->first_place, FACT_PLACE);
}

/* ---- Summaries ---- */

static uint32_t *last_alike(const Explorer *explorer, const IrEvent *event) {
    uint32_t first = event->is_signal ? explorer->flow->machine->events.count : 0;
    return &explorer->last_alike[first + event->index];
}

static void chain_handlers(Explorer *explorer, Summary *summary) {
    IrHandlers handlers = summary->state->handlers;
    summary->handlers = ARENA_ARRAY(explorer->flow->arena, HandlerFacts, handlers.count);
    for (uint32_t i = 0; i < handlers.count; i++) {
        const IrEvent *event = handlers.items[i]->event;
        summary->handlers[i].next_alike = FLOW_NONE;
        if (!event) {
            continue;
        }
        uint32_t *last = last_alike(explorer, event);
        if (*last != 0) {
            summary->handlers[*last - 1].next_alike = i;
            summary->handlers[i].has_earlier_alike = true;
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

static uint32_t add_summary(Explorer *explorer, const IrState *state, bool began_early) {
    Flow *flow = explorer->flow;
    uint32_t index = flow->summaries.count;
    Summary summary = {.state = state,
                       .began_early = began_early,
                       .bodies = {FLOW_NONE, FLOW_NONE, FLOW_NONE},
                       .waits = {FLOW_NONE, FLOW_NONE},
                       .first_call = FLOW_NONE,
                       .first_caller = FLOW_NONE,
                       .first_exit = FLOW_NONE,
                       .escapes = ARENA_ARRAY(flow->arena, uint64_t, explorer->words)};
    flow->budget -= explorer->words;
    chain_handlers(explorer, &summary);
    VEC_PUSH(flow->arena, flow->summaries, summary);
    reach(explorer, body_place(explorer, index, MOMENT_AT_ONCE, 0), FACT_PLACE, FLOW_NONE);
    for (uint32_t i = 0; i < state->handlers.count; i++) {
        if (ir_is_hook(state->handlers.items[i]->trigger)) {
            uint32_t run = add_run(flow, (Run){index, i, FLOW_NONE, MOMENT_LATER, false, 0});
            reach(explorer, flow->runs.items[run].first_place, FACT_PLACE, FLOW_NONE);
        }
    }
    return index;
}

static bool is_early(const Explorer *explorer, uint32_t summary, Moment moment) {
    return moment == MOMENT_AT_ONCE ? summary_at(explorer, summary)->began_early
                                    : moment == MOMENT_EARLY_IN_TICK;
}

static void leave(Explorer *explorer, Edge edge, uint32_t summary, uint32_t signal, Moment moment) {
    Flow *flow = explorer->flow;
    Exit exit = {summary, signal, moment, 0, FLOW_NONE};
    bool is_new = false;
    uint32_t index = look_up(explorer, &explorer->exits, &exit, offsetof(Exit, fact), &is_new);
    if (is_new) {
        exit.fact = add_facts(flow, 1, index);
        VEC_PUSH(flow->arena, flow->exits, exit);
    }
    derive(explorer, edge, flow->exits.items[index].fact, FACT_EXIT);
}

/* ---- Inputs ---- */

static void add_escapes(Explorer *explorer, uint32_t index, uint32_t word, uint64_t bits) {
    Summary *summary = summary_at(explorer, index);
    if (bits & ~summary->escapes[word]) {
        summary->escapes[word] |= bits;
        if (!summary->has_news) {
            summary->has_news = true;
            VEC_PUSH(&explorer->scratch, explorer->news, index);
        }
    }
}

static void add_all_escapes(Explorer *explorer, uint32_t summary, const uint64_t *inputs) {
    explorer->flow->budget -= explorer->words / 4;
    for (uint32_t word = 0; word < explorer->words; word++) {
        add_escapes(explorer, summary, word, inputs[word]);
    }
}

static void withhold(Explorer *explorer, uint32_t input) {
    if (input != FLOW_NONE && input != INPUT_TICK) {
        explorer->arriving[input / 64] &= ~(UINT64_C(1) << input % 64);
    }
}

/* Where the body goes on once a signal, thrown above this site, has been handled. */
static uint32_t resume_of(const Explorer *explorer, const Site *site) {
    bool can_resume = !site->handler && site->instr->op == IR_PUSH &&
                      summary_at(explorer, site->run.summary)->has_signal_handlers;
    return can_resume ? site->at + 1 : site->run.resume;
}

/* Offers the state's handlers the inputs that arrive at `fact`: at a wait all that it does not take
 * itself, and at a call those that escape `callee`. An event that has handlers escapes only by
 * getting past them: see offer_further. */
static void offer_inputs(Explorer *explorer, uint32_t fact, uint32_t callee) {
    Flow *flow = explorer->flow;
    Site site = flow_site(flow, fact);
    const IrEvent *hidden = wait_hides(site.instr);
    const HandlerFacts *chains = summary_at(explorer, site.run.summary)->handlers;
    if (callee == FLOW_NONE) {
        memset(explorer->arriving, 0xFF, explorer->words * sizeof(uint64_t));
        withhold(explorer, hidden ? flow->input_of_event[hidden->index] : FLOW_NONE);
    } else {
        memcpy(explorer->arriving, summary_at(explorer, callee)->escapes,
               explorer->words * sizeof(uint64_t));
    }
    flow->budget -= 1 + site.state->handlers.count;
    Run run = {.summary = site.run.summary, .resume = resume_of(explorer, &site)};
    for (; run.handler < site.state->handlers.count; run.handler++) {
        const IrHandler *handler = site.state->handlers.items[run.handler];
        if (handler->trigger == IR_ON_SIGNAL || ir_is_hook(handler->trigger) ||
            chains[run.handler].has_earlier_alike) {
            continue;
        }
        uint32_t input = flow_trigger(flow, handler);
        withhold(explorer, input);
        if (callee == FLOW_NONE ? !hidden || handler->event != hidden
                                : flow_escapes(flow, callee, input)) {
            bool runs_early = explorer->has_unseen_waits && handler->trigger == IR_WHEN;
            run.moment = runs_early ? MOMENT_EARLY_IN_TICK : MOMENT_LATER;
            try_handler(explorer, edge_from(EDGE_INPUT, fact), run);
        }
    }
    if (!site.state->is_modal) {
        add_all_escapes(explorer, site.run.summary, explorer->arriving);
    }
}

static void let_event_by(Explorer *explorer, const Site *site) {
    uint32_t first = site->run.handler;
    HandlerFacts *chains = summary_at(explorer, site->run.summary)->handlers;
    while (chains[first].has_earlier_alike ||
           site->state->handlers.items[first]->event != site->handler->event) {
        explorer->flow->budget--;
        first--;
    }
    chains[first].lets_by = true;
    uint32_t input = flow_trigger(explorer->flow, site->handler);
    if (input != FLOW_NONE) {
        add_escapes(explorer, site->run.summary, input / 64, UINT64_C(1) << input % 64);
    }
}

/* The handler has passed its event or signal on, or its condition has failed. */
static void offer_further(Explorer *explorer, uint32_t fact, const Site *site) {
    const HandlerFacts *chains = summary_at(explorer, site->run.summary)->handlers;
    bool passes = site->instr->op == IR_PASS;
    Run run = site->run;
    run.has_passed |= passes && site->state->is_modal;
    do {
        explorer->flow->budget--;
        run.handler = chains[run.handler].next_alike;
    } while (passes && run.handler != FLOW_NONE &&
             site->state->handlers.items[run.handler]->group == site->handler->group);

    if (run.handler != FLOW_NONE) {
        try_handler(explorer, edge_from(EDGE_STEP, fact), run);
    } else if (site->handler->trigger == IR_ON_SIGNAL) {
        leave(explorer, edge_from(EDGE_STEP, fact), run.summary, site->handler->event->index,
              run.moment);
    } else if (site->handler->trigger == IR_ON_EVENT &&
               (run.has_passed || !site->state->is_modal)) {
        let_event_by(explorer, site);
    }
}

/* ---- Calls ---- */

static void call_entry(Explorer *explorer, Edge edge, uint32_t place, uint32_t entry,
                       Moment moment) {
    Flow *flow = explorer->flow;
    Call call = {.place = place, .entry = entry, .moment = moment};
    bool is_new = false;
    uint32_t index = look_up(explorer, &explorer->calls, &call, offsetof(Call, fact), &is_new);
    if (is_new) {
        call.fact = add_facts(flow, 1, index);
        VEC_PUSH(flow->arena, flow->calls, call);
    }
    derive(explorer, edge, flow->calls.items[index].fact, FACT_CALL);
}

static void resume_body(Explorer *explorer, Edge edge, uint32_t summary, Moment moment,
                        uint32_t at) {
    if (at != FLOW_NONE) {
        derive(explorer, edge, body_place(explorer, summary, moment, at), FACT_PLACE);
    }
}

static void offer_signal(Explorer *explorer, Edge edge, const Site *site, uint32_t signal,
                         Moment moment) {
    const IrEvent *event = explorer->flow->machine->signals.items[signal];
    for (uint32_t i = 0; i < site->state->handlers.count; i++) {
        explorer->flow->budget--;
        if (site->state->handlers.items[i]->event == event) {
            try_handler(explorer, edge,
                        (Run){site->run.summary, i, resume_of(explorer, site), moment, false, 0});
            return;
        }
    }
    leave(explorer, edge, site->run.summary, signal, moment);
}

static void return_from(Explorer *explorer, Call call, Exit exit) {
    Site site = flow_site(explorer->flow, call.place);
    bool is_at_once = exit.moment == MOMENT_AT_ONCE;
    Moment moment = is_at_once ? call.moment : exit.moment;
    Edge edge = {is_at_once ? EDGE_RETURN : EDGE_LATE_RETURN, call.fact, 0, exit.fact};
    explorer->flow->budget--;
    if (exit.signal == FLOW_NONE && call.entry + 1 < site.instr->sequence.count) {
        call_entry(explorer, edge, call.place, call.entry + 1, moment);
    } else if (site.instr->op == IR_GOTO) {
        leave(explorer, edge, site.run.summary, exit.signal, moment);
    } else if (exit.signal != FLOW_NONE) {
        offer_signal(explorer, edge, &site, exit.signal, moment);
    } else if (!site_is_interrupt(&site)) {
        resume_body(explorer, edge, site.run.summary, moment,
                    site.handler ? site.run.resume : site.at + 1);
    }
}

static void hand_down_escapes(Explorer *explorer, Call call) {
    Site site = flow_site(explorer->flow, call.place);
    explorer->flow->budget--;
    if (site.instr->op == IR_GOTO) {
        add_all_escapes(explorer, site.run.summary, summary_at(explorer, call.callee)->escapes);
    } else {
        offer_inputs(explorer, call.fact, call.callee);
    }
}

static void follow_call(Explorer *explorer, uint32_t index) {
    Flow *flow = explorer->flow;
    Call call = flow->calls.items[index];
    Site site = flow_site(flow, call.place);
    const IrState *state = site.instr->sequence.items[call.entry].state;
    bool begins_early = is_early(explorer, site.run.summary, call.moment);
    uint32_t *callee = &explorer->summary_of_state[state->index * 2 + begins_early];
    bool is_known = *callee != 0;
    if (!is_known) {
        *callee = add_summary(explorer, state, begins_early);
    }
    call.callee = *callee;
    call.next_of_callee = summary_at(explorer, call.callee)->first_caller;
    call.next_of_caller = summary_at(explorer, site.run.summary)->first_call;
    summary_at(explorer, call.callee)->first_caller = index;
    summary_at(explorer, site.run.summary)->first_call = index;
    flow->calls.items[index] = call;

    bool rises = site.instr->op == IR_PUSH || flow_pending(flow, &call) > 0;
    derive(explorer, edge_from(rises ? EDGE_RISE : EDGE_BEGIN, call.fact),
           flow_beginning(flow, call.callee), FACT_PLACE);
    for (uint32_t exit = summary_at(explorer, call.callee)->first_exit; exit != FLOW_NONE;
         exit = flow->exits.items[exit].next) {
        return_from(explorer, call, flow->exits.items[exit]);
    }
    if (is_known && !summary_at(explorer, call.callee)->has_news) {
        hand_down_escapes(explorer, call);
    }
}

static void follow_exit(Explorer *explorer, uint32_t index) {
    Flow *flow = explorer->flow;
    Summary *summary = summary_at(explorer, flow->exits.items[index].summary);
    flow->exits.items[index].next = summary->first_exit;
    summary->first_exit = index;
    for (uint32_t call = summary->first_caller; call != FLOW_NONE && flow->budget >= 0;
         call = flow->calls.items[call].next_of_callee) {
        return_from(explorer, flow->calls.items[call], flow->exits.items[index]);
    }
}

static void spread_news(Explorer *explorer, uint32_t summary) {
    Flow *flow = explorer->flow;
    summary_at(explorer, summary)->has_news = false;
    for (uint32_t call = summary_at(explorer, summary)->first_caller;
         call != FLOW_NONE && flow->budget >= 0; call = flow->calls.items[call].next_of_callee) {
        hand_down_escapes(explorer, flow->calls.items[call]);
    }
}

/* ---- Instructions ---- */

static bool can_be(Explorer *explorer, const IrExpr *condition, bool outcome) {
    if (condition->op != IR_CONSTANT || (condition->value.i != 0) == outcome) {
        return true;
    }
    explorer->flow->used_named_constant |= condition->constant_name != NULL;
    return condition->constant_name && explorer->named_constants == NAMED_CONSTANTS_VARY;
}

static void step_to(Explorer *explorer, EdgeKind kind, uint32_t fact, const Site *site,
                    uint32_t at) {
    derive(explorer, edge_from(kind, fact), site->run.first_place + at, FACT_PLACE);
}

/* A loop that is known to run is left from its end, not from its head. No way through it then
 * needs the edge back, and the search for cycles can leave that edge out. */
static void follow_branch(Explorer *explorer, uint32_t fact, const Site *site) {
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

static void follow_loop_end(Explorer *explorer, uint32_t fact, const Site *site) {
    const IrLoop *loop = site->instr->loop;
    if (loop->counter && loop->turns > 0) {
        step_to(explorer, EDGE_STEP, fact, site, site->at + 1);
    }
    if (!loop->counter || loop->turns != 1) {
        EdgeKind kind = loop->counter || loop->limit ? EDGE_BOUNDED_TURN : EDGE_STEP;
        step_to(explorer, kind, fact, site, site->instr->jump);
    }
}

/* Whether the wait lets in an input that the state's earlier waits do not. */
static bool note_wait(Explorer *explorer, uint32_t fact, const Site *site) {
    uint32_t *waits = summary_at(explorer, site->run.summary)->waits;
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

static void follow_wait(Explorer *explorer, uint32_t fact, const Site *site) {
    const IrInstr *wait = site->instr;
    bool is_unseen =
        is_early(explorer, site->run.summary, site->run.moment) && wait_is_shortest(wait);
    if (!is_unseen && note_wait(explorer, fact, site)) {
        offer_inputs(explorer, fact, FLOW_NONE);
    }
    const IrExpr *condition = wait->op == IR_AWAIT ? wait->handler->condition : NULL;
    if (wait->op != IR_STAY && (!condition || can_be(explorer, condition, true))) {
        resume_body(explorer, edge_from(EDGE_INPUT, fact), site->run.summary, MOMENT_LATER,
                    site->at + 1);
    }
}

static void follow_guard(Explorer *explorer, uint32_t fact, const Site *site) {
    if (can_be(explorer, site->instr->value, true)) {
        step_to(explorer, EDGE_STEP, fact, site, site->at + 1);
    }
    if (can_be(explorer, site->instr->value, false)) {
        offer_further(explorer, fact, site);
    }
}

static void follow_place(Explorer *explorer, uint32_t fact) {
    Site site = flow_site(explorer->flow, fact);
    Run run = site.run;
    Edge step = edge_from(EDGE_STEP, fact);
    if (ir_is_wait(site.instr->op)) {
        follow_wait(explorer, fact, &site);
        return;
    }
    switch (site.instr->op) {
    case IR_IF:
    case IR_WHILE: follow_branch(explorer, fact, &site); break;
    case IR_END_LOOP: follow_loop_end(explorer, fact, &site); break;
    case IR_ELSE:
    case IR_BREAK:
    case IR_CONTINUE: step_to(explorer, EDGE_STEP, fact, &site, site.instr->jump); break;
    case IR_PUSH:
    case IR_GOTO: call_entry(explorer, step, fact, 0, run.moment); break;
    case IR_POP: leave(explorer, step, run.summary, FLOW_NONE, run.moment); break;
    case IR_THROW: leave(explorer, step, run.summary, site.instr->signal->index, run.moment); break;
    case IR_GUARD: follow_guard(explorer, fact, &site); break;
    case IR_PASS: offer_further(explorer, fact, &site); break;
    case IR_END:
        if (site.handler && site.handler->trigger == IR_ON_SIGNAL) {
            resume_body(explorer, step, run.summary, run.moment, run.resume);
        }
        break;
    default: step_to(explorer, EDGE_STEP, fact, &site, site.at + 1); break;
    }
}

/* ---- The whole ---- */

static const IrState *starter_of(Arena *arena, const IrMachine *machine) {
    IrState *starter = ARENA_NEW(arena, IrState);
    VEC_PUSH(arena, starter->body.instrs,
             (IrInstr){.op = IR_GOTO, .span = machine->start_span, .sequence = machine->start});
    return starter;
}

static void follow_all(Explorer *explorer) {
    Flow *flow = explorer->flow;
    uint32_t next_fact = 0;
    uint32_t next_news = 0;
    while (flow->budget >= 0) {
        if (next_fact < explorer->queue.count) {
            uint32_t index = explorer->queue.items[next_fact++];
            Fact fact = flow->facts.items[index];
            switch (fact.kind) {
            case FACT_CALL: follow_call(explorer, fact.owner); break;
            case FACT_EXIT: follow_exit(explorer, fact.owner); break;
            default: follow_place(explorer, index); break;
            }
        } else if (next_news < explorer->news.count) {
            next_fact = explorer->queue.count = 0;
            spread_news(explorer, explorer->news.items[next_news++]);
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
    VEC_RESERVE(arena, flow->facts, survey.size * 3);
    VEC_RESERVE(arena, flow->edges, survey.size * 2);

    Explorer explorer = {.flow = flow,
                         .scratch = arena_scratch(arena),
                         .named_constants = named_constants,
                         .has_unseen_waits = survey.has_unseen_waits,
                         .words = (survey.input_count + 63) / 64};
    Arena *scratch = &explorer.scratch;
    explorer.arriving = ARENA_ARRAY(scratch, uint64_t, explorer.words);
    explorer.summary_of_state = ARENA_ARRAY(scratch, uint32_t, (size_t)machine->states.count * 2);
    explorer.last_alike =
        ARENA_ARRAY(scratch, uint32_t, (size_t)machine->events.count + machine->signals.count);
    add_summary(&explorer, starter_of(arena, machine), false);
    follow_all(&explorer);
    arena_free(scratch);
    return flow;
}
