/* In `start Fade, Level;` it is right to drop a button that Level awaits, and wrong to drop news.
 * Only `kept` tells the two apart. Nor is there a race if the game is told when the await begins,
 * since it may send the event only then. */
#include "check/report/early_events.h"

#include "ir/walk.h"

static bool tells_game(const IrInstr *instr) {
    return instr->op == IR_CALL || (instr->target && instr->target->storage == IR_IN_FIELD);
}

/* The await of a kept event that the state surely comes to first, unseen by the game; or NULL. */
static const IrInstr *opening_await(const IrState *state) {
    const IrInstr *instr = state->body.instrs.items;
    while (!tells_game(instr) &&
           (instr->op == IR_ASSIGN || instr->op == IR_ARM || instr->op == IR_LOOP)) {
        instr++;
    }
    return instr->op == IR_AWAIT && instr->handler->event->is_kept ? instr : NULL;
}

/* Whether it does so after its last wait or loop, or in a handler that is not for drawing. */
static bool may_tell_game_of_end(const IrState *state) {
    for (uint32_t i = 0; i < ir_code_count(state); i++) {
        bool tells = false;
        VEC_EACH (const IrInstr, instr, ir_state_code(state, i)->instrs) {
            bool goes_on = i == 0 && (ir_is_point(instr->op) || instr->op == IR_END_LOOP);
            tells = tells_game(instr) || (tells && !goes_on);
            if (tells && (instr->op == IR_POP || instr->op == IR_BREAK)) {
                return true;
            }
        }
        if (tells && i > 0 && state->handlers.items[i - 1]->trigger != IR_ON_DRAW &&
            state->handlers.items[i - 1]->trigger != IR_ON_LOADED) {
            return true;
        }
    }
    return false;
}

/* By event: how many awaits and handlers it has. */
static void count_await(void *listeners, const IrInstr *instr) {
    if (instr->op == IR_AWAIT) {
        ((uint32_t *)listeners)[instr->handler->event->index]++;
    }
}

static const uint32_t *count_listeners(Arena *arena, const IrMachine *machine) {
    uint32_t *listeners = ARENA_ARRAY(arena, uint32_t, machine->events.count);
    VEC_EACH (const IrState *const, state, machine->states) {
        ir_walk_state(*state, count_await, listeners);
        VEC_EACH (const IrHandler *const, handler, (*state)->handlers) {
            if ((*handler)->trigger == IR_ON_EVENT) {
                listeners[(*handler)->event->index]++;
            }
        }
    }
    return listeners;
}

static void warn(Diagnostics *diagnostics, const IrEntry *pending, const IrInstr *await) {
    const char *event = await->handler->event->name.text;
    const char *state = pending->state->name.text;
    Diagnostic *warning =
        diag_warning(diagnostics, await->span, WARNING_EARLY_EVENT,
                     "'%s' is lost if it comes before '%s' has begun", event, state);
    diag_note(warning, pending->span,
              "it is pending while '%s' waits, and 'kept' serves only an 'await' that has begun",
              pending[-1].state->name.text);
    diag_help(warning,
              "ask the game for '%s' just before the 'await', or set a flag for it in a handler "
              "of a state beneath both",
              event);
}

void warn_of_early_events(Diagnostics *diagnostics, const Flow *flow) {
    Arena scratch = arena_scratch(flow->arena);
    const uint32_t *listeners = NULL;
    VEC_EACH (const FlowCall, call, flow->calls) {
        const StateSummary *running = &flow->summaries.items[call->callee];
        if (call->pending == 0 || running->waits[0] == FLOW_NONE ||
            running->first_call != FLOW_NONE) {
            continue;
        }
        const IrEntry *next = &flow_site(flow, call->place).instr->sequence.items[call->entry + 1];
        const IrInstr *await = next->state->kept ? opening_await(next->state) : NULL;
        if (!await || running->state == next->state || may_tell_game_of_end(running->state)) {
            continue;
        }
        listeners = listeners ? listeners : count_listeners(&scratch, flow->machine);
        if (listeners[await->handler->event->index] == 1) {
            warn(diagnostics, next, await);
        }
    }
    arena_free(&scratch);
}
