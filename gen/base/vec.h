/* Growable arrays in an arena. All zero is an empty one. Growing moves the items, so keep an index
 * rather than a pointer across a push. The macros evaluate `vec` more than once. */
#ifndef T2GEN_BASE_VEC_H
#define T2GEN_BASE_VEC_H

#include "base/arena.h"

#include <stdint.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses. */
#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

/* Runs the next statement with `item` pointing at each element in turn. */
#define VEC_EACH(Type, item, vec)                                                                  \
    for (Type *item = (vec).items; item && item != (vec).items + (vec).count; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Makes room for `wanted` items in all. */
#define VEC_RESERVE(arena, vec, wanted)                                                            \
    ((wanted) > (vec).capacity                                                                     \
         ? (void)((vec).items = vec_grow(arena, (vec).items, (vec).count, &(vec).capacity, wanted, \
                                         sizeof *(vec).items))                                     \
         : (void)0)

/* The value must not itself push onto `vec`. */
#define VEC_PUSH(arena, vec, ...)                                                                  \
    (VEC_RESERVE(arena, vec, (vec).count + 1), (vec).items[(vec).count] = (__VA_ARGS__),           \
     (void)(vec).count++)

#define VEC_LAST(vec) ((vec).items[(vec).count - 1])

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef VEC(uint32_t) Indices;

void *vec_grow(Arena *arena, const void *items, uint32_t count, uint32_t *capacity, uint32_t wanted,
               size_t size);

#endif
