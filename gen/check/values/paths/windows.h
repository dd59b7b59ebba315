/* Proves that a call leaves a strongly connected part of a graph, by looking at every few laps
 * (laps.h) that can follow one another: a *window*.
 *
 * A run that stays for ever is an endless chain of windows, each one lap on from the last. If there
 * is no window of some length, there is no such run: so ends `while (k == last) k = (k + 1) % 5;`.
 * Otherwise each cycle of windows needs a *measure* that only moves one way round it, as in
 * ranking.h. In `while (x != goal) { if (x < goal) x++; else x--; }` no lap down can follow a lap
 * up, so there are two cycles, and `x` is the measure of each. */
#ifndef T2GEN_CHECK_VALUES_PATHS_WINDOWS_H
#define T2GEN_CHECK_VALUES_PATHS_WINDOWS_H

#include "check/values/graph/graph.h"

/* The graph must be whole. This spends up to `work` of its stepper's. */
bool windows_prove_end(ValueGraph *graph, Indices part, uint64_t work);

#endif
