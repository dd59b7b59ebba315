/* The strongly connected components of a graph. */
#ifndef T2GEN_BASE_COMPONENTS_H
#define T2GEN_BASE_COMPONENTS_H

#include "base/vec.h"

typedef struct Arc {
    uint32_t from, to;
} Arc;

/* The arcs that leave node n are arcs[order[first[n]]] up to, but not, arcs[order[first[n + 1]]],
 * in the order given. */
typedef struct Adjacency {
    uint32_t *first, *order;
} Adjacency;

Adjacency adjacency_of(Arena *arena, uint32_t node_count, const Arc *arcs, size_t arc_count);

/* Returns each node's component, numbered so that every arc goes to an equal or lower number. It
 * does not recurse, and only the result stays in the arena. */
uint32_t *components_find(Arena *arena, uint32_t node_count, const Arc *arcs, size_t arc_count,
                          uint32_t *component_count);

#endif
