/* How high on the stack each state stands. A frame's *level* is its index on the stack plus one. */
#ifndef T2GEN_ANALYSIS_LEVELS_H
#define T2GEN_ANALYSIS_LEVELS_H

#include "ir/ir.h"

/* In place of a level: nothing can push the state, or it has no one level. A branch, and a
 * state that can stand in one, has none. */
enum { LEVEL_UNREACHED = 0, LEVEL_VARIES = IR_MAX_DEPTH + 1 };

/* Returns a level for each IrState.index, on a stack that holds `depth` frames. */
const uint32_t *find_levels(Arena *arena, const IrMachine *machine, uint32_t depth);
/* The levels when any stack is possible, as after a load: every state's varies. */
const uint32_t *unknown_levels(Arena *arena, const IrMachine *machine);

#endif
