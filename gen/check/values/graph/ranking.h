/* Which cycles within a call must come to an end. One must if some value only ever moves one way
 * round it, and really moves: there are finitely many values, and none of these moves wraps. */
#ifndef T2GEN_CHECK_VALUES_GRAPH_RANKING_H
#define T2GEN_CHECK_VALUES_GRAPH_RANKING_H

#include "check/values/graph/graph.h"

/* The links of a strongly connected part of the graph that a call might never leave. */
typedef VEC(Indices) Sccs;

/* Leaves out the cycles that a limit of the spec ends, and those that pass an uncounted cutpoint
 * which is not among `suspects` (by operation). Past `work`, every cycle that is left counts as
 * endless. */
Sccs ranking_find_sccs(ValueGraph *graph, const bool *suspects, uint64_t work);

/* The strongly connected parts of some links. */
Sccs ranking_split(ValueGraph *graph, Indices links);

/* A short cycle of the component, as links; if possible one that does not end by itself. */
Indices ranking_pick_cycle(ValueGraph *graph, Indices scc, uint64_t work);

#endif
