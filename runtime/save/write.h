/* ---- Writing a save ---- */
#ifndef T2SAVE_WRITE_H
#define T2SAVE_WRITE_H

#include "save/access.h"
#include "save/entries.h"

typedef struct t2_save_writer {
    const t2_save_spec *spec;
    const t2_save_access *access;
    unsigned char *bytes;
    size_t capacity, size;
    bool has_failed;
} t2_save_writer;

/* Counts `size` bytes, and returns where they go if they fit. */
static inline unsigned char *t2_save_room(t2_save_writer *writer, size_t size) {
    writer->size += size;
    return size > 0 && writer->size <= writer->capacity ? writer->bytes + writer->size - size
                                                        : NULL;
}

static inline void t2_save_put(t2_save_writer *writer, const void *bytes, size_t size) {
    unsigned char *room = t2_save_room(writer, size);
    if (room) {
        t2_copy(room, bytes, size);
    }
}

static inline void t2_save_put_number(t2_save_writer *writer, uint64_t number, size_t size) {
    unsigned char *room = t2_save_room(writer, size);
    for (size_t i = 0; room && i < size; i++) {
        room[i] = (unsigned char)(number >> 8 * i);
    }
}

static inline void t2_save_put_name(t2_save_writer *writer, const char *names) {
    t2_save_bytes name = t2_save_until(names, ' ');
    t2_save_put_number(writer, name.size, 1);
    t2_save_put(writer, name.start, name.size);
}

/* Compilers disagree on the bits of a NaN, so all are written as one. */
static inline void t2_save_put_seconds(t2_save_writer *writer, double seconds) {
    uint64_t bits;
    t2_copy(&bits, &seconds, sizeof bits);
    bool is_nan = bits << 1 > UINT64_C(0xFFE) << 52;
    t2_save_put_number(writer, is_nan ? UINT64_C(0x7FF8) << 48 : bits, 8);
}

static inline void t2_save_put_outline(t2_save_writer *writer, t2_save_outline outline) {
    t2_save_put_number(writer, outline.count, 4);
    t2_save_put(writer, outline.bytes, (size_t)outline.count * T2_SAVE_ITEM_SIZE);
}

static inline void t2_save_put_string(t2_save_writer *writer, const t2_save_string *string) {
    t2_save_bytes text = t2_save_until(string->text, '\0');
    t2_save_put_number(writer, text.size, 2);
    t2_save_put(writer, text.start, text.size);
    for (int i = 0; i < T2_SAVE_CLUES; i++) {
        t2_save_put_number(writer, string->clues[i], 4);
    }
    const t2_save_spec *spec = writer->spec;
    uint32_t first = t2_save_search(spec->uses, spec->use_count, string->clues[T2_SAVE_ROLE]);
    for (uint32_t i = 0; i < string->clues[T2_SAVE_ROLE_SIZE]; i++) {
        t2_save_put_number(writer, spec->strings[spec->uses[first + i].index].hash, 4);
    }
}

static inline void t2_save_put_foreign(t2_save_writer *writer, uint32_t type, const void *value) {
    unsigned char bytes[T2_SAVE_VALUE_SIZE] = {0};
    size_t size = writer->access->save_value(type, value, bytes);
    writer->has_failed = writer->has_failed || size > sizeof bytes;
    t2_save_put_name(writer, writer->spec->types[type].names);
    t2_save_put_number(writer, size, 2);
    t2_save_put(writer, bytes, writer->has_failed ? 0 : size);
}

static inline void t2_save_put_value(t2_save_writer *writer, const t2_save_variable *variable,
                                     const unsigned char *value) {
    t2_save_put_name(writer, variable->names);
    if (variable->use > 0) {
        t2_save_put_number(writer, T2_SAVE_OF_TRAIT, 1);
        t2_save_put_number(writer, variable->use, 4);
    }
    t2_save_put(writer, &variable->kind, 1);
    if (variable->kind == T2_SAVE_FOREIGN) {
        t2_save_put_foreign(writer, variable->type, value);
        return;
    }
    uint32_t bits = t2_save_fetch(value, variable->size);
    if (variable->kind == T2_SAVE_STRING) {
        t2_save_put_string(writer, &writer->spec->strings[bits]);
    } else if (variable->kind == T2_SAVE_ENUM) {
        t2_save_put_name(writer, writer->spec->types[variable->type].names);
        t2_save_put_name(writer, writer->spec->types[variable->type].members[bits]);
    } else {
        bool is_nan = variable->kind == T2_SAVE_FLOAT && (bits & 0x7FFFFFFFU) > 0x7F800000U;
        t2_save_put_number(writer, is_nan ? 0x7FC00000U : bits, 4);
    }
    if (variable->kind == T2_SAVE_INDEX) {
        t2_save_put_number(writer, writer->spec->ranges[variable->type].hash, 4);
    }
}

static inline void t2_save_put_values(t2_save_writer *writer, const t2_save_state *state,
                                      uint32_t scope, const unsigned char *data) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < state->variable_count; i++) {
        count += t2_save_is_in_scope(&state->variables[i], scope);
    }
    t2_save_put_number(writer, count, 2);
    for (uint32_t i = 0; i < state->variable_count; i++) {
        if (t2_save_is_in_scope(&state->variables[i], scope)) {
            t2_save_put_value(writer, &state->variables[i], data + state->variables[i].offset);
        }
    }
}

static inline void t2_save_put_timers(t2_save_writer *writer, const t2_save_state *state,
                                      const unsigned char *data) {
    t2_save_put_outline(writer, state->timer_outline[T2_SAVE_FORMAT - 1]);
    for (uint32_t i = 0; i < state->timer_count; i++) {
        const t2_save_timer *timer = &state->timers[i];
        t2_save_put_name(writer, timer->names);
        t2_save_put(writer, &timer->kind, 1);
        if (timer->kind == T2_SAVE_TICKS) {
            t2_save_put_number(writer, t2_save_fetch(data + timer->offset, 4), 8);
        } else {
            double seconds;
            t2_copy(&seconds, data + timer->offset, sizeof seconds);
            t2_save_put_seconds(writer, t2_time_is_left(seconds) ? seconds : 0.0);
        }
    }
}

static inline bool t2_save_is_set(t2_save_flag flag, const unsigned char *data) {
    return flag.size > 0 && t2_save_fetch(data + flag.offset, flag.size) != 0;
}

static inline uint32_t t2_save_news(const t2_save_state *state, uint32_t place,
                                    const unsigned char *data) {
    const t2_save_point *point = &state->points[place - T2_SAVE_POINTS];
    if (point->kind != T2_SAVE_PUSH) {
        return point->kind == T2_SAVE_AWAIT && point->takes && t2_save_is_set(state->kept, data)
                   ? T2_SAVE_HAS_EVENT
                   : T2_SAVE_NO_NEWS;
    }
    if (point->takes) {
        return t2_save_is_set(state->signalled, data) ? T2_SAVE_SIGNALLED : T2_SAVE_NO_NEWS;
    }
    return state->pushes_on_signal ? T2_SAVE_MAYBE_SIGNALLED : T2_SAVE_NO_NEWS;
}

static inline void t2_save_put_place(t2_save_writer *writer, void *self, uint32_t level,
                                     const t2_save_frame *frame) {
    const t2_save_state *state = &writer->spec->states[frame->state];
    const t2_save_point *point = &state->points[frame->place - T2_SAVE_POINTS];
    t2_save_put(writer, &point->kind, 1);
    t2_save_put_name(writer, point->names);
    t2_save_put_number(writer, frame->place - T2_SAVE_POINTS, 4);
    t2_save_put_number(writer, point->items[T2_SAVE_FORMAT - 1], 4);
    t2_save_put_outline(writer, state->body[T2_SAVE_FORMAT - 1]);
    if (point->kind == T2_SAVE_SECONDS) {
        t2_save_put_seconds(writer, frame->seconds);
    } else {
        t2_save_put_number(writer, point->kind == T2_SAVE_TICKS ? (uint32_t)frame->ticks : 0, 8);
    }
    uint32_t suspended = 0;
    for (; frame->owner && level > frame->owner; suspended++) {
        level = t2_save_parent(writer->access, self, level);
    }
    t2_save_put_number(writer, suspended, 2);
}

static inline void t2_save_put_stack(t2_save_writer *writer, void *self, uint32_t depth);

static inline void t2_save_put_frame(t2_save_writer *writer, void *self, uint32_t level) {
    t2_save_frame frame = {0, 0, 0, 0, 0, 0};
    writer->access->get_frame(self, level, &frame);
    const t2_save_state *state = &writer->spec->states[frame.state];
    const unsigned char *data = (const unsigned char *)writer->access->get_data(self, level);
    t2_save_put_name(writer, state->names);
    if (frame.place == T2_SAVE_PENDING) {
        t2_save_put_values(writer, state, frame.place, data);
        t2_save_put_number(writer, T2_SAVE_NOT_BEGUN, 1);
        return;
    }
    uint32_t news = t2_save_news(state, frame.place, data);
    t2_save_put_values(writer, state,
                       frame.place | (news == T2_SAVE_HAS_EVENT ? T2_SAVE_WITH_EVENT : 0), data);
    t2_save_put_place(writer, self, level, &frame);
    t2_save_put_number(writer, news, 1);
    t2_save_put_outline(writer, *state->traits);
    t2_save_put_timers(writer, state, data);
    t2_save_put_number(writer, frame.branch_count, 2);
    for (uint32_t i = 0; i < frame.branch_count; i++) {
        t2_save_put_stack(writer, self, writer->access->enter(self, level, i));
        writer->access->leave(self);
    }
}

static inline void t2_save_put_stack(t2_save_writer *writer, void *self, uint32_t depth) {
    t2_save_put_number(writer, depth, 2);
    for (uint32_t level = 1; level <= depth; level++) {
        t2_save_put_frame(writer, self, level);
    }
}

/* Returns the size needed; or 0 within a call, or if the game has refused a value. A save holds a
 * fault as the number of its mode. */
T2_SAVE_ENTRY size_t t2_save_write(const t2_save_spec *spec, const t2_save_access *access,
                                   void *self, uint32_t mode, uint32_t depth, void *bytes,
                                   size_t capacity) {
    if (t2_mode_status(mode) == T2_BUSY) {
        return 0;
    }
    t2_save_writer writer = {spec, access, (unsigned char *)bytes, capacity, 0, false};
    t2_save_put(&writer, T2_SAVE_MAGIC, 4);
    t2_save_put_number(&writer, T2_SAVE_FORMAT, 2);
    t2_save_put_name(&writer, spec->machine.names);
    t2_save_put_number(&writer, spec->fingerprint, 8);
    t2_save_put_number(&writer, t2_is_fault(mode) ? mode : 0, 1);
    t2_save_put_values(&writer, &spec->machine, 0,
                       (const unsigned char *)access->get_data(self, 0));
    t2_save_put_stack(&writer, self, depth);
    if (writer.has_failed) {
        return 0;
    }
    if (t2_save_room(&writer, T2_SAVE_CHECKSUM_SIZE)) {
        t2_save_seal(bytes, writer.size);
    }
    return writer.size;
}

#endif
