/* t2save.h: saves for machines that t2gen made with --save. C99 and C++, with no heap.
 *
 * A game needs only T2_SAVE_VALUE_SIZE. The rest serves generated code and t2gen's simulator, which
 * both describe a spec in tables and lend their machine through callbacks. The manual's page on
 * saves has the format, and the rule by which a save is fitted to an edited spec. */
#ifndef T2SAVE_H
#define T2SAVE_H

#include "t2fsm.h"

/* Changes when code that an earlier t2gen generated would not work with this file. */
#define T2SAVE_VERSION 1

/* The most bytes that the game writes for one value of a C type. To change it, define it alike for
 * every file. */
#ifndef T2_SAVE_VALUE_SIZE
#define T2_SAVE_VALUE_SIZE 64
#endif

typedef char t2_save_needs_a_double_of_64_bits[sizeof(double) == 8 ? 1 : -1];
typedef char t2_save_value_size_must_fit_16_bits[T2_SAVE_VALUE_SIZE <= 0xFFFF ? 1 : -1];

#define T2_SAVE_MAGIC "t2sv"
#define T2_SAVE_NONE UINT32_MAX

enum { T2_SAVE_FORMAT = 1, T2_SAVE_CHECKSUM_SIZE = 8 };

/* ---- A spec, as tables ----
 *
 * Each `names` is a name and then those that older saves know it by, with spaces between. */

/* A frame's place in its state. Point n, a wait or a push, is T2_SAVE_POINTS + n. */
enum { T2_SAVE_PENDING, T2_SAVE_RUNNING, T2_SAVE_POINTS };

/* The kinds of value and of place, as a save spells them. */
enum {
    T2_SAVE_BOOL = 'b',
    T2_SAVE_INT = 'i',
    T2_SAVE_FLOAT = 'f',
    T2_SAVE_ENUM = 'e',
    T2_SAVE_STRING = 's',
    T2_SAVE_FOREIGN = 'c',
    T2_SAVE_TURNS_LEFT = 'r',
    T2_SAVE_INDEX = 'x',
    T2_SAVE_RANGE_END = 'n',

    T2_SAVE_NOT_BEGUN = '-',
    T2_SAVE_YIELD = 'Y',
    T2_SAVE_TICKS = 'T',
    T2_SAVE_SECONDS = 'S',
    T2_SAVE_AWAIT = 'A',
    T2_SAVE_STAY = 'Z',
    T2_SAVE_PUSH = 'P'
};

typedef struct t2_save_variable {
    const char *names;
    char kind;
    size_t offset, size; /* in its frame's data, or in the machine */
    uint32_t type;       /* of an enum or a C type */
    uint32_t from, to;   /* it is in scope at these places, `to` excluded */
    /* Its first value: `first`, unless an initializer's number is given. A parameter that has no
     * one value has T2_SAVE_NONE there. */
    uint32_t first, initializer;
} t2_save_variable;

typedef struct t2_save_timer {
    const char *names;
    char kind;
    size_t offset; /* of a uint32_t or a double, as t2_arm_ticks and T2_FIRED have them */
    uint32_t initializer;
} t2_save_timer;

typedef struct t2_save_point {
    const char *names;
    char kind;
    uint32_t statement; /* in the body's outline */
    /* The length of a wait, as an int or a float, if that is constant. For a push, each state of
     * its sequence sets a few bits. */
    uint32_t detail;
} t2_save_point;

/* An outline has three 16-bit hashes for each statement or timer: of its shape, of its names and
 * texts, and of its numbers. A view is how many of those bytes are compared. */
enum { T2_SAVE_SHAPE = 2, T2_SAVE_WORDS = 4, T2_SAVE_EXACT = 6 };

typedef struct t2_save_outline {
    const unsigned char *bytes;
    uint32_t count;
} t2_save_outline;

typedef struct t2_save_state {
    const char *names;
    const t2_save_variable *variables; /* the parameters first */
    uint32_t variable_count;
    const t2_save_point *points;
    uint32_t point_count;
    const t2_save_timer *timers; /* as many as their outline has */
    t2_save_outline timer_outline, body;
} t2_save_state;

typedef struct t2_save_type {
    const char *names;
    const char *const *members;
    uint32_t member_count;
} t2_save_type;

/* A role is a use to which one state puts strings, such as an argument of one other state. Where a
 * text stands in its first role lets it be found after it has been edited. */
enum {
    T2_SAVE_ROLE,
    T2_SAVE_ROLE_SIZE,
    T2_SAVE_RANK,
    T2_SAVE_BEFORE, /* the hashes of its neighbours there, or 0 */
    T2_SAVE_AFTER,
    T2_SAVE_USES, /* in all roles */
    T2_SAVE_CLUES
};

typedef struct t2_save_string {
    const char *text;
    uint32_t hash;
    uint32_t clues[T2_SAVE_CLUES];
} t2_save_string;

typedef struct t2_save_pair {
    uint32_t hash, index;
} t2_save_pair;

typedef struct t2_save_spec {
    t2_save_state machine; /* only its names and variables */
    uint64_t fingerprint;
    const t2_save_state *states;
    const t2_save_pair *state_names; /* of each name, and its state; sorted */
    uint32_t state_name_count;
    const t2_save_type *types;
    const t2_save_string *strings;
    uint32_t string_count;
    const t2_save_pair *uses; /* a role and a string; sorted by role, and then as written */
    uint32_t use_count;
} t2_save_spec;

/* ---- A machine, as callbacks. The bottom frame's level is 1, and 0 is the machine itself. ---- */

typedef struct t2_save_frame {
    uint32_t state, place;
    uint32_t owner; /* the level of the state whose interrupt has frozen this one's wait, or 0 */
    int32_t ticks;  /* a load gives 1 at a yield, and 0 at a wait that counts nothing */
    double seconds;
} t2_save_frame;

typedef struct t2_save_bytes {
    const unsigned char *start;
    size_t size;
} t2_save_bytes;

/* What a load asks of the machine. All but the first stand within one outer call. */
typedef enum t2_save_order {
    T2_SAVE_CLEAR,      /* forget everything; the number is the fault to hold */
    T2_SAVE_BEGIN_CALL, /* for the orders below */
    T2_SAVE_INITIALIZE, /* run the initializer of that number on the top frame */
    T2_SAVE_REMOVE,     /* all above that level, with their exit hooks */
    T2_SAVE_RESTART,    /* push the `start` sequence, and settle */
    T2_SAVE_SETTLE      /* run the top until one waits */
} t2_save_order;

/* What a load has made of a frame or a variable. */
typedef enum t2_save_fate {
    T2_SAVE_KEPT,
    T2_SAVE_IN_DOUBT,
    T2_SAVE_GONE,
    T2_SAVE_LACKS_ARGUMENT,
    T2_SAVE_LACKS_ROOM,
    T2_SAVE_ABOVE_CUT,
    T2_SAVE_PARENT_BEGINS, /* the last begun frame that was kept begins again after all */
    T2_SAVE_NEW_VARIABLE,
    T2_SAVE_LOST_VARIABLE,
    T2_SAVE_NEW_TIMER
} t2_save_fate;

typedef struct t2_save_access {
    void (*get_frame)(void *self, uint32_t level, t2_save_frame *frame);
    /* Each is valid until the next callback. The second is all zero, and for a frame set_frame
     * follows it, which makes that the top. */
    const void *(*get_data)(void *self, uint32_t level);
    void *(*new_data)(void *self, uint32_t level, uint32_t state);
    void (*set_frame)(void *self, uint32_t level, const t2_save_frame *frame);
    size_t (*save_value)(uint32_t type, const void *value, unsigned char *bytes);
    void (*load_value)(void *self, uint32_t type, void *value, t2_save_bytes bytes);
    /* Returns false if the machine has faulted. */
    bool (*obey)(void *self, t2_save_order order, uint32_t number);
    /* May be NULL. A frame's variables and timers are reported after it. */
    void (*report)(void *self, t2_save_fate fate, t2_save_bytes name);
} t2_save_access;

/* ---- Numbers, names and the checksum ---- */

static inline uint32_t t2_save_u32(const unsigned char *at) {
    return (uint32_t)at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline uint64_t t2_save_u64(const unsigned char *at) {
    return t2_save_u32(at) | (uint64_t)t2_save_u32(at + 4) << 32;
}

/* Each step can be undone, so a change to any one word changes the result. */
static inline uint64_t t2_save_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

static inline uint64_t t2_save_hash(const void *bytes, size_t size) {
    const unsigned char *at = (const unsigned char *)bytes;
    uint64_t hash = t2_save_mix(1, size);
    uint64_t last = 0;
    for (; size >= 8; at += 8, size -= 8) {
        hash = t2_save_mix(hash, t2_save_u64(at));
    }
    while (size > 0) {
        last = last << 8 | at[--size];
    }
    return t2_save_mix(hash, last);
}

/* Makes the last bytes the checksum of those before them. */
static inline void t2_save_seal(void *bytes, size_t size) {
    if (size >= T2_SAVE_CHECKSUM_SIZE) {
        unsigned char *end = (unsigned char *)bytes + size - T2_SAVE_CHECKSUM_SIZE;
        uint64_t hash = t2_save_hash(bytes, size - T2_SAVE_CHECKSUM_SIZE);
        for (int i = 0; i < T2_SAVE_CHECKSUM_SIZE; i++) {
            end[i] = (unsigned char)(hash >> 8 * i);
        }
    }
}

static inline bool t2_save_same(const unsigned char *a, const unsigned char *b, size_t size) {
    size_t at = 0;
    while (at < size && a[at] == b[at]) {
        at++;
    }
    return at == size;
}

/* The text up to `stop` or its end. */
static inline t2_save_bytes t2_save_until(const char *text, char stop) {
    t2_save_bytes part = {(const unsigned char *)text, 0};
    while (text[part.size] != stop && text[part.size] != '\0') {
        part.size++;
    }
    return part;
}

static inline bool t2_save_equal(t2_save_bytes a, t2_save_bytes b) {
    return a.size == b.size && t2_save_same(a.start, b.start, a.size);
}

static inline bool t2_save_is_named(const char *names, t2_save_bytes name) {
    while (*names) {
        t2_save_bytes known = t2_save_until(names, ' ');
        if (t2_save_equal(known, name)) {
            return true;
        }
        names += known.size + (names[known.size] == ' ');
    }
    return false;
}

/* The first of the sorted pairs whose hash is not less. */
static inline uint32_t t2_save_search(const t2_save_pair *pairs, uint32_t count, uint32_t hash) {
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (pairs[middle].hash < hash) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

/* A bool or an enum is as wide as the compiler likes. */
static inline uint32_t t2_save_fetch(const unsigned char *value, size_t size) {
    uint16_t half;
    uint32_t whole;
    switch (size) {
    case 1: return *value;
    case 2: t2_copy(&half, value, sizeof half); return half;
    default: t2_copy(&whole, value, sizeof whole); return whole;
    }
}

static inline void t2_save_store(unsigned char *value, size_t size, uint32_t whole) {
    uint16_t half = (uint16_t)whole;
    switch (size) {
    case 1: *value = (unsigned char)whole; break;
    case 2: t2_copy(value, &half, sizeof half); break;
    default: t2_copy(value, &whole, sizeof whole); break;
    }
}

static inline bool t2_save_is_in_scope(const t2_save_variable *variable, uint32_t place) {
    return variable->from <= place && place < variable->to;
}

/* The level of the first begun frame beneath `level`, which it puts in `frame`; or 0. */
static inline uint32_t t2_save_begun_beneath(const t2_save_access *access, void *self,
                                             uint32_t level, t2_save_frame *frame) {
    while (--level > 0) {
        access->get_frame(self, level, frame);
        if (frame->place != T2_SAVE_PENDING) {
            break;
        }
    }
    return level;
}

/* The level of the state that pushed this one's sequence. */
static inline uint32_t t2_save_parent(const t2_save_access *access, void *self, uint32_t level) {
    t2_save_frame frame = {0, 0, 0, 0, 0};
    level = t2_save_begun_beneath(access, self, level, &frame);
    return frame.owner ? frame.owner : level;
}

/* ---- Writing ---- */

typedef struct t2_save_writer {
    const t2_save_spec *spec;
    const t2_save_access *access;
    void *self;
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
    t2_save_put(writer, outline.bytes, (size_t)outline.count * T2_SAVE_EXACT);
}

static inline void t2_save_put_string(t2_save_writer *writer, const t2_save_string *string) {
    t2_save_bytes text = t2_save_until(string->text, '\0');
    t2_save_put_number(writer, text.size, 2);
    t2_save_put(writer, text.start, text.size);
    for (int i = 0; i < T2_SAVE_CLUES; i++) {
        t2_save_put_number(writer, string->clues[i], 4);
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
}

static inline void t2_save_put_values(t2_save_writer *writer, const t2_save_state *state,
                                      uint32_t place, const unsigned char *data) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < state->variable_count; i++) {
        count += t2_save_is_in_scope(&state->variables[i], place);
    }
    t2_save_put_number(writer, count, 2);
    for (uint32_t i = 0; i < state->variable_count; i++) {
        if (t2_save_is_in_scope(&state->variables[i], place)) {
            t2_save_put_value(writer, &state->variables[i], data + state->variables[i].offset);
        }
    }
}

static inline void t2_save_put_timers(t2_save_writer *writer, const t2_save_state *state,
                                      const unsigned char *data) {
    t2_save_put_outline(writer, state->timer_outline);
    for (uint32_t i = 0; i < state->timer_outline.count; i++) {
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

static inline void t2_save_put_place(t2_save_writer *writer, uint32_t level,
                                     const t2_save_frame *frame) {
    const t2_save_state *state = &writer->spec->states[frame->state];
    const t2_save_point *point = &state->points[frame->place - T2_SAVE_POINTS];
    t2_save_put(writer, &point->kind, 1);
    t2_save_put_name(writer, point->names);
    t2_save_put_number(writer, frame->place - T2_SAVE_POINTS, 4);
    t2_save_put_number(writer, point->statement, 4);
    t2_save_put_outline(writer, state->body);
    if (point->kind == T2_SAVE_SECONDS) {
        t2_save_put_seconds(writer, frame->seconds);
    } else if (point->kind == T2_SAVE_TICKS) {
        t2_save_put_number(writer, (uint32_t)frame->ticks, 8);
    } else {
        t2_save_put_number(writer, point->detail, 8);
    }
    uint32_t suspended = 0;
    for (; frame->owner && level > frame->owner; suspended++) {
        level = t2_save_parent(writer->access, writer->self, level);
    }
    t2_save_put_number(writer, suspended, 2);
}

static inline void t2_save_put_frame(t2_save_writer *writer, uint32_t level) {
    t2_save_frame frame;
    writer->access->get_frame(writer->self, level, &frame);
    const t2_save_state *state = &writer->spec->states[frame.state];
    const unsigned char *data =
        (const unsigned char *)writer->access->get_data(writer->self, level);
    t2_save_put_name(writer, state->names);
    t2_save_put_values(writer, state, frame.place, data);
    if (frame.place == T2_SAVE_PENDING) {
        t2_save_put_number(writer, T2_SAVE_NOT_BEGUN, 1);
    } else {
        t2_save_put_place(writer, level, &frame);
        t2_save_put_timers(writer, state, data);
    }
}

/* `status` is the machine's fault, if it has one. Returns the size needed, or 0 if the game has
 * refused a value. */
static inline size_t t2_save_write(const t2_save_spec *spec, const t2_save_access *access,
                                   void *self, t2_status status, uint32_t depth, void *bytes,
                                   size_t capacity) {
    t2_save_writer writer = {spec, access, self, (unsigned char *)bytes, capacity, 0, false};
    t2_save_put(&writer, T2_SAVE_MAGIC, 4);
    t2_save_put_number(&writer, T2_SAVE_FORMAT, 2);
    t2_save_put_name(&writer, spec->machine.names);
    t2_save_put_number(&writer, spec->fingerprint, 8);
    t2_save_put_number(&writer, status == T2_OVERFLOW ? 1 : status == T2_RUNAWAY ? 2 : 0, 1);
    t2_save_put_values(&writer, &spec->machine, 0,
                       (const unsigned char *)access->get_data(self, 0));
    t2_save_put_number(&writer, depth, 2);
    for (uint32_t level = 1; level <= depth; level++) {
        t2_save_put_frame(&writer, level);
    }
    if (writer.has_failed) {
        return 0;
    }
    if (t2_save_room(&writer, T2_SAVE_CHECKSUM_SIZE)) {
        t2_save_seal(bytes, writer.size);
    }
    return writer.size;
}

/* ---- Reading. Nothing here knows the spec. ---- */

/* After the first thing that is wrong, it reads only zeros. */
typedef struct t2_save_reader {
    const unsigned char *at;
    size_t left;
    bool has_failed;
} t2_save_reader;

typedef struct t2_save_value {
    t2_save_bytes name;
    char kind;
    uint32_t bits;
    t2_save_bytes type, text; /* `text` is a member's name, a string, or the game's bytes */
    uint32_t clues[T2_SAVE_CLUES];
} t2_save_value;

/* A search goes on from where the last one ended, so values in their old order cost no search. */
typedef struct t2_save_values {
    t2_save_reader first, next;
    uint32_t count, next_index;
} t2_save_values;

/* A timer, or a frame's wait. */
typedef struct t2_save_time {
    t2_save_bytes label;
    char kind;
    uint64_t bits;
} t2_save_time;

typedef struct t2_save_record {
    t2_save_bytes name;
    t2_save_values values;
    t2_save_time wait; /* its kind tells whether the rest is there */
    uint32_t point, statement, suspended;
    t2_save_outline body, timer_outline;
    t2_save_reader timers;
} t2_save_record;

static inline void t2_save_require(t2_save_reader *reader, bool holds) {
    if (!holds) {
        reader->has_failed = true;
        reader->left = 0;
    }
}

static inline t2_save_bytes t2_save_get(t2_save_reader *reader, uint64_t size) {
    t2_save_require(reader, size <= reader->left);
    t2_save_bytes bytes = {reader->at, reader->has_failed ? 0 : (size_t)size};
    reader->at += bytes.size;
    reader->left -= bytes.size;
    return bytes;
}

/* Of 1, 2 or 4 bytes. */
static inline uint32_t t2_save_get_number(t2_save_reader *reader, size_t size) {
    const unsigned char *at = t2_save_get(reader, size).start;
    if (reader->has_failed) {
        return 0;
    }
    return size == 4 ? t2_save_u32(at) : size == 2 ? at[0] | (uint32_t)at[1] << 8 : at[0];
}

static inline uint64_t t2_save_get_u64(t2_save_reader *reader) {
    const unsigned char *at = t2_save_get(reader, 8).start;
    return reader->has_failed ? 0 : t2_save_u64(at);
}

static inline t2_save_bytes t2_save_get_name(t2_save_reader *reader) {
    return t2_save_get(reader, t2_save_get_number(reader, 1));
}

static inline t2_save_outline t2_save_get_outline(t2_save_reader *reader) {
    uint32_t count = t2_save_get_number(reader, 4);
    t2_save_outline outline = {t2_save_get(reader, (uint64_t)count * T2_SAVE_EXACT).start, 0};
    outline.count = reader->has_failed ? 0 : count;
    return outline;
}

/* Generated code counts on what a loop can make of its counter. */
static inline bool t2_save_is_possible(char kind, uint32_t bits) {
    switch (kind) {
    case T2_SAVE_BOOL: return bits <= 1;
    case T2_SAVE_TURNS_LEFT: return bits >= 1 && bits <= INT32_MAX;
    case T2_SAVE_INDEX: return bits != INT32_MAX;
    default: return kind == T2_SAVE_INT || kind == T2_SAVE_FLOAT || kind == T2_SAVE_RANGE_END;
    }
}

static inline void t2_save_get_value(t2_save_reader *reader, t2_save_value *value) {
    value->name = value->type = value->text = t2_save_get_name(reader);
    value->kind = (char)t2_save_get_number(reader, 1);
    value->bits = 0;
    if (value->kind == T2_SAVE_ENUM || value->kind == T2_SAVE_FOREIGN) {
        value->type = t2_save_get_name(reader);
        size_t width = value->kind == T2_SAVE_ENUM ? 1 : 2;
        value->text = t2_save_get(reader, t2_save_get_number(reader, width));
    } else if (value->kind == T2_SAVE_STRING) {
        value->text = t2_save_get(reader, t2_save_get_number(reader, 2));
        for (int i = 0; i < T2_SAVE_CLUES; i++) {
            value->clues[i] = t2_save_get_number(reader, 4);
        }
    } else {
        value->bits = t2_save_get_number(reader, 4);
        t2_save_require(reader, t2_save_is_possible(value->kind, value->bits));
    }
}

static inline void t2_save_get_values(t2_save_reader *reader, t2_save_values *values) {
    t2_save_value value;
    values->count = t2_save_get_number(reader, 2);
    values->first = values->next = *reader;
    values->next_index = 0;
    for (uint32_t i = 0; i < values->count && !reader->has_failed; i++) {
        t2_save_get_value(reader, &value);
    }
}

/* After the last comes the first again. */
static inline void t2_save_next_value(t2_save_values *values, t2_save_value *value) {
    t2_save_get_value(&values->next, value);
    if (++values->next_index == values->count) {
        values->next = values->first;
        values->next_index = 0;
    }
}

static inline t2_save_time t2_save_get_timer(t2_save_reader *reader) {
    t2_save_time timer;
    timer.label = t2_save_get_name(reader);
    timer.kind = (char)t2_save_get_number(reader, 1);
    timer.bits = t2_save_get_u64(reader);
    t2_save_require(reader,
                    timer.kind == T2_SAVE_SECONDS ||
                        (timer.kind == T2_SAVE_TICKS && timer.bits <= t2_arm_ticks(INT32_MAX)));
    return timer;
}

static inline bool t2_save_is_possible_wait(const t2_save_record *record) {
    switch (record->wait.kind) {
    case T2_SAVE_TICKS: return record->wait.bits >= 1 && record->wait.bits <= INT32_MAX;
    case T2_SAVE_PUSH: return record->suspended == 0;
    case T2_SAVE_SECONDS:
    case T2_SAVE_YIELD:
    case T2_SAVE_AWAIT:
    case T2_SAVE_STAY: return true;
    default: return false;
    }
}

static inline void t2_save_get_record(t2_save_reader *reader, t2_save_record *record) {
    t2_clear(record, sizeof *record);
    record->name = t2_save_get_name(reader);
    t2_save_get_values(reader, &record->values);
    record->wait.kind = (char)t2_save_get_number(reader, 1);
    if (record->wait.kind == T2_SAVE_NOT_BEGUN) {
        return;
    }
    record->wait.label = t2_save_get_name(reader);
    record->point = t2_save_get_number(reader, 4);
    record->statement = t2_save_get_number(reader, 4);
    record->body = t2_save_get_outline(reader);
    record->wait.bits = t2_save_get_u64(reader);
    record->suspended = t2_save_get_number(reader, 2);
    t2_save_require(reader,
                    record->statement < record->body.count && t2_save_is_possible_wait(record));
    record->timer_outline = t2_save_get_outline(reader);
    record->timers = *reader;
    for (uint32_t i = 0; i < record->timer_outline.count && !reader->has_failed; i++) {
        t2_save_get_timer(reader);
    }
}

/* Whether all that is left is a stack that some machine could have between calls. */
static inline bool t2_save_is_stack(t2_save_reader reader, uint32_t depth) {
    uint32_t live = 0;
    for (uint32_t level = 1; level <= depth && !reader.has_failed; level++) {
        t2_save_record record;
        t2_save_get_record(&reader, &record);
        bool has_begun = record.wait.kind != T2_SAVE_NOT_BEGUN;
        bool can_be_top = has_begun && record.wait.kind != T2_SAVE_PUSH && record.suspended == 0;
        t2_save_require(&reader, record.suspended <= live && (level < depth || can_be_top));
        live = live + has_begun - record.suspended;
    }
    return !reader.has_failed && reader.left == 0;
}

/* ---- Finding an old statement or timer among the new ---- */

/* Longer outlines are compared whole, which takes linear time and no memory. */
enum { T2_SAVE_MAX_SIFTED = 2048 };

/* Beside T2_SAVE_NONE: statements have changed places, or come and gone both. */
#define T2_SAVE_SHUFFLED (T2_SAVE_NONE - 1)

/* An outline without the items that the other one lacks. */
typedef struct t2_save_sifted {
    t2_save_outline outline;
    uint32_t kept;
    unsigned char is_left_out[T2_SAVE_MAX_SIFTED / 8];
} t2_save_sifted;

static inline bool t2_save_alike(t2_save_outline a, uint32_t in_a, t2_save_outline b, uint32_t in_b,
                                 size_t view) {
    return in_a < a.count && in_b < b.count &&
           t2_save_same(a.bytes + (size_t)in_a * T2_SAVE_EXACT,
                        b.bytes + (size_t)in_b * T2_SAVE_EXACT, view);
}

/* The first item of `b`, from `first` on, that is like that of `a`. */
static inline uint32_t t2_save_first_alike(t2_save_outline a, uint32_t in_a, t2_save_outline b,
                                           uint32_t first, size_t view) {
    while (first < b.count && !t2_save_alike(a, in_a, b, first, view)) {
        first++;
    }
    return first < b.count ? first : T2_SAVE_NONE;
}

static inline uint32_t t2_save_only_alike(t2_save_outline a, uint32_t in_a, t2_save_outline b,
                                          size_t view) {
    uint32_t first = t2_save_first_alike(a, in_a, b, 0, view);
    return first == T2_SAVE_NONE || t2_save_first_alike(a, in_a, b, first + 1, view) == T2_SAVE_NONE
               ? first
               : T2_SAVE_NONE;
}

static inline bool t2_save_can_sift(t2_save_outline a, t2_save_outline b) {
    return a.count <= T2_SAVE_MAX_SIFTED && b.count <= T2_SAVE_MAX_SIFTED;
}

static inline void t2_save_sift(t2_save_sifted *sifted, t2_save_outline outline,
                                t2_save_outline other, size_t view) {
    t2_clear(sifted, sizeof *sifted);
    sifted->outline = outline;
    sifted->kept = outline.count;
    for (uint32_t i = 0; i < outline.count && t2_save_can_sift(outline, other); i++) {
        if (t2_save_first_alike(outline, i, other, 0, view) == T2_SAVE_NONE) {
            sifted->is_left_out[i / 8] = (unsigned char)(sifted->is_left_out[i / 8] | 1U << i % 8);
            sifted->kept--;
        }
    }
}

static inline bool t2_save_is_kept(const t2_save_sifted *sifted, uint32_t at) {
    return at >= T2_SAVE_MAX_SIFTED || !((unsigned)sifted->is_left_out[at / 8] >> at % 8 & 1U);
}

/* Pairs each item of the shorter outline with the first that will do in the longer, going from the
 * front or from the back. Returns the partner of the old item `at`. */
static inline uint32_t t2_save_pair_off(const t2_save_sifted *old, uint32_t at,
                                        const t2_save_sifted *now, size_t view, bool is_backward) {
    uint32_t partner = T2_SAVE_NONE;
    uint32_t pairs = 0;
    for (uint32_t i = 0, j = 0; i < old->outline.count && j < now->outline.count;) {
        uint32_t in_old = is_backward ? old->outline.count - 1 - i : i;
        uint32_t in_now = is_backward ? now->outline.count - 1 - j : j;
        if (!t2_save_is_kept(old, in_old)) {
            i++;
        } else if (!t2_save_is_kept(now, in_now)) {
            j++;
        } else {
            bool is_pair = t2_save_alike(old->outline, in_old, now->outline, in_now, view);
            partner = is_pair && in_old == at ? in_now : partner;
            pairs += is_pair;
            i += is_pair || old->kept > now->kept;
            j += is_pair || old->kept <= now->kept;
        }
    }
    return pairs == old->kept || pairs == now->kept ? partner : T2_SAVE_SHUFFLED;
}

/* Every way to pair them lies between those two, so if they agree the partner is certain. */
static inline uint32_t t2_save_line_up(t2_save_outline old, uint32_t at, t2_save_outline now,
                                       size_t view) {
    t2_save_sifted sifted_old;
    t2_save_sifted sifted_now;
    t2_save_sift(&sifted_old, old, now, view);
    t2_save_sift(&sifted_now, now, old, view);
    uint32_t found = t2_save_pair_off(&sifted_old, at, &sifted_now, view, false);
    if (found >= now.count) {
        return found;
    }
    /* Where statements were replaced, what is left may agree by chance. */
    bool has_witness = sifted_old.kept == old.count || sifted_now.kept == now.count ||
                       t2_save_alike(old, at - 1, now, found - 1, T2_SAVE_SHAPE) ||
                       t2_save_alike(old, at + 1, now, found + 1, T2_SAVE_SHAPE);
    return has_witness && found == t2_save_pair_off(&sifted_old, at, &sifted_now, view, true)
               ? found
               : T2_SAVE_NONE;
}

/* The same for the same items in any order. */
static inline uint64_t t2_save_sum(t2_save_outline outline) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < outline.count; i++) {
        sum += t2_save_hash(outline.bytes + (size_t)i * T2_SAVE_EXACT, T2_SAVE_EXACT);
    }
    return sum;
}

/* An item that has no like in either outline, wherever it has moved to. Its numbers tell only if
 * none has changed. */
static inline uint32_t t2_save_find_unique(t2_save_outline old, uint32_t at, t2_save_outline now) {
    size_t last = t2_save_sum(old) == t2_save_sum(now) ? T2_SAVE_EXACT : T2_SAVE_WORDS;
    uint32_t found = T2_SAVE_NONE;
    for (size_t view = T2_SAVE_SHAPE; view <= last && found == T2_SAVE_NONE; view += 2) {
        if (t2_save_only_alike(old, at, old, view) == at) {
            found = t2_save_only_alike(old, at, now, view);
        }
    }
    return found;
}

/* Where the item `at` of the old outline is now, or T2_SAVE_NONE if that is not certain. */
static inline uint32_t t2_save_follow(t2_save_outline old, uint32_t at, t2_save_outline now) {
    uint32_t found = t2_save_line_up(old, at, now, T2_SAVE_WORDS);
    bool is_shuffled = found == T2_SAVE_SHUFFLED && t2_save_can_sift(old, now);
    if (found >= now.count) {
        found = t2_save_line_up(old, at, now, T2_SAVE_EXACT);
    }
    if (found >= now.count && !is_shuffled) {
        found = t2_save_line_up(old, at, now, T2_SAVE_SHAPE);
        /* It may have new words, but not those of another old item. */
        if (found < now.count && !t2_save_alike(old, at, now, found, T2_SAVE_WORDS) &&
            t2_save_first_alike(now, found, old, 0, T2_SAVE_WORDS) != T2_SAVE_NONE) {
            return T2_SAVE_NONE;
        }
    }
    return found < now.count ? found : t2_save_find_unique(old, at, now);
}

/* ---- Finding old values among the new ---- */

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

/* ---- Loading ---- */

typedef struct t2_save_loader {
    const t2_save_spec *spec;
    const t2_save_access *access;
    void *self;
    uint32_t capacity, depth;
    bool is_same_spec;
    bool is_in_call;
    bool has_migrated;
    t2_save_reader last_begun; /* the record of the highest begun frame that is kept */
    /* Once a frame cannot be kept: all above `cut` is to be removed, and then `again` begins. */
    uint32_t cut;
    t2_save_reader again;
} t2_save_loader;

static inline void t2_save_report(t2_save_loader *loader, t2_save_fate fate, t2_save_bytes name) {
    loader->has_migrated = loader->has_migrated || fate != T2_SAVE_KEPT;
    if (loader->access->report) {
        loader->access->report(loader->self, fate, name);
    }
}

static inline bool t2_save_give_order(t2_save_loader *loader, t2_save_order order,
                                      uint32_t number) {
    if (!loader->is_in_call) {
        loader->is_in_call = true;
        loader->access->obey(loader->self, T2_SAVE_BEGIN_CALL, 0);
    }
    return loader->access->obey(loader->self, order, number);
}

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

static inline bool t2_save_has_arguments(const t2_save_spec *spec, const t2_save_state *state,
                                         t2_save_values values) {
    t2_save_value value;
    for (uint32_t i = 0; i < state->variable_count; i++) {
        if (state->variables[i].initializer == T2_SAVE_NONE &&
            !t2_save_find_value(spec, &state->variables[i], &values, &value)) {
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

static inline uint32_t t2_save_find_point(const t2_save_loader *loader, const t2_save_state *state,
                                          const t2_save_record *record) {
    if (loader->is_same_spec && record->point < state->point_count &&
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

/* Sets the frame's place and its wait, or returns false. */
static inline bool t2_save_find_place(const t2_save_loader *loader, const t2_save_record *record,
                                      t2_save_frame *frame) {
    const t2_save_state *state = &loader->spec->states[frame->state];
    uint32_t found = t2_save_find_point(loader, state, record);
    if (found == T2_SAVE_NONE ||
        (!loader->is_same_spec &&
         !t2_save_knows_loops(loader->spec, state, T2_SAVE_POINTS + found, record->values))) {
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

static inline bool t2_save_find_timer(const t2_save_loader *loader, const t2_save_state *state,
                                      uint32_t index, const t2_save_record *record,
                                      t2_save_time *saved) {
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
    if (loader->is_same_spec) {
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
static inline bool t2_save_read_timer(const t2_save_loader *loader, const t2_save_state *state,
                                      uint32_t index, const t2_save_record *record, void *to) {
    t2_save_time saved = record->wait;
    if (!t2_save_find_timer(loader, state, index, record, &saved)) {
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

/* Returns how many of the variables and timers the save lacks. */
static inline uint32_t t2_save_fill(t2_save_loader *loader, const t2_save_state *state,
                                    uint32_t place, t2_save_record *record, unsigned char *data) {
    uint32_t lacking = 0;
    t2_save_value value;
    for (uint32_t i = 0; i < state->variable_count; i++) {
        const t2_save_variable *variable = &state->variables[i];
        if (!t2_save_is_in_scope(variable, place)) {
            continue;
        }
        bool is_saved = t2_save_find_value(loader->spec, variable, &record->values, &value);
        lacking += !is_saved;
        if (variable->kind != T2_SAVE_FOREIGN) {
            t2_save_store(data + variable->offset, variable->size,
                          is_saved ? value.bits : variable->first);
        } else if (is_saved) {
            loader->access->load_value(loader->self, variable->type, data + variable->offset,
                                       value.text);
        }
    }
    for (uint32_t i = 0; i < state->timer_outline.count && place >= T2_SAVE_POINTS; i++) {
        lacking += !t2_save_read_timer(loader, state, i, record, data + state->timers[i].offset);
    }
    return lacking;
}

static inline void t2_save_initialize(t2_save_loader *loader, const t2_save_state *state,
                                      uint32_t place, t2_save_record *record) {
    t2_save_value value;
    for (uint32_t i = 0; i < state->variable_count; i++) {
        const t2_save_variable *variable = &state->variables[i];
        if (t2_save_is_in_scope(variable, place) &&
            !t2_save_find_value(loader->spec, variable, &record->values, &value)) {
            if (variable->kind != T2_SAVE_RANGE_END) {
                t2_save_report(loader, T2_SAVE_NEW_VARIABLE, t2_save_until(variable->names, ' '));
            }
            if (variable->initializer != 0) {
                t2_save_give_order(loader, T2_SAVE_INITIALIZE, variable->initializer);
            }
        }
    }
    for (uint32_t i = 0; i < state->timer_outline.count && place >= T2_SAVE_POINTS; i++) {
        double unused;
        if (!t2_save_read_timer(loader, state, i, record, &unused)) {
            t2_save_report(loader, T2_SAVE_NEW_TIMER, t2_save_until(state->timers[i].names, ' '));
            t2_save_give_order(loader, T2_SAVE_INITIALIZE, state->timers[i].initializer);
        }
    }
}

static inline void t2_save_report_lost(t2_save_loader *loader, const t2_save_state *state,
                                       uint32_t place, t2_save_values values) {
    t2_save_value value;
    for (uint32_t i = 0; i < values.count; i++) {
        t2_save_next_value(&values, &value);
        bool is_kept = value.kind == T2_SAVE_RANGE_END; /* as a constant, or else with its index */
        for (uint32_t j = 0; j < state->variable_count && !is_kept; j++) {
            const t2_save_variable *variable = &state->variables[j];
            is_kept = t2_save_is_in_scope(variable, place) &&
                      t2_save_is_named(variable->names, value.name) &&
                      t2_save_convert(loader->spec, variable, &value);
        }
        if (!is_kept) {
            t2_save_report(loader, T2_SAVE_LOST_VARIABLE, value.name);
        }
    }
}

/* Pushes a frame with the record's values or, with no frame, sets the machine's. */
static inline void t2_save_restore(t2_save_loader *loader, const t2_save_frame *frame,
                                   t2_save_record *record) {
    const t2_save_spec *spec = loader->spec;
    const t2_save_state *state = frame ? &spec->states[frame->state] : &spec->machine;
    uint32_t place = frame ? frame->place : 0;
    uint32_t level = frame ? ++loader->depth : 0;
    void *data = loader->access->new_data(loader->self, level, frame ? frame->state : 0);
    uint32_t lacking = t2_save_fill(loader, state, place, record, (unsigned char *)data);
    if (frame) {
        loader->access->set_frame(loader->self, level, frame);
    }
    if (loader->access->report && !loader->is_same_spec) {
        t2_save_report_lost(loader, state, place, record->values);
    }
    if (lacking > 0) {
        t2_save_initialize(loader, state, place, record);
    }
}

/* A frame that cannot go on takes its whole sequence with it. An interrupt is then simply over, but
 * a body's push would seem to have finished, so that state begins again. */
static inline void t2_save_cut_sequence(t2_save_loader *loader, t2_save_bytes name) {
    t2_save_frame beneath = {0, 0, 0, 0, 0};
    loader->cut = t2_save_begun_beneath(loader->access, loader->self, loader->depth + 1, &beneath);
    if (loader->cut > 0 && beneath.owner == 0) {
        loader->cut--;
        loader->again = loader->last_begun;
        t2_save_report(loader, T2_SAVE_PARENT_BEGINS, name);
    }
}

static inline t2_save_fate t2_save_judge(const t2_save_loader *loader, const t2_save_record *record,
                                         t2_save_frame *frame) {
    const t2_save_spec *spec = loader->spec;
    frame->state = t2_save_find_state(spec, record->name);
    if (frame->state == T2_SAVE_NONE) {
        return T2_SAVE_GONE;
    }
    if (!t2_save_has_arguments(spec, &spec->states[frame->state], record->values)) {
        return T2_SAVE_LACKS_ARGUMENT;
    }
    if (loader->depth == loader->capacity) {
        return T2_SAVE_LACKS_ROOM;
    }
    if (loader->cut != T2_SAVE_NONE) {
        return T2_SAVE_ABOVE_CUT;
    }
    return frame->place == T2_SAVE_PENDING || t2_save_find_place(loader, record, frame)
               ? T2_SAVE_KEPT
               : T2_SAVE_IN_DOUBT;
}

/* A begun frame that is to be removed is first put on the stack as running, for its exit hooks. */
static inline void t2_save_load_frame(t2_save_loader *loader, t2_save_reader *reader) {
    t2_save_reader start = *reader;
    t2_save_record record;
    t2_save_get_record(reader, &record);
    bool has_begun = record.wait.kind != T2_SAVE_NOT_BEGUN;
    t2_save_frame frame = {0, (uint32_t)(has_begun ? T2_SAVE_RUNNING : T2_SAVE_PENDING), 0, 0, 0};
    t2_save_fate fate = t2_save_judge(loader, &record, &frame);
    t2_save_report(loader, fate, record.name);
    if (fate == T2_SAVE_KEPT && has_begun) {
        loader->last_begun = start;
        if (reader->left > 0 && record.wait.kind != T2_SAVE_PUSH) {
            frame.owner = loader->depth + 1;
        }
        for (uint32_t i = 0; i < record.suspended; i++) {
            frame.owner = t2_save_parent(loader->access, loader->self, frame.owner);
        }
    }
    if (fate == T2_SAVE_IN_DOUBT) {
        loader->cut = loader->depth;
        loader->again = start;
    }
    if (fate == T2_SAVE_KEPT || fate == T2_SAVE_IN_DOUBT ||
        (fate == T2_SAVE_ABOVE_CUT && has_begun)) {
        t2_save_restore(loader, &frame, &record);
    } else if (loader->cut == T2_SAVE_NONE && (has_begun || fate == T2_SAVE_LACKS_ROOM)) {
        t2_save_cut_sequence(loader, record.name);
    }
}

static inline void t2_save_go_on_from_cut(t2_save_loader *loader) {
    if (!t2_save_give_order(loader, T2_SAVE_REMOVE, loader->cut)) {
        return;
    }
    loader->depth = loader->cut;
    if (loader->again.at) {
        t2_save_record record;
        t2_save_get_record(&loader->again, &record);
        t2_save_frame frame = {t2_save_find_state(loader->spec, record.name), 0, 0, 0, 0};
        t2_save_restore(loader, &frame, &record);
    }
    t2_save_give_order(loader, loader->depth > 0 ? T2_SAVE_SETTLE : T2_SAVE_RESTART, 0);
}

/* Why bytes are no save of a machine. */
typedef enum t2_save_flaw {
    T2_SAVE_SOUND,
    T2_SAVE_NO_SAVE,
    T2_SAVE_OTHER_FORMAT,
    T2_SAVE_DAMAGED,
    T2_SAVE_OTHER_MACHINE
} t2_save_flaw;

typedef struct t2_save_head {
    uint64_t fingerprint;
    uint32_t fault, depth;
    t2_save_record machine; /* only its name and values */
    t2_save_reader frames;
} t2_save_head;

/* Reads the head of a save, and tests all of it. */
static inline t2_save_flaw t2_save_open(const t2_save_spec *spec, const void *bytes, size_t size,
                                        t2_save_head *head) {
    const unsigned char *start = (const unsigned char *)bytes;
    if (size < 4 || !t2_save_same(start, (const unsigned char *)T2_SAVE_MAGIC, 4)) {
        return T2_SAVE_NO_SAVE;
    }
    if (size < 6 + T2_SAVE_CHECKSUM_SIZE) {
        return T2_SAVE_DAMAGED;
    }
    size -= T2_SAVE_CHECKSUM_SIZE;
    t2_save_reader reader = {start + 4, size - 4, false};
    if (t2_save_get_number(&reader, 2) != T2_SAVE_FORMAT) {
        return T2_SAVE_OTHER_FORMAT;
    }
    t2_save_require(&reader, t2_save_hash(start, size) == t2_save_u64(start + size));
    t2_clear(head, sizeof *head);
    head->machine.name = t2_save_get_name(&reader);
    head->fingerprint = t2_save_get_u64(&reader);
    head->fault = t2_save_get_number(&reader, 1);
    t2_save_get_values(&reader, &head->machine.values);
    head->depth = t2_save_get_number(&reader, 2);
    head->frames = reader;
    if (head->fault > (head->depth == 0 ? 2U : 0U) || !t2_save_is_stack(reader, head->depth)) {
        return T2_SAVE_DAMAGED;
    }
    return t2_save_is_named(spec->machine.names, head->machine.name) ? T2_SAVE_SOUND
                                                                     : T2_SAVE_OTHER_MACHINE;
}

/* Returns T2_OK, T2_MIGRATED, or T2_BAD_SAVE without a callback. If it has given the order to begin
 * a call, the caller ends that. */
static inline t2_status t2_save_read(const t2_save_spec *spec, const t2_save_access *access,
                                     void *self, uint32_t capacity, const void *bytes,
                                     size_t size) {
    static const t2_status faults[] = {T2_OK, T2_OVERFLOW, T2_RUNAWAY};
    t2_save_head head;
    if (t2_save_open(spec, bytes, size, &head) != T2_SAVE_SOUND) {
        return T2_BAD_SAVE;
    }
    t2_save_loader loader;
    t2_clear(&loader, sizeof loader);
    loader.spec = spec;
    loader.access = access;
    loader.self = self;
    loader.capacity = capacity;
    loader.is_same_spec = head.fingerprint == spec->fingerprint;
    loader.cut = T2_SAVE_NONE;
    access->obey(self, T2_SAVE_CLEAR, (uint32_t)faults[head.fault]);
    t2_save_restore(&loader, NULL, &head.machine);
    for (uint32_t i = 0; i < head.depth; i++) {
        t2_save_load_frame(&loader, &head.frames);
    }
    if (loader.cut != T2_SAVE_NONE) {
        t2_save_go_on_from_cut(&loader);
    }
    return loader.is_same_spec && !loader.has_migrated && !loader.is_in_call ? T2_OK : T2_MIGRATED;
}

#endif
