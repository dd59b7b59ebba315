#include "check/values/graph/guide.h"

enum { MOST_LINKS_OF_ROUND = 20000 };

typedef struct Reach {
    uint64_t cost; /* plus 1; 0 if the goal cannot be reached */
    bool is_queued;
} Reach;

/* Relaxes backward from the goal until nothing gets cheaper. A return costs more than any way to
 * its exit, so following a way into a call cannot go on for ever. */
static const uint32_t *find_ways(ValueGraph *graph, uint32_t goal) {
    const ValueNode *nodes = graph->nodes.items;
    uint32_t count = graph->contexts.items[nodes[goal].context].node_count;
    uint32_t *ways = indices_of_none(graph->arena, count);
    Arena scratch = arena_scratch(graph->arena);
    Reach *reach = ARENA_ARRAY(&scratch, Reach, count);
    Indices queue = {0};
    reach[nodes[goal].rank].cost = 1;
    VEC_PUSH(&scratch, queue, goal);
    for (uint32_t next = 0; next < queue.count; next++) {
        const ValueNode *to = &nodes[queue.items[next]];
        reach[to->rank].is_queued = false;
        for (uint32_t index = to->first_in; index != NONE;
             index = graph->links.items[index].next_in) {
            const GraphLink *link = &graph->links.items[index];
            graph->stepper.work++;
            if (link->kind == LINK_CALL) {
                continue;
            }
            Reach *from = &reach[nodes[link->from].rank];
            uint64_t cost = reach[to->rank].cost + graph_link_cost(graph, link);
            if (from->cost == 0 || cost < from->cost) {
                if (!from->is_queued) {
                    VEC_PUSH(&scratch, queue, link->from);
                }
                *from = (Reach){cost, true};
                ways[nodes[link->from].rank] = index;
            }
        }
    }
    graph->stepper.work += count / 4;
    arena_free(&scratch);
    return ways;
}

static uint32_t link_toward(Guide *guide, uint32_t goal) {
    uint32_t number = map_add(guide->graph->arena, &guide->goals, &goal, sizeof goal, NULL);
    if (number == guide->ways.count) {
        VEC_PUSH(guide->graph->arena, guide->ways, find_ways(guide->graph, goal));
    }
    return guide->ways.items[number][guide->graph->nodes.items[guide->node].rank];
}

static uint32_t travel(Guide *guide, uint32_t link) {
    uint32_t taken = link == NONE ? NONE : guide->take(guide->visitor, link);
    if (guide->links_left > 0 && --guide->links_left == 0) {
        return NONE;
    }
    if (taken != NONE) {
        guide->node = guide->graph->links.items[taken].to;
    }
    return taken;
}

/* The next link toward the exit of the innermost open call or, if there is none, `wanted`. */
static uint32_t choose_link(Guide *guide, uint32_t wanted) {
    const GraphLink *links = guide->graph->links.items;
    bool is_in_call = guide->open_returns.count > 0;
    uint32_t last = is_in_call ? VEC_LAST(guide->open_returns) : wanted;
    uint32_t goal = is_in_call ? links[last].exit : links[last].from;
    if (is_in_call && guide->node == goal) {
        guide->open_returns.count--;
        return last;
    }
    uint32_t link = guide->node == goal ? last : link_toward(guide, goal);
    if (link == NONE || links[link].kind != LINK_RETURN) {
        return link;
    }
    VEC_PUSH(guide->graph->arena, guide->open_returns, link);
    return guide->graph->nodes.items[guide->node].call;
}

static bool take_link(Guide *guide, uint32_t link) {
    for (;;) {
        uint32_t taken = travel(guide, choose_link(guide, link));
        if (taken == NONE || (taken == link && guide->open_returns.count == 0)) {
            return taken != NONE;
        }
    }
}

bool guide_take_all(Guide *guide, Indices links) {
    VEC_EACH (uint32_t, link, links) {
        if (!take_link(guide, *link)) {
            return false;
        }
    }
    return true;
}

void guide_round(ValueGraph *graph, Route route, void *visitor, LinkVisitor *take) {
    Guide guide = {
        .graph = graph, .visitor = visitor, .take = take, .links_left = MOST_LINKS_OF_ROUND};
    /* From where a round ends, so that nothing is missing between two rounds. */
    guide.node = route.round.count > 0 ? graph->links.items[VEC_LAST(route.round)].to : 0;
    guide_take_all(&guide, route.round.count > 0 ? route.round : route.stem);
}
