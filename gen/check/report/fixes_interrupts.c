/* An interrupt piles up when the input that sets off the next one gets past it. */
#include "check/report/edits.h"
#include "check/report/fixes.h"

#include <string.h>

/* One interrupt of the round, and the one that lands on it. */
typedef struct InterruptPair {
    const Rise *rise;
    const IrHandler *next;
    const IrState *next_state;
} InterruptPair;

static const IrHandler *passer_of(const IrState *state, const IrEvent *event) {
    VEC_EACH (const IrHandler *const, handler, state->handlers) {
        if (event && (*handler)->event == event && ir_code_has(&(*handler)->code, IR_PASS)) {
            return *handler;
        }
    }
    return NULL;
}

/* What a new handler must follow, so as to hide no other. No place if it would hide a trait's. */
static Span place_for_handler(const IrState *state, const IrEvent *event) {
    Span previous = state->open_brace;
    VEC_EACH (const IrHandler *const, handler, state->handlers) {
        if ((*handler)->event == event) {
            previous = (*handler)->trait ? (Span){0} : VEC_LAST((*handler)->code.instrs).span;
        }
    }
    return previous;
}

/* Recurses as deep as the expression, which the front end caps. */
static bool reads_local(const IrExpr *expr) {
    if (expr->op == IR_READ) {
        switch (expr->var->storage) {
        case IR_IN_FRAME:
        case IR_IN_CALL:
        case IR_IN_TEMPORARY: return true;
        case IR_IN_MACHINE:
        case IR_IN_FIELD:
        case IR_IN_CONST_FIELD:
        case IR_IN_C_CONSTANT: return false;
        }
    }
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        if (reads_local(expr->operands[i])) {
            return true;
        }
    }
    return false;
}

static bool is_read(const IrExpr *expr, const IrVar *var) {
    return expr->op == IR_READ && expr->var == var;
}

/* A name for the event's value that hides none of the state's variables. */
static const char *name_in(Arena *arena, const IrState *state, const IrVar *binding) {
    VEC_EACH (const IrVar *const, var, state->variables) {
        if (strcmp((*var)->name.text, binding->name.text) == 0) {
            return arena_printf(arena, "new_%s", binding->name.text);
        }
    }
    return binding->name.text;
}

/* For an interrupt whose arguments are the event's values, in their order; else NULL. */
static const char *restart_with_values(Arena *arena, const Rise *rise) {
    const IrHandler *handler = rise->step->handler;
    const IrEntry *entry = rise->step->instr->sequence.items;
    Text pattern = {.arena = arena};
    Text arguments = {.arena = arena};
    uint32_t used = 0;
    VEC_EACH (const IrVar *const, binding, handler->bindings) {
        const char *name = "_";
        if (used < entry->arguments.count && is_read(entry->arguments.items[used], *binding)) {
            name = name_in(arena, rise->running, *binding);
            text_printf(&arguments, "%s%s", used++ == 0 ? "" : ", ", name);
        }
        text_printf(&pattern, "%s%s", pattern.length == 0 ? "" : ", ", name);
    }
    if (used < entry->arguments.count) {
        return NULL;
    }
    return arena_printf(arena, "on %s(%s) goto %s(%s);", handler->event->name.text,
                        text_string(&pattern), entry->state->name.text, text_string(&arguments));
}

/* The handler that begins the interrupt again in its own place, or NULL if the push's arguments
 * would not mean the same there. */
static const char *restarting_handler(Arena *arena, const Rise *rise) {
    const IrHandler *handler = rise->step->handler;
    IrSequence sequence = rise->step->instr->sequence;
    if (sequence.count > 1 || rise->pending) {
        return NULL;
    }
    VEC_EACH (const IrExpr *const, argument, sequence.items[0].arguments) {
        if (handler->trait || reads_local(*argument)) {
            return restart_with_values(arena, rise);
        }
    }
    return arena_printf(arena, "on %s %s", handler->event->name.text,
                        push_as_goto(arena, rise->step->instr));
}

static void suggest_handlers(const Advisor *advisor, InterruptPair pair) {
    Arena *arena = advisor->arena;
    const char *state = pair.rise->running->name.text;
    const char *event = pair.next->event->name.text;
    Span previous = place_for_handler(pair.rise->running, pair.next->event);
    if (!previous.source) {
        return;
    }
    FixEdit ignore = edit_insert_after(arena, previous, arena_printf(arena, "on %s { }", event));
    if (pair.next->event != pair.rise->step->handler->event) {
        diag_fix(advisor->message, ignore.span, ignore.replacement,
                 "to rank '%s' above '%s', let it ignore '%s'", state, pair.next_state->name.text,
                 event);
        return;
    }
    const char *restart = restarting_handler(arena, pair.rise);
    if (restart) {
        FixEdit edit = edit_insert_after(arena, previous, restart);
        diag_fix(advisor->message, edit.span, edit.replacement,
                 "to begin again on another '%s', handle it in '%s'", event, state);
    }
    diag_fix(advisor->message, ignore.span, ignore.replacement,
             "to ignore another '%s' meanwhile, take it in '%s'", event, state);
}

static void suggest_modal(const Advisor *advisor, InterruptPair pair) {
    const IrState *state = pair.rise->running;
    if (!state->is_modal && !passer_of(state, pair.next->event)) {
        diag_fix(advisor->message, span_start(state->span), "modal ",
                 "if all beneath '%s' should freeze, make it modal", state->name.text);
    }
}

static void suggest_barrier(const Advisor *advisor, InterruptPair pair) {
    const IrState *state = pair.rise->running;
    const IrEvent *event = pair.next->event;
    const IrHandler *passer = passer_of(state, event);
    if (passer) {
        diag_help(advisor->message, "'%s' lets '%s' by with the 'pass' in the handler on line %u",
                  state->name.text, event->name.text, (unsigned)span_line(passer->span));
    } else if (event) {
        suggest_handlers(advisor, pair);
    } else if (pair.next == pair.rise->step->handler) {
        diag_help(advisor->message,
                  "a 'when' fires in each tick in which it holds: let it test a flag that '%s' "
                  "sets, and clears in 'on exit'",
                  state->name.text);
    }
}

static bool is_owners_interrupt(const Round *round, const Rise *rise) {
    return rise->step->state == round->rises.items[0].step->state && rise->step->handler &&
           ir_trigger_has(rise->step->handler->trigger, IR_INTERRUPTS);
}

static void suggest_for_each(const Advisor *advisor,
                             void (*suggest)(const Advisor *, InterruptPair)) {
    enum { MOST_SHOWN = 3 };
    const Round *round = advisor->round;
    uint32_t shown = 0;
    for (uint32_t i = 0; i < round->rises.count && shown < MOST_SHOWN; i++) {
        const Rise *rise = &round->rises.items[i];
        if (!is_owners_interrupt(round, rise) || !rise->running) {
            continue;
        }
        uint32_t next = i;
        do {
            next = (next + 1) % round->rises.count;
        } while (!is_owners_interrupt(round, &round->rises.items[next]));
        const CycleStep *push = round->rises.items[next].step;
        suggest(advisor,
                (InterruptPair){rise, push->handler, push->instr->sequence.items[0].state});
        shown++;
    }
}

void suggest_for_interrupts(const Advisor *advisor) {
    suggest_for_each(advisor, suggest_barrier);
    suggest_for_each(advisor, suggest_modal);
}
