/* The warnings that need no goal: an interrupt that nothing can end, a wait on a variable that only
 * a frozen state changes, and a state that no values let begin. Each is certain, or is not given.
 */
#ifndef T2GEN_CHECK_GOALS_TRAPS_H
#define T2GEN_CHECK_GOALS_TRAPS_H

#include "check/goals/goals.h"

/* In the units of GOALS_BUDGET. It is small, since every spec may have to spend it. */
enum { TRAPS_BUDGET = BUDGET(1000000) };

void warn_of_traps(Diagnostics *diagnostics, const IrMachine *machine, Proved proved);

#endif
