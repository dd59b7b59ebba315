/* Runs a trial in a process of its own, so that a crash or a hang is a ruling like any other. */
#ifndef T2GEN_TESTS_SOAK_ISOLATE_H
#define T2GEN_TESTS_SOAK_ISOLATE_H

#include "soak/judge.h"

/* Writes a ruling for each case. If the trial fails as a whole, its halves are tried in turn. */
void judge_in_isolation(const Trial *trial, Ruling *rulings);

#endif
