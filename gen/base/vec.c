#include "base/vec.h"

#include <string.h>

void *vec_grow(Arena *arena, const void *items, uint32_t count, uint32_t *capacity, uint32_t wanted,
               size_t size) {
    uint32_t doubled = *capacity * 2;
    *capacity = wanted > doubled ? wanted : doubled;
    void *grown = arena_alloc(arena, *capacity, size);
    return count == 0 ? grown : memcpy(grown, items, count * size);
}
