#include "check/goals/graph.h"

enum {
    FEW_FLAGS = 10, /* no set of so many is large, so breadth first can give the shortest input */
    SOME_SETS = 5000,
    MANY_SETS = 100000,
    MANY_CHOICES = 8,
    MANY_LONG_RUNS = 200, /* from one node, which call for junctions */
    WORK_OF_A_WAY = 8,
    WORK_OF_AN_EDGE = 16
};

/* ---- The agenda ---- */

Agenda agenda_new(const StateGraph *graph, bool is_backward) {
    uint32_t turn_count = graph->stepper->focus->flag_count + 1;
    return (Agenda){.arena = graph->arena,
                    .waiting = ARENA_ARRAY(graph->arena, Indices, turn_count),
                    .turn_count = turn_count,
                    .is_backward = is_backward};
}

void agenda_add(Agenda *agenda, const StateGraph *graph, uint32_t edge) {
    while (agenda->is_listed.count <= edge) {
        VEC_PUSH(agenda->arena, agenda->is_listed, false);
    }
    if (!agenda->is_listed.items[edge]) {
        agenda->is_listed.items[edge] = true;
        VEC_PUSH(agenda->arena, agenda->waiting[graph->edges.items[edge].turn], edge);
    }
    --*graph->work;
}

uint32_t agenda_take(Agenda *agenda) {
    if (agenda->next == agenda->batch.count) {
        Indices *waiting = &agenda->waiting[0];
        for (uint32_t i = 0; waiting->count == 0 && i < agenda->turn_count; i++) {
            agenda->turn = (agenda->turn + (agenda->is_backward ? agenda->turn_count - 1 : 1)) %
                           agenda->turn_count;
            waiting = &agenda->waiting[agenda->turn];
        }
        Indices spare = agenda->batch;
        agenda->batch = *waiting;
        *waiting = spare;
        waiting->count = agenda->next = 0;
        if (agenda->batch.count == 0) {
            return GRAPH_NONE;
        }
    }
    uint32_t edge = agenda->batch.items[agenda->next++];
    agenda->is_listed.items[edge] = false;
    return edge;
}

/* ---- Trying ways ---- */

static uint32_t add_way(StateGraph *graph, uint32_t parent, Set guard) {
    VEC_PUSH(graph->arena, graph->ways,
             (Way){.kind = WAY_UNTRIED, .parent = parent, .untried = {guard, GRAPH_NONE}});
    *graph->work -= WORK_OF_A_WAY;
    return graph->ways.count - 1;
}

static void add_new_nodes(StateGraph *graph) {
    while (graph->nodes.count < graph->stepper->nodes.keys.count) {
        uint32_t root = add_way(graph, GRAPH_NONE, SET_ALL);
        VEC_PUSH(graph->arena, graph->nodes, (GraphNode){root, root, GRAPH_NONE, GRAPH_NONE, 0});
        VEC_PUSH(graph->arena, graph->reached, SET_NONE);
    }
}

/* Adds the choices that lead from its node to the way. */
static void lay_down(StateGraph *graph, uint32_t way) {
    Indices *path = &graph->stepper->choices.laid_down;
    const Way *ways = graph->ways.items;
    uint32_t length = 0;
    for (uint32_t at = way; ways[at].parent != GRAPH_NONE; at = ways[at].parent) {
        length++;
    }
    uint32_t end = path->count + length;
    VEC_RESERVE(graph->arena, *path, end);
    path->count = end;
    for (uint32_t at = way; ways[at].parent != GRAPH_NONE; at = ways[at].parent) {
        path->items[--end] = at - ways[ways[at].parent].first;
    }
}

static void finish_run(StateGraph *graph, uint32_t node, uint32_t way) {
    uint32_t made_before_node = graph->stepper->choices.laid_down.count;
    lay_down(graph, way);
    stepper_run(graph->stepper, node, made_before_node);
}

static void run_way(StateGraph *graph, uint32_t node, uint32_t way) {
    Indices *path = &graph->stepper->choices.laid_down;
    path->count = 0;
    VEC_EACH (const uint32_t, taken, graph->stepper->approaches.items[node].choices) {
        VEC_PUSH(graph->arena, *path, *taken);
    }
    finish_run(graph, node, way);
}

void graph_run_call(StateGraph *graph, Indices edges) {
    const Edge *last = &graph->edges.items[VEC_LAST(edges)];
    if (edges.count == 1) {
        run_way(graph, last->from, last->way);
        return;
    }
    graph->stepper->choices.laid_down.count = 0;
    for (uint32_t i = 0; i + 1 < edges.count; i++) {
        lay_down(graph, graph->edges.items[edges.items[i]].way);
    }
    finish_run(graph, last->from, last->way);
}

/* Gives the way a child for each way of the choice, and returns the first, which the run took. */
static uint32_t fork_way(StateGraph *graph, uint32_t node, uint32_t way, uint32_t index) {
    const Choices *choices = &graph->stepper->choices;
    const Choice *choice = &choices->made.items[index];
    Set guard = graph->ways.items[way].untried.guard;
    Way fork = {.kind = choice->chooser == CHOOSER_FATE ? WAY_FATE : WAY_ANY,
                .parent = graph->ways.items[way].parent,
                .first = graph->ways.count,
                .count = choice->count,
                .blames = {graph->blames.count, 0}};
    for (uint32_t i = index > 0 ? choice[-1].blames_end : 0;
         fork.kind == WAY_FATE && i < choice->blames_end; i++) {
        VEC_PUSH(graph->arena, graph->blames, choices->blames.items[i]);
        fork.blames.count++;
    }
    graph->ways.items[way] = fork;
    for (uint32_t i = 0; i < choice->count; i++) {
        Set own = choice->chooser == CHOOSER_FLAG ? set_of_flag(&graph->sets, choice->flag, i == 1)
                                                  : SET_ALL;
        add_way(graph, way, set_and(&graph->sets, guard, own));
    }
    for (uint32_t child = fork.first + fork.count; --child > fork.first;) {
        graph->ways.items[child].untried.next = graph->nodes.items[node].first_untried;
        graph->nodes.items[node].first_untried = child;
    }
    return fork.first;
}

static void add_edge(StateGraph *graph, uint32_t node, uint32_t way) {
    const Stepper *stepper = graph->stepper;
    const Outcome *outcome = &stepper->outcome;
    uint32_t number = graph->edges.count;
    Edge edge = {.ending = outcome->ending,
                 .from = node,
                 .to = GRAPH_NONE,
                 .way = way,
                 .guard = graph->ways.items[way].untried.guard,
                 .writes = SET_ALL,
                 .next_out = graph->nodes.items[node].first_out,
                 .next_in = GRAPH_NONE,
                 .lowest_emptied = outcome->lowest_emptied};
    graph->nodes.items[node].first_out = number;
    for (uint32_t i = stepper->made_before_node; i < stepper->choices.made.count; i++) {
        edge.fate_count += stepper->choices.made.items[i].chooser == CHOOSER_FATE;
    }
    if (edge.ending == ENDING_NODE) {
        for (uint32_t i = outcome->writes.count; i-- > 0;) {
            uint32_t flag = outcome->writes.items[i] / 2;
            Set write = set_of_flag(&graph->sets, flag, outcome->writes.items[i] % 2);
            edge.writes = set_and(&graph->sets, edge.writes, write);
            edge.turn = stepper->focus->flag_count > FEW_FLAGS ? flag + 1 : 0;
        }
        if (outcome->marks.count > 0) {
            edge.marks = map_add(graph->arena, &graph->marks, outcome->marks.items,
                                 outcome->marks.count * sizeof(uint32_t), NULL);
        }
        edge.to = outcome->node;
        edge.is_waiting = outcome->is_waiting && edge.to == stepper->node && edge.writes == SET_ALL;
        edge.next_in = graph->nodes.items[edge.to].first_in;
        graph->nodes.items[edge.to].first_in = number;
    }
    graph->has_unknown_edge |= edge.ending == ENDING_UNKNOWN;
    VEC_EACH (const Interrupt, interrupt, outcome->interrupts) {
        VEC_PUSH(graph->arena, graph->interrupts, (EdgeInterrupt){number, *interrupt});
    }
    VEC_EACH (const uint32_t, state, outcome->begun) {
        graph->has_begun[*state] = true;
    }
    graph->ways.items[way].kind = WAY_EDGE;
    graph->ways.items[way].first = number;
    VEC_PUSH(graph->arena, graph->edges, edge);
    *graph->work -= WORK_OF_AN_EDGE;
}

static bool is_allowed(StateGraph *graph, uint32_t node, uint32_t way) {
    return set_and(&graph->sets, graph->ways.items[way].untried.guard,
                   graph->reached.items[node]) != SET_NONE;
}

static void try_way(StateGraph *graph, uint32_t node, uint32_t way) {
    Stepper *stepper = graph->stepper;
    run_way(graph, node, way);
    add_new_nodes(graph);
    for (uint32_t i = stepper->choices.laid_down.count; i < stepper->choices.made.count; i++) {
        way = fork_way(graph, node, way, i);
    }
    if (!is_allowed(graph, node, way)) {
        graph->ways.items[way].untried.next = graph->nodes.items[node].first_untried;
        graph->nodes.items[node].first_untried = way;
        return;
    }
    add_edge(graph, node, way);
    if (stepper->focus->may_blur && !stepper->focus->has_junctions &&
        stepper->choices.made.count >= MANY_CHOICES &&
        ++graph->nodes.items[node].long_run_count == MANY_LONG_RUNS) {
        stepper->focus->has_junctions = stepper->is_outdated = true;
    }
    /* A run that is too long may be one of countless, so it is dealt with at once. */
    if (stepper->outcome.ending == ENDING_UNKNOWN && stepper->focus->is_frugal) {
        *graph->work = -1;
    } else if (stepper->outcome.ending == ENDING_UNKNOWN && *graph->work >= 0) {
        stepper->is_outdated |= focus_refine(stepper->focus, stepper->choices.blames);
    }
}

/* Tries each way that the flags of the node allow. */
static void expand(StateGraph *graph, uint32_t node) {
    uint32_t put_off = GRAPH_NONE;
    while (graph->nodes.items[node].first_untried != GRAPH_NONE && *graph->work >= 0 &&
           !graph->stepper->is_outdated) {
        uint32_t number = graph->nodes.items[node].first_untried;
        Way *way = &graph->ways.items[number];
        graph->nodes.items[node].first_untried = way->untried.next;
        --*graph->work;
        if (!is_allowed(graph, node, number)) {
            way->untried.next = put_off;
            put_off = number;
        } else {
            try_way(graph, node, number);
        }
    }
    graph->nodes.items[node].first_untried = put_off;
}

/* ---- Going forward ---- */

static void list_edges_out(const StateGraph *graph, Agenda *agenda, uint32_t node) {
    EACH_EDGE_OUT(number, graph, node) {
        const Edge *edge = &graph->edges.items[number];
        if (edge->to != node || edge->writes != SET_ALL) {
            agenda_add(agenda, graph, number);
        }
    }
}

/* Returns whether the set at its end has grown. */
static bool carry(StateGraph *graph, const Edge *edge, Set *sets) {
    if (edge->ending != ENDING_NODE) {
        return false;
    }
    Set taken = set_and(&graph->sets, sets[edge->from], edge->guard);
    Set before = sets[edge->to];
    sets[edge->to] = set_or(&graph->sets, before, set_after(&graph->sets, taken, edge->writes));
    return sets[edge->to] != before;
}

static Set only(StateGraph *graph, const bool *flags) {
    Set set = SET_ALL;
    for (uint32_t flag = graph->stepper->focus->flag_count; flag-- > 0;) {
        set = set_and(&graph->sets, set, set_of_flag(&graph->sets, flag, flags[flag]));
    }
    return set;
}

StateGraph *graph_new(Arena *arena, Question question, Focus *focus) {
    StateGraph *graph = ARENA_NEW(arena, StateGraph);
    *graph = (StateGraph){.arena = arena,
                          .stepper = stepper_new(arena, question, focus),
                          .work = question.work,
                          .has_begun = ARENA_ARRAY(arena, bool, question.slice->real->states.count),
                          .sets = sets_new(arena, question.work)};
    map_add(arena, &graph->marks, "", 0, NULL);
    graph->ordered_count = focus->write_order.count;
    graph->agenda = agenda_new(graph, false);
    graph->first_flags = ARENA_ARRAY(arena, bool, focus->flag_count + 1);
    VEC_EACH (const IrVar *const, var, question.slice->real->variables) {
        const Following *following = &focus->subjects[(*var)->id];
        for (uint32_t bit = 0; following->is_followed && bit < 32; bit++) {
            if ((following->bits & (uint32_t)(*var)->first.i) >> bit & 1U) {
                graph->first_flags[following->flags[bit]] = true;
            }
        }
    }
    add_new_nodes(graph);
    graph->reached.items[NODE_BEFORE_INIT] = only(graph, graph->first_flags);
    expand(graph, NODE_BEFORE_INIT);
    list_edges_out(graph, &graph->agenda, NODE_BEFORE_INIT);
    return graph;
}

/* Whether to begin again, with the flags numbered in a better order. */
static bool is_tangled(const StateGraph *graph, uint32_t most_sets) {
    return graph->sets.nodes.count > most_sets && !graph->stepper->focus->is_frugal &&
           graph->stepper->focus->write_order.count >= graph->ordered_count + FEW_FLAGS / 2;
}

/* The last edge of a call has the marks for all of it. So one that leads to a junction raises no
 * measure, and is marked so for each that a call from its origin names. */
static void mark_edges_to_junctions(StateGraph *graph) {
    Indices *marks = ARENA_ARRAY(graph->arena, Indices, graph->nodes.count);
    VEC_EACH (const Edge, edge, graph->edges) {
        Indices *all = &marks[stepper_origin(graph->stepper, edge->from)];
        Indices own = graph_marks(graph, edge);
        VEC_EACH (const uint32_t, mark, own) {
            uint32_t at = 0;
            while (at < all->count && all->items[at] / 2 != *mark / 2) {
                at++;
            }
            if (at == all->count) {
                VEC_PUSH(graph->arena, *all, mark_of(*mark / 2, false));
            }
        }
        *graph->work -= 1 + own.count;
    }
    VEC_EACH (Edge, edge, graph->edges) {
        Indices all = marks[stepper_origin(graph->stepper, edge->from)];
        if (all.count > 0 && edge->ending == ENDING_NODE &&
            stepper_is_junction(graph->stepper, edge->to)) {
            edge->marks =
                map_add(graph->arena, &graph->marks, all.items, all.count * sizeof(uint32_t), NULL);
        }
    }
}

Progress graph_explore(StateGraph *graph) {
    graph->stepper->is_outdated |= is_tangled(graph, MANY_SETS);
    uint32_t number = graph->stepper->is_outdated ? GRAPH_NONE : agenda_take(&graph->agenda);
    if (number == GRAPH_NONE) {
        graph->is_complete = true;
        if (graph->stepper->junctions) {
            mark_edges_to_junctions(graph);
        }
        return graph->stepper->is_outdated || is_tangled(graph, SOME_SETS) ? PROGRESS_OUTDATED
                                                                           : PROGRESS_COMPLETE;
    }
    Edge edge = graph->edges.items[number];
    if (carry(graph, &edge, graph->reached.items)) {
        expand(graph, edge.to);
        list_edges_out(graph, &graph->agenda, edge.to);
    }
    return graph->stepper->is_outdated ? PROGRESS_OUTDATED : PROGRESS_MORE;
}

const Set *graph_future(StateGraph *graph, uint32_t node, const bool *flags) {
    Set *sets = ARENA_ARRAY(graph->arena, Set, graph->nodes.count);
    Agenda agenda = agenda_new(graph, false);
    sets[node] = only(graph, flags);
    list_edges_out(graph, &agenda, node);
    for (uint32_t edge = agenda_take(&agenda); edge != GRAPH_NONE && *graph->work >= 0;
         edge = agenda_take(&agenda)) {
        if (carry(graph, &graph->edges.items[edge], sets)) {
            list_edges_out(graph, &agenda, graph->edges.items[edge].to);
        }
    }
    return sets;
}

/* ---- Questions ---- */

void graph_blame_way(const StateGraph *graph, uint32_t way, Blames *blames) {
    const Way *fork = &graph->ways.items[way];
    for (uint32_t i = 0; fork->kind == WAY_FATE && i < fork->blames.count; i++) {
        VEC_PUSH(graph->arena, *blames, graph->blames.items[fork->blames.first + i]);
    }
}

void graph_blame_edge(const StateGraph *graph, uint32_t edge, Blames *blames) {
    for (uint32_t way = graph->edges.items[edge].way; way != GRAPH_NONE;
         way = graph->ways.items[way].parent) {
        graph_blame_way(graph, way, blames);
    }
}

Indices graph_marks(const StateGraph *graph, const Edge *edge) {
    MapKey key = graph->marks.keys.items[edge->marks];
    return (Indices){(uint32_t *)key.bytes, key.size / sizeof(uint32_t), 0};
}
