#include "check/goals/node.h"

#include "check/goals/burial.h"
#include "check/goals/decide.h"

#include <string.h>

enum { BYTES_PER_WORK = 2, MANY_PILED_NODES = 200 };

typedef struct KeyReader {
    const char *next;
} KeyReader;

static void read_key(KeyReader *reader, void *part, size_t size) {
    memcpy(part, reader->next, size);
    reader->next += size;
}

/* Returns the number of the shape. */
static uint32_t open_key(const Stepper *stepper, uint32_t node, KeyReader *reader) {
    uint32_t shape = 0;
    reader->next = stepper->nodes.keys.items[node].bytes;
    read_key(reader, &shape, sizeof shape);
    return shape;
}

const Shape *node_shape(const Stepper *stepper, uint32_t node) {
    KeyReader reader;
    return stepper->shapes.items[open_key(stepper, node, &reader)];
}

static const Following *following_of(const Stepper *stepper, const IrVar *var) {
    return &stepper->focus->subjects[var->id];
}

/* ---- Opening ---- */

static TermId bits_term(Stepper *stepper, const IrVar *var) {
    return term_add(&stepper->terms, (Term){.kind = TERM_BITS,
                                            .type = var->type,
                                            .range = range_of_type(var->type),
                                            .subject = var->id,
                                            .unread = following_of(stepper, var)->bits,
                                            .size = 1});
}

static void open_slot(Stepper *stepper, Slot slot, KeyReader *reader) {
    const IrVar *var = slot.var;
    const Following *following = following_of(stepper, var);
    Held held = {.is_exact = true};
    TermId term = 0;
    if (!following->is_followed) {
        term = term_unknown(&stepper->terms, var->type, range_of_type(var->type), var->id);
    } else if (following->bits) {
        term = bits_term(stepper, var);
    } else {
        read_key(reader, &held, sizeof held);
        term = held_term(&stepper->terms, var, held);
    }
    slot.value->i = (int32_t)term;
    VEC_PUSH(stepper->arena, stepper->start_helds, held);
}

static void open_before_init(Stepper *stepper) {
    const Slice *slice = stepper->question.slice;
    VEC_EACH (const IrVar *const, var, slice->real->variables) {
        const Following *following = following_of(stepper, *var);
        slice->vars[(*var)->id]->first.i =
            (int32_t)(following->is_followed && following->bits
                          ? bits_term(stepper, *var)
                          : term_constant(&stepper->terms, (*var)->type, (*var)->first));
        VEC_PUSH(stepper->arena, stepper->start_helds, (Held){.is_exact = true});
    }
}

void node_open(Stepper *stepper, uint32_t node) {
    Terms *terms = &stepper->terms;
    stepper->node = node;
    terms->all.count = stepper->start_clocks.count = stepper->start_helds.count = 0;
    stepper->start_piles.count = 0;
    term_constant(terms, &ir_int, (IrValue){0});
    VEC_PUSH(stepper->arena, stepper->start_helds, (Held){.is_exact = true});
    if (node == NODE_BEFORE_INIT) {
        open_before_init(stepper);
    } else {
        KeyReader reader;
        const Shape *shape = stepper->shapes.items[open_key(stepper, node, &reader)];
        sim_state_copy(stepper->arena, &stepper->start, &shape->state);
        layout_read(&stepper->layout, &stepper->start);
        VEC_EACH (const Pile, pile, stepper->layout.piles) {
            VEC_PUSH(stepper->arena, stepper->start_piles, *pile);
        }
        VEC_EACH (const Slot, slot, stepper->layout.slots) {
            open_slot(stepper, *slot, &reader);
        }
        VEC_EACH (const Countdown, countdown, stepper->layout.countdowns) {
            RunningClock running = {
                .is_coarse = stepper->focus->subjects[countdown->subject].is_coarse,
                .subject = countdown->subject,
                .is_followed = stepper->focus->subjects[countdown->subject].is_followed};
            read_key(&reader, &running.clock, sizeof running.clock);
            VEC_PUSH(stepper->arena, stepper->start_clocks, running);
            *countdown->left = (SimCountdown){.ticks = (int32_t)stepper->start_clocks.count};
        }
    }
    VEC_RESERVE(stepper->arena, stepper->start_terms, terms->all.count);
    stepper->start_terms.count = terms->all.count;
    memcpy(stepper->start_terms.items, terms->all.items, terms->all.count * sizeof(Term));
}

/* ---- Closing: the shape ---- */

static void listen_for(Stepper *stepper, Shape *shape, const IrEvent *event) {
    if (!event || event->is_signal) {
        return;
    }
    VEC_EACH (const IrEvent *const, known, shape->events) {
        if (*known == event) {
            return;
        }
    }
    *stepper->question.work -= shape->events.count / 16;
    VEC_PUSH(stepper->arena, shape->events, event);
}

/* A variable that is not live is cleared, so that every number in a shape names a term. */
static void survey_stack(Stepper *stepper, Shape *shape, SimStack *stack) {
    *stepper->question.work -= (int64_t)((sizeof *stack + stack->frames.count * sizeof(SimFrame) +
                                          stack->values.count * sizeof(IrValue)) /
                                         BYTES_PER_WORK);
    for (uint32_t level = stack->frames.count; level > 0; level--) {
        const SimFrame *frame = sim_frame(stack, level);
        const IrInstr *point = &frame->state->body.instrs.items[frame->at];
        for (uint32_t i = 0; i < frame->state->variables.count; i++) {
            if (frame->state->variables.items[i] != frame->state->kept) {
                stack->values.items[frame->values_at + i].i = 0;
            }
        }
        for (uint32_t i = 0; i < frame->branch_count; i++) {
            survey_stack(stepper, shape, sim_branch(stack, level, i));
        }
        if (frame->has_begun && point->op == IR_AWAIT) {
            listen_for(stepper, shape, point->handler->event);
        }
        for (uint32_t i = 0; frame->has_begun && i < frame->state->handlers.count; i++) {
            listen_for(stepper, shape, frame->state->handlers.items[i]->event);
        }
    }
}

static uint32_t close_shape(Stepper *stepper) {
    Indices words = stepper->layout.shape;
    bool is_new = false;
    uint32_t number = map_add(stepper->arena, &stepper->shape_keys, words.items,
                              words.count * sizeof *words.items, &is_new);
    if (is_new) {
        Shape *shape = ARENA_NEW(stepper->arena, Shape);
        sim_state_copy(stepper->arena, &shape->state, &stepper->sim->state);
        sim_values_clear(stepper->arena, &shape->state.variables, shape->state.variables.count);
        *stepper->question.work -= shape->state.variables.count;
        survey_stack(stepper, shape, &shape->state.stack);
        VEC_PUSH(stepper->arena, stepper->shapes, shape);
    }
    return number;
}

/* ---- Closing: values ---- */

static void close_bits(Stepper *stepper, Slot slot) {
    const IrVar *var = slot.var;
    TermId id = (TermId)slot.value->i;
    const Following *following = following_of(stepper, var);
    Term term = stepper->terms.all.items[id];
    if (term.kind != TERM_BITS || term.subject != var->id || term.shift != 0) {
        term.unread = 0;
        if (!term_settle(&stepper->terms, id, &term.value)) {
            focus_unpack(stepper->focus, var->id);
            stepper->is_outdated = true;
        }
    }
    uint32_t written = following->bits & ~term.unread;
    for (uint32_t bit = 0; bit < 32 && written >> bit; bit++) {
        uint32_t flag = following->flags[bit];
        uint32_t value = (uint32_t)term.value.i >> bit & 1U;
        if ((written >> bit & 1U) && stepper->terms.flags[flag] != value + 1) {
            VEC_PUSH(stepper->arena, stepper->outcome.writes, 2 * flag + value);
            focus_note_write(stepper->focus, var->id, bit);
        }
    }
}

static void count_value(Stepper *stepper, const IrVar *var, int32_t value) {
    uint32_t key[] = {var->id, (uint32_t)value};
    bool is_new = false;
    map_add(stepper->arena, &stepper->exact_values, key, sizeof key, &is_new);
    Census *census = &stepper->censuses[var->id];
    if (is_new && census->count == following_of(stepper, var)->most_values) {
        focus_coarsen(stepper->focus, var->id, census->range);
        stepper->is_outdated = true;
    } else if (is_new) {
        ValueRange range = range_of_value(var->type, (IrValue){value});
        census->range = census->count++ == 0 ? range : range_join(census->range, range);
    }
}

/* The unknown of the variable that the term is made of by sums, or 0. */
static TermId find_start(Stepper *stepper, const IrVar *var, TermId id, int64_t offset[2]) {
    for (TermId start = 1; start < stepper->start_terms.count; start++) {
        const Term *term = &stepper->start_terms.items[start];
        *stepper->question.work -= start % 8 == 0;
        if (term->kind == TERM_UNKNOWN && term->subject == var->id &&
            term_offset(&stepper->terms, id, start, offset)) {
            return start;
        }
    }
    return 0;
}

/* The two measures of a variable are sums over all frames in which it is vague. */
static void mark_variable(Stepper *stepper, const IrVar *var) {
    int64_t least = 0;
    int64_t most = 0;
    bool has_risen = false;
    bool has_fallen = false;
    TermId last_start = 0;
    VEC_EACH (const Slot, slot, stepper->vague_slots) {
        int64_t offset[2];
        if (slot->var != var) {
            continue;
        }
        TermId start = find_start(stepper, var, (TermId)slot->value->i, offset);
        if (start <= last_start) {
            return;
        }
        last_start = start;
        least = offset[0] < least ? offset[0] : least;
        most = offset[1] > most ? offset[1] : most;
        has_risen |= offset[0] > 0;
        has_fallen |= offset[1] < 0;
    }
    if (least == 0) {
        VEC_PUSH(stepper->arena, stepper->outcome.marks, mark_of(2 * var->id, has_risen));
    }
    if (most == 0) {
        VEC_PUSH(stepper->arena, stepper->outcome.marks, mark_of(2 * var->id + 1, has_fallen));
    }
}

static bool is_dead(Stepper *stepper, const IrVar *var) {
    Following *following = &stepper->focus->subjects[var->id];
    if (var->storage != IR_IN_MACHINE) {
        return false;
    }
    if (!following->lifetime) {
        following->lifetime = find_lifetime(stepper->focus->arena, stepper->question.slice, var,
                                            stepper->question.work);
    }
    return !lifetime_covers(following->lifetime, &stepper->sim->state.stack);
}

static void close_value(Stepper *stepper, Slot slot) {
    const IrVar *var = slot.var;
    TermId id = (TermId)slot.value->i;
    if (is_dead(stepper, var)) {
        Held any = held_any(var->type);
        text_add_bytes(&stepper->key, &any, sizeof any);
        return;
    }
    bool is_unchanged = id < stepper->start_terms.count &&
                        stepper->start_terms.items[id].subject == var->id &&
                        !stepper->start_helds.items[id].is_exact;
    Held held = is_unchanged ? stepper->start_helds.items[id] : hold_term(&stepper->terms, var, id);
    text_add_bytes(&stepper->key, &held, sizeof held);
    if (held.is_exact && !following_of(stepper, var)->is_coarse) {
        count_value(stepper, var, held.low);
    } else if (!held.is_exact && var->type == &ir_int) {
        VEC_PUSH(stepper->arena, stepper->vague_slots, slot);
    }
}

/* ---- Closing: clocks ---- */

static const RunningClock *clock_of(const Stepper *stepper, const Countdown *countdown) {
    return &stepper->clocks.all.items[countdown->left->ticks - 1];
}

/* The measure of a wait is the sum over all frames that stand at it. */
static void mark_clock(Stepper *stepper, const RunningClock *running) {
    VEC_EACH (const Countdown, other, stepper->layout.countdowns) {
        if (other->subject == running->subject && clock_of(stepper, other)->is_new) {
            return;
        }
    }
    VEC_PUSH(stepper->arena, stepper->outcome.marks,
             mark_of(2 * running->subject, running->is_counted));
}

static void close_clocks(Stepper *stepper) {
    bool has_new = false;
    stepper->groups.count = 0;
    VEC_EACH (const Countdown, countdown, stepper->layout.countdowns) {
        Clock clock =
            clocks_finish(&stepper->clocks, (uint32_t)countdown->left->ticks - 1, &stepper->groups);
        text_add_bytes(&stepper->key, &clock, sizeof clock);
        if (clock.kind == CLOCK_SOME_TICKS) {
            const RunningClock *running = clock_of(stepper, countdown);
            has_new |= running->is_new;
            stepper->outcome.is_waiting |= running->is_counted;
            mark_clock(stepper, running);
        }
    }
    stepper->outcome.is_waiting &= !has_new;
}

/* Whether the call has changed nothing but clocks, so that the same input would do the same again.
 * The key is complete but for the clocks. */
static bool is_idle(const Stepper *stepper) {
    MapKey start = stepper->nodes.keys.items[stepper->node];
    return !stepper->has_assigned && stepper->outcome.begun.count == 0 &&
           start.size >= stepper->key.length &&
           memcmp(start.bytes, stepper->key.bytes, stepper->key.length) == 0;
}

/* Clocks that run side by side are followed together. */
static void tie_clocks(Stepper *stepper) {
    const RunningClock *first = NULL;
    VEC_EACH (const RunningClock, running, stepper->clocks.all) {
        if (running->is_counted && first) {
            focus_add_source(stepper->focus, first->subject, running->subject);
            focus_add_source(stepper->focus, running->subject, first->subject);
        }
        first = first || !running->is_counted ? first : running;
    }
}

/* A pile hides the depth, and so whether a `limit depth` is reached. */
static void watch_for_piles(Stepper *stepper) {
    const Slice *slice = stepper->question.slice;
    Focus *focus = stepper->focus;
    if (!focus->may_blur || focus->has_piles || slice->machine.depth_limit.value > 0) {
        return;
    }
    Piles *piles = &stepper->piles;
    find_piles(stepper->arena, slice, &stepper->sim->state.stack, piles);
    if (piles->count > 0 && ++stepper->piled_count == MANY_PILED_NODES) {
        focus->has_piles = stepper->is_outdated = true;
    }
}

void node_close(Stepper *stepper) {
    layout_read(&stepper->layout, &stepper->sim->state);
    bury_interrupts(stepper);
    uint32_t shape = close_shape(stepper);
    stepper->vague_slots.count = 0;
    text_truncate(&stepper->key, 0);
    text_add_bytes(&stepper->key, &shape, sizeof shape);
    VEC_EACH (const Slot, slot, stepper->layout.slots) {
        const Following *following = following_of(stepper, slot->var);
        if (following->is_followed && !stepper->is_outdated) {
            (following->bits ? close_bits : close_value)(stepper, *slot);
        }
    }
    VEC_EACH (const Slot, slot, stepper->vague_slots) {
        const Slot *first = stepper->vague_slots.items;
        while (first->var != slot->var) {
            first++;
        }
        if (first == slot) {
            mark_variable(stepper, slot->var);
        }
    }
    if (stepper->clocks.is_leaping && is_idle(stepper)) {
        stepper->outcome.further_ticks = clocks_leap(&stepper->clocks);
    }
    close_clocks(stepper);
    tie_clocks(stepper);
    bool is_new = false;
    stepper->outcome.node =
        map_add(stepper->arena, &stepper->nodes, stepper->key.bytes, stepper->key.length, &is_new);
    *stepper->question.work -= stepper->layout.shape.count / 4 + stepper->layout.slots.count / 4 +
                               (is_new ? (int64_t)stepper->key.length / BYTES_PER_WORK : 0);
    if (is_new) {
        VEC_PUSH(stepper->arena, stepper->approaches, (Approach){.origin = stepper->outcome.node});
        watch_for_piles(stepper);
    }
}

/* ---- Real machines ---- */

static bool slot_stands_for(const Stepper *stepper, Slot slot, const bool *flags,
                            KeyReader *reader) {
    const Following *following = following_of(stepper, slot.var);
    if (!following->is_followed) {
        return true;
    }
    if (!following->bits) {
        Held held;
        read_key(reader, &held, sizeof held);
        return held_stands_for(held, slot.var->type, *slot.value);
    }
    uint32_t bits = 0;
    for (uint32_t bit = 0; bit < 32 && following->bits >> bit; bit++) {
        bits |= (uint32_t)((following->bits >> bit & 1U) && flags[following->flags[bit]]) << bit;
    }
    return bits == (uint32_t)slot.value->i;
}

static bool clocks_stand_for(KeyReader first, const Layout *real) {
    KeyReader reader = first;
    VEC_EACH (const Countdown, countdown, real->countdowns) {
        Clock clock;
        read_key(&reader, &clock, sizeof clock);
        bool holds = clock_stands_for(clock, *countdown->left);
        KeyReader others = first;
        for (uint32_t i = 0; clock.group != 0 && i < real->countdowns.count; i++) {
            Clock other;
            read_key(&others, &other, sizeof other);
            holds &= other.group != clock.group || other.left < clock.left ||
                     real->countdowns.items[i].left->seconds >= countdown->left->seconds;
        }
        if (!holds) {
            return false;
        }
    }
    return true;
}

bool node_stands_for(const Stepper *stepper, uint32_t node, const bool *flags, const Layout *real) {
    KeyReader reader;
    MapKey shape = stepper->shape_keys.keys.items[open_key(stepper, node, &reader)];
    if (shape.size != real->shape.count * sizeof(uint32_t) ||
        memcmp(shape.bytes, real->shape.items, shape.size) != 0) {
        return false;
    }
    VEC_EACH (const Slot, slot, real->slots) {
        if (!slot_stands_for(stepper, *slot, flags, &reader)) {
            return false;
        }
    }
    return clocks_stand_for(reader, real);
}

Held node_held(const Stepper *stepper, uint32_t node, const IrVar *var) {
    KeyReader reader;
    Held held = {0};
    open_key(stepper, node, &reader);
    for (uint32_t slot = 0; slot <= var->slot; slot++) {
        const Following *following =
            following_of(stepper, stepper->question.slice->real->variables.items[slot]);
        if (following->is_followed && !following->bits) {
            read_key(&reader, &held, sizeof held);
        }
    }
    return held;
}

bool nodes_share_shape(const Stepper *stepper, uint32_t a, uint32_t b) {
    return !stepper_is_junction(stepper, a) && !stepper_is_junction(stepper, b) &&
           node_shape(stepper, a) == node_shape(stepper, b);
}

void node_compare(const Stepper *stepper, uint32_t node, const bool *flags, const Layout *real,
                  bool *differs) {
    KeyReader reader;
    open_key(stepper, node, &reader);
    for (uint32_t i = 0; i < real->slots.count; i++) {
        differs[i] = !slot_stands_for(stepper, real->slots.items[i], flags, &reader);
    }
}
