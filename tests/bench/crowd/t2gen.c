/* bench.mk builds this once for each way to use the generated code, and names it CONTENDER. */
#ifdef COMPILED_APART
#include "agent_fsm.h"
#else
#include "agent_fsm.c"
#endif

static void begin(void *mind, void *agent) {
    agent_fsm_init(mind, agent);
}

static void run(const Game *game) {
    agent_fsm *minds = game->machines;
    Agent *agents = game->contexts;
#ifdef AS_BATCH
    agent_fsm_tick_all(minds, sizeof *minds, agents, sizeof *agents, game->count, FRAME_SECONDS);
#else
    for (size_t i = 0, count = game->count; i < count; i++) {
        agent_fsm_tick(&minds[i], &agents[i], FRAME_SECONDS);
    }
#endif
}

static void hit(void *mind, void *agent) {
    agent_fsm_send_hit(mind, agent);
}

DEFINE_CONTENDER(CONTENDER) = {
    .machine_size = sizeof(agent_fsm), .begin = begin, .run = run, .hit = hit};
