/* A least fixed point, and within it one greatest and one least for each measure that is relied on:
 * the usual solution of a game with a Rabin condition, cut off at MOST_MEASURES. */
#include "check/goals/strategy.h"

#include <stdlib.h>

enum { MOST_MEASURES = 2, MOST_BLAME_ROUNDS = 100 };

/* The player may go round among `hoped`, as long as `measure` falls each time and never rises. */
typedef struct Reliance {
    uint32_t measure;
    Indices nodes;
    Set *hoped, *shown; /* by node; empty outside `nodes` */
    bool *is_open;
    Indices open;
} Reliance;

struct Strategy {
    StateGraph *graph;
    const Set *lost;
    Set *wins;   /* by node */
    Set *values; /* by way: the flags with which it is won */
    Agenda agenda;
    uint32_t *touched_at; /* by node: the `time` at which an edge of its last gained */
    uint32_t time;
    uint32_t most_measures; /* that may be relied on at once, for now */
    Reliance reliances[MOST_MEASURES];
};

static bool has_work(const Strategy *strategy) {
    return *strategy->graph->work >= 0;
}

static Set open_part(const Strategy *strategy, uint32_t node) {
    Sets *sets = &strategy->graph->sets;
    Set hopeful = set_minus(sets, strategy->graph->reached.items[node], strategy->lost[node]);
    return set_minus(sets, hopeful, strategy->wins[node]);
}

static Set leading_to(StateGraph *graph, const Edge *edge, Set set) {
    return set_and(&graph->sets, edge->guard, set_before(&graph->sets, set, edge->writes));
}

/* ---- Without measures ---- */

static void win_node(Strategy *strategy, uint32_t node, Set set) {
    set = set_and(&strategy->graph->sets, set, strategy->graph->reached.items[node]);
    set = set_or(&strategy->graph->sets, strategy->wins[node], set);
    if (set != strategy->wins[node]) {
        strategy->wins[node] = set;
        EACH_EDGE_IN(edge, strategy->graph, node) {
            agenda_add(&strategy->agenda, strategy->graph, edge);
        }
    }
}

static void win_way(Strategy *strategy, uint32_t node, uint32_t way, Set set) {
    StateGraph *graph = strategy->graph;
    for (;;) {
        set = set_or(&graph->sets, strategy->values[way], set);
        if (set == strategy->values[way]) {
            return;
        }
        strategy->values[way] = set;
        strategy->touched_at[node] = strategy->time;
        way = graph->ways.items[way].parent;
        if (way == GRAPH_NONE) {
            win_node(strategy, node, set);
            return;
        }
        const Way *fork = &graph->ways.items[way];
        for (uint32_t i = 0; fork->kind == WAY_FATE && i < fork->count && set != SET_NONE; i++) {
            set = set_and(&graph->sets, set, strategy->values[fork->first + i]);
            --*graph->work;
        }
    }
}

static void spread(Strategy *strategy) {
    StateGraph *graph = strategy->graph;
    for (uint32_t number = agenda_take(&strategy->agenda);
         number != GRAPH_NONE && has_work(strategy); number = agenda_take(&strategy->agenda)) {
        const Edge *edge = &graph->edges.items[number];
        win_way(strategy, edge->from, edge->way, leading_to(graph, edge, strategy->wins[edge->to]));
    }
}

/* ---- With measures ---- */

static bool has_mark(const StateGraph *graph, const Edge *edge, uint32_t mark) {
    Indices marks = graph_marks(graph, edge);
    VEC_EACH (const uint32_t, own, marks) {
        if (*own == mark) {
            return true;
        }
    }
    return false;
}

static Set value_of_edge(Strategy *strategy, const Edge *edge, uint32_t depth) {
    StateGraph *graph = strategy->graph;
    if (edge->ending != ENDING_NODE) {
        return strategy->values[edge->way];
    }
    Set good = strategy->wins[edge->to];
    for (const Reliance *on = strategy->reliances; on < strategy->reliances + depth; on++) {
        bool has_fallen = has_mark(graph, edge, mark_of(on->measure, true));
        if (!has_fallen && !has_mark(graph, edge, mark_of(on->measure, false))) {
            return leading_to(graph, edge, good);
        }
        good = set_or(&graph->sets, good, (has_fallen ? on->hoped : on->shown)[edge->to]);
    }
    return edge->is_waiting ? edge->guard : leading_to(graph, edge, good);
}

/* Recurses at most MOST_CHOICES deep. */
static Set value_of_way(Strategy *strategy, uint32_t number, uint32_t depth) {
    StateGraph *graph = strategy->graph;
    const Way *way = &graph->ways.items[number];
    --*graph->work;
    if (way->kind == WAY_EDGE) {
        return value_of_edge(strategy, &graph->edges.items[way->first], depth);
    }
    bool needs_all = way->kind == WAY_FATE;
    Set value = needs_all ? SET_ALL : SET_NONE;
    for (uint32_t i = 0; i < way->count && value != (needs_all ? SET_NONE : SET_ALL); i++) {
        value = (needs_all ? set_and : set_or)(&graph->sets, value,
                                               value_of_way(strategy, way->first + i, depth));
    }
    return value;
}

static void reopen(const Strategy *strategy, Reliance *reliance, uint32_t node) {
    --*strategy->graph->work;
    if (!reliance->is_open[node] && reliance->shown[node] != reliance->hoped[node]) {
        reliance->is_open[node] = true;
        VEC_PUSH(strategy->graph->arena, reliance->open, node);
    }
}

static void show(Strategy *strategy, Reliance *reliance, uint32_t node, Set set) {
    StateGraph *graph = strategy->graph;
    set = set_or(&graph->sets, reliance->shown[node], set);
    if (set != reliance->shown[node]) {
        reliance->shown[node] = set;
        EACH_EDGE_IN(edge, graph, node) {
            reopen(strategy, reliance, graph->edges.items[edge].from);
        }
    }
}

static void show_open_nodes(Strategy *strategy, uint32_t depth) {
    StateGraph *graph = strategy->graph;
    Reliance *reliance = &strategy->reliances[depth - 1];
    for (uint32_t i = 0; i < reliance->open.count && has_work(strategy); i++) {
        uint32_t node = reliance->open.items[i];
        reliance->is_open[node] = false;
        Set value = value_of_way(strategy, graph->nodes.items[node].root, depth);
        show(strategy, reliance, node, set_and(&graph->sets, value, reliance->hoped[node]));
    }
    reliance->open.count = 0;
}

/* A node that has an edge on which the measure does not rise. */
typedef struct Candidate {
    uint32_t measure, node;
    bool has_fall;
    uint32_t tried_at; /* in the first of a measure */
} Candidate;

typedef VEC(Candidate) Candidates;

static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left;
    const Candidate *b = right;
    return a->measure != b->measure ? (a->measure < b->measure ? -1 : 1)
                                    : (a->node > b->node) - (a->node < b->node);
}

static void add_candidates(Arena *arena, const StateGraph *graph, uint32_t node,
                           Candidates *candidates) {
    uint32_t first = candidates->count;
    EACH_EDGE_OUT(edge, graph, node) {
        Indices marks = graph_marks(graph, &graph->edges.items[edge]);
        *graph->work -= 1 + marks.count;
        VEC_EACH (const uint32_t, mark, marks) {
            uint32_t at = first;
            while (at < candidates->count && candidates->items[at].measure != *mark / 2) {
                at++;
            }
            if (at == candidates->count) {
                VEC_PUSH(arena, *candidates, (Candidate){.measure = *mark / 2, .node = node});
                *graph->work -= 8;
            }
            candidates->items[at].has_fall |= *mark % 2;
        }
    }
}

static void rely_on_measures(Strategy *strategy, uint32_t depth);

/* Shrinks what is hoped for until it is all shown. */
static void test_hopes(Strategy *strategy, uint32_t depth) {
    Reliance *reliance = &strategy->reliances[depth - 1];
    for (bool has_shrunk = true; has_shrunk && has_work(strategy);) {
        VEC_EACH (const uint32_t, node, reliance->nodes) {
            reliance->shown[*node] = SET_NONE;
            reopen(strategy, reliance, *node);
        }
        show_open_nodes(strategy, depth);
        if (depth < strategy->most_measures) {
            rely_on_measures(strategy, depth);
        }
        has_shrunk = false;
        VEC_EACH (const uint32_t, node, reliance->nodes) {
            has_shrunk |= reliance->hoped[*node] != reliance->shown[*node];
            reliance->hoped[*node] = reliance->shown[*node];
        }
    }
}

/* What is still open at the node, under `depth` measures. */
static Set open_under(const Strategy *strategy, uint32_t depth, uint32_t node) {
    if (depth == 0) {
        return open_part(strategy, node);
    }
    const Reliance *outer = &strategy->reliances[depth - 1];
    return set_minus(&strategy->graph->sets, outer->hoped[node], outer->shown[node]);
}

/* Returns whether it has gained anything. */
static bool rely_on(Strategy *strategy, uint32_t depth, const Candidate *first,
                    const Candidate *end) {
    Reliance *reliance = &strategy->reliances[depth];
    reliance->measure = first->measure;
    reliance->nodes.count = 0;
    for (const Candidate *candidate = first; candidate < end; candidate++) {
        reliance->hoped[candidate->node] = open_under(strategy, depth, candidate->node);
        VEC_PUSH(strategy->graph->arena, reliance->nodes, candidate->node);
    }
    test_hopes(strategy, depth + 1);
    bool has_gained = false;
    VEC_EACH (const uint32_t, node, reliance->nodes) {
        has_gained |= reliance->shown[*node] != SET_NONE;
        if (depth == 0) {
            win_node(strategy, *node, reliance->shown[*node]);
        } else {
            show(strategy, reliance - 1, *node, reliance->shown[*node]);
        }
        reliance->hoped[*node] = reliance->shown[*node] = SET_NONE;
    }
    if (depth == 0) {
        spread(strategy);
    } else {
        show_open_nodes(strategy, depth);
    }
    return has_gained;
}

/* Tries each measure beside the `depth` that are relied on, until none gains any more. */
static void rely_on_measures(Strategy *strategy, uint32_t depth) {
    StateGraph *graph = strategy->graph;
    const Reliance *outer = depth > 0 ? &strategy->reliances[depth - 1] : NULL;
    Arena scratch = arena_scratch(graph->arena);
    Candidates candidates = {0};
    for (uint32_t i = 0; i < (outer ? outer->nodes.count : graph->nodes.count); i++) {
        uint32_t node = outer ? outer->nodes.items[i] : i;
        if (open_under(strategy, depth, node) != SET_NONE) {
            add_candidates(&scratch, graph, node, &candidates);
        }
    }
    if (candidates.count > 0) {
        qsort(candidates.items, candidates.count, sizeof(Candidate), compare_candidates);
    }
    for (bool has_gained = true; has_gained && has_work(strategy);) {
        has_gained = false;
        *graph->work -= candidates.count / 8;
        for (uint32_t at = 0, end = 0; at < candidates.count; at = end) {
            Candidate *first = &candidates.items[at];
            bool has_fall = false;
            bool has_news = outer && outer->measure != first->measure;
            for (; end < candidates.count && candidates.items[end].measure == first->measure;
                 end++) {
                has_fall |= candidates.items[end].has_fall;
                has_news |=
                    !outer && strategy->touched_at[candidates.items[end].node] > first->tried_at;
            }
            if (has_fall && has_news) {
                first->tried_at = strategy->time++;
                has_gained |= rely_on(strategy, depth, first, candidates.items + end);
            }
        }
    }
    arena_free(&scratch);
}

/* Pairs of measures are dear, so they get only the nodes that single ones leave. */
static void win_with_measures(Strategy *strategy) {
    for (uint32_t most = 1; most <= MOST_MEASURES; most++) {
        strategy->most_measures = most;
        rely_on_measures(strategy, 0);
    }
}

/* ---- The whole ---- */

Strategy *find_strategy(StateGraph *graph, const Set *lost) {
    Arena *arena = graph->arena;
    uint32_t count = graph->nodes.count;
    Strategy *strategy = ARENA_NEW(arena, Strategy);
    *strategy = (Strategy){.graph = graph,
                           .lost = lost,
                           .wins = ARENA_ARRAY(arena, Set, count),
                           .values = ARENA_ARRAY(arena, Set, graph->ways.count),
                           .agenda = agenda_new(graph, true),
                           .touched_at = ARENA_ARRAY(arena, uint32_t, count),
                           .time = 1};
    for (uint32_t i = 0; i < MOST_MEASURES; i++) {
        strategy->reliances[i] = (Reliance){.hoped = ARENA_ARRAY(arena, Set, count),
                                            .shown = ARENA_ARRAY(arena, Set, count),
                                            .is_open = ARENA_ARRAY(arena, bool, count)};
    }
    VEC_EACH (const Edge, edge, graph->edges) {
        if (edge->ending == ENDING_GOAL || edge->ending == ENDING_IMPOSSIBLE || edge->is_waiting) {
            win_way(strategy, edge->from, edge->way, edge->guard);
        }
    }
    spread(strategy);
    win_with_measures(strategy);
    return strategy;
}

bool strategy_wins(const Strategy *strategy, uint32_t node, const bool *flags) {
    return set_has(&strategy->graph->sets, strategy->wins[node], flags);
}

uint32_t strategy_weak_node(const Strategy *strategy) {
    StateGraph *graph = strategy->graph;
    for (uint32_t node = NODE_BEFORE_INIT + 1; node < graph->nodes.count; node++) {
        if (!stepper_is_junction(graph->stepper, node) &&
            set_minus(&graph->sets, graph->reached.items[node], strategy->wins[node]) != SET_NONE) {
            return node;
        }
    }
    return GRAPH_NONE;
}

/* ---- Blame ---- */

typedef struct Grant {
    uint32_t node, way;
    Set gain;
} Grant;

typedef struct Inquiry {
    Blames blames;
    VEC(Grant) grants;
} Inquiry;

/* Notes each choice of fate's beneath the way that would win more, were it the player's. */
static void inquire(Strategy *strategy, Inquiry *inquiry, uint32_t node, uint32_t number,
                    Set open) {
    StateGraph *graph = strategy->graph;
    const Way *way = &graph->ways.items[number];
    Set kindest = SET_NONE;
    --*graph->work;
    for (uint32_t child = way->first; child < way->first + way->count; child++) {
        const Way *next = &graph->ways.items[child];
        inquire(strategy, inquiry, node, child, open);
        if (way->kind == WAY_FATE &&
            (next->kind != WAY_EDGE || !graph->edges.items[next->first].is_waiting)) {
            kindest = set_or(&graph->sets, kindest, strategy->values[child]);
        }
    }
    Set gain = set_minus(&graph->sets, kindest, strategy->values[number]);
    if (set_and(&graph->sets, gain, open) != SET_NONE) {
        graph_blame_way(graph, number, &inquiry->blames);
        VEC_PUSH(graph->arena, inquiry->grants, (Grant){node, number, gain});
    }
}

/* Each round grants the player those choices, and so comes to the next locked door. */
Blames strategy_blame(Strategy *strategy) {
    StateGraph *graph = strategy->graph;
    Inquiry inquiry = {0};
    for (uint32_t round = 0; round < MOST_BLAME_ROUNDS && has_work(strategy); round++) {
        inquiry.grants.count = 0;
        for (uint32_t node = NODE_BEFORE_INIT + 1; node < graph->nodes.count; node++) {
            Set open = strategy->touched_at[node] > 0 ? open_part(strategy, node) : SET_NONE;
            if (open != SET_NONE) {
                inquire(strategy, &inquiry, node, graph->nodes.items[node].root, open);
            }
        }
        if (inquiry.grants.count == 0) {
            break;
        }
        VEC_EACH (const Grant, grant, inquiry.grants) {
            win_way(strategy, grant->node, grant->way, grant->gain);
        }
        spread(strategy);
        win_with_measures(strategy);
    }
    return inquiry.blames;
}
