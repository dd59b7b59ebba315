#include "check/goals/lead_in.h"

#include "check/goals/node.h"

#include <string.h>

enum { MOST_ATTEMPTS = 12, MOST_MISSES = 3 };

typedef struct Drive {
    StateGraph *graph;
    const Set *targets;
    bool *is_barred; /* by edge */
    Routes routes;
    Pilot *pilot;
    Layout layout;
    LeadIn lead_in;
    bool *trial_flags;
    Indices plan, missed_plan; /* the edges of a call */
    Indices passed;            /* the nodes that the last call may have passed */
    uint32_t *passed_in;       /* by node: the call in which it was last listed there */
    uint32_t call_count;
    uint8_t *misses;    /* by edge */
    uint32_t parting;   /* the way at which the last miss left its plan */
    int64_t least_work; /* at which an attempt gives up */
} Drive;

static size_t size_of_flags(const Drive *drive) {
    return drive->graph->stepper->focus->flag_count * sizeof(bool);
}

/* The flags after the edge, or NULL if it cannot lead to a node from here. */
static const bool *flags_after(Drive *drive, const Edge *edge) {
    --*drive->graph->work;
    if (edge->ending != ENDING_NODE ||
        !set_has(&drive->graph->sets, edge->guard, drive->lead_in.flags)) {
        return NULL;
    }
    memcpy(drive->trial_flags, drive->lead_in.flags, size_of_flags(drive));
    set_enter(&drive->graph->sets, edge->writes, drive->trial_flags);
    return drive->trial_flags;
}

/* The edge to the lowest rank, and of those the one that asks least of fate. */
static uint32_t choose_edge(Drive *drive, uint32_t node) {
    StateGraph *graph = drive->graph;
    uint32_t best = GRAPH_NONE;
    uint32_t best_rank = routes_rank(graph, &drive->routes, node, drive->lead_in.flags);
    EACH_EDGE_OUT(number, graph, node) {
        const Edge *edge = &graph->edges.items[number];
        const bool *flags = drive->is_barred[number] ? NULL : flags_after(drive, edge);
        uint32_t rank = flags ? routes_rank(graph, &drive->routes, edge->to, flags) : GRAPH_NONE;
        if (rank < best_rank || (rank == best_rank && best != GRAPH_NONE &&
                                 edge->fate_count <= graph->edges.items[best].fate_count)) {
            best = number;
            best_rank = rank;
        }
    }
    return best;
}

/* Returns the call's last edge, or GRAPH_NONE. */
static uint32_t plan_call(Drive *drive) {
    StateGraph *graph = drive->graph;
    uint32_t node = drive->lead_in.node;
    drive->plan.count = 0;
    do {
        uint32_t edge = choose_edge(drive, node);
        if (edge == GRAPH_NONE) {
            return GRAPH_NONE;
        }
        VEC_PUSH(graph->arena, drive->plan, edge);
        node = graph->edges.items[edge].to;
    } while (stepper_is_junction(graph->stepper, node));
    graph_run_call(graph, drive->plan);
    pilot_plan(drive->pilot, graph->stepper);
    return graph->stepper->outcome.ending == ENDING_NODE ? VEC_LAST(drive->plan) : GRAPH_NONE;
}

static bool has_taken(Drive *drive, uint32_t number) {
    const Edge *edge = &drive->graph->edges.items[number];
    const bool *flags = flags_after(drive, edge);
    return flags && !stepper_is_junction(drive->graph->stepper, edge->to) &&
           node_stands_for(drive->graph->stepper, edge->to, flags, &drive->layout);
}

static bool has_fall(const StateGraph *graph, uint32_t edge) {
    Indices marks = graph_marks(graph, &graph->edges.items[edge]);
    VEC_EACH (const uint32_t, mark, marks) {
        if (*mark % 2) {
            return true;
        }
    }
    return false;
}

/* The last way that two edges share, or 0. A way has a higher number than its parent. */
static uint32_t parting_way(const StateGraph *graph, uint32_t first, uint32_t second) {
    if (graph->edges.items[first].from != graph->edges.items[second].from) {
        return 0;
    }
    uint32_t ways[] = {graph->edges.items[first].way, graph->edges.items[second].way};
    while (ways[0] != ways[1]) {
        uint32_t *later = &ways[ways[1] > ways[0]];
        *later = graph->ways.items[*later].parent;
    }
    return ways[0];
}

/* A last edge that the call may have taken in place of the planned one, or GRAPH_NONE. */
static uint32_t find_taken(Drive *drive, uint32_t planned) {
    StateGraph *graph = drive->graph;
    uint32_t taken = GRAPH_NONE;
    drive->call_count++;
    drive->passed.count = 0;
    VEC_PUSH(graph->arena, drive->passed, drive->lead_in.node);
    for (uint32_t i = 0; i < drive->passed.count; i++) {
        EACH_EDGE_OUT(number, graph, drive->passed.items[i]) {
            const Edge *edge = &graph->edges.items[number];
            if (edge->ending == ENDING_NODE && stepper_is_junction(graph->stepper, edge->to)) {
                if (drive->passed_in[edge->to] != drive->call_count && flags_after(drive, edge)) {
                    drive->passed_in[edge->to] = drive->call_count;
                    VEC_PUSH(graph->arena, drive->passed, edge->to);
                }
            } else if (has_taken(drive, number) &&
                       (taken == GRAPH_NONE ||
                        parting_way(graph, planned, number) > drive->parting)) {
                taken = number;
                drive->parting = parting_way(graph, planned, number);
            }
        }
    }
    return taken;
}

/* Makes the planned call, and returns a last edge that it has taken, or GRAPH_NONE. */
static uint32_t call(Drive *drive, uint32_t planned) {
    StateGraph *graph = drive->graph;
    LeadIn *lead_in = &drive->lead_in;
    lead_in->values_before.count = 0;
    for (uint32_t i = 0; lead_in->state && i < lead_in->state->variables.count; i++) {
        VEC_PUSH(graph->arena, lead_in->values_before, lead_in->state->variables.items[i]);
    }
    lead_in->ends_in_leap = graph->stepper->outcome.further_ticks > 0;
    for (uint32_t i = 0; i <= graph->stepper->outcome.further_ticks; i++) {
        lead_in->state = *graph->work < drive->least_work ? NULL : pilot_call(drive->pilot);
        if (!lead_in->state) {
            return GRAPH_NONE;
        }
    }
    layout_read(&drive->layout, lead_in->state);
    *graph->work -= (drive->layout.shape.count + lead_in->values_before.count) / 8;
    if (has_taken(drive, planned)) {
        return planned;
    }
    drive->missed_plan.count = 0;
    VEC_EACH (const uint32_t, edge, drive->plan) {
        VEC_PUSH(graph->arena, drive->missed_plan, *edge);
    }
    return find_taken(drive, planned);
}

/* Whether a miss may yet be made up for by trying again: the end of a wait has come nearer. */
static bool is_on_its_way(const Drive *drive, uint32_t taken) {
    bool has_seconds = false;
    VEC_EACH (const Countdown, countdown, drive->layout.countdowns) {
        has_seconds |= countdown->left->seconds > 0;
    }
    return has_fall(drive->graph, taken) || (has_seconds && pilot_passes_time(drive->pilot));
}

/* Returns the edge that the real machine would not take, or GRAPH_NONE. */
static uint32_t drive_to_target(Drive *drive) {
    StateGraph *graph = drive->graph;
    LeadIn *lead_in = &drive->lead_in;
    uint32_t planned = GRAPH_NONE;
    uint32_t missed = GRAPH_NONE;
    bool has_moved = true;
    while (!set_has(&graph->sets, drive->targets[lead_in->node], lead_in->flags)) {
        if (has_moved) {
            planned = plan_call(drive);
            if (planned == GRAPH_NONE) {
                lead_in->state = NULL;
                return missed;
            }
        }
        uint32_t taken = call(drive, planned);
        missed = taken == planned ? missed : planned;
        if (taken == GRAPH_NONE || (taken != planned && !is_on_its_way(drive, taken) &&
                                    ++drive->misses[planned] > MOST_MISSES)) {
            lead_in->state = NULL;
            return missed;
        }
        const Edge *edge = &graph->edges.items[taken];
        has_moved = edge->to != lead_in->node || edge->writes != SET_ALL;
        memcpy(lead_in->flags_before, lead_in->flags, size_of_flags(drive));
        set_enter(&graph->sets, edge->writes, lead_in->flags);
        lead_in->node_before = lead_in->node;
        lead_in->node = edge->to;
        lead_in->last_edge = taken;
    }
    return GRAPH_NONE;
}

static void confirm(Drive *drive) {
    LeadIn *lead_in = &drive->lead_in;
    lead_in->lines = pilot_script(drive->pilot);
    lead_in->last_transfer = pilot_last_transfer(drive->pilot);
    lead_in->state = pilot_replay(drive->pilot, lead_in->lines);
    if (lead_in->state) {
        layout_read(&drive->layout, lead_in->state);
        if (!node_stands_for(drive->graph->stepper, lead_in->node, lead_in->flags,
                             &drive->layout)) {
            lead_in->state = NULL;
        }
    }
}

LeadIn find_lead_in(StateGraph *graph, const Set *targets) {
    Arena *arena = graph->arena;
    Stepper *stepper = graph->stepper;
    uint32_t flag_room = stepper->focus->flag_count + 1;
    Drive drive = {.graph = graph,
                   .targets = targets,
                   .is_barred = ARENA_ARRAY(arena, bool, graph->edges.count),
                   .layout = {.arena = arena,
                              .slice = stepper->question.slice,
                              .has_piles = stepper->layout.has_piles},
                   .passed_in = ARENA_ARRAY(arena, uint32_t, graph->nodes.count),
                   .trial_flags = ARENA_ARRAY(arena, bool, flag_room),
                   .misses = ARENA_ARRAY(arena, uint8_t, graph->edges.count)};
    for (uint32_t attempt = 0; attempt < MOST_ATTEMPTS && *graph->work >= 0; attempt++) {
        drive.routes = find_routes(graph, targets, drive.is_barred);
        drive.pilot = pilot_new(arena, stepper->question);
        drive.lead_in = (LeadIn){.flags = arena_copy(arena, graph->first_flags, flag_room, 1),
                                 .flags_before = ARENA_ARRAY(arena, bool, flag_room)};
        drive.parting = drive.missed_plan.count = 0;
        memset(drive.misses, 0, graph->edges.count);
        drive.least_work = *graph->work - *graph->work / 4;
        uint32_t missed = drive_to_target(&drive);
        if (missed == GRAPH_NONE) {
            break;
        }
        Blames blames = {0};
        graph_blame_way(graph, drive.parting, &blames);
        bool has_changed = focus_refine(stepper->focus, blames);
        graph_blame_edge(graph, missed, &blames);
        for (uint32_t i = 0; i + 1 < drive.missed_plan.count; i++) {
            graph_blame_edge(graph, drive.missed_plan.items[i], &blames);
        }
        if (has_changed || focus_refine(stepper->focus, blames)) {
            return (LeadIn){.is_outdated = true};
        }
        drive.is_barred[missed] = true;
    }
    if (drive.lead_in.state) {
        confirm(&drive);
    }
    return *graph->work >= 0 ? drive.lead_in : (LeadIn){0};
}
