/* Four bytes an agent, and no switch until its countdown ends. */
#include "bench/crowd/agent.h"

enum { WALK, REST, WIND_UP, RECOVERY, STUN };

typedef struct Phase {
    uint8_t kind, ticks_left;
} Phase;

typedef struct Mind {
    Phase now, interrupted;
} Mind;

static inline void tick(Mind *mind, Agent *agent) {
    if (mind->now.kind == WALK) {
        agent_step(agent);
    }
    if (LIKELY(--mind->now.ticks_left > 0)) {
        return;
    }
    switch (mind->now.kind) {
    case WALK: mind->now = (Phase){REST, rest_ticks(agent)}; break;
    case REST: mind->now = (Phase){WIND_UP, wind_up_ticks(agent)}; break;
    case WIND_UP:
        agent_strike(agent);
        mind->now = (Phase){RECOVERY, recovery_ticks(agent)};
        break;
    case RECOVERY: mind->now = (Phase){WALK, walk_ticks(agent)}; break;
    default: mind->now = mind->interrupted; break;
    }
}

static void begin(void *machine, void *agent) {
    ((Mind *)machine)->now = (Phase){WALK, walk_ticks(agent)};
}

static void run(const Game *game) {
    Mind *minds = game->machines;
    Agent *agents = game->contexts;
    for (size_t i = 0, count = game->count; i < count; i++) {
        tick(&minds[i], &agents[i]);
    }
}

static void hit(void *machine, void *agent) {
    Mind *mind = machine;
    if (mind->now.kind != STUN) {
        *mind = (Mind){.now = {STUN, stun_ticks(agent)}, .interrupted = mind->now};
    }
}

DEFINE_CONTENDER(by_switch) = {
    .machine_size = sizeof(Mind), .begin = begin, .run = run, .hit = hit};
