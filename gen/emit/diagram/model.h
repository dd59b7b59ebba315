/* What a diagram shows, whatever its format: nodes and edges with lines of plain text. */
#ifndef T2GEN_EMIT_DIAGRAM_MODEL_H
#define T2GEN_EMIT_DIAGRAM_MODEL_H

#include "check/finding.h"

/* A longer label ends in "...". */
enum { DIAGRAM_MAX_LINES = 24 };

/* The arrows of a trait that this many states have are drawn once, from a node of its own. */
enum { DIAGRAM_WIDE_TRAIT_STATES = 4 };

typedef VEC(const char *) DiagramLines;

typedef enum DiagramNodeKind {
    DIAGRAM_NODE_STATE,
    DIAGRAM_NODE_MODAL_STATE,
    DIAGRAM_NODE_BRANCH,
    DIAGRAM_NODE_START,
    DIAGRAM_NODE_SEQUENCE, /* lists two or more states in their order, and leads to each */
    DIAGRAM_NODE_SIGNAL,   /* the states that throw it and those that handle it lead here */
    DIAGRAM_NODE_TRAIT     /* stands for all the states that have it */
} DiagramNodeKind;

typedef struct DiagramNode {
    DiagramNodeKind kind;
    const char *title; /* NULL for a sequence or a branch */
    DiagramLines lines;
    bool is_in_cycle;
    bool is_goal;
    Indices groups; /* of a holder, in Diagram.groups: with those within its branches */
    bool is_hidden; /* a state that is left out; no edge touches it */
} DiagramNode;

typedef enum DiagramEdgeKind {
    DIAGRAM_EDGE_GOTO,
    DIAGRAM_EDGE_PUSH,
    DIAGRAM_EDGE_INTERRUPT,
    DIAGRAM_EDGE_THROW,
    DIAGRAM_EDGE_CATCH,
    DIAGRAM_EDGE_MEMBER, /* from a sequence to one of its states, or from a holder to a branch */
    DIAGRAM_EDGE_LOOP    /* a loop in a state's body; drawn only as part of a cycle */
} DiagramEdgeKind;

typedef struct DiagramEdge {
    DiagramEdgeKind kind;
    uint32_t from, to;
    DiagramLines triggers; /* edges that differ only in their triggers are one */
    bool is_in_cycle;
} DiagramEdge;

/* A `together` or a `race`. */
typedef struct DiagramGroup {
    const char *title;
    Indices branches; /* nodes */
} DiagramGroup;

typedef struct Diagram {
    VEC(DiagramGroup) groups;
    VEC(DiagramNode) nodes; /* the states come first, by their index */
    VEC(DiagramEdge) edges;
    uint32_t start; /* the node after them */
} Diagram;

/* The start leads to `from`, and only what that leads to is shown; NULL is the whole machine. */
Diagram diagram_of_machine(Arena *arena, const IrMachine *machine, Findings findings,
                           const IrState *from);

#endif
