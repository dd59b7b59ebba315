/* Saves and loads each agent of a crowd that has been running. A loaded crowd must then go on just
 * as the saved one does. */
#include "agent_fsm.h"
#include "bench/timing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 1000, ROUNDS = 201, TICKS_BETWEEN = 7, AGENTS_PER_HIT = 500 };

bool crowd_is_busy;

typedef struct Crowd {
    agent_fsm minds[COUNT];
    Agent agents[COUNT];
} Crowd;

static Crowd saved, loaded;
static unsigned char saves[COUNT][AGENT_FSM_MAX_SAVE];
static size_t sizes[COUNT];

static void play(Crowd *crowd, uint32_t dice) {
    for (int tick = 0; tick < TICKS_BETWEEN; tick++) {
        for (size_t i = 0; i < COUNT; i++) {
            if (next_random(&dice) % AGENTS_PER_HIT == 0) {
                agent_fsm_send_hit(&crowd->minds[i], &crowd->agents[i]);
            }
            agent_fsm_tick(&crowd->minds[i], &crowd->agents[i], FRAME_SECONDS);
        }
    }
}

static double time_saves(void) {
    double start = thread_seconds();
    for (size_t i = 0; i < COUNT; i++) {
        sizes[i] = agent_fsm_save(&saved.minds[i], saves[i], sizeof saves[i]);
    }
    return (thread_seconds() - start) / COUNT;
}

static double time_loads(void) {
    memset(loaded.minds, 0, sizeof loaded.minds);
    double start = thread_seconds();
    for (size_t i = 0; i < COUNT; i++) {
        agent_fsm_load(&loaded.minds[i], &loaded.agents[i], saves[i], sizes[i]);
    }
    return (thread_seconds() - start) / COUNT;
}

int main(void) {
    for (uint32_t i = 0; i < COUNT; i++) {
        saved.agents[i].dice = (i + 1) * 0x9E3779B9U;
        agent_fsm_init(&saved.minds[i], &saved.agents[i]);
    }
    memcpy(loaded.agents, saved.agents, sizeof loaded.agents);
    double save_seconds[ROUNDS];
    double load_seconds[ROUNDS];
    for (uint32_t round = 0; round < ROUNDS; round++) {
        save_seconds[round] = time_saves();
        load_seconds[round] = time_loads();
        play(&saved, round + 1);
        play(&loaded, round + 1);
    }
    if (memcmp(saved.agents, loaded.agents, sizeof saved.agents) != 0) {
        fputs("the loaded crowd went another way\n", stderr);
        return EXIT_FAILURE;
    }
    size_t total = 0;
    for (size_t i = 0; i < COUNT; i++) {
        total += sizes[i];
    }
    printf("| %s | %zu | %.0f | %.0f |\n", BENCH_COMPILER, total / COUNT,
           median(save_seconds, ROUNDS) * 1e9, median(load_seconds, ROUNDS) * 1e9);
    return EXIT_SUCCESS;
}
