/* A crowd of agents, of which one in 500 is hit before each tick. */
#include "base/vec.h"
#include "bench/crowd/agent.h"
#include "bench/race.h"

OPTIONAL_CONTENDER by_switch, by_t2gen, by_t2gen_batch, by_t2gen_apart, by_t2gen_saving,
    by_t2gen_saving_batch, by_t2gen_hooked, by_t2gen_hooked_batch, by_objects, by_protothread,
    by_ragel, by_msm, by_coroutine, by_lua;

enum { IDLE, BUSY };
enum { AGENTS_PER_HIT = 500, STEPS_PER_ROUND = 2000000 };

bool crowd_is_busy;

static void prepare(const Course *course, Game *game) {
    crowd_is_busy = course->variant == BUSY;
    Agent *agents = game->contexts;
    for (size_t i = 0; i < game->count; i++) {
        agents[i].dice = (uint32_t)(i + 1) * 0x9E3779B9U;
    }
}

static size_t play(const Course *course, const Contender *contender, Game *game, uint32_t round) {
    /* All begin by walking, and it takes a turn of their loop or two to scatter them. */
    size_t warm_up_ticks = course->variant == BUSY ? 20 : 160;
    size_t ticks = round == 0 ? warm_up_ticks : STEPS_PER_ROUND / game->count;
    uint32_t dice = (round + 1) * 0x85EBCA6BU;
    for (size_t tick = 0; tick < ticks; tick++) {
        for (size_t hit = 0; hit < game->count / AGENTS_PER_HIT; hit++) {
            size_t victim = (size_t)((uint64_t)next_random(&dice) * game->count >> 32);
            contender->hit((char *)game->machines + victim * contender->machine_size,
                           (Agent *)game->contexts + victim);
        }
        contender->run(game);
    }
    return ticks * game->count;
}

/* A walker may step as its tick begins or as it ends, so a walk counts once its strike has come. */
static void conclude(Game *game) {
    Agent *agents = game->contexts;
    for (size_t i = 0; i < game->count; i++) {
        agents[i].history &= ~(uint32_t)RECENT_STEPS;
    }
}

int main(void) {
    const Entrant entrants[] = {{"hand-written switch", &by_switch, 0},
                                {"**t2gen `tick`**", &by_t2gen, 0},
                                {"**t2gen `tick_all`**", &by_t2gen_batch, 0},
                                {"t2gen `tick`, compiled apart", &by_t2gen_apart, 0},
                                {"t2gen `tick`, with `--save`", &by_t2gen_saving, 0},
                                {"t2gen `tick_all`, with `--save`", &by_t2gen_saving_batch, 0},
                                {"t2gen `tick`, walk as `on tick`", &by_t2gen_hooked, 0},
                                {"t2gen `tick_all`, walk as `on tick`", &by_t2gen_hooked_batch, 0},
                                {"state objects", &by_objects, 0},
                                {"protothreads", &by_protothread, 0},
                                {"Ragel `-G2`", &by_ragel, 0},
                                {"Boost.MSM", &by_msm, 0},
                                {"C++20 coroutines", &by_coroutine, 0},
                                {"Lua coroutines", &by_lua, 100000 /* a million take 1.2 GB */}};
    const Course courses[] = {{"1,000", 1000, IDLE},          {"100,000", 100000, IDLE},
                              {"1,000,000", 1000000, IDLE},   {"1,000 busy", 1000, BUSY},
                              {"100,000 busy", 100000, BUSY}, {"1,000,000 busy", 1000000, BUSY}};
    return race_run(&(Race){.title = "crowd, " BENCH_COMPILER,
                            .entrants = entrants,
                            .entrant_count = COUNT_OF(entrants),
                            .courses = courses,
                            .course_count = COUNT_OF(courses),
                            .context_size = sizeof(Agent),
                            .prepare = prepare,
                            .play = play,
                            .conclude = conclude});
}
