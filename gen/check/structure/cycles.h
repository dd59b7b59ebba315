/* Picks the cycles to report from a graph: one for each independent problem. */
#ifndef T2GEN_CHECK_STRUCTURE_CYCLES_H
#define T2GEN_CHECK_STRUCTURE_CYCLES_H

#include "base/components.h"
#include "check/finding.h"

/* Add the arcs, and then call cycles_next until it returns false. */
typedef struct CycleSearch {
    Arena *arena;
    uint32_t node_count;
    VEC(Arc) arcs;
    Indices labels; /* by arc */
    Indices marked; /* the arcs that a cycle may begin with */

    uint32_t next_marked, found_count;
    uint32_t *component, *reached_by, *queue;
    bool *is_reported; /* by component */
    Adjacency adjacency;
} CycleSearch;

void cycles_add_arc(CycleSearch *search, Arc arc, uint32_t label, bool is_marked);

/* Gives the labels along a shortest cycle through a marked arc, that arc's first. No two cycles
 * are in one component, and it stops after many more than are ever shown. */
bool cycles_next(CycleSearch *search, Indices *labels);

/* Adds the finding, unless the list has one that runs through the same lines. */
void findings_add(Arena *arena, Findings *findings, Finding finding);

#endif
