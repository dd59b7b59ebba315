/* An arena hands out zeroed memory and frees all of it at once. Every phase allocates from one, so
 * no error path has anything to clean up. The rest of this folder is containers that live in one:
 *
 *     Arena arena = {0};
 *     VEC(int) numbers = {0};
 *     VEC_PUSH(&arena, numbers, 7);
 *     arena_free(&arena);
 */
#ifndef T2GEN_BASE_ARENA_H
#define T2GEN_BASE_ARENA_H

#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

/* All zero is an empty arena. */
typedef struct Arena {
    ArenaBlock *blocks; /* newest first */
    char *next;         /* the unused part of the block being filled */
    size_t left;
    size_t size; /* bytes taken from the system, for budgets */
    /* Called when the system has no more memory. It must not return; NULL aborts. */
    void (*on_exhausted)(void);
} Arena;

/* An empty arena for a pass's working memory, which fails the way `parent` does. */
Arena arena_scratch(const Arena *parent);
void arena_free(Arena *arena);

/* Never NULL. */
void *arena_alloc(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);
/* A NUL-terminated copy of `length` bytes. */
char *arena_string(Arena *arena, const char *text, size_t length);

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, 1, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))

#endif
