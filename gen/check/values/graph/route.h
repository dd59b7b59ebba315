/* Routes through the graph to what the check wants to show: a cycle, or the deepest stack. */
#ifndef T2GEN_CHECK_VALUES_GRAPH_ROUTE_H
#define T2GEN_CHECK_VALUES_GRAPH_ROUTE_H

#include "check/values/graph/graph.h"

/* Links to be taken in order. Each begins in the context that the one before has ended in, and a
 * guide (guide.h) finds the way between them. */
typedef struct Route {
    Indices stem;  /* from `init` */
    Indices round; /* and then these, again and again; perhaps none */
} Route;

typedef VEC(Route) Routes;

Route route_to_cycle(const ValueGraph *graph, Indices round);

/* A route with no round, whose last link is this one. */
Route route_to_link(const ValueGraph *graph, uint32_t link);

typedef struct Ascent {
    /* The greatest depth in the graph, or DEPTH_UNBOUNDED; any other is at most IR_MAX_DEPTH + 1.
     */
    uint32_t depth;
    Routes routes; /* one to that depth, or up to `most` that climb without end */
} Ascent;

Ascent route_upward(ValueGraph *graph, uint32_t most);

#endif
