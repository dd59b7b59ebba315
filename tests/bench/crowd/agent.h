/* The game of the crowd race. An agent has dice of its own, so the order of a tick does not matter,
 * and each action leaves its mark on `history`. */
#ifndef T2GEN_TESTS_BENCH_CROWD_AGENT_H
#define T2GEN_TESTS_BENCH_CROWD_AGENT_H

#include "bench/contender.h"

typedef struct Agent {
    uint32_t dice, history;
} Agent;

enum { RECENT_STEPS = 0xFF }; /* the bits of `history` that count the steps since a strike */

/* Makes every time 1 to 4 ticks. */
extern bool crowd_is_busy;

static inline int32_t agent_random(Agent *agent, int32_t least, int32_t most) {
    uint32_t roll = next_random(&agent->dice);
    return crowd_is_busy ? 1 + (int32_t)(roll % 4)
                         : least + (int32_t)(roll % (uint32_t)(most - least + 1));
}

static inline void agent_step(Agent *agent) {
    agent->history++;
}

static inline void agent_strike(Agent *agent) {
    agent->history = (agent->history * 0x301U + (agent->dice << 8)) & ~(uint32_t)RECENT_STEPS;
}

/* The times of agent.fsm, for the other contenders. */

static inline uint8_t walk_ticks(Agent *agent) {
    return (uint8_t)agent_random(agent, 16, 79);
}

static inline uint8_t rest_ticks(Agent *agent) {
    return (uint8_t)agent_random(agent, 16, 79);
}

static inline uint8_t wind_up_ticks(Agent *agent) {
    return (uint8_t)agent_random(agent, 4, 19);
}

static inline uint8_t recovery_ticks(Agent *agent) {
    return (uint8_t)agent_random(agent, 8, 39);
}

static inline uint8_t stun_ticks(Agent *agent) {
    return (uint8_t)agent_random(agent, 8, 23);
}

#endif
