/* The calls between the explorer's nodes, and what follows from them for the goals. */
#ifndef T2GEN_TESTS_SOAK_EXPLORE_GOALS_H
#define T2GEN_TESTS_SOAK_EXPLORE_GOALS_H

#include "ir/ir.h"

/* A bit for each of a machine's first 32 goals. */
typedef uint32_t GoalSet;

GoalSet all_goals(const IrMachine *machine);
GoalSet goals_met_by(const IrMachine *machine, const IrState *begun);

typedef struct Edge {
    uint32_t from, to;
} Edge;

typedef enum NodeKind {
    NODE_OPEN,   /* some of its calls have not been tried */
    NODE_CLOSED, /* all its edges are known */
    NODE_FAULTED
} NodeKind;

typedef struct GoalNode {
    NodeKind kind;
    GoalSet met; /* on the way to it */
} GoalNode;

/* Node 0 is where the runs begin. */
typedef struct RunGraph {
    VEC(GoalNode) nodes;
    VEC(Edge) edges;
} RunGraph;

enum { NO_NODE = -1 };

/* The first node from which some goal is out of reach, or NO_NODE. */
int32_t find_stuck_node(Arena *arena, const RunGraph *graph, GoalSet goals);

#endif
