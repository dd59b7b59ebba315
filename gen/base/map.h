/* A hash table that numbers byte strings 0, 1, 2... in the order they are first added. What belongs
 * to a key goes in an array beside the map, at the key's number. All zero is an empty map. */
#ifndef T2GEN_BASE_MAP_H
#define T2GEN_BASE_MAP_H

#include "base/vec.h"

#include <stdbool.h>

#define MAP_ABSENT UINT32_MAX

typedef struct MapKey {
    const void *bytes; /* the map's own copy, aligned for any integer and followed by a NUL */
    uint32_t size;
    uint32_t hash;
} MapKey;

typedef struct Map {
    VEC(MapKey) keys;  /* by number */
    uint32_t *buckets; /* a key's number plus one; 0 is free */
    uint32_t bucket_count;
} Map;

/* The key's number, or MAP_ABSENT. */
uint32_t map_find(const Map *map, const void *key, size_t size);
/* The key's number. `added`, unless NULL, tells whether it is new. */
uint32_t map_add(Arena *arena, Map *map, const void *key, size_t size, bool *added);

#endif
