#include "check/report/fixes.h"

#include "check/report/edits.h"

#include <string.h>

/* What the suggested limits allow; any value would do. */
#define SOME_TURNS "100"
#define SOME_STEPS "100"
#define SOME_DEPTH "16"

/* ---- A wait ---- */

static FixEdit yield_before(Arena *arena, const IrInstr *instr) {
    return edit_insert_before(arena, instr->span, "yield;", span_text(arena, instr->span));
}

static bool is_in_function(const IrMachine *machine, Span span) {
    VEC_EACH (const IrFunction *const, function, machine->functions) {
        Span whole = (*function)->span;
        if (span.source == whole.source && span.offset - whole.offset < whole.length) {
            return true;
        }
    }
    return false;
}

static void suggest_yield(const Advisor *advisor) {
    const CycleStep *end = advisor->round->loop_end;
    const CycleStep *transfer = advisor->round->in_body;
    FixEdit edit;
    if (end && !end->handler && !is_in_function(advisor->machine, end->instr->span)) {
        CycleSteps steps = advisor->round->steps;
        const CycleStep *before = end == steps.items ? &VEC_LAST(steps) : end - 1;
        edit = before->kind == STEP_INSTR && before->instr->op == IR_CONTINUE
                   ? yield_before(advisor->arena, before->instr)
                   : edit_end_loop_with(advisor->arena, step_loop_head(end), end->instr->span,
                                        "yield;");
    } else if (!end && transfer && transfer->instr->takes_result) {
        diag_help(advisor->message, "to go round once a tick, add a 'yield' before line %u",
                  (unsigned)span_line(transfer->instr->span));
        return;
    } else if (!end && transfer) {
        edit = yield_before(advisor->arena, transfer->instr);
    } else {
        return; /* a handler cannot wait, nor a function */
    }
    diag_fix(advisor->message, edit.span, edit.replacement,
             "to go round once a tick, add a 'yield'");
}

/* Whether the round goes straight past a `while (!c) yield;` there. */
static bool passes_poll(const CycleStep *step) {
    const IrInstr *test = step->instr;
    return step->kind == STEP_INSTR && test->op == IR_WHILE && !step->holds &&
           test->value->op == IR_NOT && test[1].op == IR_YIELD && test[2].op == IR_END_LOOP;
}

static void suggest_wait_until(const Advisor *advisor) {
    static const char opening[] = "while (!";
    VEC_EACH (const CycleStep, step, advisor->round->steps) {
        const char *head = passes_poll(step) ? span_text(advisor->arena, step->instr->span) : "";
        if (strncmp(head, opening, strlen(opening)) == 0) {
            diag_fix(advisor->message, span_join(step->instr->span, step->instr[2].span),
                     arena_printf(advisor->arena, "wait until (%s;", head + strlen(opening)),
                     "this loop may not wait at all; 'wait until' always lasts a tick");
            return;
        }
    }
}

/* ---- goto or pop, in place of push ---- */

/* Whether nothing follows the push, so that its state has no need to stay. */
static bool is_last_act(const CycleStep *push) {
    if (push->handler || push->state->branch_of) {
        return push->handler != NULL;
    }
    const IrInstr *next = push->instr + 1;
    while (next->op == IR_END_IF || next->op == IR_ELSE) {
        next = next->op == IR_ELSE ? &push->state->body.instrs.items[next->jump] : next + 1;
    }
    return next->op == IR_POP;
}

/* A state with handlers must keep a wait or a push. */
static bool is_only_point(const CycleStep *push) {
    bool has_handler = false;
    VEC_EACH (const IrHandler *const, handler, push->state->handlers) {
        has_handler |= (*handler)->trigger != IR_ON_EXIT;
    }
    return has_handler && !push->handler && push->state->points.count == 1;
}

/* A state with a result can give its place only to one with the same. */
static bool keeps_result(const CycleStep *push) {
    return !push->state->result ||
           push->state->result == VEC_LAST(push->instr->sequence).state->result;
}

static bool can_be_gotos(const Round *round, bool needs_wait) {
    bool can_wait = false;
    VEC_EACH (const Rise, rise, round->rises) {
        if (rise->pending || rise->step->instr->op != IR_PUSH || !is_last_act(rise->step) ||
            !keeps_result(rise->step)) {
            return false;
        }
        bool gets_yield = needs_wait && !can_wait && !rise->step->handler;
        if (is_only_point(rise->step) && !gets_yield) {
            return false;
        }
        can_wait |= !rise->step->handler;
    }
    return can_wait || !needs_wait;
}

static void suggest_gotos(const Advisor *advisor) {
    enum { MOST_SHOWN = 5 };
    const Round *round = advisor->round;
    bool needs_wait = advisor->kind == FINDING_ENDLESS_PUSH;
    if (round->rises.count > MOST_SHOWN || !can_be_gotos(round, needs_wait)) {
        return;
    }
    const char *text = needs_wait ? "to go on in the next tick, in this state's place, use 'goto'"
                                  : "'push' keeps this state on the stack; to leave it, use 'goto'";
    VEC_EACH (const Rise, rise, round->rises) {
        const IrInstr *push = rise->step->instr;
        FixEdit edit = {push->span, push_as_goto(advisor->arena, push)};
        if (needs_wait && !rise->step->handler) {
            edit = edit_insert_before(advisor->arena, push->span, "yield;", edit.replacement);
            needs_wait = false;
        }
        diag_fix(advisor->message, edit.span, edit.replacement, "%s", text);
        text = "and here too";
    }
}

/* One state pushes another, which pushes the first in order to get back to it. */
static void suggest_pop(const Advisor *advisor) {
    const Round *round = advisor->round;
    if (advisor->kind != FINDING_GROWTH || round->rises.count != 2) {
        return;
    }
    const CycleStep *there = round->rises.items[0].step;
    const CycleStep *back = round->rises.items[1].step;
    if (there->instr->op == IR_PUSH && back->instr->op == IR_PUSH &&
        back->instr->sequence.count == 1 && back->instr->sequence.items[0].state == there->state &&
        !back->state->result && is_last_act(back) && !is_only_point(back) &&
        (there->handler || !is_last_act(there))) {
        diag_fix(advisor->message, back->instr->span, "pop;",
                 "'%s' is still on the stack; to go back to it, use 'pop'",
                 there->state->name.text);
    }
}

static void point_at_pending(const Advisor *advisor) {
    VEC_EACH (const Rise, rise, advisor->round->rises) {
        if (rise->pending) {
            diag_help(advisor->message,
                      "each round leaves a '%s' pending: run it before the state that comes round "
                      "again, or leave it out",
                      rise->pending->name.text);
            return;
        }
    }
}

/* ---- A limit ---- */

static void suggest_limit(const Advisor *advisor) {
    const CycleStep *end = advisor->round->loop_end;
    bool is_level = advisor->kind == FINDING_ENDLESS_LOOP;
    FixEdit edit;
    if (is_level && end) {
        edit = (FixEdit){span_end(step_loop_head(end)), " limit " SOME_TURNS};
    } else {
        edit = edit_insert_before(
            advisor->arena, advisor->machine->start_span,
            is_level ? "limit steps " SOME_STEPS ";" : "limit depth " SOME_DEPTH ";", NULL);
    }
    diag_fix(advisor->message, edit.span, edit.replacement,
             "if the game never takes it far, set a limit, past which the machine stops with %s",
             is_level ? "T2_RUNAWAY" : "T2_OVERFLOW");
}

void suggest_fixes(const Advisor *advisor) {
    if (advisor->kind != FINDING_GROWTH) {
        suggest_for_fields(advisor);
    }
    if (advisor->kind == FINDING_ENDLESS_LOOP) {
        suggest_yield(advisor);
        suggest_wait_until(advisor);
    } else if (advisor->round->piles_up) {
        suggest_for_interrupts(advisor);
    } else if (advisor->round->comes_round) {
        suggest_pop(advisor);
        suggest_gotos(advisor);
        point_at_pending(advisor);
    }
    suggest_limit(advisor);
}
