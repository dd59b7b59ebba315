/* A loop on floats that ends for every ordinary value can still hang on NaN, on an infinity, on a
 * float too large for its step, or on a step too small for its float. The message should name the
 * values that were odd as the loop began, and not those that the loop has only made so. */
#ifndef T2GEN_CHECK_WITNESS_ODD_FLOATS_H
#define T2GEN_CHECK_WITNESS_ODD_FLOATS_H

#include "check/finding.h"
#include "check/witness/walk.h"
#include "sim/sim.h"

/* For a walk whose replay never ends. */
OddFloats odd_floats_of_walk(Arena *arena, ValueGraph *graph, const Walk *walk);

/* The floats that the spec names, as they were when a machine was halted. */
typedef struct HaltedFloat {
    const IrVar *var;
    float value;
} HaltedFloat;

typedef VEC(HaltedFloat) HaltedFloats;

/* `fields` has the values of IrMachine.externals. */
HaltedFloats odd_floats_capture(Arena *arena, const Sim *sim, const IrValue *fields);
/* For a machine that was halted in the cycle. */
OddFloats odd_floats_of_halt(Arena *arena, CycleSteps cycle, HaltedFloats floats);

#endif
