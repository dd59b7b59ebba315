#include "check/goals/routes.h"

static void grow(StateGraph *graph, Routes *routes, Agenda *agenda, uint32_t node, Set set) {
    if (graph->is_complete) {
        set = set_and(&graph->sets, set, graph->reached.items[node]);
    }
    set = set_or(&graph->sets, routes->sets[node], set);
    if (set == routes->sets[node]) {
        return;
    }
    routes->sets[node] = set;
    VEC_PUSH(graph->arena, routes->growths, (Growth){set, routes->latest[node]});
    routes->latest[node] = routes->growths.count - 1;
    *graph->work -= 2;
    EACH_EDGE_IN(edge, graph, node) {
        agenda_add(agenda, graph, edge);
    }
}

Routes find_routes(StateGraph *graph, const Set *targets, const bool *is_barred) {
    Routes routes = {.sets = ARENA_ARRAY(graph->arena, Set, graph->nodes.count),
                     .latest = ARENA_ARRAY(graph->arena, uint32_t, graph->nodes.count)};
    Agenda agenda = agenda_new(graph, true);
    *graph->work -= 2 * (int64_t)graph->nodes.count;
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        routes.latest[node] = GRAPH_NONE;
        grow(graph, &routes, &agenda, node, targets[node]);
    }
    for (uint32_t number = agenda_take(&agenda); number != GRAPH_NONE && *graph->work >= 0;
         number = agenda_take(&agenda)) {
        const Edge *edge = &graph->edges.items[number];
        if (!is_barred || !is_barred[number]) {
            Set before = set_before(&graph->sets, routes.sets[edge->to], edge->writes);
            grow(graph, &routes, &agenda, edge->from, set_and(&graph->sets, edge->guard, before));
        }
    }
    return routes;
}

uint32_t routes_rank(const StateGraph *graph, const Routes *routes, uint32_t node,
                     const bool *flags) {
    uint32_t rank = GRAPH_NONE;
    for (uint32_t at = routes->latest[node];
         at != GRAPH_NONE && set_has(&graph->sets, routes->growths.items[at].set, flags);
         at = routes->growths.items[at].earlier) {
        rank = at;
        --*graph->work;
    }
    return rank;
}

Set *find_traps(StateGraph *graph, EdgeTest *is_way_out, const void *self) {
    Set *sets = ARENA_ARRAY(graph->arena, Set, graph->nodes.count);
    *graph->work -= graph->edges.count;
    VEC_EACH (const Edge, edge, graph->edges) {
        if (edge->ending == ENDING_UNKNOWN || is_way_out(self, edge)) {
            sets[edge->from] = set_or(&graph->sets, sets[edge->from], edge->guard);
        }
    }
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        for (uint32_t way = graph->nodes.items[node].first_untried; way != GRAPH_NONE;
             way = graph->ways.items[way].untried.next) {
            sets[node] = set_or(&graph->sets, sets[node], graph->ways.items[way].untried.guard);
        }
    }
    Routes routes = find_routes(graph, sets, NULL);
    sets[NODE_BEFORE_INIT] = SET_NONE;
    for (uint32_t node = NODE_BEFORE_INIT + 1; node < graph->nodes.count; node++) {
        sets[node] = stepper_is_junction(graph->stepper, node)
                         ? SET_NONE
                         : set_minus(&graph->sets, graph->reached.items[node], routes.sets[node]);
    }
    return sets;
}
