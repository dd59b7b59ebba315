/* The game of both machines. Its checksum depends on the order of all that they do. */
#ifndef T2GEN_TESTS_BENCH_SCENE_STAGE_H
#define T2GEN_TESTS_BENCH_SCENE_STAGE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Stage {
    uint32_t random, checksum;
    uint32_t least_time, time_mask;
    bool walks;
} Stage;

static inline int32_t stage_time(Stage *stage) {
    stage->random = stage->random * 1664525U + 1013904223U;
    return (int32_t)(stage->least_time + (stage->random >> 16 & stage->time_mask));
}

static inline void stage_note(Stage *stage, uint32_t deed) {
    stage->checksum = stage->checksum * 31 + deed;
}

#define STAGE_ACTIONS(machine)                                                                     \
    static inline int32_t machine##_time(Stage *stage) {                                           \
        return stage_time(stage);                                                                  \
    }                                                                                              \
    static inline void machine##_step(Stage *stage) {                                              \
        stage_note(stage, 1);                                                                      \
    }                                                                                              \
    static inline void machine##_strike(Stage *stage) {                                            \
        stage_note(stage, 2);                                                                      \
    }

STAGE_ACTIONS(solo)
STAGE_ACTIONS(duet)

#endif
