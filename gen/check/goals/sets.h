/* Sets of valuations of numbered flags, as ordered binary decision diagrams. Two sets are equal
 * just if their numbers are. A *cube* is a set that fixes some flags and leaves the others free. */
#ifndef T2GEN_CHECK_GOALS_SETS_H
#define T2GEN_CHECK_GOALS_SETS_H

#include "base/vec.h"

#include <stdbool.h>

typedef uint32_t Set;

enum { SET_NONE, SET_ALL };
enum { SETS_MAX_FLAGS = 1024 }; /* the operations recurse once for each */

typedef struct SetNode {
    uint32_t flag;
    Set ways[2]; /* if it is clear, and if it is set */
} SetNode;

typedef struct SetMemo {
    uint32_t op;
    Set a, b, result;
} SetMemo;

typedef struct Sets {
    Arena *arena;
    int64_t *work; /* once it is negative, no result means anything */
    VEC(SetNode) nodes;
    Set *buckets;
    SetMemo *memos;
    uint32_t bucket_count, memo_count;
} Sets;

Sets sets_new(Arena *arena, int64_t *work);

Set set_of_flag(Sets *sets, uint32_t flag, bool value);
Set set_and(Sets *sets, Set a, Set b);
Set set_or(Sets *sets, Set a, Set b);
Set set_minus(Sets *sets, Set a, Set b);
/* What the set becomes when the cube's flags are written, and what becomes part of it then. */
Set set_after(Sets *sets, Set set, Set writes);
Set set_before(Sets *sets, Set set, Set writes);

bool set_has(const Sets *sets, Set set, const bool *flags);
/* Makes the flags a member of a set that is not empty. It changes one only where it must, given
 * those before it. */
void set_enter(const Sets *sets, Set set, bool *flags);

#endif
