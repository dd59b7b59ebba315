/* Writes what the game does in a walk as a script for the simulator. */
#ifndef T2GEN_CHECK_WITNESS_SCRIPT_H
#define T2GEN_CHECK_WITNESS_SCRIPT_H

#include "check/witness/walk.h"

typedef VEC(const char *) Commands;

typedef struct Script {
    Commands lead_in;
    Commands round; /* repeated for ever; none if the last call of `lead_in` does the repeating */
    const char *text;
} Script;

/* The rounds of a walk that the script repeats without end. */
typedef struct Period {
    uint32_t first, count; /* a count of 0 plays the walk once */
    /* For a pile of states that all ask a query in each round: their number grows, so one list of
     * answers would fall out of step. */
    bool answers_by_place;
} Period;

Script script_of_walk(Arena *arena, const Walk *walk, Period period);

#endif
