#include "check/goals/burial.h"

#include "sim/engine.h"

#include <string.h>

enum { MOST_BURIED = 400 };

/* An entry of Focus.buried is the index of the owner's state, and then for each frame one of these,
 * a Held for each live variable, a Clock for its wait if that counts down, and a BuriedTimer for
 * each timer. */
typedef struct BuriedFrame {
    uint32_t state, at, has_begun;
    uint32_t parent; /* counted from the interrupt's first frame as 1; 0 for the owner */
} BuriedFrame;

typedef struct BuriedTimer {
    Clock clock;
    uint64_t phase;
} BuriedTimer;

static bool counts_down(const SimFrame *frame) {
    return frame->has_begun && sim_counts_down(frame->state->body.instrs.items[frame->at].op);
}

/* The variable in that slot, or NULL unless it is live. */
static const IrVar *live_variable(const Stepper *stepper, const SimFrame *frame, uint32_t slot) {
    const IrVar *var = frame->state->variables.items[slot];
    return (frame->has_begun || slot < frame->state->param_count) &&
                   relevance_is_live(stepper->question.slice->relevance, var, frame->at,
                                     frame->has_begun)
               ? var
               : NULL;
}

/* ---- Going in ---- */

static Clock vague_clock(const Stepper *stepper, SimCountdown left) {
    Clock clock = stepper->clocks.all.items[left.ticks - 1].clock;
    return clock_is_in_seconds(clock) ? (Clock){clock.left, CLOCK_SOME_SECONDS, 0}
                                      : (Clock){.kind = CLOCK_SOME_TICKS};
}

static void write_frame(Stepper *stepper, Text *entry, uint32_t first, uint32_t level) {
    const SimStack *stack = &stepper->sim->state.stack;
    const SimFrame *frame = sim_frame(stack, level);
    BuriedFrame buried = {frame->state->index, frame->at, frame->has_begun,
                          frame->parent < first ? 0 : frame->parent - first + 1};
    text_add_bytes(entry, &buried, sizeof buried);
    for (uint32_t slot = 0; slot < frame->state->variables.count; slot++) {
        const IrVar *var = live_variable(stepper, frame, slot);
        if (var) {
            TermId term = (TermId)stack->values.items[frame->values_at + slot].i;
            Held held = stepper->focus->subjects[var->id].is_followed
                            ? hold_term(&stepper->terms, var, term)
                            : held_any(var->type);
            text_add_bytes(entry, &held, sizeof held);
        }
    }
    if (counts_down(frame)) {
        Clock clock = vague_clock(stepper, frame->wait);
        text_add_bytes(entry, &clock, sizeof clock);
    }
    for (uint32_t i = 0; i < frame->state->timers.count; i++) {
        const SimTimer *timer = &stack->timers.items[frame->timers_at + i];
        BuriedTimer own = {.phase = timer->phase};
        if (timer->phase == SIM_TIMER_COUNTING) {
            own.clock = vague_clock(stepper, timer->left);
        }
        text_add_bytes(entry, &own, sizeof own);
    }
}

/* Returns the interrupt's last level. */
static uint32_t bury(Stepper *stepper, uint32_t first) {
    const SimStack *stack = &stepper->sim->state.stack;
    Focus *focus = stepper->focus;
    Text *entry = &stepper->key;
    uint32_t owner = sim_frame(stack, sim_frame(stack, first - 1)->frozen_by)->state->index;
    uint32_t level = first - 1;
    text_truncate(entry, 0);
    text_add_bytes(entry, &owner, sizeof owner);
    do {
        write_frame(stepper, entry, first, ++level);
    } while (!sim_frame(stack, level)->frozen_by);
    bool is_new = false;
    map_add(focus->arena, &focus->buried, entry->bytes, entry->length, &is_new);
    /* Fate has then had too few to choose from. */
    stepper->is_outdated |= is_new && stepper->has_ever_uncovered;
    if (focus->buried.keys.count > MOST_BURIED) {
        *stepper->question.work = -1;
    }
    return level;
}

/* The last level of the pile that the run began with and that begins at `level`, or 0. */
static uint32_t end_of_old_pile(const Stepper *stepper, uint32_t level) {
    VEC_EACH (const Pile, pile, stepper->piles) {
        if (pile->first == level) {
            return pile->last;
        }
    }
    return 0;
}

void bury_interrupts(Stepper *stepper) {
    bool has_grown = false;
    VEC_EACH (const Pile, pile, stepper->layout.piles) {
        for (uint32_t level = pile->first; level <= pile->last; level++) {
            uint32_t end = end_of_old_pile(stepper, level);
            has_grown |= end == 0;
            level = end > 0 ? end : bury(stepper, level);
        }
    }
    if (stepper->layout.piles.count > 0 && !has_grown) {
        uint32_t measure = 2 * stepper->question.slice->subject_count;
        VEC_PUSH(stepper->arena, stepper->outcome.marks, mark_of(measure, stepper->has_uncovered));
    }
}

/* ---- Coming out ---- */

static const char *read_part(const char *next, void *part, size_t size) {
    memcpy(part, next, size);
    return next + size;
}

static SimCountdown restart_clock(Stepper *stepper, const IrState *state, uint32_t at,
                                  Clock clock) {
    uint32_t subject = stepper->question.slice->first_clocks[state->index] + at;
    const Following *following = &stepper->focus->subjects[subject];
    VEC_PUSH(stepper->arena, stepper->clocks.all,
             (RunningClock){clock, .is_followed = following->is_followed,
                            .is_coarse = following->is_coarse, .is_new = true, .subject = subject});
    return (SimCountdown){.ticks = (int32_t)stepper->clocks.all.count};
}

static const char *restore_frame(Stepper *stepper, const char *next, uint32_t owner,
                                 uint32_t beneath) {
    SimStack *stack = &stepper->sim->state.stack;
    BuriedFrame buried;
    next = read_part(next, &buried, sizeof buried);
    const IrState *state = &stepper->question.slice->states[buried.state];
    SimFrame *frame = sim_push_frame(stepper->arena, stack, state,
                                     buried.parent ? beneath + buried.parent : owner);
    frame->at = buried.at;
    if (buried.has_begun) {
        sim_begin_frame(stack);
    }
    for (uint32_t slot = 0; slot < state->variables.count; slot++) {
        const IrVar *var = live_variable(stepper, frame, slot);
        if (var) {
            Held held;
            next = read_part(next, &held, sizeof held);
            stack->values.items[frame->values_at + slot].i =
                (int32_t)held_term(&stepper->terms, var, held);
        }
    }
    if (counts_down(frame)) {
        Clock clock;
        next = read_part(next, &clock, sizeof clock);
        frame->wait = restart_clock(stepper, state, frame->at, clock);
    }
    for (uint32_t i = 0; i < state->timers.count; i++) {
        SimTimer *timer = &stack->timers.items[frame->timers_at + i];
        BuriedTimer own;
        next = read_part(next, &own, sizeof own);
        timer->phase = (SimTimerPhase)own.phase;
        if (timer->phase == SIM_TIMER_COUNTING) {
            timer->left =
                restart_clock(stepper, state, state->timers.items[i]->arming.to - 1, own.clock);
        }
    }
    stepper_allow_frames(stepper, 1);
    return next;
}

static bool is_owned_by(const MapKey *entry, const IrState *owner) {
    return memcmp(entry->bytes, &owner->index, sizeof owner->index) == 0;
}

static const MapKey *choose_buried(Stepper *stepper, const IrState *owner) {
    uint32_t count = 0;
    VEC_EACH (const MapKey, entry, stepper->focus->buried.keys) {
        count += is_owned_by(entry, owner);
    }
    *stepper->question.work -= stepper->focus->buried.keys.count / 8;
    uint32_t left = choices_make(&stepper->choices, CHOOSER_FATE, count, 0);
    const MapKey *entry = stepper->focus->buried.keys.items;
    while (!is_owned_by(entry, owner) || left-- > 0) {
        entry++;
    }
    return entry;
}

static void restore(Stepper *stepper, const MapKey *entry, uint32_t owner) {
    SimStack *stack = &stepper->sim->state.stack;
    uint32_t beneath = stack->frames.count;
    const char *end = (const char *)entry->bytes + entry->size;
    for (const char *next = (const char *)entry->bytes + sizeof(uint32_t); next < end;) {
        next = restore_frame(stepper, next, owner, beneath);
    }
    VEC_LAST(stack->frames).frozen_by = owner;
}

/* While the simulator takes frames off, the stack must not grow. So an uncovered pile first becomes
 * this state, which pops at once, and the pile is opened as it begins. */
static const IrState *lid_of(Stepper *stepper) {
    if (!stepper->lid) {
        stepper->lid = ARENA_NEW(stepper->arena, IrState);
        VEC_PUSH(stepper->arena, stepper->lid->body.instrs, (IrInstr){.op = IR_POP});
    }
    return stepper->lid;
}

void uncover_pile(Stepper *stepper, bool is_last) {
    SimStack *stack = &stepper->sim->state.stack;
    Piles *piles = &stepper->piles;
    if (piles->count > 0 && VEC_LAST(*piles).last == stack->frames.count) {
        piles->count--;
    }
    if (!is_last || piles->count == 0 || VEC_LAST(*piles).last + 1 != stack->frames.count) {
        return;
    }
    Pile pile = piles->items[--piles->count];
    uint32_t owner = sim_frame(stack, pile.last)->frozen_by;
    while (stack->frames.count >= pile.first) {
        sim_drop_frame(stack);
    }
    /* The second is for the simulator to drop, and the first does not count as begun. */
    sim_push_frame(stepper->arena, stack, lid_of(stepper), owner);
    sim_push_frame(stepper->arena, stack, lid_of(stepper), owner);
    stepper->sim->engine->progress.states_begun -= stepper->sim->machine->steps_limit.value > 0;
}

void open_pile(Stepper *stepper) {
    SimStack *stack = &stepper->sim->state.stack;
    uint32_t owner = VEC_LAST(stack->frames).parent;
    uint32_t first = stack->frames.count;
    const MapKey *entry = choose_buried(stepper, sim_frame(stack, owner)->state);
    sim_drop_frame(stack);
    if (choices_make(&stepper->choices, CHOOSER_FATE, 2, 0) == 1) {
        restore(stepper, entry, owner);
        VEC_PUSH(stepper->arena, stepper->piles, (Pile){first, stack->frames.count});
    }
    restore(stepper, entry, owner);
    sim_push_frame(stepper->arena, stack, stepper->lid, owner);
    stepper->has_uncovered = stepper->has_ever_uncovered = stepper->has_assigned = true;
}
