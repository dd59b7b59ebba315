/* Who runs next: the language's rules for inputs, interrupts, signals and sequences, applied to a
 * configuration. Each function leaves it at an operation, or at a stage other than STAGE_RUN. This
 * mirrors sim/sim.c and sim/transition.c. Faults are left out: they only cut runs short. */
#ifndef T2GEN_CHECK_VALUES_DISPATCH_H
#define T2GEN_CHECK_VALUES_DISPATCH_H

#include "check/values/step.h"

void dispatch_log(Stepper *stepper, Move move);

/* Starts a sequence in a new top frame, with the arguments that have been evaluated. */
void dispatch_sequence(Stepper *stepper, uint32_t sequence);
void dispatch_input(Stepper *stepper, uint32_t event);
/* An operation that ends a run of code: OP_WAIT and all the kinds after it. */
void dispatch_op(Stepper *stepper, const Op *op);
void dispatch_enter(Stepper *stepper);
void dispatch_return(Stepper *stepper, const Config *exit);

#endif
