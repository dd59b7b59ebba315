/* The scheduler of the threads and coroutines. One that sleeps is not resumed, so its frame is not
 * touched, and a stun is a sleep that is put before the rest of its own. */
#ifndef T2GEN_TESTS_BENCH_CROWD_SLEEP_H
#define T2GEN_TESTS_BENCH_CROWD_SLEEP_H

#include "bench/crowd/agent.h"

typedef struct Sleep {
    uint8_t ticks_left;
    uint8_t after_stun; /* 0 outside a stun */
} Sleep;

/* Counts a tick, and returns whether to resume the sleeper. */
static inline bool sleep_ends(Sleep *sleep) {
    if (--sleep->ticks_left > 0) {
        return false;
    }
    if (sleep->after_stun == 0) {
        return true;
    }
    sleep->ticks_left = sleep->after_stun;
    sleep->after_stun = 0;
    return false;
}

/* Contender.hit, for a machine that begins with a Sleep. */
static inline void stun_sleeper(void *machine, void *agent) {
    Sleep *sleep = (Sleep *)machine;
    if (sleep->after_stun == 0) {
        sleep->after_stun = sleep->ticks_left;
        sleep->ticks_left = stun_ticks((Agent *)agent);
    }
}

#endif
