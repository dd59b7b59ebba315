#include "check/values/graph/route.h"

#include "check/structure/cycles.h"
#include "check/structure/structure.h"

static uint32_t caller_of(const ValueGraph *graph, uint32_t call) {
    return graph->nodes.items[graph->links.items[call].from].context;
}

static uint32_t callee_of(const ValueGraph *graph, uint32_t call) {
    return graph->nodes.items[graph->links.items[call].to].context;
}

static uint32_t sequence_of(const ValueGraph *graph, uint32_t call) {
    Config caller = graph_config(graph, graph->links.items[call].from);
    return VEC_LAST(caller.frames).state == NONE ? VEC_LAST(caller.frames).point
                                                 : caller.control.change.what;
}

Route route_to_cycle(const ValueGraph *graph, Indices round) {
    Route route = {.round = round};
    for (uint32_t call = graph->contexts.items[caller_of(graph, round.items[0])].first_call;
         call != NONE; call = graph->contexts.items[caller_of(graph, call)].first_call) {
        VEC_PUSH(graph->arena, route.stem, call);
    }
    for (uint32_t i = 0, j = route.stem.count; i + 1 < j; i++, j--) {
        uint32_t call = route.stem.items[i];
        route.stem.items[i] = route.stem.items[j - 1];
        route.stem.items[j - 1] = call;
    }
    return route;
}

Route route_to_link(const ValueGraph *graph, uint32_t link) {
    Route route = {.stem = route_to_cycle(graph, (Indices){&link, 1, 1}).stem};
    VEC_PUSH(graph->arena, route.stem, link);
    return route;
}

/* The search holds the calls between contexts, and no cycle. */
static Ascent highest_route(const ValueGraph *graph, const CycleSearch *calls) {
    Arena *arena = graph->arena;
    uint32_t count = graph->contexts.count;
    uint32_t component_count = 0;
    uint32_t *order =
        components_find(arena, count, calls->arcs.items, calls->arcs.count, &component_count);
    Adjacency from = adjacency_of(arena, count, calls->arcs.items, calls->arcs.count);
    uint32_t *callees_first = ARENA_ARRAY(arena, uint32_t, count);
    for (uint32_t context = 0; context < count; context++) {
        callees_first[order[context]] = context;
    }
    uint64_t *above = ARENA_ARRAY(arena, uint64_t, count);
    uint32_t *best_call = indices_of_none(arena, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t context = callees_first[i];
        for (uint32_t at = from.first[context]; at < from.first[context + 1]; at++) {
            uint32_t call = calls->labels.items[from.order[at]];
            Config caller = graph_config(graph, graph->links.items[call].from);
            uint64_t height =
                step_call_height(graph->program, &caller) + above[callee_of(graph, call)];
            if (height > above[context]) {
                above[context] = height;
                best_call[context] = call;
            }
        }
    }
    Route route = {0};
    for (uint32_t call = best_call[0]; call != NONE; call = best_call[callee_of(graph, call)]) {
        VEC_PUSH(arena, route.stem, call);
    }
    Ascent ascent = {.depth = above[0] < IR_MAX_DEPTH ? (uint32_t)above[0] + 1 : IR_MAX_DEPTH + 1};
    VEC_PUSH(arena, ascent.routes, route);
    return ascent;
}

static CycleSearch list_calls(ValueGraph *graph, const bool *is_left_out) {
    CycleSearch calls = {.arena = graph->arena, .node_count = graph->contexts.count};
    for (uint32_t link = 0; link < graph->links.count; link++) {
        if (graph->links.items[link].kind == LINK_CALL && !is_left_out[sequence_of(graph, link)]) {
            cycles_add_arc(&calls, (Arc){caller_of(graph, link), callee_of(graph, link)}, link,
                           true);
        }
    }
    graph->stepper.work += calls.arcs.count + graph->links.count / 8;
    return calls;
}

/* Each further cycle does without a push of those before, and so is another way to climb. */
Ascent route_upward(ValueGraph *graph, uint32_t most) {
    bool *is_left_out = ARENA_ARRAY(graph->arena, bool, graph->program->sequences.count);
    Ascent ascent = {.depth = DEPTH_UNBOUNDED};
    while (ascent.routes.count < most) {
        CycleSearch calls = list_calls(graph, is_left_out);
        Indices round = {0};
        if (!cycles_next(&calls, &round)) {
            return ascent.routes.count > 0 ? ascent : highest_route(graph, &calls);
        }
        VEC_PUSH(graph->arena, ascent.routes, route_to_cycle(graph, round));
        is_left_out[sequence_of(graph, round.items[0])] = true;
    }
    return ascent;
}
