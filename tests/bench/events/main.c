/* One platformer under a stream of random inputs. A processor cannot learn a long stream, so there
 * most time goes on mispredicted branches. It can learn a short one, which shows the rest. */
#include "base/vec.h"
#include "bench/events/body.h"
#include "bench/race.h"

OPTIONAL_CONTENDER by_switch, by_t2gen, by_t2gen_apart, by_objects, by_protothread, by_ragel,
    by_msm, by_coroutine, by_lua;

enum { STREAM_LENGTH = 1000000 };

static uint8_t stream[STREAM_LENGTH];

/* A course's variant is the length after which its stream repeats. */
static void prepare(const Course *course, Game *game) {
    uint32_t seed = 1;
    for (uint32_t i = 0; i < STREAM_LENGTH && course->variant > 0; i++) {
        stream[i] = i < course->variant ? (uint8_t)((next_random(&seed) >> 8) % INPUT_COUNT)
                                        : stream[i - course->variant];
    }
    game->inputs = stream;
    game->input_count = STREAM_LENGTH;
}

static size_t play(const Course *course, const Contender *contender, Game *game, uint32_t round) {
    (void)course;
    (void)round;
    contender->run(game);
    return game->input_count;
}

int main(void) {
    const Entrant entrants[] = {{"hand-written switch", &by_switch, 0},
                                {"**t2gen**", &by_t2gen, 0},
                                {"t2gen, compiled apart", &by_t2gen_apart, 0},
                                {"state objects", &by_objects, 0},
                                {"protothreads", &by_protothread, 0},
                                {"Ragel `-G2`", &by_ragel, 0},
                                {"Boost.MSM", &by_msm, 0},
                                {"C++20 coroutines", &by_coroutine, 0},
                                {"Lua coroutines", &by_lua, 0}};
    const Course courses[] = {{"random", 1, STREAM_LENGTH}, {"predictable", 1, 64}};
    return race_run(&(Race){.title = "events, " BENCH_COMPILER,
                            .entrants = entrants,
                            .entrant_count = COUNT_OF(entrants),
                            .courses = courses,
                            .course_count = COUNT_OF(courses),
                            .context_size = sizeof(Body),
                            .prepare = prepare,
                            .play = play});
}
