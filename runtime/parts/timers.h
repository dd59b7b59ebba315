/* Time in ticks, for an `after`. */
#ifndef T2_PART_TIMERS_H
#define T2_PART_TIMERS_H

#include "t2fsm.h"

/* An `after` in ticks holds one more than the ticks that it has left: 1 is due, and 0 has fired. */
static inline uint32_t t2_arm_ticks(int32_t ticks) {
    return (uint32_t)t2_max(ticks, 1) + 1;
}

static inline void t2_count_tick(uint32_t *timer) {
    *timer -= *timer > 1 ? 1U : 0U;
}

static inline bool t2_fire_ticks(uint32_t *timer) {
    if (*timer != 1) {
        return false;
    }
    *timer = 0;
    return true;
}

#endif
