/* Makes a flawed case small, by keeping every simplifying edit that leaves the flaw. */
#ifndef T2GEN_TESTS_SOAK_SHRINK_H
#define T2GEN_TESTS_SOAK_SHRINK_H

#include "soak/judges/judge.h"

typedef struct FlawTest {
    void *self;
    bool (*has_flaw)(void *self, const Case *test);
} FlawTest;

/* A script, if the case has one of its own, is shrunk too. The new texts are in `arena`. */
Case shrink(Arena *arena, Case test, FlawTest flaw_test);

#endif
