#include "soak/random.h"

/* SplitMix64: neighbouring seeds give unrelated streams. */
static uint64_t next_bits(Random *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

uint32_t random_below(Random *random, uint32_t bound) {
    return (uint32_t)(((next_bits(random) >> 32) * bound) >> 32);
}

uint32_t random_between(Random *random, uint32_t low, uint32_t high) {
    return low + random_below(random, high - low + 1);
}

bool random_chance(Random *random, uint32_t percent) {
    return random_below(random, 100) < percent;
}

uint32_t random_weighted(Random *random, const uint32_t *weights, size_t count) {
    uint32_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += weights[i];
    }
    uint32_t drawn = random_below(random, total);
    uint32_t index = 0;
    while (index + 1 < count && drawn >= weights[index]) {
        drawn -= weights[index++];
    }
    return index;
}
