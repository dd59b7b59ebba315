#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(T2GEN_SANITIZED)
#include <sanitizer/asan_interface.h>
/* A poisoned gap after each allocation lets ASan see an overrun inside a block. */
enum { GAP = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
enum { GAP = 0 };
#endif

enum {
    ALIGNMENT = 8, /* enough for a pointer, a double and a 64-bit integer */
    SMALLEST_BLOCK = 8 * 1024,
    LARGEST_BLOCK = 1024 * 1024
};

struct ArenaBlock {
    ArenaBlock *older;
    alignas(ALIGNMENT) char bytes[];
};

static _Noreturn void give_up(const Arena *arena) {
    if (arena->on_exhausted) {
        arena->on_exhausted();
    }
    abort();
}

static char *add_block(Arena *arena, size_t size) {
    ArenaBlock *block = calloc(1, sizeof *block + size);
    if (!block) {
        give_up(arena);
    }
    block->older = arena->blocks;
    arena->blocks = block;
    arena->size += size;
    ASAN_POISON_MEMORY_REGION(block->bytes, size);
    return block->bytes;
}

/* Blocks grow with the arena, so a small arena stays small and a large one has few blocks. */
static size_t next_block_size(const Arena *arena) {
    if (arena->size < SMALLEST_BLOCK) {
        return SMALLEST_BLOCK;
    }
    return arena->size < LARGEST_BLOCK ? arena->size : LARGEST_BLOCK;
}

static char *take(Arena *arena, size_t size) {
    if (size > arena->left) {
        size_t block_size = next_block_size(arena);
        if (size > block_size / 4) {
            return add_block(arena, size);
        }
        arena->next = add_block(arena, block_size);
        arena->left = block_size;
    }
    char *start = arena->next;
    arena->next += size;
    arena->left -= size;
    return start;
}

Arena arena_scratch(const Arena *parent) {
    return (Arena){.on_exhausted = parent->on_exhausted};
}

void arena_free(Arena *arena) {
    while (arena->blocks) {
        ArenaBlock *block = arena->blocks;
        arena->blocks = block->older;
        free(block);
    }
    *arena = arena_scratch(arena);
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    if (size != 0 && count > SIZE_MAX / 2 / size) {
        give_up(arena);
    }
    size_t bytes = count * size;
    size_t padded = bytes == 0 ? ALIGNMENT : (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    char *start = take(arena, padded + GAP);
    ASAN_UNPOISON_MEMORY_REGION(start, bytes);
    return start;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size) {
    void *copy = arena_alloc(arena, count, size);
    return count == 0 ? copy : memcpy(copy, items, count * size);
}

char *arena_string(Arena *arena, const char *text, size_t length) {
    char *copy = arena_alloc(arena, length + 1, 1);
    return length == 0 ? copy : memcpy(copy, text, length);
}
