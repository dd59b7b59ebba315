#include "check/structure/cycles.h"

/* A cycle in a trait is found once for each state that has it. */
enum { MOST_FOUND = 100 };

void cycles_add_arc(CycleSearch *search, Arc arc, uint32_t label, bool is_marked) {
    if (is_marked) {
        VEC_PUSH(search->arena, search->marked, search->arcs.count);
    }
    VEC_PUSH(search->arena, search->arcs, arc);
    VEC_PUSH(search->arena, search->labels, label);
}

static void prepare_tracing(CycleSearch *search) {
    search->adjacency =
        adjacency_of(search->arena, search->node_count, search->arcs.items, search->arcs.count);
    search->reached_by = ARENA_ARRAY(search->arena, uint32_t, search->node_count);
    search->queue = ARENA_ARRAY(search->arena, uint32_t, search->node_count);
}

/* Breadth first, within the component. `reached_by` holds an arc plus one. */
static void find_way_back(CycleSearch *search, uint32_t closing) {
    Arc ends = search->arcs.items[closing];
    uint32_t count = 1;
    search->queue[0] = ends.to;
    search->reached_by[ends.to] = closing + 1;
    for (uint32_t next = 0; search->reached_by[ends.from] == 0; next++) {
        uint32_t node = search->queue[next];
        for (uint32_t i = search->adjacency.first[node]; i < search->adjacency.first[node + 1];
             i++) {
            uint32_t arc = search->adjacency.order[i];
            uint32_t to = search->arcs.items[arc].to;
            if (search->component[to] == search->component[node] && search->reached_by[to] == 0) {
                search->reached_by[to] = arc + 1;
                search->queue[count++] = to;
            }
        }
    }
}

static Indices trace(CycleSearch *search, uint32_t closing) {
    if (!search->queue) {
        prepare_tracing(search);
    }
    find_way_back(search, closing);
    uint32_t length = 0;
    uint32_t arc = closing;
    do {
        arc = search->reached_by[search->arcs.items[arc].from] - 1;
        search->queue[length++] = arc;
    } while (arc != closing);
    Indices labels = {0};
    while (length > 0) {
        VEC_PUSH(search->arena, labels, search->labels.items[search->queue[--length]]);
    }
    return labels;
}

bool cycles_next(CycleSearch *search, Indices *labels) {
    if (!search->component && search->marked.count > 0) {
        uint32_t count = 0;
        search->component = components_find(search->arena, search->node_count, search->arcs.items,
                                            search->arcs.count, &count);
        search->is_reported = ARENA_ARRAY(search->arena, bool, count);
    }
    while (search->next_marked < search->marked.count && search->found_count < MOST_FOUND) {
        uint32_t arc = search->marked.items[search->next_marked++];
        uint32_t component = search->component[search->arcs.items[arc].from];
        if (component == search->component[search->arcs.items[arc].to] &&
            !search->is_reported[component]) {
            search->is_reported[component] = true;
            search->found_count++;
            *labels = trace(search, arc);
            return true;
        }
    }
    return false;
}

/* The same for a cycle wherever it begins, and in whichever state has its trait. */
static uint64_t fingerprint(const Finding *finding) {
    uint64_t sum = 0;
    VEC_EACH (const CycleStep, step, finding->cycle) {
        if (step->kind == STEP_INSTR) {
            Span span = step->instr->span;
            uint64_t place = ((uint64_t)span.source->length << 32 | span.offset) + 1;
            sum += place * place * place;
        }
    }
    return sum;
}

void findings_add(Arena *arena, Findings *findings, Finding finding) {
    uint64_t print = fingerprint(&finding);
    VEC_EACH (const Finding, earlier, *findings) {
        if (earlier->cycle.count == finding.cycle.count && fingerprint(earlier) == print) {
            return;
        }
    }
    VEC_PUSH(arena, *findings, finding);
}
