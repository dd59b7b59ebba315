#include "base/map.h"

#include <string.h>

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ (hash >> 29);
}

/* The hash depends on byte order, which is harmless: numbers follow the order of adding. */
static uint32_t hash_bytes(const unsigned char *bytes, size_t size) {
    uint64_t hash = size;
    uint64_t word = 0;
    for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = mix(hash, word);
    }
    for (word = 0; size > 0; size--) {
        word = word << 8 | *bytes++;
    }
    return (uint32_t)(mix(mix(hash, word), 0) >> 32);
}

/* The bucket that holds the key, or the free one where it belongs. */
static uint32_t *probe(const Map *map, const void *key, size_t size, uint32_t hash) {
    uint32_t mask = map->bucket_count - 1;
    for (uint32_t at = hash & mask;; at = (at + 1) & mask) {
        uint32_t *bucket = &map->buckets[at];
        if (*bucket == 0) {
            return bucket;
        }
        const MapKey *held = &map->keys.items[*bucket - 1];
        if (held->hash == hash && held->size == size &&
            (size == 0 || memcmp(held->bytes, key, size) == 0)) {
            return bucket;
        }
    }
}

static void double_buckets(Arena *arena, Map *map) {
    map->bucket_count = map->bucket_count ? map->bucket_count * 2 : 16;
    map->buckets = ARENA_ARRAY(arena, uint32_t, map->bucket_count);
    for (uint32_t number = 0; number < map->keys.count; number++) {
        const MapKey *key = &map->keys.items[number];
        *probe(map, key->bytes, key->size, key->hash) = number + 1;
    }
}

uint32_t map_find(const Map *map, const void *key, size_t size) {
    if (map->keys.count == 0) {
        return MAP_ABSENT;
    }
    uint32_t held = *probe(map, key, size, hash_bytes(key, size));
    return held ? held - 1 : MAP_ABSENT;
}

uint32_t map_add(Arena *arena, Map *map, const void *key, size_t size, bool *added) {
    if (map->keys.count >= map->bucket_count / 2) {
        double_buckets(arena, map);
    }
    uint32_t hash = hash_bytes(key, size);
    uint32_t *bucket = probe(map, key, size, hash);
    if (added) {
        *added = *bucket == 0;
    }
    if (*bucket == 0) {
        VEC_PUSH(arena, map->keys, (MapKey){arena_string(arena, key, size), (uint32_t)size, hash});
        *bucket = map->keys.count;
    }
    return *bucket - 1;
}
