/* Every configuration that a machine can reach, and the links between them.
 *
 * What a pushed sequence does depends only on the configuration that it begins in, not on how the
 * stack came to be. Each such beginning is a *context*, explored once. Whoever calls it gets a link
 * into it, and a link past it for each of its exits. So the graph is finite even where the stack is
 * not, and every run of the machine is a path in it.
 *
 * This is abstract interpretation with procedure summaries. Take `while (i < 3) i++;`, with `i`
 * followed and unknown at first. The test is a node with two links: one narrows `i` to 3 and up,
 * and leaves the loop; the other narrows it to 2 and down, adds 1 and leads back. Ranges are
 * rounded (precision.h), so the nodes soon repeat. Each way round that cycle raises `i` without
 * wrapping, so it ends (ranking.h). */
#ifndef T2GEN_CHECK_VALUES_GRAPH_GRAPH_H
#define T2GEN_CHECK_VALUES_GRAPH_GRAPH_H

#include "check/values/graph/step.h"

typedef enum GraphLinkKind { LINK_STEP, LINK_CALL, LINK_RETURN } GraphLinkKind;

typedef struct GraphLink {
    uint32_t from, to;
    union {
        uint32_t choice; /* STEP: see step_list_choices */
        uint32_t exit;   /* RETURN: the node at which the context called has ended */
    };
    uint32_t next_out, next_in;
    uint8_t kind;
    bool is_instant; /* no state waits on the way */
    bool has_begun;  /* a state begins on the way */
} GraphLink;

typedef struct ValueNode {
    uint32_t context;
    uint32_t rank; /* its number within the context */
    uint32_t cost; /* of one way here from the context's entry */
    uint32_t first_out, first_in;
    uint32_t call;      /* its LINK_CALL, or NONE */
    uint32_t next_peer; /* the next caller of the same context, or its next exit */
} ValueNode;

typedef struct CallContext {
    uint32_t entry;
    uint32_t first_call; /* the link that led here first; NONE for the first context */
    uint32_t first_caller, first_exit;
    uint32_t node_count;
    uint32_t shallower; /* the nearest above it, by first calls, that has fewer listeners */
} CallContext;

typedef struct ValueGraph {
    Arena *arena;
    const FlatProgram *program;
    Stepper stepper;
    VEC(ValueNode) nodes;
    VEC(GraphLink) links;
    VEC(CallContext) contexts;
    Map configs; /* numbers the nodes */
    Map entries; /* numbers the contexts */
    Text key;
    /* If either is set, some runs are missing: the graph may show a fault, but proves nothing. */
    bool is_over_budget;
    /* Listeners were piling up, so a call was led back to an earlier context; or see has_cut. */
    bool is_truncated;
} ValueGraph;

typedef struct GraphLimits {
    uint64_t work;
    uint32_t
        repeats; /* how often listeners may pile up in the same way before the graph is truncated */
} GraphLimits;

/* All runs from `init` on. */
ValueGraph *graph_of_runs(Arena *arena, Precision *precision, GraphLimits limits);
/* All that can follow these cutpoints before a state waits, whatever the values are. */
ValueGraph *graph_of_instants(Arena *arena, Precision *precision, const bool *cutpoints,
                              uint64_t work);

Config graph_config(const ValueGraph *graph, uint32_t node);
/* The operation at which a node stands, or NULL if it is at another stage. */
const FlatOp *graph_op(const ValueGraph *graph, uint32_t node);
/* How much longer a link makes a run: inputs count most, as a reader has to follow them. */
uint32_t graph_link_cost(const ValueGraph *graph, const GraphLink *link);

/* Replaces `moves` with those of a link or, for NONE, those that lead to the first node. For a
 * LINK_RETURN they begin where the context called has ended. */
void graph_trace(ValueGraph *graph, uint32_t link, LinkMoves *moves);

#endif
