/* Brute force over the simulator: every input in every configuration, with every answer and field
 * value at every moment. It shares nothing with gen/check.
 *
 * Whatever it has seen is a real run. What it has not seen cannot happen only if the search is
 * complete and its values cover all that the spec can tell apart (explore/choices.h). Even then a
 * fault may be missed: of all calls back, it tries only a queue filled with one event. Other calls
 * back reach no stack that outer calls do not. */
#ifndef T2GEN_TESTS_SOAK_EXPLORE_EXPLORE_H
#define T2GEN_TESTS_SOAK_EXPLORE_EXPLORE_H

#include "sim/state.h"
#include "soak/explore/goals.h"

typedef enum Truth {
    TRUTH_BOUNDED,         /* proved: every call returns, and `depth` is the greatest */
    TRUTH_BOUNDED_SAMPLED, /* the same, but only for sample values */
    TRUTH_HANGS,           /* a call came back to where it had been */
    TRUTH_OUTGROWS,        /* the stack passed the capacity, which does not prove it unbounded */
    TRUTH_UNDECIDED,       /* a budget ran out first */
    TRUTH_COUNT
} Truth;

extern const char *const truth_names[TRUTH_COUNT];

typedef struct Exploration {
    Truth truth;
    uint32_t depth; /* the greatest seen */
    uint32_t rise;  /* the most frames that one call added */
    bool faults;    /* some run reached a limit or broke an assertion */
    bool values_cover_all;
    /* The calls that lead to the hang or else the greatest depth, and to the fault. They are in
     * the form of a script, but of a field they give only the first value in each call. */
    const char *way, *way_to_fault;
    const char **ways_to_break; /* by assertion; NULL where none was seen */
    /* To where the values tried lead to some goal no more, or NULL. */
    const char *way_to_stuck;
} Exploration;

Exploration explore(Arena *arena, const IrMachine *machine, uint32_t capacity);
/* The goals that some run from `start` is seen to meet. */
GoalSet goals_in_reach(Arena *arena, const SimState *start, const IrMachine *machine,
                       uint32_t capacity);

#endif
