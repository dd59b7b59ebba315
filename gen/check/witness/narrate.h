/* Spells out a route as the steps that a message shows. */
#ifndef T2GEN_CHECK_WITNESS_NARRATE_H
#define T2GEN_CHECK_WITNESS_NARRATE_H

#include "check/finding.h"
#include "check/values/graph/route.h"

/* One round or, for a route that has none, the stem. */
Steps narrate_route(Arena *arena, Graph *graph, Route route);
/* A round in which every link is given. */
Steps narrate_round(Arena *arena, Graph *graph, Indices links);

#endif
