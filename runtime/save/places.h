/* ---- Finding a frame's state, place, loops and timers in the spec ---- */
#ifndef T2SAVE_PLACES_H
#define T2SAVE_PLACES_H

#include "save/access.h"
#include "save/follow.h"
#include "save/values.h"

static inline uint32_t t2_save_find_state(const t2_save_spec *spec, t2_save_bytes name) {
    uint32_t hash = (uint32_t)t2_save_hash(name.start, name.size);
    for (uint32_t i = t2_save_search(spec->state_names, spec->state_name_count, hash);
         i < spec->state_name_count && spec->state_names[i].hash == hash; i++) {
        if (t2_save_is_named(spec->states[spec->state_names[i].index].names, name)) {
            return spec->state_names[i].index;
        }
    }
    return T2_SAVE_NONE;
}

/* Whether the save has a text or an enum member under the parameter's name. */
static inline bool t2_save_has_word_for(const t2_save_variable *variable, t2_save_record *record) {
    bool is_word = variable->kind == T2_SAVE_STRING || variable->kind == T2_SAVE_ENUM;
    t2_save_value value;
    for (uint32_t i = 0; i < record->values.count && is_word; i++) {
        t2_save_next_value(&record->values, &value);
        if (value.kind == variable->kind && t2_save_is_for(variable, record, &value)) {
            return true;
        }
    }
    return false;
}

/* The constant that every sequence gives a parameter serves if that is new. It does not stand in
 * for a text or a member that was cut: it is the argument of another use of the state. */
static inline bool t2_save_has_arguments(const t2_save_spec *spec, const t2_save_state *state,
                                         t2_save_record *record) {
    t2_save_value value;
    for (uint32_t i = 0; i < state->variable_count; i++) {
        const t2_save_variable *variable = &state->variables[i];
        if (variable->from == T2_SAVE_PENDING &&
            !t2_save_find_value(spec, variable, record, &value) &&
            (variable->initializer == T2_SAVE_NONE || t2_save_has_word_for(variable, record))) {
            return false;
        }
    }
    return true;
}

/* ---- The place ---- */

/* Two labels that differ name two places. Format 1 does not tell whether a state that a push has
 * gained or lost has moved, so there it must have the same ones. */
static inline bool t2_save_may_be_place(const t2_save_point *point, const t2_save_record *record) {
    t2_save_time wait = record->wait;
    return point->kind == wait.kind && (wait.label.size == 0 || point->names[0] == '\0') &&
           (wait.kind != T2_SAVE_PUSH || record->format > 1 || point->detail == wait.bits);
}

/* A label carries a place from one such wait to another. */
static inline bool t2_save_is_plain_wait(char kind) {
    return kind != T2_SAVE_PUSH && !t2_save_is_fork((uint32_t)kind);
}

static inline uint32_t t2_save_find_point(bool is_same_spec, const t2_save_state *state,
                                          const t2_save_record *record) {
    if (is_same_spec && record->point < state->point_count &&
        state->points[record->point].kind == record->wait.kind) {
        return record->point;
    }
    for (uint32_t i = 0; i < state->point_count; i++) {
        if (t2_save_is_named(state->points[i].names, record->wait.label)) {
            char kind = state->points[i].kind;
            return kind == record->wait.kind ||
                           (t2_save_is_plain_wait(kind) && t2_save_is_plain_wait(record->wait.kind))
                       ? i
                       : T2_SAVE_NONE;
        }
    }
    uint32_t item = t2_save_follow(record->body, record->item, state->body[record->format - 1]);
    for (uint32_t i = 0; i < state->point_count; i++) {
        if (state->points[i].items[record->format - 1] == item &&
            t2_save_may_be_place(&state->points[i], record)) {
            return i;
        }
    }
    return T2_SAVE_NONE;
}

/* Whether the point can go on from what has already happened at the old one. An event that was
 * taken counts only for the very same await. A result must not be that of a signal's handler. */
static inline bool t2_save_fits_news(const t2_save_state *state, const t2_save_point *point,
                                     const t2_save_record *record) {
    uint32_t last = record->format - 1;
    if (record->news == T2_SAVE_HAS_EVENT) {
        return point->kind == T2_SAVE_AWAIT && point->takes &&
               t2_save_item(record->body, record->item) ==
                   t2_save_item(state->body[last], point->items[last]);
    }
    if (point->kind != T2_SAVE_PUSH || !point->takes) {
        return true;
    }
    if (record->news == T2_SAVE_SIGNALLED) {
        return state->signalled.size > 0;
    }
    return record->news == T2_SAVE_NO_NEWS && (record->format > 1 || !state->pushes_on_signal);
}

static inline uint32_t t2_save_scope(const t2_save_record *record, uint32_t place) {
    bool has_event = place >= T2_SAVE_POINTS && record->news == T2_SAVE_HAS_EVENT;
    return has_event ? place | T2_SAVE_WITH_EVENT : place;
}

/* Whether each variable there has a value that is not made up, and of the right use of its trait.
 */
static inline bool t2_save_has_variables(const t2_save_spec *spec, const t2_save_state *state,
                                         uint32_t scope, t2_save_record *record) {
    t2_save_value value;
    for (uint32_t i = 0; i < state->variable_count; i++) {
        const t2_save_variable *variable = &state->variables[i];
        bool has_no_first =
            variable->initializer == T2_SAVE_NONE || t2_save_is_bound(variable, scope);
        if (has_no_first && t2_save_is_in_scope(variable, scope) &&
            !t2_save_find_value(spec, variable, record, &value)) {
            return false;
        }
        if (variable->use > 0 && t2_save_is_use_in_doubt(&record->trait_pairs, record->traits,
                                                         *state->traits, variable->use - 1)) {
            return false;
        }
    }
    return true;
}

/* ---- Its loops ---- */

static inline bool t2_save_is_counter(char kind) {
    return kind == T2_SAVE_TURNS_LEFT || kind == T2_SAVE_INDEX;
}

/* Whether the loop could be at this turn. With no saved value it is new, and in its first turn. */
static inline bool t2_save_is_possible_turn(const t2_save_spec *spec,
                                            const t2_save_variable *counter, t2_save_record *record,
                                            const t2_save_value *saved) {
    int32_t turn = t2_wrap(saved ? saved->bits : counter->first);
    if (counter->kind == T2_SAVE_TURNS_LEFT) {
        return saved || (counter->initializer == 0 && turn > 0);
    }
    const t2_save_range *range = &spec->ranges[counter->type];
    if (turn < t2_wrap(range->first) || turn >= t2_wrap(range->end)) {
        return false;
    }
    if (!saved || record->format > 1) {
        return range->hash == (saved ? saved->range : 0);
    }
    /* Of the bounds, format 1 tells only whether the end was a constant. */
    t2_save_variable end = *counter;
    t2_save_value value;
    end.kind = T2_SAVE_RANGE_END;
    return t2_save_find_value(spec, &end, record, &value) == (range->end == INT32_MAX);
}

/* Whether it is certain which of the loops around a place each saved counter belongs to. A `repeat`
 * with no label is known by a number, its depth among the `repeat`s. */
static inline bool t2_save_knows_loops(const t2_save_spec *spec, const t2_save_state *state,
                                       uint32_t point, t2_save_record *record) {
    t2_save_value value;
    uint32_t old_count = 0;
    uint32_t new_count = 0;
    uint32_t by_name = 0;
    uint32_t by_number = 0;
    for (uint32_t i = 0; i < record->values.count; i++) {
        t2_save_next_value(&record->values, &value);
        old_count += t2_save_is_counter(value.kind);
    }
    for (uint32_t i = 0; i < state->variable_count; i++) {
        const t2_save_variable *counter = &state->variables[i];
        if (!t2_save_is_counter(counter->kind) ||
            !t2_save_is_in_scope(counter, T2_SAVE_POINTS + point)) {
            continue;
        }
        bool is_saved = t2_save_find_value(spec, counter, record, &value);
        if (!t2_save_is_possible_turn(spec, counter, record, is_saved ? &value : NULL)) {
            return false;
        }
        new_count++;
        if (is_saved) {
            ++*(value.name.start[0] <= '9' ? &by_number : &by_name);
        }
    }
    uint32_t found = by_name + by_number;
    if (by_number == 0) {
        return found == old_count || found == new_count;
    }
    uint32_t last = record->format - 1;
    return found == old_count && found == new_count &&
           t2_save_same_blocks(record->body, record->item, state->body[last],
                               state->points[point].items[last], T2_SAVE_REPEAT);
}

/* Sets the frame's place and its wait, or returns false. */
static inline bool t2_save_find_place(const t2_save_spec *spec, bool is_same_spec,
                                      t2_save_record *record, t2_save_frame *frame) {
    const t2_save_state *state = &spec->states[frame->state];
    uint32_t found = t2_save_find_point(is_same_spec, state, record);
    if (found == T2_SAVE_NONE) {
        return false;
    }
    const t2_save_point *point = &state->points[found];
    if (!t2_save_fits_news(state, point, record) ||
        !t2_save_has_variables(spec, state, t2_save_scope(record, T2_SAVE_POINTS + found),
                               record) ||
        (!is_same_spec && !t2_save_knows_loops(spec, state, found, record))) {
        return false;
    }
    bool keeps_time = point->kind == record->wait.kind;
    frame->place = T2_SAVE_POINTS + found;
    frame->ticks = point->kind == T2_SAVE_YIELD;
    if (point->kind == T2_SAVE_SECONDS && keeps_time) {
        t2_copy(&frame->seconds, &record->wait.bits, sizeof frame->seconds);
    } else if (point->kind == T2_SAVE_SECONDS) {
        frame->seconds = (double)t2_float_from_bits(point->detail);
    } else if (point->kind == T2_SAVE_TICKS) {
        frame->ticks = t2_max(t2_wrap(keeps_time ? (uint32_t)record->wait.bits : point->detail), 1);
    }
    return true;
}

/* ---- Its timers ---- */

static inline uint32_t t2_save_timer_labelled(const t2_save_state *state, t2_save_bytes label) {
    for (uint32_t i = 0; i < state->timer_count && label.size > 0; i++) {
        if (t2_save_is_named(state->timers[i].names, label)) {
            return i;
        }
    }
    return T2_SAVE_NONE;
}

/* Pairs the record's timers and traits with those of its state. */
static inline void t2_save_pair_with(const t2_save_state *state, t2_save_record *record) {
    t2_save_reader reader = record->timers;
    for (uint32_t i = 0; i < record->timer_count && i < T2_SAVE_MAX_PAIRED; i++) {
        t2_save_join(&record->timer_pairs, i,
                     t2_save_timer_labelled(state, t2_save_get_timer(&reader).label));
    }
    t2_save_pair_off(&record->timer_pairs, record->timer_outline,
                     state->timer_outline[record->format - 1]);
    t2_save_pair_off(&record->trait_pairs, record->traits, *state->traits);
}

static inline bool t2_save_find_timer(const t2_save_state *state, uint32_t index,
                                      const t2_save_record *record, t2_save_time *saved) {
    const t2_save_timer *timer = &state->timers[index];
    t2_save_reader reader = record->timers;
    for (uint32_t i = 0; i < record->timer_count && timer->names[0] != '\0'; i++) {
        *saved = t2_save_get_timer(&reader);
        if (t2_save_is_named(timer->names, saved->label)) {
            return true;
        }
    }
    uint32_t found = t2_save_old_of(&record->timer_pairs, index);
    if (found >= record->timer_count) {
        return false;
    }
    reader = record->timers;
    for (uint32_t i = 0; i <= found; i++) {
        *saved = t2_save_get_timer(&reader);
    }
    /* Two labels that differ name two timers, and a label that is still there has claimed it. */
    return saved->label.size == 0 ||
           (timer->names[0] == '\0' && t2_save_timer_labelled(state, saved->label) == T2_SAVE_NONE);
}

/* Puts what the save has for the timer in `to`, or returns false. One that has fired stays so, even
 * in another unit. */
static inline bool t2_save_read_timer(const t2_save_state *state, uint32_t index,
                                      const t2_save_record *record, void *to) {
    t2_save_time saved = record->wait;
    if (!t2_save_find_timer(state, index, record, &saved)) {
        return false;
    }
    double fired = T2_FIRED;
    uint64_t fired_bits;
    t2_copy(&fired_bits, &fired, sizeof fired);
    bool has_fired = saved.bits == (saved.kind == T2_SAVE_TICKS ? 0 : fired_bits);
    if (state->timers[index].kind == T2_SAVE_TICKS) {
        t2_save_store((unsigned char *)to, 4, has_fired ? 0 : (uint32_t)saved.bits);
    } else {
        t2_copy(to, has_fired ? &fired_bits : &saved.bits, sizeof fired);
    }
    return has_fired || saved.kind == state->timers[index].kind;
}

static inline bool t2_save_keeps_timer(const t2_save_state *state, uint32_t index,
                                       const t2_save_record *record) {
    double unused;
    return t2_save_read_timer(state, index, record, &unused);
}

#endif
