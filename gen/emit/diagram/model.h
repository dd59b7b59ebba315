/* What a diagram shows, whatever its format: nodes and edges with lines of plain text. */
#ifndef T2GEN_EMIT_DIAGRAM_MODEL_H
#define T2GEN_EMIT_DIAGRAM_MODEL_H

#include "check/finding.h"

/* A longer label ends in "...". */
enum { GRAPH_MAX_LINES = 24 };

/* The arrows of a trait that this many states have are drawn once, from a node of its own. */
enum { GRAPH_WIDE_TRAIT_STATES = 4 };

typedef VEC(const char *) GraphLines;

typedef enum NodeKind {
    NODE_STATE,
    NODE_MODAL_STATE,
    NODE_START,
    NODE_SEQUENCE, /* lists two or more states in their order, and leads to each */
    NODE_SIGNAL,   /* the states that throw it and those that handle it lead here */
    NODE_TRAIT     /* stands for all the states that have it */
} NodeKind;

typedef struct GraphNode {
    NodeKind kind;
    const char *title; /* NULL for a sequence */
    GraphLines lines;
    bool is_in_cycle;
} GraphNode;

typedef enum EdgeKind {
    EDGE_GOTO,
    EDGE_PUSH,
    EDGE_INTERRUPT,
    EDGE_THROW,
    EDGE_CATCH,
    EDGE_MEMBER, /* from a sequence to one of its states */
    EDGE_LOOP    /* a loop in a state's body; drawn only as part of a cycle */
} EdgeKind;

typedef struct GraphEdge {
    EdgeKind kind;
    uint32_t from, to;
    GraphLines triggers; /* edges that differ only in their triggers are one */
    bool is_in_cycle;
} GraphEdge;

typedef struct Graph {
    VEC(GraphNode) nodes; /* the states come first, by their index */
    VEC(GraphEdge) edges;
    uint32_t start; /* the node after them */
} Graph;

Graph graph_of_machine(Arena *arena, const IrMachine *machine, Findings findings);

#endif
