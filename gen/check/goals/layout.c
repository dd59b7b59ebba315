#include "check/goals/layout.h"

static void add_word(Layout *layout, uint32_t word) {
    VEC_PUSH(layout->arena, layout->shape, word);
}

static void read_time(Layout *layout, const SimStack *stack, SimFrame *frame,
                      const IrState *state) {
    uint32_t first_clock = layout->slice->first_clocks[state->index];
    if (sim_counts_down(state->body.instrs.items[frame->at].op)) {
        VEC_PUSH(layout->arena, layout->countdowns,
                 (Countdown){first_clock + frame->at, &frame->wait});
    }
    for (uint32_t i = 0; i < state->timers.count; i++) {
        const IrHandler *handler = state->timers.items[i];
        SimTimer *timer = &stack->timers.items[frame->timers_at + i];
        if (!relevance_of(layout->slice->relevance, &handler->code)->is_needed) {
            continue;
        }
        add_word(layout, timer->phase);
        if (timer->phase == SIM_TIMER_COUNTING) {
            VEC_PUSH(layout->arena, layout->countdowns,
                     (Countdown){first_clock + handler->arming.to - 1, &timer->left});
        }
    }
}

static void read_stack(Layout *layout, const SimStack *stack) {
    Piles piles = stack->outer ? (Piles){0} : layout->piles;
    add_word(layout, level_among_piles(piles, stack->frames.count));
    for (uint32_t level = 1, pile = 0; level <= stack->frames.count; level++) {
        if (pile < piles.count && piles.items[pile].first == level) {
            add_word(layout, UINT32_MAX);
            level = piles.items[pile++].last;
            continue;
        }
        SimFrame *frame = sim_frame(stack, level);
        const IrState *state = layout->slice->real->states.items[frame->state->index];
        const IrValue *kept = sim_kept_flag(stack, level);
        add_word(layout, state->index);
        add_word(layout, frame->at << 2U | (kept && kept->i ? 2U : 0U) | frame->has_begun);
        add_word(layout, level_among_piles(piles, frame->parent) << 16U |
                             level_among_piles(piles, frame->frozen_by));
        add_word(layout, frame->branch_count);
        for (uint32_t i = 0; i < (frame->has_begun ? state->variables.count : state->param_count);
             i++) {
            const IrVar *var = state->variables.items[i];
            if (relevance_is_live(layout->slice->relevance, var, frame->at, frame->has_begun)) {
                VEC_PUSH(layout->arena, layout->slots,
                         (Slot){var, &stack->values.items[frame->values_at + i]});
            }
        }
        if (frame->has_begun) {
            read_time(layout, stack, frame, state);
        }
        for (uint32_t i = 0; i < frame->branch_count; i++) {
            read_stack(layout, sim_branch(stack, level, i));
        }
    }
}

void layout_read(Layout *layout, const SimState *state) {
    layout->shape.count = layout->slots.count = layout->countdowns.count = 0;
    for (uint32_t i = 0; i < state->variables.count; i++) {
        const IrVar *var = layout->slice->real->variables.items[i];
        if (layout->slice->relevance->vars[var->id]) {
            VEC_PUSH(layout->arena, layout->slots, (Slot){var, &state->variables.items[i]});
        }
    }
    if (layout->has_piles) {
        find_piles(layout->arena, layout->slice, &state->stack, &layout->piles);
    }
    read_stack(layout, &state->stack);
}
