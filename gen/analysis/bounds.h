/* For each variable, a range that holds every value that it ever has in a run from the start.
 *
 *     push Walk(3), Walk(40);                 `steps` lies in 0..40, and so does the loop's counter
 *     frame = (frame + 1) % 8;                0..7
 *     hits += 1;                              any int
 *
 * It follows assignments, arguments and results, but no condition other than a counted loop's own.
 * What the game supplies can be any value of its type, or of its field's width. */
#ifndef T2GEN_ANALYSIS_BOUNDS_H
#define T2GEN_ANALYSIS_BOUNDS_H

#include "analysis/range.h"

/* By IrVar.id. Only the ranges of ints, enums and strings mean anything. Each holds 0. */
const ValueRange *find_bounds(Arena *arena, const IrMachine *machine);

#endif
