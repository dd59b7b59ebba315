/* A configuration within a branch. It holds frames of that branch's stack alone, and is reached by
 * a call from the holder (fork.h). See BranchMode for the three kinds of such a call. */
#ifndef T2GEN_CHECK_VALUES_GRAPH_BRANCH_H
#define T2GEN_CHECK_VALUES_GRAPH_BRANCH_H

#include "check/values/graph/step.h"

/* Gives equal lists of words one number, from 1 up; and gives them back. */
uint32_t branch_intern(Stepper *stepper, Indices words);
Indices branch_interned(const Stepper *stepper, uint32_t number);

/* The top of a parked stack, which must not be changed. */
Config branch_parked(const Stepper *stepper, uint32_t parked);

/* Each replaces all but the globals: with the beginning of a branch, or with a parked one that is
 * about to obey `place.order`. */
void branch_begin(Stepper *stepper, uint32_t state, BranchPlace place);
void branch_resume(Stepper *stepper, uint32_t parked, BranchPlace place);

/* The last step of each edge. A branch that has come to rest goes back to its holder, or if it is
 * alone, lets the others do what they can. */
void branch_settle(Stepper *stepper);
/* From STAGE_HANDOVER. */
void branch_hand_over(Stepper *stepper);
/* From STAGE_CALL, given a CHANGE_WAIT of the state called. */
void branch_wait_beneath(Stepper *stepper, const Config *exit);

/* For a branch alone at rest: mends the list of inputs, and takes one of them or a sweep. */
void branch_list_inputs(const Stepper *stepper, Indices *choices);
void branch_take_input(Stepper *stepper, uint32_t choice);

#endif
