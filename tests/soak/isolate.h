/* Runs a trial in a process of its own, so that a crash or a hang is a ruling like any other. */
#ifndef T2GEN_TESTS_SOAK_ISOLATE_H
#define T2GEN_TESTS_SOAK_ISOLATE_H

#include "soak/judges/judge.h"

#include <stdio.h>
#include <sys/types.h>

typedef struct RunningTrial {
    Trial trial;
    pid_t child;
    FILE *results, *errors;
} RunningTrial;

/* The trial's cases must last until it is finished. */
RunningTrial trial_start(Trial trial);
/* Writes a ruling for each case. If the trial fails as a whole, its halves are tried in turn. */
void trial_finish(RunningTrial running, Ruling *rulings);

#endif
