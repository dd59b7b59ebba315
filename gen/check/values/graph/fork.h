/* The holder's side of a `together` or a `race`: one round, in which an order goes to each branch.
 *
 * If FlatFork.stacks is followed, the exploration forms the product of the branches. That variable
 * then holds the parked stack of each, and an order to a branch is a call that gives a new one.
 *
 * If not, only the start is exact: each branch is called up to its first wait. From then on the
 * fork is *blurred*, and may do whatever its footprint allows. What happens within each branch is
 * explored by a call of its own, which never returns, and in which all else is blurred. */
#ifndef T2GEN_CHECK_VALUES_GRAPH_FORK_H
#define T2GEN_CHECK_VALUES_GRAPH_FORK_H

#include "check/values/graph/step.h"

/* At an OP_BRANCHES. The first returns false, having done nothing, if there is a choice. */
bool fork_advance(Stepper *stepper);
void fork_list_choices(const Stepper *stepper, Indices *choices);
void fork_choose(Stepper *stepper, uint32_t choice);

/* From STAGE_CALL, during a round. */
void fork_enter(Stepper *stepper);
void fork_return(Stepper *stepper, const Config *exit);

#endif
