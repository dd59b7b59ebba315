/* Tarjan's algorithm, with a stack of its own. */
#include "base/components.h"

#include <string.h>

#define UNPLACED UINT32_MAX

Adjacency adjacency_of(Arena *arena, uint32_t node_count, const Arc *arcs, size_t arc_count) {
    Adjacency adjacency = {ARENA_ARRAY(arena, uint32_t, (size_t)node_count + 1),
                           ARENA_ARRAY(arena, uint32_t, arc_count)};
    for (size_t i = 0; i < arc_count; i++) {
        adjacency.first[arcs[i].from]++;
    }
    for (uint32_t node = 0; node < node_count; node++) {
        adjacency.first[node + 1] += adjacency.first[node];
    }
    for (size_t i = arc_count; i-- > 0;) {
        adjacency.order[--adjacency.first[arcs[i].from]] = (uint32_t)i;
    }
    return adjacency;
}

typedef struct DfsVisit {
    uint32_t node, next_arc, time;
} DfsVisit;

typedef struct TarjanSearch {
    const Arc *arcs;
    Adjacency adjacency;
    uint32_t *component;
    uint32_t *earliest; /* the earliest visit that a node is known to reach; 0 before its own */
    uint32_t *unplaced; /* visited nodes that have no component yet */
    DfsVisit *path;
    uint32_t unplaced_count, path_length, clock, component_count;
} TarjanSearch;

static void enter(TarjanSearch *search, uint32_t node) {
    search->earliest[node] = ++search->clock;
    search->unplaced[search->unplaced_count++] = node;
    search->path[search->path_length++] =
        (DfsVisit){node, search->adjacency.first[node], search->clock};
}

static void leave(TarjanSearch *search) {
    DfsVisit visit = search->path[--search->path_length];
    if (search->earliest[visit.node] != visit.time) {
        return;
    }
    while (search->component[visit.node] == UNPLACED) {
        search->component[search->unplaced[--search->unplaced_count]] = search->component_count;
    }
    search->component_count++;
}

static void search_from(TarjanSearch *search, uint32_t root) {
    enter(search, root);
    while (search->path_length > 0) {
        DfsVisit *visit = &search->path[search->path_length - 1];
        if (visit->next_arc == search->adjacency.first[visit->node + 1]) {
            leave(search);
            continue;
        }
        uint32_t to = search->arcs[search->adjacency.order[visit->next_arc]].to;
        if (search->earliest[to] == 0) {
            enter(search, to); /* the arc is looked at again on the way back */
            continue;
        }
        if (search->component[to] == UNPLACED &&
            search->earliest[to] < search->earliest[visit->node]) {
            search->earliest[visit->node] = search->earliest[to];
        }
        visit->next_arc++;
    }
}

uint32_t *components_find(Arena *arena, uint32_t node_count, const Arc *arcs, size_t arc_count,
                          uint32_t *component_count) {
    Arena scratch = arena_scratch(arena);
    TarjanSearch search = {.arcs = arcs,
                           .adjacency = adjacency_of(&scratch, node_count, arcs, arc_count),
                           .component = ARENA_ARRAY(arena, uint32_t, node_count),
                           .earliest = ARENA_ARRAY(&scratch, uint32_t, node_count),
                           .unplaced = ARENA_ARRAY(&scratch, uint32_t, node_count),
                           .path = ARENA_ARRAY(&scratch, DfsVisit, node_count)};
    memset(search.component, 0xFF, node_count * sizeof *search.component);
    for (uint32_t node = 0; node < node_count; node++) {
        if (search.earliest[node] == 0) {
            search_from(&search, node);
        }
    }
    arena_free(&scratch);
    *component_count = search.component_count;
    return search.component;
}
