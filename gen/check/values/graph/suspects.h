/* The cheap proof that calls return: enter each cycle with every value unknown, and see whether it
 * can go round for ever before a state waits. That settles opposite tests and counting loops with
 * no look at the rest of the stack. */
#ifndef T2GEN_CHECK_VALUES_GRAPH_SUSPECTS_H
#define T2GEN_CHECK_VALUES_GRAPH_SUSPECTS_H

#include "check/values/program/program.h"

typedef struct Suspects {
    bool *cutpoints; /* by operation; an endless call comes to pass only these */
    uint32_t count;
} Suspects;

Suspects suspects_find(Arena *arena, const FlatProgram *program, uint64_t work);

#endif
