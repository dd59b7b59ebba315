/* The variables that a cycle both tests and sets. If a cycle of the graph cannot really go round,
 * these are the likeliest reason: a flag that locks it, or a counter that runs out. */
#ifndef T2GEN_CHECK_WITNESS_GUARDS_H
#define T2GEN_CHECK_WITNESS_GUARDS_H

#include "check/finding.h"
#include "check/values/graph/route.h"

/* Adds those of the route's round to `guards`, in the graph's arena. */
void guards_of_route(ValueGraph *graph, Route route, Indices *guards);
/* Has the focus follow those of the first pass's cycles. */
void guards_of_findings(Arena *arena, const FlatProgram *program, Findings findings, Focus focus);

#endif
