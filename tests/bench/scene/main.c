/* Prints a row: the time of a machine with two branches, as a ratio to two machines that do the
 * same. */
#include "bench/timing.h"
#include "duet_fsm.c"
#include "solo_fsm.c"

#include <stdio.h>
#include <stdlib.h>

enum { SCENES = 1000, TICKS = 500, ROUNDS = 9 };

static solo_fsm solos[SCENES][2];
static duet_fsm duets[SCENES];

static T2_NOINLINE void play_solos(Stage *stages) {
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < SCENES; i++) {
            solo_fsm_tick(&solos[i][0], &stages[i], 0);
            solo_fsm_tick(&solos[i][1], &stages[i], 0);
        }
    }
}

static T2_NOINLINE void play_duets(Stage *stages) {
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < SCENES; i++) {
            duet_fsm_tick(&duets[i], &stages[i], 0);
        }
    }
}

static double seconds_of(void (*play)(Stage *), Stage *stages) {
    double start = thread_seconds();
    play(stages);
    return thread_seconds() - start;
}

static double ratio_for(uint32_t least_time, uint32_t time_mask, bool walks) {
    static Stage apart[SCENES];
    static Stage together[SCENES];
    for (uint32_t i = 0; i < SCENES; i++) {
        apart[i] = together[i] = (Stage){i * 2654435761U, 0, least_time, time_mask, walks};
        solo_fsm_init(&solos[i][0], &apart[i]);
        solo_fsm_init(&solos[i][1], &apart[i]);
        duet_fsm_init(&duets[i], &together[i]);
    }
    double ratios[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        ratios[round] = seconds_of(play_duets, together) / seconds_of(play_solos, apart);
    }
    for (int i = 0; i < SCENES; i++) {
        if (apart[i].checksum != together[i].checksum) {
            fprintf(stderr, "the branches and the machines played different games\n");
            exit(EXIT_FAILURE);
        }
    }
    return median(ratios, ROUNDS);
}

int main(void) {
    double waiting = ratio_for(16, 63, false);
    double calm = ratio_for(16, 63, true);
    double busy = ratio_for(1, 3, true);
    printf("| %s | %zu | %zu | %.2f | %.2f | %.2f |\n", BENCH_COMPILER, sizeof solos[0],
           sizeof duets[0], waiting, calm, busy);
    return EXIT_SUCCESS;
}
