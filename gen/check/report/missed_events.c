/* An event is not lost if the interrupt takes it or is modal, or if the interrupt's owner has a
 * handler for it: the author has then said what becomes of it. */
#include "check/report/missed_events.h"

/* Of STRUCTURE_BUDGET. When that is spent, no further warnings are looked for. */
enum { COST_OF_VISIT = 32 };

typedef struct Hunt {
    Diagnostics *diagnostics;
    const Flow *flow;
    Arena scratch;
    int64_t budget;
    Map visited; /* a summary above the owner, the interrupt's input and its state */
    Indices open;

    /* The interrupt in hand. */
    const Call *call;
    Site push;
    uint32_t input;
} Hunt;

static bool owner_handles(Hunt *hunt, const IrEvent *event) {
    hunt->budget -= hunt->push.state->handlers.count;
    VEC_EACH (const IrHandler *const, handler, hunt->push.state->handlers) {
        if ((*handler)->event == event) {
            return true;
        }
    }
    return false;
}

static void judge_await(Hunt *hunt, const IrInstr *await) {
    const Flow *flow = hunt->flow;
    const IrEvent *event = await->handler->event;
    if (!flow_wait_lets_in(flow, await, hunt->input) ||
        !flow_escapes(flow, hunt->call->callee, flow->input_of_event[event->index]) ||
        owner_handles(hunt, event)) {
        return;
    }
    const char *interrupter = flow->summaries.items[hunt->call->callee].state->name.text;
    Diagnostic *warning = diag_warning(hunt->diagnostics, await->span, WARNING_MISSED_EVENT,
                                       "this 'await' can miss '%s'", event->name.text);
    diag_note(warning, hunt->push.instr->span, "it hears nothing while this interrupt lasts");
    diag_help(warning,
              "if '%s' is sent only once, set a flag for it in a handler of '%s'; if it may be "
              "dropped, write 'on %s { }' in '%s'",
              event->name.text, hunt->push.state->name.text, event->name.text, interrupter);
}

static bool is_reached(const Flow *flow, const Summary *summary, uint32_t at) {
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
static void search_state(Hunt *hunt, uint32_t index, bool is_owner) {
    const Flow *flow = hunt->flow;
    const Summary *summary = &flow->summaries.items[index];
    bool lets_by = is_owner || flow_lets_by(flow, index, hunt->input);
    hunt->budget -= summary->state->points.count + summary->state->handlers.count;
    VEC_EACH (const IrPoint, point, summary->state->points) {
        const IrInstr *instr = &summary->state->body.instrs.items[point->at];
        if (lets_by && instr->op == IR_AWAIT && is_reached(flow, summary, point->at)) {
            judge_await(hunt, instr);
        }
    }
    for (uint32_t i = summary->first_call; i != FLOW_NONE;
         i = flow->calls.items[i].next_of_caller) {
        const Call *call = &flow->calls.items[i];
        bool is_goto = call->kind == CALL_GOTO;
        uint32_t key[] = {call->callee, hunt->input, hunt->call->callee};
        bool is_new = false;
        hunt->budget -= COST_OF_VISIT;
        if ((is_goto ? !is_owner : lets_by) && flow_escapes(flow, call->callee, hunt->input)) {
            map_add(&hunt->scratch, &hunt->visited, key, sizeof key, &is_new);
        }
        if (is_new) {
            VEC_PUSH(&hunt->scratch, hunt->open, call->callee);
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
    Hunt hunt = {diagnostics, flow, arena_scratch(flow->arena), .budget = STRUCTURE_BUDGET};
    for (uint32_t i = 0; i < flow->calls.count && hunt.budget >= 0; i++) {
        hunt.call = &flow->calls.items[i];
        if (hunt.call->kind != CALL_INTERRUPT) {
            continue;
        }
        hunt.push = flow_site(flow, hunt.call->place);
        hunt.input = flow_trigger(flow, hunt.push.handler);
        search_state(&hunt, hunt.push.run.summary, true);
        while (hunt.open.count > 0) {
            search_state(&hunt, hunt.open.items[--hunt.open.count], false);
        }
    }
    arena_free(&hunt.scratch);
}
