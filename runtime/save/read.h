/* ---- Reading a save, and testing that it is one ---- */
#ifndef T2SAVE_READ_H
#define T2SAVE_READ_H

#include "save/pairs.h"

/* After the first thing that is wrong, it reads only zeros. */
typedef struct t2_save_reader {
    const unsigned char *at;
    size_t left;
    uint32_t format;
    bool has_failed;
} t2_save_reader;

typedef struct t2_save_value {
    t2_save_bytes name;
    char kind;
    uint32_t use; /* of a trait, counted from 1 */
    uint32_t bits;
    uint32_t range;           /* of an index: see t2_save_range */
    t2_save_bytes type, text; /* `text` is a member's name, a string, or the game's bytes */
    uint32_t clues[T2_SAVE_CLUES];
    const unsigned char *role; /* the hash of each text that had a string's role */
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
    uint32_t format;
    t2_save_bytes name;
    t2_save_values values;
    t2_save_time wait; /* its kind tells whether the rest is there */
    uint32_t point, item, suspended, news;
    t2_save_outline body, traits, timer_outline;
    uint32_t timer_count;
    t2_save_reader timers;
    t2_save_pairing trait_pairs, timer_pairs; /* with those of its state, once that is found */
} t2_save_record;

/* The frames of one stack that are still to be read, bottom first. */
typedef struct t2_save_stack {
    t2_save_reader frames;
    uint32_t count;
} t2_save_stack;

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

static inline t2_save_outline t2_save_get_outline(t2_save_reader *reader, uint32_t spelling) {
    uint32_t count = t2_save_get_number(reader, 4);
    t2_save_outline outline = {t2_save_get(reader, (uint64_t)count * T2_SAVE_ITEM_SIZE).start, 0,
                               reader->format == 1 ? spelling : (uint32_t)T2_SAVE_ITEMS};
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
    value->use = value->bits = value->range = 0;
    if (value->kind == T2_SAVE_OF_TRAIT && reader->format > 1) {
        value->use = t2_save_get_number(reader, 4);
        value->kind = (char)t2_save_get_number(reader, 1);
    }
    if (value->kind == T2_SAVE_ENUM || value->kind == T2_SAVE_FOREIGN) {
        value->type = t2_save_get_name(reader);
        size_t width = value->kind == T2_SAVE_ENUM ? 1 : 2;
        value->text = t2_save_get(reader, t2_save_get_number(reader, width));
    } else if (value->kind == T2_SAVE_STRING) {
        value->text = t2_save_get(reader, t2_save_get_number(reader, 2));
        for (int i = 0; i < T2_SAVE_CLUES; i++) {
            value->clues[i] = t2_save_get_number(reader, 4);
        }
        t2_save_require(reader, value->clues[T2_SAVE_ROLE_SIZE] <= T2_SAVE_MAX_SIFTED);
        value->role = t2_save_get(reader, (uint64_t)value->clues[T2_SAVE_ROLE_SIZE] * 4).start;
    } else {
        value->bits = t2_save_get_number(reader, 4);
        t2_save_require(reader, t2_save_is_possible(value->kind, value->bits));
    }
    if (value->kind == T2_SAVE_INDEX && reader->format > 1) {
        value->range = t2_save_get_number(reader, 4);
    }
}

static inline void t2_save_rewind(t2_save_values *values) {
    values->next = values->first;
    values->next_index = 0;
}

static inline void t2_save_get_values(t2_save_reader *reader, t2_save_values *values) {
    t2_save_value value;
    values->count = t2_save_get_number(reader, 2);
    values->first = *reader;
    t2_save_rewind(values);
    for (uint32_t i = 0; i < values->count && !reader->has_failed; i++) {
        t2_save_get_value(reader, &value);
    }
}

/* After the last comes the first again. */
static inline void t2_save_next_value(t2_save_values *values, t2_save_value *value) {
    t2_save_get_value(&values->next, value);
    if (++values->next_index == values->count) {
        t2_save_rewind(values);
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

static inline bool t2_save_is_possible_news(const t2_save_record *record) {
    switch (record->news) {
    case T2_SAVE_NO_NEWS: return true;
    case T2_SAVE_SIGNALLED:
    case T2_SAVE_MAYBE_SIGNALLED: return record->wait.kind == T2_SAVE_PUSH;
    case T2_SAVE_HAS_EVENT: return record->wait.kind == T2_SAVE_AWAIT;
    default: return false;
    }
}

static inline void t2_save_get_record(t2_save_reader *reader, t2_save_record *record) {
    t2_clear(record, sizeof *record);
    record->format = reader->format;
    record->name = t2_save_get_name(reader);
    t2_save_get_values(reader, &record->values);
    record->wait.kind = (char)t2_save_get_number(reader, 1);
    if (record->wait.kind == T2_SAVE_NOT_BEGUN) {
        return;
    }
    record->wait.label = t2_save_get_name(reader);
    record->point = t2_save_get_number(reader, 4);
    record->item = t2_save_get_number(reader, 4);
    record->body = t2_save_get_outline(reader, T2_SAVE_FORMAT_1_BODY);
    record->wait.bits = t2_save_get_u64(reader);
    record->suspended = t2_save_get_number(reader, 2);
    if (reader->format > 1) {
        record->news = t2_save_get_number(reader, 1);
        record->traits = t2_save_get_outline(reader, T2_SAVE_ITEMS);
    }
    t2_save_require(reader, record->item < record->body.count && t2_save_is_possible_wait(record) &&
                                t2_save_is_possible_news(record));
    record->timer_outline = t2_save_get_outline(reader, T2_SAVE_FORMAT_1_TIMERS);
    record->timer_count = t2_save_count_runs(record->timer_outline);
    record->timers = *reader;
    for (uint32_t i = 0; i < record->timer_count && !reader->has_failed; i++) {
        t2_save_get_timer(reader);
    }
    if (reader->format > 1) { /* the stacks that it holds: no place has any */
        t2_save_require(reader, t2_save_get_number(reader, 2) == 0);
    }
}

/* Reads past a stack, which must be one that some machine could have between calls. */
static inline t2_save_stack t2_save_get_stack(t2_save_reader *reader) {
    t2_save_stack stack;
    stack.count = t2_save_get_number(reader, 2);
    stack.frames = *reader;
    uint32_t live = 0;
    for (uint32_t level = 1; level <= stack.count && !reader->has_failed; level++) {
        t2_save_record record;
        t2_save_get_record(reader, &record);
        bool has_begun = record.wait.kind != T2_SAVE_NOT_BEGUN;
        bool can_be_top = has_begun && record.wait.kind != T2_SAVE_PUSH && record.suspended == 0 &&
                          record.news == T2_SAVE_NO_NEWS;
        t2_save_require(reader, record.suspended <= live && (level < stack.count || can_be_top));
        live = live + has_begun - record.suspended;
    }
    return stack;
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
    uint32_t fault;
    t2_save_record machine; /* only its name and values */
    t2_save_stack stack;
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
    t2_save_reader reader = {start + 4, size - 4, 0, false};
    reader.format = t2_save_get_number(&reader, 2);
    if (reader.format < 1 || reader.format > T2_SAVE_FORMAT) {
        return T2_SAVE_OTHER_FORMAT;
    }
    t2_save_require(&reader, t2_save_hash(start, size) == t2_save_u64(start + size));
    t2_clear(head, sizeof *head);
    head->machine.name = t2_save_get_name(&reader);
    head->fingerprint = t2_save_get_u64(&reader);
    head->fault = t2_save_get_number(&reader, 1);
    t2_save_get_values(&reader, &head->machine.values);
    head->stack = t2_save_get_stack(&reader);
    if (reader.has_failed || reader.left > 0 || head->fault > (head->stack.count == 0 ? 2U : 0U)) {
        return T2_SAVE_DAMAGED;
    }
    return t2_save_is_named(spec->machine.names, head->machine.name) ? T2_SAVE_SOUND
                                                                     : T2_SAVE_OTHER_MACHINE;
}

#endif
