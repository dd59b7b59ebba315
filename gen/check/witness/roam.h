/* Looks for a witness by playing the real machine, with no graph to lead the way.
 *
 * A fault at the end of a story lies behind menus and flags that have nothing to do with it. A
 * graph must follow them all, and each multiplies it. But a run has just one value for each. So
 * this tries every event with a few values from each state that it has come to, and goes on first
 * from those that are *novel*: some variable has a value that it has not had at that place before.
 */
#ifndef T2GEN_CHECK_WITNESS_ROAM_H
#define T2GEN_CHECK_WITNESS_ROAM_H

#include "check/finding.h"

/* Each gives a finding that has a witness if one was found and replayed. A hang must go round one
 * of the `cycles`, which then tells of it. Growth may. */
Finding roam_to_hang(Arena *arena, const IrMachine *machine, const bool *steering, Findings cycles);
Finding roam_to_growth(Arena *arena, const IrMachine *machine, const bool *steering,
                       Findings cycles);
Finding roam_to_assertion(Arena *arena, const IrMachine *machine, const bool *steering);

#endif
