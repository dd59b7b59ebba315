#include "soak/explore/goals.h"

enum { MOST_GOALS = 32 };

static uint32_t goal_count(const IrMachine *machine) {
    return machine->goals.count < MOST_GOALS ? machine->goals.count : MOST_GOALS;
}

GoalSet all_goals(const IrMachine *machine) {
    return (GoalSet)((UINT64_C(1) << goal_count(machine)) - 1);
}

GoalSet goals_met_by(const IrMachine *machine, const IrState *begun) {
    GoalSet met = 0;
    for (uint32_t goal = 0; goal < goal_count(machine); goal++) {
        for (uint32_t i = 0; i < machine->goals.items[goal].states.count; i++) {
            met |= (GoalSet)(machine->goals.items[goal].states.items[i] == begun) << goal;
        }
    }
    return met;
}

int32_t find_stuck_node(Arena *arena, const RunGraph *graph, GoalSet goals) {
    const GoalNode *nodes = graph->nodes.items;
    GoalSet *in_reach = ARENA_ARRAY(arena, GoalSet, graph->nodes.count);
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        in_reach[node] = nodes[node].kind == NODE_OPEN ? goals : nodes[node].met;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t i = graph->edges.count; i-- > 0;) {
            Edge edge = graph->edges.items[i];
            has_changed |= (in_reach[edge.to] & ~in_reach[edge.from]) != 0;
            in_reach[edge.from] |= in_reach[edge.to];
        }
    }
    /* Node 0 is no place to be stuck in: a fault may end the very first call. */
    for (uint32_t node = 1; node < graph->nodes.count; node++) {
        if (nodes[node].kind == NODE_CLOSED && in_reach[node] != goals) {
            return (int32_t)node;
        }
    }
    return NO_NODE;
}
