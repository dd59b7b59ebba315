/* Liveness is kept by place in the text, so a trait's code is alive if it runs in any state, and a
 * function's if it runs at any call. What an import declares may serve another spec, and draws no
 * warning. */
#include "check/report/dead_code.h"

typedef struct StateFacts {
    bool has_begun, is_named, can_be_stopped;
} StateFacts;

typedef struct CodeCoverage {
    Diagnostics *diagnostics;
    const Flow *flow;
    Arena scratch;
    const Source *spec;
    bool *runs_at;      /* by offset in the spec: a statement that begins there runs */
    bool *tried_at;     /* the same for a handler */
    StateFacts *states; /* by index */
} CodeCoverage;

static bool is_marked(const CodeCoverage *coverage, const bool *marks, Span span) {
    return span.source != coverage->spec || marks[span.offset];
}

static void mark(const CodeCoverage *coverage, bool *marks, Span span) {
    if (span.source == coverage->spec) {
        marks[span.offset] = true;
    }
}

/* ---- What runs ---- */

/* An interrupt may stop its owner and all that the owner pushes. */
static void find_stoppable(CodeCoverage *coverage) {
    const Flow *flow = coverage->flow;
    bool *is_above = ARENA_ARRAY(&coverage->scratch, bool, flow->summaries.count);
    VEC_EACH (const FlowCall, call, flow->calls) {
        is_above[call->caller] |= call->kind == CALL_INTERRUPT;
    }
    flow_mark_called(flow, is_above);
    for (uint32_t i = 1; i < flow->summaries.count; i++) {
        coverage->states[flow->summaries.items[i].state->index].can_be_stopped |= is_above[i];
    }
}

static bool needs_interrupt(const IrHandler *handler) {
    return handler->trigger == IR_ON_INTERRUPTED || handler->trigger == IR_ON_RESUMED;
}

static void count_run(CodeCoverage *coverage, const FlowRun *run) {
    const Flow *flow = coverage->flow;
    const IrState *state = flow->summaries.items[run->summary].state;
    const IrCode *code = flow_code(flow, run);
    for (uint32_t at = 0; at < code->instrs.count; at++) {
        const IrInstr *instr = &code->instrs.items[at];
        if (flow->facts.items[run->first_place + at].kind == FACT_UNREACHED) {
            continue;
        }
        mark(coverage, coverage->runs_at, instr->span);
        if (ir_has_sequence(instr->op)) {
            VEC_EACH (const IrEntry, entry, instr->sequence) {
                coverage->states[entry->state->index].is_named = true;
            }
        }
    }
    if (run->handler != FLOW_NONE) {
        const IrHandler *handler = state->handlers.items[run->handler];
        if (!needs_interrupt(handler) || coverage->states[state->index].can_be_stopped) {
            mark(coverage, coverage->tried_at, handler->span);
        }
    } else if (run->summary != 0) {
        coverage->states[state->index].has_begun = true;
    }
}

/* ---- Warnings ---- */

static void explain_dead_statement(Diagnostic *warning, const IrCode *code,
                                   const IrInstr *last_run) {
    if (last_run->op == IR_PUSH) {
        diag_note(warning, last_run->span, "nothing goes on after this push");
    } else if (last_run->op == IR_FORK) {
        diag_note(warning, last_run->span, "nothing goes on after this statement");
    } else if (last_run->op == IR_END_LOOP) {
        diag_note(warning, code->instrs.items[last_run->loop->begin_at].span,
                  "this loop is never left");
    } else if (finding_op_is_test(last_run->op)) {
        diag_note(warning, last_run->span, "this always goes the same way");
    }
}

/* Only the first statement of each dead stretch is reported. */
static void warn_of_dead_statements(const CodeCoverage *coverage, const IrCode *code) {
    const IrInstr *last_run = NULL;
    VEC_EACH (const IrInstr, instr, code->instrs) {
        if (last_run && last_run->op == IR_FORK &&
            instr < &code->instrs.items[ir_fork_end_at(last_run->fork)]) {
            continue; /* an arm's statement is in the text of a branch */
        }
        if (is_marked(coverage, coverage->runs_at, instr->span)) {
            last_run = instr;
        } else if (last_run && !instr->is_implicit) {
            /* The language asks for a `stay` in some states that never come to it. */
            if (instr->op != IR_STAY) {
                explain_dead_statement(diag_warning(coverage->diagnostics, instr->span,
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

static void warn_within_state(const CodeCoverage *coverage, const IrState *state) {
    for (uint32_t i = 0; i < state->handlers.count; i++) {
        const IrHandler *handler = state->handlers.items[i];
        if (is_marked(coverage, coverage->tried_at, handler->span)) {
            warn_of_dead_statements(coverage, &handler->code);
            continue;
        }
        Diagnostic *warning =
            diag_warning(coverage->diagnostics, handler->span, WARNING_DEAD_HANDLER,
                         "this %s never runs", ir_is_hook(handler->trigger) ? "hook" : "handler");
        if (warning->arena) {
            explain_dead_handler(warning, state, i);
        }
    }
    warn_of_dead_statements(coverage, &state->body);
}

/* Only the first of a statement is reported. */
static void warn_of_unstarted(const CodeCoverage *coverage, const IrState *branch) {
    const IrState *before = branch->branch_index > 0
                                ? branch->branch_of->branches.items[branch->branch_index - 1]
                                : NULL;
    if (before && coverage->states[before->index].has_begun &&
        branch->span.source == coverage->spec) {
        diag_note(diag_warning(coverage->diagnostics, branch->span, WARNING_DEAD_CODE,
                               "this branch never starts"),
                  before->span, "this one never comes to a wait");
    }
}

static void warn_of_unreachable(const CodeCoverage *coverage, const IrState *state) {
    if (state->name.span.source != coverage->spec) {
        return;
    }
    Diagnostic *warning =
        diag_warning(coverage->diagnostics, state->name.span, WARNING_UNREACHABLE_STATE,
                     "state '%s' never begins", state->name.text);
    if (coverage->states[state->index].is_named) {
        diag_note(warning, (Span){0},
                  "it stays pending: a state before it in its sequence never pops");
    }
}

void warn_of_dead_code(Diagnostics *diagnostics, const IrMachine *machine, const Flow *flow) {
    CodeCoverage coverage = {diagnostics, flow, arena_scratch(flow->arena),
                             .spec = machine->sources.items[0]};
    coverage.runs_at = ARENA_ARRAY(&coverage.scratch, bool, coverage.spec->length);
    coverage.tried_at = ARENA_ARRAY(&coverage.scratch, bool, coverage.spec->length);
    coverage.states = ARENA_ARRAY(&coverage.scratch, StateFacts, machine->states.count);
    find_stoppable(&coverage);
    VEC_EACH (const FlowRun, run, flow->runs) {
        count_run(&coverage, run);
    }
    VEC_EACH (const IrState *const, state, machine->states) {
        if (coverage.states[(*state)->index].has_begun) {
            warn_within_state(&coverage, *state);
        } else if ((*state)->branch_of) {
            warn_of_unstarted(&coverage, *state);
        } else {
            warn_of_unreachable(&coverage, *state);
        }
    }
    VEC_EACH (const IrFunction *const, function, machine->functions) {
        warn_of_dead_statements(&coverage, &(*function)->code);
    }
    arena_free(&coverage.scratch);
}
