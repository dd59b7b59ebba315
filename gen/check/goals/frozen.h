/* The warnings about interrupts that last for ever. */
#ifndef T2GEN_CHECK_GOALS_FROZEN_H
#define T2GEN_CHECK_GOALS_FROZEN_H

#include "check/goals/graph.h"
#include "diag/diagnostics.h"

/* `is_complete` if the graph is. Returns false if it has changed the focus, and wants another
 * graph. */
bool warn_of_endless_interrupts(Diagnostics *diagnostics, StateGraph *graph, bool is_complete);

#endif
