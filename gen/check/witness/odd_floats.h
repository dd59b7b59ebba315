/* A loop on floats that ends for every ordinary value can still hang on NaN, on an infinity, or on
 * a float too large for its step. The message should name that value. */
#ifndef T2GEN_CHECK_WITNESS_ODD_FLOATS_H
#define T2GEN_CHECK_WITNESS_ODD_FLOATS_H

#include "check/finding.h"
#include "check/witness/walk.h"
#include "sim/state.h"

/* For a walk whose replay has come back to where it had been. */
OddFloat odd_float_of_walk(ValueGraph *graph, const Walk *walk);
/* The same for a machine that was halted in the cycle. */
OddFloat odd_float_of_state(CycleSteps cycle, const IrMachine *machine, const SimState *state);

#endif
