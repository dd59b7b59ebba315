/* One way to write a machine, in C or C++. Each is a unit of its own that holds both the machine
 * and the game's loop over it, and sees the game's actions inline. */
#ifndef T2GEN_TESTS_BENCH_CONTENDER_H
#define T2GEN_TESTS_BENCH_CONTENDER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Game {
    void *machines, *contexts; /* two arrays */
    size_t count;
    const uint8_t *inputs; /* the stream of events; the crowd has none */
    size_t input_count;
} Game;

typedef struct Contender {
    size_t machine_size;
    void (*begin)(void *machine, void *context); /* the machine is all zero */
    void (*run)(const Game *game);               /* the whole stream, or one tick of the crowd */
    void (*hit)(void *machine, void *context);   /* only in the crowd */
    void (*end)(void *machine);                  /* NULL if there is nothing to free */
} Contender;

#ifdef __cplusplus
#define DEFINE_CONTENDER(name) extern "C" const Contender name
#else
#define DEFINE_CONTENDER(name) const Contender name
#endif

#define LIKELY(condition) __builtin_expect(condition, 1)
#define FRAME_SECONDS (1.0F / 60)

/* Marsaglia's xorshift. The state must not be 0. */
static inline uint32_t next_random(uint32_t *state) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return *state;
}

#endif
