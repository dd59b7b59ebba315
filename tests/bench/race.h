/* Runs contenders side by side and prints a Markdown table. In each round every contender plays the
 * same stretch of the same game, and its figure is the median of its ratios to the first one. */
#ifndef T2GEN_TESTS_BENCH_RACE_H
#define T2GEN_TESTS_BENCH_RACE_H

#include "bench/contender.h"

/* A contender that was not built is a null pointer. */
#define OPTIONAL_CONTENDER extern const Contender __attribute__((weak))

typedef struct Entrant {
    const char *name;
    const Contender *contender;
    size_t most_machines; /* it sits out larger courses, unless BENCH_ONLY names it; 0 for any */
} Entrant;

/* A column of the table. */
typedef struct Course {
    const char *name;
    size_t machine_count;
    uint32_t variant; /* for the race to interpret */
} Course;

typedef struct Race {
    const char *title;
    const Entrant *entrants; /* the yardstick first, and any that sit courses out last */
    size_t entrant_count;
    const Course *courses;
    size_t course_count;
    size_t context_size;
    void (*prepare)(const Course *course, Game *game); /* before the machines begin */
    /* Plays one round, and returns how many steps that was. Round 0 warms up and is not timed. */
    size_t (*play)(const Course *course, const Contender *contender, Game *game, uint32_t round);
    void (*conclude)(Game *game); /* before the checksum is taken, or NULL */
} Race;

/* Returns the exit status, which is a failure if the contenders' contexts do not end up with one
 * checksum. BENCH_ONLY in the environment picks the contenders whose names hold that text, and
 * BENCH_COURSE the column of that name. */
int race_run(const Race *race);

#endif
