/* Spells out a route as the steps that a message shows. */
#ifndef T2GEN_CHECK_WITNESS_NARRATE_H
#define T2GEN_CHECK_WITNESS_NARRATE_H

#include "check/finding.h"
#include "check/values/graph/route.h"

/* One round or, for a route that has none, the stem. */
CycleSteps narrate_route(Arena *arena, ValueGraph *graph, Route route);
/* The last call of a run in which every link is given. */
CycleSteps narrate_last_call(Arena *arena, ValueGraph *graph, Indices links);
/* A round in which every link is given. */
CycleSteps narrate_round(Arena *arena, ValueGraph *graph, Indices links);

#endif
