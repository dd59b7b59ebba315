#include "bench/race.h"

#include "bench/timing.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 9, MOST_COURSES = 8, MACHINES_WEIGHED = 50000 };

typedef struct Runner {
    const Entrant *entrant;
    Game game;
    double step_seconds[ROUNDS];
    double ratios[MOST_COURSES], nanoseconds[MOST_COURSES];
} Runner;

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) {
        abort();
    }
    return memory;
}

static size_t heap_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

/* Returns the bytes that a machine takes, with all that it holds on the heap. */
static double begin_game(const Race *race, const Course *course, Runner *runner) {
    const Contender *contender = runner->entrant->contender;
    Game *game = &runner->game;
    *game = (Game){.count = course->machine_count};
    game->contexts = allocate(game->count, race->context_size);
    race->prepare(course, game);
    size_t before = heap_in_use();
    game->machines = allocate(game->count, contender->machine_size);
    for (size_t i = 0; i < game->count; i++) {
        contender->begin((char *)game->machines + i * contender->machine_size,
                         (char *)game->contexts + i * race->context_size);
    }
    return (double)(heap_in_use() - before) / (double)game->count;
}

/* Returns the FNV-1a hash of the contexts. */
static uint64_t end_game(const Race *race, Runner *runner) {
    const Contender *contender = runner->entrant->contender;
    Game *game = &runner->game;
    if (race->conclude) {
        race->conclude(game);
    }
    uint64_t checksum = 0xCBF29CE484222325U;
    for (size_t at = 0; at < game->count * race->context_size; at++) {
        checksum = (checksum ^ ((const uint8_t *)game->contexts)[at]) * 0x100000001B3U;
    }
    for (size_t i = 0; contender->end && i < game->count; i++) {
        contender->end((char *)game->machines + i * contender->machine_size);
    }
    free(game->machines);
    free(game->contexts);
    return checksum;
}

static void play_rounds(const Race *race, const Course *course, Runner *runners, size_t count) {
    for (size_t i = 0; i < count; i++) {
        begin_game(race, course, &runners[i]);
        race->play(course, runners[i].entrant->contender, &runners[i].game, 0);
    }
    for (uint32_t round = 0; round < ROUNDS; round++) {
        for (size_t turn = 0; turn < count; turn++) {
            Runner *runner = &runners[(round + turn) % count];
            double start = thread_seconds();
            size_t steps = race->play(course, runner->entrant->contender, &runner->game, round + 1);
            runner->step_seconds[round] = (thread_seconds() - start) / (double)steps;
        }
    }
}

static bool sits_out(const Entrant *entrant, const Course *course) {
    return entrant->most_machines > 0 && course->machine_count > entrant->most_machines &&
           !getenv("BENCH_ONLY");
}

static bool run_course(const Race *race, size_t column, Runner *runners, size_t count) {
    const Course *course = &race->courses[column];
    while (sits_out(runners[count - 1].entrant, course)) {
        count--;
    }
    play_rounds(race, course, runners, count);
    uint64_t expected = 0;
    bool all_agree = true;
    for (size_t i = 0; i < count; i++) {
        double ratios[ROUNDS];
        for (uint32_t round = 0; round < ROUNDS; round++) {
            ratios[round] = runners[i].step_seconds[round] / runners[0].step_seconds[round];
        }
        runners[i].ratios[column] = median(ratios, ROUNDS);
        uint64_t checksum = end_game(race, &runners[i]);
        expected = i == 0 ? checksum : expected;
        if (checksum != expected) {
            fprintf(stderr, "%s, %s: the checksum of '%s' is wrong\n", race->title, course->name,
                    runners[i].entrant->name);
            all_agree = false;
        }
    }
    runners[0].nanoseconds[column] = median(runners[0].step_seconds, ROUNDS) * 1e9;
    return all_agree;
}

static bool is_chosen(const Course *course) {
    const char *chosen = getenv("BENCH_COURSE");
    return !chosen || strcmp(chosen, course->name) == 0;
}

static void print_head(const Race *race) {
    printf("| %s | bytes |", race->title);
    for (size_t column = 0; column < race->course_count; column++) {
        printf(" %s |", race->courses[column].name);
    }
    printf("\n| --- | ---: |");
    for (size_t column = 0; column < race->course_count; column++) {
        printf(" ---: |");
    }
    printf("\n");
}

static void print_figures(const Race *race, const double *figures) {
    for (size_t column = 0; column < race->course_count; column++) {
        printf(figures[column] > 0 ? " %.2f |" : " |", figures[column]);
    }
    printf("\n");
}

static void print_table(const Race *race, Runner *runners, size_t count) {
    print_head(race);
    for (size_t i = 0; i < count; i++) {
        double bytes = begin_game(race, &(Course){.machine_count = MACHINES_WEIGHED}, &runners[i]);
        end_game(race, &runners[i]);
        printf("| %s | %.0f |", runners[i].entrant->name, bytes);
        print_figures(race, runners[i].ratios);
    }
    printf("| *the switch, in ns a step* | |");
    print_figures(race, runners[0].nanoseconds);
    printf("\n");
}

int race_run(const Race *race) {
    const char *only = getenv("BENCH_ONLY");
    Runner *runners = allocate(race->entrant_count, sizeof *runners);
    size_t count = 0;
    for (size_t i = 0; i < race->entrant_count; i++) {
        const Entrant *entrant = &race->entrants[i];
        bool is_wanted = i == 0 || !only || strstr(entrant->name, only);
        if (is_wanted && entrant->contender) {
            runners[count++].entrant = entrant;
        } else if (is_wanted) {
            printf("Skipped, as it was not built: %s.\n\n", entrant->name);
        }
    }
    bool all_agree = true;
    for (size_t column = 0; column < race->course_count; column++) {
        if (is_chosen(&race->courses[column])) {
            all_agree &= run_course(race, column, runners, count);
        }
    }
    if (all_agree) {
        print_table(race, runners, count);
    }
    free(runners);
    return all_agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
