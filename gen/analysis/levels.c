/* Spreads levels from the start through each push and goto until none changes. */
#include "analysis/levels.h"

typedef struct LevelSearch {
    Arena *arena;
    uint32_t depth;
    uint32_t *levels;
    Indices changed; /* a state's level changes at most twice */
} LevelSearch;

static void place_state(LevelSearch *search, const IrState *state, uint32_t level) {
    uint32_t *known = &search->levels[state->index];
    if (*known != level && *known != LEVEL_VARIES) {
        *known = *known == LEVEL_UNREACHED ? level : LEVEL_VARIES;
        VEC_PUSH(search->arena, search->changed, state->index);
    }
}

/* The last entry lands on `lowest`. A sequence that cannot fit is never pushed. */
static void place_sequence(LevelSearch *search, IrSequence sequence, uint32_t lowest) {
    if (lowest != LEVEL_VARIES && lowest + sequence.count - 1 > search->depth) {
        return;
    }
    for (uint32_t i = 0; i < sequence.count; i++) {
        place_state(search, sequence.items[i].state,
                    lowest == LEVEL_VARIES ? lowest : lowest + sequence.count - 1 - i);
    }
}

/* An interrupt goes on top of the whole stack, however high that is. */
static void place_successors(LevelSearch *search, const IrState *state) {
    uint32_t level = search->levels[state->index];
    for (uint32_t i = 0; i < ir_code_count(state); i++) {
        bool interrupts =
            i > 0 && ir_trigger_has(state->handlers.items[i - 1]->trigger, IR_INTERRUPTS);
        uint32_t above = interrupts || level == LEVEL_VARIES ? LEVEL_VARIES : level + 1;
        VEC_EACH (const IrInstr, instr, ir_state_code(state, i)->instrs) {
            if (ir_has_sequence(instr->op)) {
                place_sequence(search, instr->sequence, ir_leaves(instr->op) ? level : above);
            }
        }
    }
    VEC_EACH (const IrFork *const, fork, state->forks) {
        VEC_EACH (const IrState *const, branch, (*fork)->branches) {
            place_state(search, *branch, LEVEL_VARIES);
        }
    }
}

const uint32_t *find_levels(Arena *arena, const IrMachine *machine, uint32_t depth) {
    LevelSearch search = {.arena = arena,
                          .depth = depth,
                          .levels = ARENA_ARRAY(arena, uint32_t, machine->states.count)};
    place_sequence(&search, machine->start, 1);
    for (uint32_t i = 0; i < search.changed.count; i++) {
        place_successors(&search, machine->states.items[search.changed.items[i]]);
    }
    return search.levels;
}

const uint32_t *unknown_levels(Arena *arena, const IrMachine *machine) {
    uint32_t *levels = ARENA_ARRAY(arena, uint32_t, machine->states.count);
    for (uint32_t i = 0; i < machine->states.count; i++) {
        levels[i] = LEVEL_VARIES;
    }
    return levels;
}
