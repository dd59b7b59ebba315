/* What can be told about the stack without running anything. Both answers hold for every run,
 * whatever the conditions, and take time in step with the machine. */
#include "emit/c/layout.h"

const IrCode *state_code(const IrState *state, uint32_t index) {
    return index == 0 ? &state->body : &state->handlers.items[index - 1]->code;
}

const IrInstr *point_instr(const IrState *state, uint32_t point) {
    return &state->body.instrs.items[state->points.items[point].at];
}

bool code_has(const IrCode *code, IrOp op) {
    VEC_EACH (const IrInstr, instr, code->instrs) {
        if (instr->op == op) {
            return true;
        }
    }
    return false;
}

bool is_interrupt_trigger(IrTrigger trigger) {
    return trigger != IR_ON_SIGNAL && !ir_is_hook(trigger);
}

/* ---- Levels ---- */

typedef struct LevelSearch {
    Arena *arena;
    Layout *layout;
    Indices changed; /* a state's level changes at most twice */
} LevelSearch;

/* The last entry lands on `lowest`. A sequence that cannot fit is never pushed. */
static void place_sequence(LevelSearch *search, IrSequence sequence, uint32_t lowest) {
    if (lowest != LEVEL_VARIES && lowest + sequence.count - 1 > search->layout->depth) {
        return;
    }
    for (uint32_t i = 0; i < sequence.count; i++) {
        uint32_t index = sequence.items[i].state->index;
        uint32_t *known = &search->layout->states[index].level;
        uint32_t level = lowest == LEVEL_VARIES ? lowest : lowest + sequence.count - 1 - i;
        if (*known != level && *known != LEVEL_VARIES) {
            *known = *known == LEVEL_UNREACHED ? level : LEVEL_VARIES;
            VEC_PUSH(search->arena, search->changed, index);
        }
    }
}

static void place_successors(LevelSearch *search, const IrState *state) {
    uint32_t level = search->layout->states[state->index].level;
    for (uint32_t i = 0; i <= state->handlers.count; i++) {
        bool interrupts = i > 0 && is_interrupt_trigger(state->handlers.items[i - 1]->trigger);
        VEC_EACH (const IrInstr, instr, state_code(state, i)->instrs) {
            if (instr->op == IR_GOTO) {
                place_sequence(search, instr->sequence, level);
            } else if (instr->op == IR_PUSH) {
                bool varies = interrupts || level == LEVEL_VARIES;
                place_sequence(search, instr->sequence, varies ? LEVEL_VARIES : level + 1);
            }
        }
    }
}

void find_levels(Arena *arena, Layout *layout) {
    const IrMachine *machine = layout->machine;
    if (layout->has_saves) {
        for (uint32_t i = 0; i < machine->states.count; i++) {
            layout->states[i].level = LEVEL_VARIES;
        }
        return;
    }
    LevelSearch search = {.arena = arena, .layout = layout};
    place_sequence(&search, machine->start, 1);
    for (uint32_t i = 0; i < search.changed.count; i++) {
        place_successors(&search, machine->states.items[search.changed.items[i]]);
    }
}

/* ---- Interrupts within interrupts ---- */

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

static bool is_interrupt(const IrHandler *handler) {
    return is_interrupt_trigger(handler->trigger) && code_has(&handler->code, IR_PUSH);
}

/* A signal's handler can push too, onto an owner that is still frozen. */
static void note_interrupts(NestSearch *search, const IrState *state) {
    for (uint32_t i = 0; i < state->handlers.count; i++) {
        const IrHandler *handler = state->handlers.items[i];
        raise_standings(search, &handler->code, IR_PUSH, STANDS_RIGHT_ABOVE);
        if (!is_interrupt(handler)) {
            continue;
        }
        if (handler->trigger != IR_ON_EVENT) {
            search->interrupts_in_tick = true;
        } else if (!search->interrupts_on[handler->event->index]) {
            search->interrupts_on[handler->event->index] = true;
            search->interrupting_event_count++;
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
        if (code_has(&handler->code, IR_PASS)) {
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

bool interrupts_can_nest(Arena *arena, const Layout *layout) {
    const IrMachine *machine = layout->machine;
    NestSearch search = {.arena = arena,
                         .standings = ARENA_ARRAY(arena, Standing, machine->states.count),
                         .interrupts_on = ARENA_ARRAY(arena, bool, machine->events.count),
                         .counted_for = ARENA_ARRAY(arena, uint32_t, machine->events.count)};
    for (uint32_t i = 0; i < machine->states.count; i++) {
        if (layout->states[i].level != LEVEL_UNREACHED) {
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
            if (i > 0 && is_interrupt(state->handlers.items[i - 1])) {
                return true;
            }
            raise_standings(&search, state_code(state, i), IR_GOTO, standing);
            raise_standings(&search, state_code(state, i), IR_PUSH, STANDS_HIGHER);
        }
    }
    return false;
}
