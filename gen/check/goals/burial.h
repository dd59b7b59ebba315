/* What goes into a pile, and what comes out of it. The focus lists each interrupt that is ever
 * buried. When a pile is uncovered, fate chooses which of its owner's is on top, and whether more
 * lie beneath. The number of buried interrupts is a measure, so they cannot keep coming. */
#ifndef T2GEN_CHECK_GOALS_BURIAL_H
#define T2GEN_CHECK_GOALS_BURIAL_H

#include "check/goals/step.h"

/* For a run whose stack is laid out at its end. */
void bury_interrupts(Stepper *stepper);
/* For a frame of the machine's own stack that is about to be dropped. `is_last` if the frame
 * beneath is then on top. */
void uncover_pile(Stepper *stepper, bool is_last);
/* For Stepper.lid, which is about to begin. */
void open_pile(Stepper *stepper);

#endif
