#include "check/structure/structure.h"

#include "check/structure/cycles.h"
#include "check/structure/heights.h"
#include "check/structure/trail.h"

/* Sets of FlowEdgeKind. */
enum {
    WITHIN_STATE = 1 << EDGE_STEP | 1 << EDGE_QUIET_RETURN,
    LEVEL = WITHIN_STATE | 1 << EDGE_BEGIN | 1 << EDGE_RETURN,
    RISING = 1 << EDGE_RISE,
    WITHIN_CALL = LEVEL | RISING
};

/* Every cycle has an edge of this sort, and reads well from it. */
static bool closes_round(const Flow *flow, const FlowEdge *edge) {
    if (edge->kind == EDGE_STEP) {
        return edge->to <= edge->from && flow_site(flow, edge->from).instr->op == IR_END_LOOP;
    }
    bool is_return = edge->kind == EDGE_RETURN || edge->kind == EDGE_QUIET_RETURN;
    return !is_return || (flow->facts.items[edge->to].kind == FACT_PLACE &&
                          flow_site(flow, edge->to).handler != NULL);
}

/* A round of states reads best from the one that a run comes to first. A loop's round ends with the
 * way back, and a signal's with its handler. */
static uint32_t first_to_show(const Flow *flow, Indices edges) {
    uint32_t first = 1;
    uint32_t earliest = FLOW_NONE;
    for (uint32_t i = 0; i < edges.count; i++) {
        const FlowEdge *edge = &flow->edges.items[edges.items[i]];
        if ((edge->kind == EDGE_BEGIN || edge->kind == EDGE_RISE) && edge->to < earliest) {
            first = i;
            earliest = edge->to;
        }
    }
    return first;
}

static Finding spell_cycle(const Flow *flow, Indices edges) {
    Finding finding = {.kind = FINDING_ENDLESS_LOOP};
    uint32_t first = first_to_show(flow, edges);
    for (uint32_t i = 0; i < edges.count; i++) {
        uint32_t edge = edges.items[(first + i) % edges.count];
        trail_add_edge(&finding.cycle, flow, edge);
        if (flow->edges.items[edge].kind == EDGE_RISE) {
            finding.kind = FINDING_ENDLESS_PUSH;
        }
    }
    return finding;
}

/* Finds cycles of `allowed` edges. Each has a `needed` edge, unless that set is empty. */
static void find_cycles(const Flow *flow, unsigned allowed, unsigned needed, Findings *findings) {
    Arena scratch = arena_scratch(flow->arena);
    CycleSearch search = {.arena = &scratch, .node_count = flow->facts.count};
    VEC_RESERVE(&scratch, search.arcs, flow->edges.count);
    VEC_RESERVE(&scratch, search.labels, flow->edges.count);
    for (uint32_t i = 0; i < flow->edges.count; i++) {
        const FlowEdge *edge = &flow->edges.items[i];
        if (allowed >> edge->kind & 1) {
            bool is_marked = needed ? needed >> edge->kind & 1 : closes_round(flow, edge);
            cycles_add_arc(&search, (Arc){edge->from, edge->to}, i, is_marked);
        }
    }
    Indices edges;
    while (findings->count < STRUCTURE_MAX_FINDINGS && cycles_next(&search, &edges)) {
        findings_add(flow->arena, findings, spell_cycle(flow, edges));
    }
    arena_free(&scratch);
}

static void find_endless(Structure *structure) {
    const Flow *flow = structure->flow;
    if (flow->machine->steps_limit.value > 0) {
        find_cycles(flow, WITHIN_STATE, 0, &structure->endless);
        find_cycles(flow, WITHIN_CALL, WITHIN_CALL & ~WITHIN_STATE, &structure->excused_by_steps);
        return;
    }
    find_cycles(flow, LEVEL, 0, &structure->endless);
    if (flow->machine->depth_limit.value == 0 && structure->depth == DEPTH_UNBOUNDED) {
        find_cycles(flow, WITHIN_CALL, RISING, &structure->endless);
    }
}

/* `limit steps` does not count a branch, so it stops no round in which only branches begin. */
static void add_quiet_returns(Flow *flow) {
    Arena scratch = arena_scratch(flow->arena);
    uint32_t count = flow->edges.count;
    /* An edge is looked at when each fact that it needs is reached: its start, and its exit. */
    Arc *needs = ARENA_ARRAY(&scratch, Arc, (size_t)count * 2);
    for (uint32_t i = 0; i < count; i++) {
        const FlowEdge *edge = &flow->edges.items[i];
        needs[i].from = edge->from;
        needs[count + i].from = edge->exit == FLOW_NONE ? edge->from : edge->exit;
    }
    Adjacency needing = adjacency_of(&scratch, flow->facts.count, needs, (size_t)count * 2);
    bool *is_quiet = ARENA_ARRAY(&scratch, bool, flow->facts.count);
    Indices open = {0};
    VEC_EACH (const FlowCall, call, flow->calls) {
        if (call->kind == CALL_BRANCH) {
            VEC_PUSH(&scratch, open, flow_beginning(flow, call->callee));
        }
    }
    while (open.count > 0) {
        uint32_t fact = open.items[--open.count];
        if (is_quiet[fact]) {
            continue;
        }
        is_quiet[fact] = true;
        for (uint32_t i = needing.first[fact]; i < needing.first[fact + 1]; i++) {
            const FlowEdge *edge = &flow->edges.items[needing.order[i] % count];
            if (edge->kind == EDGE_STEP || edge->kind == EDGE_BOUNDED_TURN ||
                (edge->kind == EDGE_RETURN && is_quiet[edge->from] && is_quiet[edge->exit])) {
                VEC_PUSH(&scratch, open, edge->to);
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        FlowEdge edge = flow->edges.items[i];
        if (edge.kind == EDGE_RETURN && is_quiet[edge.exit]) {
            edge.kind = EDGE_QUIET_RETURN;
            VEC_PUSH(flow->arena, flow->edges, edge);
        }
    }
    arena_free(&scratch);
}

Structure structure_check(Arena *arena, const IrMachine *machine) {
    Inlined inlined = inline_functions(arena, machine);
    Flow *flow = flow_explore(arena, inlined.machine, NAMED_CONSTANTS_HOLD);
    Structure structure = {.inlined = inlined, .flow = flow, .depth = DEPTH_UNBOUNDED};
    bool is_limited = machine->depth_limit.value > 0;
    if (flow->budget >= 0) {
        structure.depth =
            heights_measure(flow, is_limited ? &structure.excused_by_depth : &structure.growth);
    }
    if (flow->budget < 0) {
        structure.out_of_budget = true;
        structure.depth = DEPTH_UNBOUNDED;
        VEC_PUSH(arena, structure.endless, (Finding){.out_of_budget = true});
    } else {
        if (machine->steps_limit.value > 0 && flow->forks.count > 0) {
            add_quiet_returns(flow);
        }
        find_endless(&structure);
    }
    return structure;
}
