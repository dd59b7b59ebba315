/* Leads a visitor through the graph link by link: into each call on the way and out of it again,
 * and by another way if the visitor cannot take the link that was meant. */
#ifndef T2GEN_CHECK_VALUES_GRAPH_GUIDE_H
#define T2GEN_CHECK_VALUES_GRAPH_GUIDE_H

#include "check/values/graph/route.h"

/* Returns the link taken, which for a LINK_STEP may be another from the same node; or NONE to give
 * up. A LINK_RETURN comes after its node's LINK_CALL and a way to its exit. */
typedef uint32_t LinkVisitor(void *visitor, uint32_t link);

/* Set the first four fields, and leave the rest zero. */
typedef struct Guide {
    ValueGraph *graph;
    uint32_t node; /* where the visitor stands */
    void *visitor;
    LinkVisitor *take;

    uint32_t links_left; /* unless 0 */
    Indices open_returns;
    Map goals;                  /* numbers `ways` */
    VEC(const uint32_t *) ways; /* by a node's rank: the first link of a cheapest way to the goal */
} Guide;

/* Takes each in turn, from the context of `node`. False if the visitor gave up or got lost. */
bool guide_take_all(Guide *guide, Indices links);

/* Leads once round a route or, if it has no round, along its stem. It stops after some thousands of
 * links, as calls within calls can make a round of any length. */
void guide_round(ValueGraph *graph, Route route, void *visitor, LinkVisitor *take);

#endif
