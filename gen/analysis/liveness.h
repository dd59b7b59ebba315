/* Live ranges: the stretch of some code outside which a variable's value cannot matter. It runs
 * from the first mention to the last, and on to the end of each loop that the variable was carried
 * into.
 *
 *     0  a = 1
 *     1  loop
 *     2    b = a             a lives from 0 to 4, since the next turn reads it again
 *     3    show(b)           b lives from 2 to 3
 *     4  end_loop -> 2
 *
 * The code is any list of steps whose loops are properly nested, so a reader may ask about its own
 * translation of the form, with the variables that it has added. */
#ifndef T2GEN_ANALYSIS_LIVENESS_H
#define T2GEN_ANALYSIS_LIVENESS_H

#include "base/vec.h"

#define LIVE_NOWHERE UINT32_MAX

/* Both ends are steps, and belong to it. */
typedef struct LiveRange {
    uint32_t from, to;
} LiveRange;

typedef VEC(LiveRange *) LiveMentions;

typedef struct LiveCode {
    void *self;
    /* Appends the range of each variable that the step reads or writes. Returns the earlier step
     * that it may go back to, or LIVE_NOWHERE. */
    uint32_t (*describe)(void *self, uint32_t at, LiveMentions *mentions);
    uint32_t first, end;
} LiveCode;

/* Before this a range's `from` is LIVE_NOWHERE or, for a parameter, the first step. */
void find_live_ranges(LiveCode code);

#endif
