/* The variables of a frame that are *brief*: no value of theirs has to outlast a wait or a push.
 *
 *     state Walk(int steps) {      `steps` is brief, and the loop's counter is not
 *         repeat (steps) { step(); yield; }
 *     }
 *
 * A variable that a handler or a branch names is never brief. Nor is a parameter of a state that
 * can be pending behind another, as in `push Turn, Walk(3)`. */
#ifndef T2GEN_ANALYSIS_LIFETIMES_H
#define T2GEN_ANALYSIS_LIFETIMES_H

#include "ir/ir.h"

/* By IrVar.id. */
const bool *find_brief_variables(Arena *arena, const IrMachine *machine);

#endif
