/* Writes what the game does in a walk as a script for the simulator. */
#ifndef T2GEN_CHECK_WITNESS_SCRIPT_H
#define T2GEN_CHECK_WITNESS_SCRIPT_H

#include "check/witness/walk.h"

typedef VEC(const char *) WitnessLines;

typedef struct WitnessScript {
    WitnessLines lead_in;
    WitnessLines
        round; /* repeated for ever; none if the last call of `lead_in` does the repeating */
    const char *text;
} WitnessScript;

/* Where all the states of a pile ask a query in each round, their number grows, so that one list of
 * answers falls out of step. Lists by place do not, and the newest state may need its own. A place
 * that asks twice, as `a() || a()` does, needs a list that goes round. */
typedef enum AnswerLists { BY_QUERY, BY_PLACE, BY_PLACE_AND_AGE, BY_PLACE_IN_TURN } AnswerLists;

/* The rounds of a walk that the script repeats without end. */
typedef struct Period {
    uint32_t first, count; /* a count of 0 plays the walk once */
    AnswerLists lists;
} Period;

WitnessScript script_of_walk(Arena *arena, const Walk *walk, Period period);
/* With `repeats`, the last call goes round for ever. */
WitnessScript script_of_commands(Arena *arena, WitnessLines lead_in, WitnessLines round,
                                 bool repeats);

#endif
