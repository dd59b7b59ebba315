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

/* The texts with one role, as written: in the save if there is no spec. Those from `first` to
 * before `end` lie between two that the edit has left alone. */
typedef struct t2_save_role {
    const unsigned char *saved;
    const t2_save_spec *spec;
    uint32_t first_use, count;
    uint32_t first, end;
} t2_save_role;

static inline uint32_t t2_save_string_at(const t2_save_role *role, uint32_t rank) {
    return role->spec->uses[role->first_use + rank].index;
}

static inline uint32_t t2_save_hash_at(const t2_save_role *role, uint32_t rank) {
    return role->spec ? role->spec->strings[t2_save_string_at(role, rank)].hash
                      : t2_save_u32(role->saved + (size_t)rank * 4);
}

/* How often the role has the text. `rank` gets the last. */
static inline uint32_t t2_save_count_text(const t2_save_role *role, uint32_t hash, uint32_t *rank) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < role->count; i++) {
        if (t2_save_hash_at(role, i) == hash) {
            *rank = i;
            count++;
        }
    }
    return count;
}

/* Narrows both to the nearest texts around `rank` that each has exactly once. */
static inline void t2_save_find_gap(t2_save_role *old, uint32_t rank, t2_save_role *now) {
    for (uint32_t i = 0; i < old->end; i++) {
        uint32_t hash = t2_save_hash_at(old, i);
        uint32_t found = 0;
        if (t2_save_count_text(old, hash, &found) == 1 &&
            t2_save_count_text(now, hash, &found) == 1) {
            *(i < rank ? &old->first : &old->end) = i + (i < rank);
            *(i < rank ? &now->first : &now->end) = found + (i < rank);
        }
    }
}

/* The rank that an edited text has now. Only a text that the role did not have can be it: the one
 * in its spot if no other has come, gone or moved, or the only one like it if some have come. */
static inline uint32_t t2_save_find_successor(const t2_save_role *old, uint32_t rank,
                                              const t2_save_role *now, t2_save_bytes text) {
    if (now->end < now->first + (old->end - old->first)) {
        return T2_SAVE_NONE;
    }
    bool is_in_step = now->end - now->first == old->end - old->first;
    uint32_t in_spot = T2_SAVE_NONE;
    uint32_t like = T2_SAVE_NONE;
    uint32_t like_count = 0;
    bool spot_is_like = false;
    for (uint32_t i = now->first, in_old = old->first; i < now->end; i++, in_old++) {
        uint32_t unused = 0;
        if (t2_save_count_text(old, t2_save_hash_at(now, i), &unused) > 0) {
            is_in_step = is_in_step && t2_save_hash_at(old, in_old) == t2_save_hash_at(now, i);
            continue;
        }
        const char *new_text = now->spec->strings[t2_save_string_at(now, i)].text;
        bool is_like = t2_save_resemble(t2_save_until(new_text, '\0'), text);
        in_spot = in_old == rank ? i : in_spot;
        spot_is_like = in_old == rank ? is_like : spot_is_like;
        like = is_like ? i : like;
        like_count += is_like;
    }
    if (is_in_step && (spot_is_like || like_count == 0)) {
        return in_spot;
    }
    return like_count == 1 ? like : T2_SAVE_NONE;
}

/* What an edited text has become. */
static inline uint32_t t2_save_follow_string(const t2_save_spec *spec, const t2_save_value *value) {
    const uint32_t *clues = value->clues;
    t2_save_role old = {
        value->role, NULL, 0, clues[T2_SAVE_ROLE_SIZE], 0, clues[T2_SAVE_ROLE_SIZE]};
    t2_save_role now = {NULL, spec, 0, 0, 0, 0};
    now.first_use = t2_save_search(spec->uses, spec->use_count, clues[T2_SAVE_ROLE]);
    while (now.first_use + now.count < spec->use_count &&
           spec->uses[now.first_use + now.count].hash == clues[T2_SAVE_ROLE]) {
        now.end = ++now.count;
    }
    if (clues[T2_SAVE_RANK] >= old.count || now.count > T2_SAVE_MAX_SIFTED) {
        return T2_SAVE_NONE;
    }
    t2_save_find_gap(&old, clues[T2_SAVE_RANK], &now);
    uint32_t rank = t2_save_find_successor(&old, clues[T2_SAVE_RANK], &now, value->text);
    if (rank == T2_SAVE_NONE) {
        return T2_SAVE_NONE;
    }
    /* A text that was written in several places may have become several. */
    uint32_t found = t2_save_string_at(&now, rank);
    return clues[T2_SAVE_USES] == 1 ||
                   clues[T2_SAVE_USES] == spec->strings[found].clues[T2_SAVE_USES]
               ? found
               : T2_SAVE_NONE;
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

/* Whether the value was saved under the variable's name, and for its use of a trait. */
static inline bool t2_save_is_for(const t2_save_variable *variable, const t2_save_record *record,
                                  const t2_save_value *value) {
    bool is_same_use =
        variable->use == 0 || value->use == 0
            ? variable->use == value->use
            : t2_save_old_of(&record->trait_pairs, variable->use - 1) == value->use - 1;
    return is_same_use && t2_save_is_named(variable->names, value->name);
}

/* The other way round: the variable that takes a saved value, or NULL. */
static inline const t2_save_variable *
t2_save_find_variable(const t2_save_spec *spec, const t2_save_state *state, uint32_t scope,
                      const t2_save_record *record, t2_save_value *value) {
    for (uint32_t i = 0; i < state->variable_count; i++) {
        const t2_save_variable *variable = &state->variables[i];
        if (t2_save_is_in_scope(variable, scope) && t2_save_is_for(variable, record, value) &&
            t2_save_convert(spec, variable, value)) {
            return variable;
        }
    }
    return NULL;
}

static inline bool t2_save_find_value(const t2_save_spec *spec, const t2_save_variable *variable,
                                      t2_save_record *record, t2_save_value *value) {
    for (uint32_t i = 0; i < record->values.count; i++) {
        t2_save_next_value(&record->values, value);
        if (t2_save_is_for(variable, record, value) && t2_save_convert(spec, variable, value)) {
            return true;
        }
    }
    return false;
}

#endif
