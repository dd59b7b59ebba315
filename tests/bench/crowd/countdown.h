/* For the contenders that only know events. The game counts down outside their machine, and sends
 * it an event when the time is over. */
#ifndef T2GEN_TESTS_BENCH_CROWD_COUNTDOWN_H
#define T2GEN_TESTS_BENCH_CROWD_COUNTDOWN_H

#include "bench/crowd/agent.h"

typedef struct Countdown {
    uint8_t ticks_left;
    bool is_walking;
} Countdown;

static inline Countdown countdown_of(uint8_t ticks, bool is_walking) {
    Countdown countdown = {ticks, is_walking};
    return countdown;
}

/* Returns whether the time is over. */
static inline bool count_down(Countdown *countdown, Agent *agent) {
    if (countdown->is_walking) {
        agent_step(agent);
    }
    return !LIKELY(--countdown->ticks_left > 0);
}

#endif
