/* Finds what can happen only so often, because it uses up a flag:
 *
 *     when (!seen_jump && near_gap()) { seen_jump = true; push Tip; }
 *
 * Following forty such flags would take 2^40 configurations, so each is looked at alone. A flag is
 * a variable that all assignments move one way: a bool, a counter with a bound, or a set of bits.
 * It has only so many moves in it, until some *reset* puts it back. */
#ifndef T2GEN_CHECK_VALUES_PATHS_FLAGS_H
#define T2GEN_CHECK_VALUES_PATHS_FLAGS_H

#include "check/values/program/program.h"

/* By operation: whether a call that never returns runs it only finitely often. */
const bool *flags_find_finite(Arena *arena, const FlatProgram *program, uint64_t work);

/* No more pushes of one quota stand on the stack together than it says. That rests on the stack's
 * being bounded without those pushes, so it is void unless it is. */
typedef struct FlagQuotas {
    uint32_t *quota_of; /* by operation: for an interrupt's OP_PUSH, perhaps an index; else NONE */
    Indices quotas;
} FlagQuotas;

FlagQuotas flags_find_quotas(Arena *arena, const FlatProgram *program, uint64_t work);

#endif
