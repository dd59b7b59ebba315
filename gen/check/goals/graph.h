/* All runs of a machine, as far as its focus tells them apart. It holds every real run.
 *
 * Each node has a tree of *ways*, which forks at each choice of a call, and ends in edges. Beside
 * that, it has the set of flags with which it is reached. So 20 keys add no node, only sets. */
#ifndef T2GEN_CHECK_GOALS_GRAPH_H
#define T2GEN_CHECK_GOALS_GRAPH_H

#include "check/goals/sets.h"
#include "check/goals/step.h"

#define GRAPH_NONE UINT32_MAX

typedef enum WayKind {
    WAY_UNTRIED,
    WAY_ANY, /* the player or a flag chooses */
    WAY_FATE,
    WAY_EDGE
} WayKind;

typedef struct Way {
    WayKind kind;
    uint32_t parent;
    uint32_t first, count; /* its children; for WAY_EDGE, `first` is the edge */
    union {
        struct {
            Set guard;
            uint32_t next;
        } untried;
        struct {
            uint32_t first, count;
        } blames;
    };
} Way;

typedef struct Edge {
    Ending ending;
    uint32_t from, to, way;
    Set guard, writes; /* cubes */
    uint32_t turn;     /* see Agenda */
    uint32_t marks;    /* in StateGraph.marks */
    uint32_t next_out, next_in;
    uint32_t lowest_emptied;
    uint32_t fate_count;
    bool is_waiting; /* it leads back to where the call began, and only brings a wait nearer to its
                        end */
} Edge;

typedef struct GraphNode {
    uint32_t root, first_untried, first_out, first_in;
    uint32_t long_run_count; /* its edges that take many choices */
} GraphNode;

typedef struct EdgeInterrupt {
    uint32_t edge;
    Interrupt interrupt;
} EdgeInterrupt;

/* The edges that are to be looked at again. Those that write no flag come first, and then those of
 * one flag after another. Plain breadth first would make sets such as "the keys that 50 steps can
 * collect", which are huge. */
typedef struct Agenda {
    Arena *arena;
    VEC(bool) is_listed;
    Indices *waiting; /* by turn */
    Indices batch;
    uint32_t turn_count, turn, next;
    bool is_backward; /* the flags that are written last have their turn first */
} Agenda;

typedef VEC(Set) NodeSets;

typedef struct StateGraph {
    Arena *arena;
    Stepper *stepper;
    int64_t *work;
    Sets sets;
    VEC(GraphNode) nodes;
    VEC(Way) ways;
    VEC(Edge) edges;
    VEC(EdgeInterrupt) interrupts;
    Blames blames;
    Map marks;
    bool *first_flags;
    NodeSets reached;
    Agenda agenda;
    uint32_t ordered_count; /* of Focus.write_order, as the flags were numbered */
    bool is_complete, has_unknown_edge;
    bool *has_begun; /* by state, on some edge */
} StateGraph;

StateGraph *graph_new(Arena *arena, Question question, Focus *focus);

typedef enum Progress {
    PROGRESS_MORE,
    PROGRESS_COMPLETE,
    PROGRESS_OUTDATED /* the focus has changed: the graph is of no use */
} Progress;

/* Explores a little further. */
Progress graph_explore(StateGraph *graph);

/* What can follow, within the graph, once the machine is at `node` with those flags. */
const Set *graph_future(StateGraph *graph, uint32_t node, const bool *flags);

/* Runs a call again. Each of its edges but the last leads to the junction that the next leaves. */
void graph_run_call(StateGraph *graph, Indices edges);
void graph_blame_way(const StateGraph *graph, uint32_t way, Blames *blames);
void graph_blame_edge(const StateGraph *graph, uint32_t edge, Blames *blames);
/* The marks of an edge. */
Indices graph_marks(const StateGraph *graph, const Edge *edge);

Agenda agenda_new(const StateGraph *graph, bool is_backward);
void agenda_add(Agenda *agenda, const StateGraph *graph, uint32_t edge);
/* GRAPH_NONE if it is empty. */
uint32_t agenda_take(Agenda *agenda);

#define EACH_EDGE_OUT(edge, graph, node)                                                           \
    for (uint32_t edge = (graph)->nodes.items[node].first_out; (edge) != GRAPH_NONE;               \
         (edge) = (graph)->edges.items[edge].next_out)
#define EACH_EDGE_IN(edge, graph, node)                                                            \
    for (uint32_t edge = (graph)->nodes.items[node].first_in; (edge) != GRAPH_NONE;                \
         (edge) = (graph)->edges.items[edge].next_in)

#endif
