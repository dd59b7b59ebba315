/* Follows pushes and gotos from each interrupt, looking for a state that lets a second one in. */
#include "analysis/interrupts.h"

#include "analysis/levels.h"
#include "base/unreachable.h"

bool handler_interrupts(const IrHandler *handler) {
    return ir_trigger_has(handler->trigger, IR_INTERRUPTS) && ir_code_has(&handler->code, IR_PUSH);
}

/* A state may stand right above a frozen one, where it can shield the states beneath, or higher. */
typedef enum Standing { STANDS_OUTSIDE, STANDS_HIGHER, STANDS_RIGHT_ABOVE } Standing;

typedef struct NestSearch {
    Arena *arena;
    Standing *standings; /* by state */
    Indices changed;
    bool *interrupts_on; /* by event */
    uint32_t interrupting_event_count;
    bool interrupts_in_tick;
    uint32_t *counted_for; /* by event: the last state found to take it, plus one */
} NestSearch;

/* For the states that the code enters by `op`. */
static void raise_standings(NestSearch *search, const IrCode *code, IrOp op, Standing standing) {
    VEC_EACH (const IrInstr, instr, code->instrs) {
        for (uint32_t i = 0; instr->op == op && i < instr->sequence.count; i++) {
            uint32_t index = instr->sequence.items[i].state->index;
            if (search->standings[index] < standing) {
                search->standings[index] = standing;
                VEC_PUSH(search->arena, search->changed, index);
            }
        }
    }
}

static void note_cause(NestSearch *search, const IrHandler *handler) {
    switch (handler->trigger) {
    case IR_ON_EVENT:
        search->interrupting_event_count += !search->interrupts_on[handler->event->index];
        search->interrupts_on[handler->event->index] = true;
        break;
    case IR_WHEN:
    case IR_AFTER_TICKS:
    case IR_AFTER_SECONDS: search->interrupts_in_tick = true; break;
    case IR_ON_SIGNAL:
    case IR_ON_AWAITED:
    case IR_ON_EXIT:
    case IR_ON_TICK:
    case IR_ON_DRAW:
    case IR_ON_LOADED:
    case IR_ON_INTERRUPTED:
    case IR_ON_RESUMED: UNREACHABLE();
    }
}

/* A signal's handler can push too, onto an owner that is still frozen. */
static void note_interrupts(NestSearch *search, const IrState *state) {
    for (uint32_t i = 0; i < state->handlers.count; i++) {
        const IrHandler *handler = state->handlers.items[i];
        raise_standings(search, &handler->code, IR_PUSH, STANDS_RIGHT_ABOVE);
        if (handler_interrupts(handler)) {
            note_cause(search, handler);
        }
    }
}

/* Whether nothing that causes an interrupt gets past the state. */
static bool shields(NestSearch *search, const IrState *state) {
    uint32_t taken_count = 0;
    for (uint32_t i = 0; i < state->handlers.count; i++) {
        const IrHandler *handler = state->handlers.items[i];
        if (handler->trigger != IR_ON_EVENT || !search->interrupts_on[handler->event->index]) {
            continue;
        }
        if (ir_code_has(&handler->code, IR_PASS)) {
            return false;
        }
        uint32_t *counted_for = &search->counted_for[handler->event->index];
        if (!handler->condition && *counted_for != state->index + 1) {
            *counted_for = state->index + 1;
            taken_count++;
        }
    }
    return state->is_modal ||
           (!search->interrupts_in_tick && taken_count == search->interrupting_event_count);
}

bool interrupts_can_nest(Arena *arena, const IrMachine *machine, const uint32_t *levels) {
    NestSearch search = {.arena = arena,
                         .standings = ARENA_ARRAY(arena, Standing, machine->states.count),
                         .interrupts_on = ARENA_ARRAY(arena, bool, machine->events.count),
                         .counted_for = ARENA_ARRAY(arena, uint32_t, machine->events.count)};
    for (uint32_t i = 0; i < machine->states.count; i++) {
        if (levels[i] != LEVEL_UNREACHED) {
            note_interrupts(&search, machine->states.items[i]);
        }
    }
    for (uint32_t next = 0; next < search.changed.count; next++) {
        const IrState *state = machine->states.items[search.changed.items[next]];
        Standing standing = search.standings[state->index];
        if (standing == STANDS_RIGHT_ABOVE && !shields(&search, state)) {
            return true;
        }
        for (uint32_t i = 0; i <= state->handlers.count; i++) {
            if (i > 0 && handler_interrupts(state->handlers.items[i - 1])) {
                return true;
            }
            raise_standings(&search, ir_state_code(state, i), IR_GOTO, standing);
            raise_standings(&search, ir_state_code(state, i), IR_PUSH, STANDS_HIGHER);
        }
    }
    return false;
}
