/* Liveness is kept by place in the text, so a trait's code is alive if it runs in any state. What
 * an import declares may serve another spec, and draws no warning. */
#include "check/report/dead_code.h"

typedef struct StateFacts {
    bool has_begun, is_named, can_be_stopped;
} StateFacts;

typedef struct Census {
    Diagnostics *diagnostics;
    const Flow *flow;
    Arena scratch;
    const Source *spec;
    bool *runs_at;      /* by offset in the spec: a statement that begins there runs */
    bool *tried_at;     /* the same for a handler */
    StateFacts *states; /* by index */
} Census;

static bool is_marked(const Census *census, const bool *marks, Span span) {
    return span.source != census->spec || marks[span.offset];
}

static void mark(const Census *census, bool *marks, Span span) {
    if (span.source == census->spec) {
        marks[span.offset] = true;
    }
}

/* ---- What runs ---- */

/* An interrupt may stop its owner and all that the owner pushes. */
static void find_stoppable(Census *census) {
    const Flow *flow = census->flow;
    bool *is_above = ARENA_ARRAY(&census->scratch, bool, flow->summaries.count);
    Indices open = {0};
    VEC_EACH (const Call, call, flow->calls) {
        if (call->kind == CALL_INTERRUPT && !is_above[call->caller]) {
            is_above[call->caller] = true;
            VEC_PUSH(&census->scratch, open, call->caller);
        }
    }
    while (open.count > 0) {
        const Summary *summary = &flow->summaries.items[open.items[--open.count]];
        census->states[summary->state->index].can_be_stopped = true;
        for (uint32_t i = summary->first_call; i != FLOW_NONE;
             i = flow->calls.items[i].next_of_caller) {
            uint32_t callee = flow->calls.items[i].callee;
            if (!is_above[callee]) {
                is_above[callee] = true;
                VEC_PUSH(&census->scratch, open, callee);
            }
        }
    }
}

static bool needs_interrupt(const IrHandler *handler) {
    return handler->trigger == IR_ON_INTERRUPTED || handler->trigger == IR_ON_RESUMED;
}

static void count_run(Census *census, const Run *run) {
    const Flow *flow = census->flow;
    const IrState *state = flow->summaries.items[run->summary].state;
    const IrCode *code = flow_code(flow, run);
    for (uint32_t at = 0; at < code->instrs.count; at++) {
        const IrInstr *instr = &code->instrs.items[at];
        if (flow->facts.items[run->first_place + at].kind == FACT_UNREACHED) {
            continue;
        }
        mark(census, census->runs_at, instr->span);
        if (instr->op == IR_PUSH || instr->op == IR_GOTO) {
            VEC_EACH (const IrEntry, entry, instr->sequence) {
                census->states[entry->state->index].is_named = true;
            }
        }
    }
    if (run->handler != FLOW_NONE) {
        const IrHandler *handler = state->handlers.items[run->handler];
        if (!needs_interrupt(handler) || census->states[state->index].can_be_stopped) {
            mark(census, census->tried_at, handler->span);
        }
    } else if (run->summary != 0) {
        census->states[state->index].has_begun = true;
    }
}

/* ---- Warnings ---- */

static void explain_dead_statement(Diagnostic *warning, const IrCode *code,
                                   const IrInstr *last_run) {
    switch (last_run->op) {
    case IR_PUSH: diag_note(warning, last_run->span, "nothing goes on after this push"); break;
    case IR_END_LOOP:
        diag_note(warning, code->instrs.items[last_run->loop->begin_at].span,
                  "this loop is never left");
        break;
    case IR_IF:
    case IR_WHILE:
    case IR_GUARD: diag_note(warning, last_run->span, "this always goes the same way"); break;
    default: break;
    }
}

/* Only the first statement of each dead stretch is reported. */
static void warn_of_dead_statements(const Census *census, const IrCode *code) {
    const IrInstr *last_run = NULL;
    VEC_EACH (const IrInstr, instr, code->instrs) {
        if (is_marked(census, census->runs_at, instr->span)) {
            last_run = instr;
        } else if (last_run && !instr->is_implicit) {
            /* The language asks for a `stay` in some states that never come to it. */
            if (instr->op != IR_STAY) {
                explain_dead_statement(diag_warning(census->diagnostics, instr->span,
                                                    WARNING_DEAD_CODE, "this code never runs"),
                                       code, last_run);
            }
            last_run = NULL;
        }
    }
}

static void explain_dead_handler(Diagnostic *warning, const IrState *state, uint32_t index) {
    const IrHandler *handler = state->handlers.items[index];
    for (uint32_t i = index; handler->event && i-- > 0;) {
        const IrHandler *earlier = state->handlers.items[i];
        if (earlier->event == handler->event && !earlier->condition) {
            diag_note(warning, earlier->span, "this one comes first");
            return;
        }
    }
    Span nowhere = {0};
    if (needs_interrupt(handler)) {
        diag_note(warning, nowhere, "nothing interrupts '%s'", state->name.text);
    } else if (handler->event && handler->event->is_signal) {
        diag_note(warning, nowhere, "'%s' never comes to '%s' from a state above it",
                  handler->event->name.text, state->name.text);
    } else {
        diag_note(warning, nowhere,
                  "%s never gets to '%s': it is taken or stopped above, or the state never waits",
                  handler->event ? "the event" : "a tick", state->name.text);
    }
}

static void warn_within_state(const Census *census, const IrState *state) {
    for (uint32_t i = 0; i < state->handlers.count; i++) {
        const IrHandler *handler = state->handlers.items[i];
        if (is_marked(census, census->tried_at, handler->span)) {
            warn_of_dead_statements(census, &handler->code);
            continue;
        }
        Diagnostic *warning =
            diag_warning(census->diagnostics, handler->span, WARNING_DEAD_HANDLER,
                         "this %s never runs", ir_is_hook(handler->trigger) ? "hook" : "handler");
        if (warning->arena) {
            explain_dead_handler(warning, state, i);
        }
    }
    warn_of_dead_statements(census, &state->body);
}

static void warn_of_unreachable(const Census *census, const IrState *state) {
    if (state->name.span.source != census->spec) {
        return;
    }
    Diagnostic *warning =
        diag_warning(census->diagnostics, state->name.span, WARNING_UNREACHABLE_STATE,
                     "state '%s' never begins", state->name.text);
    if (census->states[state->index].is_named) {
        diag_note(warning, (Span){0},
                  "it stays pending: a state before it in its sequence never pops");
    }
}

void warn_of_dead_code(Diagnostics *diagnostics, const Flow *flow) {
    const IrMachine *machine = flow->machine;
    Census census = {diagnostics, flow, arena_scratch(flow->arena),
                     .spec = machine->sources.items[0]};
    census.runs_at = ARENA_ARRAY(&census.scratch, bool, census.spec->length);
    census.tried_at = ARENA_ARRAY(&census.scratch, bool, census.spec->length);
    census.states = ARENA_ARRAY(&census.scratch, StateFacts, machine->states.count);
    find_stoppable(&census);
    VEC_EACH (const Run, run, flow->runs) {
        count_run(&census, run);
    }
    VEC_EACH (const IrState *const, state, machine->states) {
        if (census.states[(*state)->index].has_begun) {
            warn_within_state(&census, *state);
        } else {
            warn_of_unreachable(&census, *state);
        }
    }
    arena_free(&census.scratch);
}
