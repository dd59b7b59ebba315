/* ---- Numbers, names and the checksum ---- */
#ifndef T2SAVE_BYTES_H
#define T2SAVE_BYTES_H

#include "tables.h"

typedef struct t2_save_bytes {
    const unsigned char *start;
    size_t size;
} t2_save_bytes;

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

static inline bool t2_save_is_bound(const t2_save_variable *variable, uint32_t scope) {
    return scope == (variable->bound_at | T2_SAVE_WITH_EVENT);
}

static inline bool t2_save_is_in_scope(const t2_save_variable *variable, uint32_t scope) {
    uint32_t place = scope & ~T2_SAVE_WITH_EVENT;
    return (variable->from <= place && place < variable->to) || t2_save_is_bound(variable, scope);
}

#endif
