/* ---- Finding old values among the new ---- */
#ifndef T2SAVE_VALUES_H
#define T2SAVE_VALUES_H

#include "save/read.h"

/* Whether two thirds of each text are the start and the end that they share. */
static inline bool t2_save_resemble(t2_save_bytes a, t2_save_bytes b) {
    size_t shorter = a.size < b.size ? a.size : b.size;
    size_t shared = 0;
    while (shared < shorter && a.start[shared] == b.start[shared]) {
        shared++;
    }
    for (size_t i = 1; shared < shorter && a.start[a.size - i] == b.start[b.size - i]; i++) {
        shared++;
    }
    return 3 * shared >= 2 * (a.size + b.size - shorter);
}

/* The one string among `count` uses that has the value's neighbours, or else that resembles it. */
static inline uint32_t t2_save_only_string(const t2_save_spec *spec, const t2_save_pair *uses,
                                           uint32_t count, const t2_save_value *value,
                                           bool is_by_text) {
    uint32_t found = T2_SAVE_NONE;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t before = i > 0 ? spec->strings[uses[i - 1].index].hash : 0;
        uint32_t after = i + 1 < count ? spec->strings[uses[i + 1].index].hash : 0;
        const char *text = spec->strings[uses[i].index].text;
        if (is_by_text
                ? t2_save_resemble(t2_save_until(text, '\0'), value->text)
                : before == value->clues[T2_SAVE_BEFORE] && after == value->clues[T2_SAVE_AFTER]) {
            if (found != T2_SAVE_NONE && found != uses[i].index) {
                return T2_SAVE_NONE;
            }
            found = uses[i].index;
        }
    }
    return found;
}

/* What an edited text has become. In a role that has shrunk, it was most likely cut. */
static inline uint32_t t2_save_follow_string(const t2_save_spec *spec, const t2_save_value *value) {
    const uint32_t *clues = value->clues;
    uint32_t first = t2_save_search(spec->uses, spec->use_count, clues[T2_SAVE_ROLE]);
    uint32_t count = 0;
    while (first + count < spec->use_count &&
           spec->uses[first + count].hash == clues[T2_SAVE_ROLE]) {
        count++;
    }
    if (count == 0) {
        return T2_SAVE_NONE;
    }
    uint32_t found = t2_save_only_string(spec, spec->uses + first, count, value, false);
    if (found == T2_SAVE_NONE && count > clues[T2_SAVE_ROLE_SIZE]) {
        found = t2_save_only_string(spec, spec->uses + first, count, value, true);
    }
    if (found == T2_SAVE_NONE && count == clues[T2_SAVE_ROLE_SIZE] && clues[T2_SAVE_RANK] < count) {
        found = spec->uses[first + clues[T2_SAVE_RANK]].index;
    }
    /* A neighbour has only moved up; and with fewer uses, the text has become several. */
    bool is_successor = found != T2_SAVE_NONE &&
                        spec->strings[found].hash != clues[T2_SAVE_BEFORE] &&
                        spec->strings[found].hash != clues[T2_SAVE_AFTER] &&
                        spec->strings[found].clues[T2_SAVE_USES] >= clues[T2_SAVE_USES];
    return is_successor ? found : T2_SAVE_NONE;
}

static inline uint32_t t2_save_find_string(const t2_save_spec *spec, const t2_save_value *value) {
    uint32_t hash = (uint32_t)t2_save_hash(value->text.start, value->text.size);
    for (uint32_t i = 0; i < spec->string_count; i++) {
        if (spec->strings[i].hash == hash &&
            t2_save_equal(t2_save_until(spec->strings[i].text, '\0'), value->text)) {
            return i;
        }
    }
    return t2_save_follow_string(spec, value);
}

static inline uint32_t t2_save_find_member(const t2_save_type *type, const t2_save_value *value) {
    for (uint32_t i = 0; i < type->member_count; i++) {
        if (t2_save_is_named(type->members[i], value->text)) {
            return i;
        }
    }
    return T2_SAVE_NONE;
}

/* Whether the value has a meaning for the variable. If so, its bits are now the variable's. */
static inline bool t2_save_convert(const t2_save_spec *spec, const t2_save_variable *variable,
                                   t2_save_value *value) {
    if (value->kind == T2_SAVE_INT && variable->kind == T2_SAVE_FLOAT) {
        float widened = t2_to_float(t2_wrap(value->bits));
        t2_copy(&value->bits, &widened, sizeof widened);
        return true;
    }
    switch (value->kind == variable->kind ? value->kind : 0) {
    case 0: return false;
    case T2_SAVE_FOREIGN: return t2_save_is_named(spec->types[variable->type].names, value->type);
    case T2_SAVE_ENUM:
        value->bits = t2_save_find_member(&spec->types[variable->type], value);
        return value->bits != T2_SAVE_NONE &&
               t2_save_is_named(spec->types[variable->type].names, value->type);
    case T2_SAVE_STRING:
        value->bits = t2_save_find_string(spec, value);
        return value->bits != T2_SAVE_NONE;
    default: return true;
    }
}

static inline bool t2_save_find_value(const t2_save_spec *spec, const t2_save_variable *variable,
                                      t2_save_values *values, t2_save_value *value) {
    for (uint32_t i = 0; i < values->count; i++) {
        t2_save_next_value(values, value);
        if (t2_save_is_named(variable->names, value->name) &&
            t2_save_convert(spec, variable, value)) {
            return true;
        }
    }
    return false;
}

#endif
