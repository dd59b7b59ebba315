/* ---- Finding a frame's state, place, loops and timers in the spec ---- */
#ifndef T2SAVE_PLACES_H
#define T2SAVE_PLACES_H

#include "save/access.h"
#include "save/outlines.h"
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

/* Whether the save has a text or an enum member under the variable's name. */
static inline bool t2_save_has_word_for(const t2_save_variable *variable, t2_save_values *values) {
    bool is_word = variable->kind == T2_SAVE_STRING || variable->kind == T2_SAVE_ENUM;
    t2_save_value value;
    for (uint32_t i = 0; i < values->count && is_word; i++) {
        t2_save_next_value(values, &value);
        if (value.kind == variable->kind && t2_save_is_named(variable->names, value.name)) {
            return true;
        }
    }
    return false;
}

/* The constant that every sequence gives a parameter serves if that is new. It does not stand in
 * for a text or a member that was cut: it is the argument of another use of the state. */
static inline bool t2_save_has_arguments(const t2_save_spec *spec, const t2_save_state *state,
                                         t2_save_values values) {
    t2_save_value value;
    for (uint32_t i = 0; i < state->variable_count; i++) {
        const t2_save_variable *variable = &state->variables[i];
        if (variable->from == T2_SAVE_PENDING &&
            !t2_save_find_value(spec, variable, &values, &value) &&
            (variable->initializer == T2_SAVE_NONE || t2_save_has_word_for(variable, &values))) {
            return false;
        }
    }
    return true;
}

/* Two labels that differ name two places, and a push may only have gained or lost states. */
static inline bool t2_save_may_be_place(const t2_save_point *point, t2_save_time wait) {
    uint64_t shared = point->detail & wait.bits;
    return point->kind == wait.kind && (wait.label.size == 0 || point->names[0] == '\0') &&
           (wait.kind != T2_SAVE_PUSH || shared == point->detail || shared == wait.bits);
}

static inline uint32_t t2_save_find_point(bool is_same_spec, const t2_save_state *state,
                                          const t2_save_record *record) {
    if (is_same_spec && record->point < state->point_count &&
        state->points[record->point].kind == record->wait.kind) {
        return record->point;
    }
    for (uint32_t i = 0; i < state->point_count; i++) {
        if (t2_save_is_named(state->points[i].names, record->wait.label)) {
            bool is_push = state->points[i].kind == T2_SAVE_PUSH;
            return is_push == (record->wait.kind == T2_SAVE_PUSH) ? i : T2_SAVE_NONE;
        }
    }
    uint32_t statement = t2_save_follow(record->body, record->statement, state->body);
    for (uint32_t i = 0; i < state->point_count; i++) {
        if (state->points[i].statement == statement &&
            t2_save_may_be_place(&state->points[i], record->wait)) {
            return i;
        }
    }
    return T2_SAVE_NONE;
}

static inline bool t2_save_is_counter(char kind) {
    return kind == T2_SAVE_TURNS_LEFT || kind == T2_SAVE_INDEX;
}

/* Whether it is certain which of the loops around a place each saved counter belongs to. A loop
 * with no name is known by a number, its depth among such loops. */
static inline bool t2_save_knows_loops(const t2_save_spec *spec, const t2_save_state *state,
                                       uint32_t place, t2_save_values values) {
    t2_save_value value;
    uint32_t old_count = 0;
    uint32_t new_count = 0;
    uint32_t by_name = 0;
    uint32_t by_number = 0;
    for (uint32_t i = 0; i < values.count; i++) {
        t2_save_next_value(&values, &value);
        old_count += t2_save_is_counter(value.kind);
    }
    for (uint32_t i = 0; i < state->variable_count; i++) {
        const t2_save_variable *variable = &state->variables[i];
        if (t2_save_is_counter(variable->kind) && t2_save_is_in_scope(variable, place)) {
            new_count++;
            if (t2_save_find_value(spec, variable, &values, &value)) {
                ++*(value.name.start[0] <= '9' ? &by_number : &by_name);
            }
        }
    }
    uint32_t found = by_name + by_number;
    return by_number > 0 ? found == old_count && found == new_count
                         : found == old_count || found == new_count;
}

/* A variable that takes the result of a push has no first value. */
static inline bool t2_save_has_results(const t2_save_spec *spec, const t2_save_state *state,
                                       uint32_t place, t2_save_values values) {
    t2_save_value value;
    for (uint32_t i = 0; i < state->variable_count; i++) {
        const t2_save_variable *variable = &state->variables[i];
        if (variable->initializer == T2_SAVE_NONE && t2_save_is_in_scope(variable, place) &&
            !t2_save_find_value(spec, variable, &values, &value)) {
            return false;
        }
    }
    return true;
}

/* Sets the frame's place and its wait, or returns false. */
static inline bool t2_save_find_place(const t2_save_spec *spec, bool is_same_spec,
                                      const t2_save_record *record, t2_save_frame *frame) {
    const t2_save_state *state = &spec->states[frame->state];
    uint32_t found = t2_save_find_point(is_same_spec, state, record);
    if (found == T2_SAVE_NONE ||
        !t2_save_has_results(spec, state, T2_SAVE_POINTS + found, record->values) ||
        (!is_same_spec &&
         !t2_save_knows_loops(spec, state, T2_SAVE_POINTS + found, record->values))) {
        return false;
    }
    const t2_save_point *point = &state->points[found];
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

/* Telling one timer from the others takes up to the square of their number. */
enum { T2_SAVE_MAX_FOLLOWED_TIMERS = 64 };

static inline bool t2_save_find_timer(bool is_same_spec, const t2_save_state *state, uint32_t index,
                                      const t2_save_record *record, t2_save_time *saved) {
    const t2_save_timer *timer = &state->timers[index];
    t2_save_outline old = record->timer_outline;
    t2_save_outline now = state->timer_outline;
    t2_save_reader reader = record->timers;
    for (uint32_t i = 0; i < old.count && timer->names[0] != '\0'; i++) {
        *saved = t2_save_get_timer(&reader);
        if (t2_save_is_named(timer->names, saved->label)) {
            return true;
        }
    }
    uint32_t found = T2_SAVE_NONE;
    if (is_same_spec) {
        found = index;
    } else if (old.count + now.count <= 2 * T2_SAVE_MAX_FOLLOWED_TIMERS) {
        found = t2_save_follow(now, index, old);
    }
    if (found >= old.count) {
        return false;
    }
    reader = record->timers;
    for (uint32_t i = 0; i <= found; i++) {
        *saved = t2_save_get_timer(&reader);
    }
    /* A label that is still there has claimed it. */
    for (uint32_t i = 0; i < now.count && saved->label.size > 0; i++) {
        if (t2_save_is_named(state->timers[i].names, saved->label)) {
            return false;
        }
    }
    return saved->label.size == 0 || timer->names[0] == '\0';
}

/* Puts what the save has for the timer in `to`, or returns false. One that has fired stays so, even
 * in another unit. */
static inline bool t2_save_read_timer(bool is_same_spec, const t2_save_state *state, uint32_t index,
                                      const t2_save_record *record, void *to) {
    t2_save_time saved = record->wait;
    if (!t2_save_find_timer(is_same_spec, state, index, record, &saved)) {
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

#endif
