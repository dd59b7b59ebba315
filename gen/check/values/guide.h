/* Leads a traveller through the graph link by link: into each call on the way and out of it again,
 * and by another way if the traveller cannot take the link that was meant. */
#ifndef T2GEN_CHECK_VALUES_GUIDE_H
#define T2GEN_CHECK_VALUES_GUIDE_H

#include "check/values/graph.h"

/* Set the first four fields, and leave the rest zero. */
typedef struct Guide {
    Graph *graph;
    uint32_t node; /* where the traveller stands */
    void *traveller;
    /* Returns the link taken, which for a LINK_STEP may be another from the same node; or NONE to
     * give up. A LINK_RETURN comes after its node's LINK_CALL and a way to its exit. */
    uint32_t (*take)(void *traveller, uint32_t link);

    Indices open_returns;
    Map goals;                  /* numbers `ways` */
    VEC(const uint32_t *) ways; /* by a node's rank: the first link of a cheapest way to the goal */
} Guide;

/* Goes to the link's start, which is in the context of `node`, and takes it. */
bool guide_take(Guide *guide, uint32_t link);
bool guide_take_all(Guide *guide, Indices links);

#endif
