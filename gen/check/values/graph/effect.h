/* What an instant link does to each subject (see MOVE_SIZE_CHANGE), with all that a call on it
 * does. */
#ifndef T2GEN_CHECK_VALUES_GRAPH_EFFECT_H
#define T2GEN_CHECK_VALUES_GRAPH_EFFECT_H

#include "check/values/graph/graph.h"
#include "check/values/graph/size_change.h"

typedef struct Assigned {
    uint32_t subject;
    SizeChange size_change; /* from the link's start */
} Assigned;

/* Of the link's own moves. A subject that is not listed keeps its value, unless it is lost. */
typedef struct LinkEffect {
    VEC(Assigned) assigned;
    bool loses_fields; /* to an action or a query */
    bool loses_locals; /* to a new state */
} LinkEffect;

/* Start one with only `graph` set. It spends the work of the graph's stepper. */
typedef struct LinkEffects {
    ValueGraph *graph;
    LinkEffect **of_link;
    uint8_t **since_entry; /* by global slot and node: see find_since_entry */
    LinkMoves moves;
} LinkEffects;

const LinkEffect *effect_of_link(LinkEffects *effects, uint32_t link);
/* How the subject's value at the link's end stands to some subject's at its start. */
SizeChange effect_size_change(LinkEffects *effects, uint32_t link, uint32_t subject);

#endif
