/* How closely one exploration looks: which variables it follows, how finely it tells their values
 * apart, and which code it can skip. Any precision is sound; a finer one sees fewer false cycles.
 */
#ifndef T2GEN_CHECK_VALUES_GRAPH_PRECISION_H
#define T2GEN_CHECK_VALUES_GRAPH_PRECISION_H

#include "base/map.h"
#include "check/values/program/program.h"

/* How many values of a variable are kept apart before they are rounded into ranges. */
typedef enum Grain {
    GRAIN_FORGETFUL, /* as the next, and at each cutpoint all becomes unknown */
    GRAIN_SIGNS,     /* only the constants that it meets */
    GRAIN_CONSTANTS, /* and the small ints between those */
    GRAIN_COUNTERS,  /* every small int, and some dozens of other values */
    GRAIN_FINEST     /* thousands */
} Grain;

/* What a caller chooses. */
typedef struct Focus {
    bool *follows; /* by variable; all that these are computed from is followed too */
    Grain grain;
    /* By assertion: those that the exploration is about. With NULL it is about something else, and
     * all are assumed. */
    const bool *watched;
    /* Bounds are also rounded to a few magnitudes, so that an angle just past 360 is not taken for
     * a float too large to change. */
    bool has_rungs;
} Focus;

typedef struct Scale {
    VEC(int32_t) marks;            /* ascending: the ranks that bounds are rounded to */
    int32_t exact_low, exact_high; /* bounds between these are not rounded */
    uint32_t quota;                /* for other values that are kept as they are */
} Scale;

/* A followed global. */
typedef struct FollowedGlobal {
    uint32_t var;
    uint32_t
        kinds; /* a bit for its FlatVarKind or, for a fact, for that of each variable compared */
    ValueRange unknown;
    Indices facts; /* the slots of the facts about it */
} FollowedGlobal;

typedef struct Precision {
    Arena *arena;
    const FlatProgram *program;
    Grain grain;
    const bool *watched;
    bool has_rungs;
    Indices sweeps;              /* that lead to a watched assertion */
    uint32_t *slot_of;           /* by variable: its index in `globals` or in its frame, or NONE */
    VEC(FollowedGlobal) globals; /* by slot */
    Indices *locals;             /* by state and slot */
    uint32_t *relevant_before;   /* by operation: how many before it cannot be skipped */
    Scale **scales;              /* by variable, for followed ints and floats */
    Map kept;                    /* the pairs of a variable and a range that quotas have paid for */
    bool has_rounded;            /* so a finer grain could make a difference */
} Precision;

Precision *precision_new(Arena *arena, const FlatProgram *program, Focus focus);

static inline bool precision_follows(const Precision *precision, uint32_t var) {
    return var != NONE && precision->slot_of[var] != NONE;
}

/* Whether the OP_REGION at `at` changes nothing that is followed, and surely comes to its end. */
bool precision_skips(const Precision *precision, uint32_t at);

/* ---- In rounding.c ---- */

/* The last step of precision_new. */
void precision_find_scales(Precision *precision);

/* A range that holds `range`, out of finitely many for this variable. The same question always
 * gets the same answer, so that an edge of the graph can be traced again. */
ValueRange precision_round(Precision *precision, uint32_t var, ValueRange range);

#endif
