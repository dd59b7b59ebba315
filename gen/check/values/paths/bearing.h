/* Chooses what an induction (invariants.h) speaks of: that which bears on one assertion. Any choice
 * is sound. */
#ifndef T2GEN_CHECK_VALUES_PATHS_BEARING_H
#define T2GEN_CHECK_VALUES_PATHS_BEARING_H

#include "check/values/program/program.h"

typedef struct VarPair {
    uint32_t a, b;
} VarPair;

typedef struct Bearing {
    bool *bears;        /* by variable */
    Indices vars;       /* those of them that only the spec's own code changes */
    VEC(VarPair) pairs; /* of `vars`: they have one type, and meet in some operation */
    Indices bounds[2];  /* the ranks at which a growing range may stop: of ints, and of floats */
    uint64_t work;
} Bearing;

Bearing bearing_find(Arena *arena, const FlatProgram *program, uint32_t assertion);

bool op_fails_assertion(const FlatOp *op, uint32_t assertion);

#endif
