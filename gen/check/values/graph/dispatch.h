/* Who runs next: the language's rules for inputs, interrupts, signals and sequences, applied to a
 * configuration. Each function leaves it at an operation, or at a stage other than STAGE_RUN. This
 * mirrors sim/sim.c and sim/transition.c. Faults are left out: they only cut runs short. */
#ifndef T2GEN_CHECK_VALUES_GRAPH_DISPATCH_H
#define T2GEN_CHECK_VALUES_GRAPH_DISPATCH_H

#include "check/values/graph/step.h"

void dispatch_log(Stepper *stepper, LinkMove move);

/* Starts a sequence in a new top frame, with the arguments that have been evaluated. */
void dispatch_sequence(Stepper *stepper, uint32_t sequence);
void dispatch_input(Stepper *stepper, uint32_t event);
/* In a branch at rest. ORDER_START is none of these. */
void dispatch_order(Stepper *stepper, BranchOrder order, uint32_t event);
/* An operation that ends a run of code: a wait, a change to the stack, or a handler's end. */
void dispatch_op(Stepper *stepper, const FlatOp *op);
/* The sequence in the top frame becomes its next state. */
void dispatch_begin(Stepper *stepper);
/* Takes the change under way one frame further. */
void dispatch_leave(Stepper *stepper);
/* The frames above the top one have gone, and it goes on. */
void dispatch_resume(Stepper *stepper);

#endif
