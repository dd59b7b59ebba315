/* An event is not lost if the interrupt takes it or is modal, or if the interrupt's owner has a
 * handler for it: the author has then said what becomes of it. */
#include "check/report/missed_events.h"

#include <string.h>

/* Of STRUCTURE_BUDGET. When that is spent, no further warnings are looked for. */
enum { COST_OF_VISIT = 32 };

typedef struct AwaitSearch {
    Diagnostics *diagnostics;
    const Flow *flow;
    Arena scratch;
    int64_t budget;
    Map visited; /* a summary above the owner, the interrupt's input and its state */
    Indices open;

    /* The interrupt in hand. */
    const FlowCall *call;
    FlowSite push;
    uint32_t input;
} AwaitSearch;

static bool owner_handles(AwaitSearch *search, const IrEvent *event) {
    search->budget -= search->push.state->handlers.count;
    VEC_EACH (const IrHandler *const, handler, search->push.state->handlers) {
        if ((*handler)->event == event) {
            return true;
        }
    }
    return false;
}

/* There is an edit only if the event has a line to itself. */
static void suggest_kept(Arena *arena, Diagnostic *warning, const IrEvent *event) {
    Span line = span_end(span_indent(event->name.span));
    const char *text = line.source->text + line.offset;
    const char *head = arena_printf(arena, "event %s", event->name.text);
    const char *help = arena_printf(
        arena, "if '%s' is sent only once, declare it as a 'kept event'", event->name.text);
    if (strncmp(text, head, strlen(head)) == 0) {
        const char *rest = text + strlen(head);
        const char *close = rest + strcspn(rest, ")");
        if (*rest == ';' || (*rest == '(' && strncmp(close, ");", 2) == 0)) {
            diag_fix(warning, line, "kept ", "%s", help);
            return;
        }
    }
    diag_help(warning, "%s", help);
}

static void judge_await(AwaitSearch *search, const IrInstr *await) {
    const Flow *flow = search->flow;
    const IrEvent *event = await->handler->event;
    if (event->is_kept || !flow_wait_lets_in(flow, await, search->input) ||
        !flow_escapes(flow, search->call->callee, flow->input_of_event[event->index]) ||
        owner_handles(search, event)) {
        return;
    }
    const char *interrupter = flow->summaries.items[search->call->callee].state->name.text;
    Diagnostic *warning = diag_warning(search->diagnostics, await->span, WARNING_MISSED_EVENT,
                                       "this 'await' can miss '%s'", event->name.text);
    diag_note(warning, search->push.instr->span, "it hears nothing while this interrupt lasts");
    suggest_kept(search->diagnostics->arena, warning, event);
    diag_help(warning, "if it may be dropped, write 'on %s { }' in '%s'", event->name.text,
              interrupter);
}

static bool is_reached(const Flow *flow, const StateSummary *summary, uint32_t at) {
    for (Moment moment = 0; moment < MOMENT_COUNT; moment++) {
        uint32_t run = summary->bodies[moment];
        if (run != FLOW_NONE &&
            flow->facts.items[flow->runs.items[run].first_place + at].kind != FACT_UNREACHED) {
            return true;
        }
    }
    return false;
}

/* Looks at the states from which the interrupt's input can come down to its owner. */
static void search_state(AwaitSearch *search, uint32_t index, bool is_owner) {
    const Flow *flow = search->flow;
    const StateSummary *summary = &flow->summaries.items[index];
    bool lets_by = is_owner || flow_lets_by(flow, index, search->input);
    search->budget -= summary->state->points.count + summary->state->handlers.count;
    VEC_EACH (const IrPoint, point, summary->state->points) {
        const IrInstr *instr = &summary->state->body.instrs.items[point->at];
        if (lets_by && instr->op == IR_AWAIT && is_reached(flow, summary, point->at)) {
            judge_await(search, instr);
        }
    }
    for (uint32_t i = summary->first_call; i != FLOW_NONE;
         i = flow->calls.items[i].next_of_caller) {
        const FlowCall *call = &flow->calls.items[i];
        bool is_goto = call->kind == CALL_GOTO;
        uint32_t key[] = {call->callee, search->input, search->call->callee};
        bool is_new = false;
        search->budget -= COST_OF_VISIT;
        bool is_held = call->kind == CALL_BRANCH &&
                       !flow_fork_letting_by(flow, index, flow_site(flow, call->place).instr->fork,
                                             search->input);
        if ((is_goto ? !is_owner : lets_by) && !is_held &&
            flow_escapes(flow, call->callee, search->input)) {
            map_add(&search->scratch, &search->visited, key, sizeof key, &is_new);
        }
        if (is_new) {
            VEC_PUSH(&search->scratch, search->open, call->callee);
        }
    }
}

static bool has_await(const IrMachine *machine) {
    VEC_EACH (const IrState *const, state, machine->states) {
        VEC_EACH (const IrPoint, point, (*state)->points) {
            if ((*state)->body.instrs.items[point->at].op == IR_AWAIT) {
                return true;
            }
        }
    }
    return false;
}

void warn_of_missed_events(Diagnostics *diagnostics, const Flow *flow) {
    if (!has_await(flow->machine)) {
        return;
    }
    AwaitSearch search = {diagnostics, flow, arena_scratch(flow->arena),
                          .budget = STRUCTURE_BUDGET};
    for (uint32_t i = 0; i < flow->calls.count && search.budget >= 0; i++) {
        search.call = &flow->calls.items[i];
        if (search.call->kind != CALL_INTERRUPT) {
            continue;
        }
        search.push = flow_site(flow, search.call->place);
        search.input = flow_trigger(flow, search.push.handler);
        search_state(&search, search.push.run.summary, true);
        while (search.open.count > 0) {
            search_state(&search, search.open.items[--search.open.count], false);
        }
    }
    arena_free(&search.scratch);
}
