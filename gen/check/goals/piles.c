#include "check/goals/piles.h"

static bool is_inert(const Slice *slice, const SimFrame *frame) {
    const IrState *state = slice->real->states.items[frame->state->index];
    if (frame->branch_count > 0 || state->kept) {
        return false;
    }
    VEC_EACH (const IrHandler *const, handler, state->handlers) {
        const IrCode *code = &(*handler)->code;
        if ((*handler)->trigger == IR_ON_EXIT &&
            (relevance_of(slice->relevance, code)->is_needed ||
             (slice->relevance->has_fields && code_calls_game(code, 0, code->instrs.count)))) {
            return false;
        }
    }
    return true;
}

static bool is_buried(const Slice *slice, const SimStack *stack, uint32_t first, uint32_t last) {
    bool is_so = sim_frame(stack, first - 1)->frozen_by == sim_frame(stack, last)->frozen_by;
    for (uint32_t level = first; is_so && level <= last; level++) {
        is_so = is_inert(slice, sim_frame(stack, level));
    }
    return is_so;
}

void find_piles(Arena *arena, const Slice *slice, const SimStack *stack, Piles *piles) {
    uint32_t frozen = 0;
    piles->count = 0;
    for (uint32_t level = 1; level < stack->frames.count; level++) {
        if (!sim_frame(stack, level)->frozen_by) {
            continue;
        }
        if (frozen > 0 && is_buried(slice, stack, frozen + 1, level)) {
            if (piles->count == 0 || VEC_LAST(*piles).last != frozen) {
                VEC_PUSH(arena, *piles, (Pile){.first = frozen + 1});
            }
            VEC_LAST(*piles).last = level;
        }
        frozen = level;
    }
}

uint32_t level_among_piles(Piles piles, uint32_t level) {
    uint32_t hidden = 0;
    VEC_EACH (const Pile, pile, piles) {
        hidden += pile->last < level ? pile->last - pile->first : 0;
    }
    return level - hidden;
}
