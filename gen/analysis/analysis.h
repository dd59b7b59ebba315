/* Facts about a machine that more than one reader needs. Each is found from the intermediate form
 * alone, without running anything, and holds for every run whatever the conditions. Each takes time
 * in step with the machine. For this spec:
 *
 *     int hits = 0;
 *     start Patrol;
 *     state Patrol { on hit { hits += 1; push Stunned; } loop { push Walk; } }
 *     state Walk { step(); yield; }
 *     modal state Stunned { wait 30 ticks; }
 *     state Flee { run(); }
 *
 *     levels.h       Patrol is always at level 1 and Walk at 2. Stunned varies; Flee is unreached.
 *     interrupts.h   `on hit` is an interrupt. No second one can come, since Stunned is modal.
 *     liveness.h     No state has a variable that must outlast a wait.
 *     usage.h        `hits` is read and written, `step` is called, and `run` is not.
 *     steering.h     `hits` reaches no condition, so it cannot change the path of a run.
 *
 * inlining.h is no fact but a copy of the machine, with its functions written out.
 *
 * A reader includes the header of the fact that it needs, or this one for all of them. */
#ifndef T2GEN_ANALYSIS_ANALYSIS_H
#define T2GEN_ANALYSIS_ANALYSIS_H

#include "analysis/interrupts.h"
#include "analysis/levels.h"
#include "analysis/liveness.h"
#include "analysis/steering.h"
#include "analysis/usage.h"

#endif
