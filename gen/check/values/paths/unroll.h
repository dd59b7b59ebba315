/* Proves that a short loop ends by running all its turns, from the code just before it. So it knows
 * what a test there has found, though no range can hold that: after `(owned & 15) != 0`, a search
 * of those four bits finds one. */
#ifndef T2GEN_CHECK_VALUES_PATHS_UNROLL_H
#define T2GEN_CHECK_VALUES_PATHS_UNROLL_H

#include "check/values/program/program.h"

/* Whether each of the cutpoints, by operation, is that of a loop which is soon left whenever it is
 * entered. A call that passes no other for ever then returns. */
bool unroll_ends_all(Arena *arena, const FlatProgram *program, const bool *cutpoints,
                     uint64_t work);

#endif
