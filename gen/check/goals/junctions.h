/* Forty tests such as `!is_shown && near()` can all fail in 2^40 ways, and each way goes on alike.
 * So a run may stop in the middle of its call, at a *junction*: a node whose key is all that the
 * rest of the call depends on. A run from there first repeats the choices that led to it.
 *
 * For runs to meet, a junction forgets the flags that were read, the variables that are not
 * followed, and the fields that its code is done with. All that only gives fate more say. */
#ifndef T2GEN_CHECK_GOALS_JUNCTIONS_H
#define T2GEN_CHECK_GOALS_JUNCTIONS_H

#include "check/goals/step.h"

/* What a junction leaves in a variable that it forgets. */
#define FORGOTTEN_TERM UINT32_MAX

Junctions *junctions_new(Stepper *stepper);

/* Comes before each hook. Returns true if the run ends here, with its outcome complete. */
bool stop_at_junction(Stepper *stepper, const Hook *hook);

#endif
