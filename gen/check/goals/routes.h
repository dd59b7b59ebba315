/* Where some run of a graph leads, if fate is as kind as the player needs. What cannot get to a
 * place even so cannot really get there. */
#ifndef T2GEN_CHECK_GOALS_ROUTES_H
#define T2GEN_CHECK_GOALS_ROUTES_H

#include "check/goals/graph.h"

/* A node's set has grown to `set`. */
typedef struct Growth {
    Set set;
    uint32_t earlier; /* of the same node, or GRAPH_NONE */
} Growth;

typedef struct Routes {
    Set *sets; /* by node: the flags with which it leads to a target */
    uint32_t *latest;
    VEC(Growth) growths;
} Routes;

/* `targets` are by node. `is_barred` is by edge, or NULL. */
Routes find_routes(StateGraph *graph, const Set *targets, const bool *is_barred);

/* Anywhere but at a target, some edge leads to a lower rank. GRAPH_NONE if there is no route. */
uint32_t routes_rank(const StateGraph *graph, const Routes *routes, uint32_t node,
                     const bool *flags);

typedef bool EdgeTest(const void *self, const Edge *edge);

/* By node: the flags with which it is reached, and no run from it takes an edge that `is_way_out`.
 * Whatever has not been explored counts as a way out. A machine never rests at a junction. */
Set *find_traps(StateGraph *graph, EdgeTest *is_way_out, const void *self);

#endif
