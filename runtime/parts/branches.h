/* The waits of branches. */
#ifndef T2_PART_BRANCHES_H
#define T2_PART_BRANCHES_H

#include "t2fsm.h"

/* Among branches, `soonest` is the fewest ticks that will pass with no work for one. It is
 * INT32_MAX if no tick has any, and this if none runs. */
#define T2_NONE_RUNS 0xFFFFFFFFU

static inline uint32_t t2_sooner(uint32_t soonest, unsigned mode, const int32_t *ticks) {
    const uint32_t idle = mode == T2_MODE_WAITS ? ((uint32_t)*ticks - 1) & INT32_MAX : 0;
    return idle < soonest ? idle : soonest;
}

/* The holder's wait. */
static inline int32_t t2_ticks_until(uint32_t soonest) {
    return (int32_t)((soonest + 1) & INT32_MAX);
}

#endif
