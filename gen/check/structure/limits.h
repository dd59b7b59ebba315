/* Which of a spec's limits may be reached: the difference between `safe` and `guarded`. */
#ifndef T2GEN_CHECK_STRUCTURE_LIMITS_H
#define T2GEN_CHECK_STRUCTURE_LIMITS_H

#include "check/structure/structure.h"

typedef enum LimitKind { LIMIT_DEPTH, LIMIT_STEPS, LIMIT_TURNS } LimitKind;

typedef struct LimitInReach {
    LimitKind kind;
    int32_t value;
    Span span;
    const IrLoop *loop; /* LIMIT_TURNS */
    uint32_t needed;    /* a value that cannot be reached, or 0 if none is known */
    Findings excused;   /* the cycles that it ends */
} LimitInReach;

typedef VEC(LimitInReach) LimitsInReach;

/* Every limit that some run may reach; the spec is `safe` only if there is none. `depth` is the
 * best bound known with `limit depth` left aside: the structure's, or a lower one. */
LimitsInReach limits_in_reach(Arena *arena, const Structure *structure, uint32_t depth);

#endif
