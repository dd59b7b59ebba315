#include "check/structure/structure.h"

#include "check/structure/cycles.h"
#include "check/structure/heights.h"
#include "check/structure/trail.h"

/* Sets of FlowEdgeKind. */
enum {
    WITHIN_STATE = 1 << EDGE_STEP,
    LEVEL = WITHIN_STATE | 1 << EDGE_BEGIN | 1 << EDGE_RETURN,
    RISING = 1 << EDGE_RISE,
    WITHIN_CALL = LEVEL | RISING
};

/* Every cycle has an edge of this sort, and reads well from it. */
static bool closes_round(const Flow *flow, const FlowEdge *edge) {
    if (edge->kind == EDGE_STEP) {
        return edge->to <= edge->from && flow_site(flow, edge->from).instr->op == IR_END_LOOP;
    }
    return edge->kind != EDGE_RETURN || (flow->facts.items[edge->to].kind == FACT_PLACE &&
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
        find_endless(&structure);
    }
    return structure;
}
