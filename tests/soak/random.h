/* Seeded random numbers that are the same on every computer. C leaves the order of arguments open,
 * so never draw twice in one expression. */
#ifndef T2GEN_TESTS_SOAK_RANDOM_H
#define T2GEN_TESTS_SOAK_RANDOM_H

#include "base/vec.h"

#include <stdbool.h>

/* Any value is a seed. */
typedef struct Random {
    uint64_t state;
} Random;

uint32_t random_below(Random *random, uint32_t bound);
/* Both ends included. */
uint32_t random_between(Random *random, uint32_t low, uint32_t high);
bool random_chance(Random *random, uint32_t percent);
/* An index, each as likely as its weight. Some weight must be positive. */
uint32_t random_weighted(Random *random, const uint32_t *weights, size_t count);

#define RANDOM_PICK(random, array) ((array)[random_below(random, COUNT_OF(array))])

#endif
