/* Runs paths (path.h) along the links of a strongly connected part of a graph.
 *
 * Some of its nodes are *heads*, and every cycle passes one. A *lap* leads from a head to the next.
 * The graph gives the ranges that hold at each head, and says who runs next. The path knows what no
 * range can: that two tests are about one value, or that one value is less than another. */
#ifndef T2GEN_CHECK_VALUES_PATHS_LAPS_H
#define T2GEN_CHECK_VALUES_PATHS_LAPS_H

#include "check/values/graph/graph.h"
#include "check/values/paths/path.h"

/* The arguments of a sequence, as symbols. */
typedef struct LapArguments {
    uint32_t sequence; /* NONE if none are known */
    Indices symbols;
} LapArguments;

typedef struct Laps {
    ValueGraph *graph;
    Path path;
    bool *is_in_part; /* by link */
    bool *is_head;    /* by node */
    Indices heads;

    uint32_t *ways_to; /* by node: see count_ways */
    LinkMoves moves;
    Arena of_path;
    LapArguments evaluated, pending; /* the latest, and those of the top place on the stack */
    Map names;                       /* numbers the laps */
} Laps;

/* Free `of_path` when done. The rest is in `arena`. */
Laps laps_new(Arena *arena, ValueGraph *graph, Indices part);

/* Begins a path at a head. */
void laps_begin(Laps *laps, uint32_t head);
/* Takes the path from `*head` to the next, which it leaves there. Returns the lap's number, which
 * depends only on the way that a run goes; or NONE if the path is impossible. */
uint32_t laps_run(Laps *laps, uint32_t *head);

#endif
