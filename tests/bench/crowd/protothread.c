#include "bench/protothread.h"
#include "bench/crowd/sleep.h"

typedef struct Mind {
    Sleep sleep;
    uint8_t line, steps_left;
} Mind;

#define SLEEP(ticks)                                                                               \
    mind->sleep.ticks_left = (ticks);                                                              \
    THREAD_YIELD(mind->line)

static inline void resume(Mind *mind, Agent *agent) {
    THREAD_BEGIN(mind->line)
    for (;;) {
        for (mind->steps_left = walk_ticks(agent); mind->steps_left > 0; mind->steps_left--) {
            SLEEP(1);
            agent_step(agent);
        }
        SLEEP(rest_ticks(agent));
        SLEEP(wind_up_ticks(agent));
        agent_strike(agent);
        SLEEP(recovery_ticks(agent));
    }
    THREAD_END
}

static void begin(void *mind, void *agent) {
    resume(mind, agent);
}

static void run(const Game *game) {
    Mind *minds = game->machines;
    Agent *agents = game->contexts;
    for (size_t i = 0, count = game->count; i < count; i++) {
        if (sleep_ends(&minds[i].sleep)) {
            resume(&minds[i], &agents[i]);
        }
    }
}

DEFINE_CONTENDER(by_protothread) = {
    .machine_size = sizeof(Mind), .begin = begin, .run = run, .hit = stun_sleeper};
