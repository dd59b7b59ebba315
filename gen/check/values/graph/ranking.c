#include "check/values/graph/ranking.h"

#include "base/components.h"
#include "check/values/graph/effect.h"

enum { CYCLES_TRIED = 16 };

/* An entry of a table counts only while its stamp is the one in use, so no table is ever cleared.
 */
typedef struct Stamped {
    uint32_t stamp, value;
} Stamped;

typedef struct Ranker {
    ValueGraph *graph;
    LinkEffects effects;
    uint64_t work_limit;
    uint32_t last_stamp;
    Stamped *of_node;
    uint32_t *link_stamps; /* the links in hand have `in_hand` */
    uint32_t in_hand;
    Indices queue;
} Ranker;

static Ranker new_ranker(ValueGraph *graph, uint64_t work) {
    graph->stepper.work += graph->links.count / 8;
    return (Ranker){.graph = graph,
                    .effects = {.graph = graph},
                    .work_limit = graph->stepper.work + work,
                    .of_node = ARENA_ARRAY(graph->arena, Stamped, graph->nodes.count),
                    .link_stamps = ARENA_ARRAY(graph->arena, uint32_t, graph->links.count)};
}

static bool has_work_left(const Ranker *ranker) {
    return ranker->graph->stepper.work <= ranker->work_limit;
}

static void take_in_hand(Ranker *ranker, Indices links) {
    ranker->in_hand = ++ranker->last_stamp;
    VEC_EACH (uint32_t, link, links) {
        ranker->link_stamps[*link] = ranker->in_hand;
    }
}

/* Adds the strongly connected parts of `links` to `parts`. */
static void split(Ranker *ranker, Indices links, Sccs *parts) {
    ValueGraph *graph = ranker->graph;
    Arena scratch = arena_scratch(graph->arena);
    Arc *arcs = ARENA_ARRAY(&scratch, Arc, links.count);
    uint32_t stamp = ++ranker->last_stamp;
    uint32_t node_count = 0;
    for (uint32_t i = 0; i < links.count; i++) {
        Stamped *from = &ranker->of_node[graph->links.items[links.items[i]].from];
        Stamped *to = &ranker->of_node[graph->links.items[links.items[i]].to];
        *from = from->stamp == stamp ? *from : (Stamped){stamp, node_count++};
        *to = to->stamp == stamp ? *to : (Stamped){stamp, node_count++};
        arcs[i] = (Arc){from->value, to->value};
    }
    uint32_t component_count = 0;
    uint32_t *component =
        components_find(&scratch, node_count, arcs, links.count, &component_count);
    uint32_t *part_of = indices_of_none(&scratch, component_count);
    for (uint32_t i = 0; i < links.count; i++) {
        uint32_t *part = &part_of[component[arcs[i].from]];
        if (component[arcs[i].from] != component[arcs[i].to]) {
            continue;
        }
        if (*part == NONE) {
            *part = parts->count;
            VEC_PUSH(graph->arena, *parts, (Indices){0});
        }
        VEC_PUSH(graph->arena, parts->items[*part], links.items[i]);
    }
    graph->stepper.work += links.count;
    arena_free(&scratch);
}

/* Traces the value of `subject` at `node` back along every link in hand, which gives each node a
 * subject. If all links move theirs one way, it lists those that surely move it. */
static bool trace_counter(Ranker *ranker, uint32_t node, uint32_t subject, Indices *moving) {
    ValueGraph *graph = ranker->graph;
    uint32_t stamp = ++ranker->last_stamp;
    Orders ways = 0;
    moving->count = ranker->queue.count = 0;
    ranker->of_node[node] = (Stamped){stamp, subject};
    VEC_PUSH(graph->arena, ranker->queue, node);
    for (uint32_t next = 0; next < ranker->queue.count; next++) {
        uint32_t to = ranker->queue.items[next];
        for (uint32_t link = graph->nodes.items[to].first_in; link != NONE;
             link = graph->links.items[link].next_in) {
            graph->stepper.work++;
            if (ranker->link_stamps[link] != ranker->in_hand) {
                continue;
            }
            SizeChange size_change =
                effect_size_change(&ranker->effects, link, ranker->of_node[to].value);
            Stamped *from = &ranker->of_node[graph->links.items[link].from];
            ways = orders_chained(ways, size_change.orders);
            if (ways == ORDER_ANY || (from->stamp == stamp && from->value != size_change.source) ||
                !has_work_left(ranker)) {
                return false;
            }
            if (from->stamp != stamp) {
                *from = (Stamped){stamp, size_change.source};
                VEC_PUSH(graph->arena, ranker->queue, graph->links.items[link].from);
            }
            if (!(size_change.orders & ORDER_EQUAL)) {
                VEC_PUSH(graph->arena, *moving, link);
            }
        }
    }
    return moving->count > 0;
}

static bool tries_anew(Ranker *ranker, Map *tried, uint32_t subject) {
    bool is_new = false;
    map_add(ranker->graph->arena, tried, &subject, sizeof subject, &is_new);
    return is_new && has_work_left(ranker);
}

/* A branch may count for its holder, in a mirror that has the value only during the call. */
static bool find_mirrored_counter(Ranker *ranker, uint32_t call, Map *tried, Indices *moving) {
    const FlatProgram *program = ranker->graph->program;
    Config config = graph_config(ranker->graph, call);
    if (config.round.order == ORDER_NONE) {
        return false;
    }
    VEC_EACH (uint32_t, mirror,
              program->forks.items[program->ops.items[config.control.at].fork].mirrors) {
        if (precision_follows(ranker->graph->stepper.precision, *mirror) &&
            tries_anew(ranker, tried, *mirror) && trace_counter(ranker, call, *mirror, moving)) {
            return true;
        }
    }
    return false;
}

/* Finds links of a strongly connected part that a call can take only finitely often. */
static bool find_counter(Ranker *ranker, Indices part, Indices *moving) {
    ValueGraph *graph = ranker->graph;
    Map tried = {0};
    bool has_return = false;
    take_in_hand(ranker, part);
    for (uint32_t i = 0; i < part.count && has_work_left(ranker); i++) {
        const GraphLink *link = &graph->links.items[part.items[i]];
        has_return = has_return || link->kind == LINK_RETURN;
        if (link->kind == LINK_RETURN &&
            find_mirrored_counter(ranker, link->from, &tried, moving)) {
            return true;
        }
        VEC_EACH (const Assigned, assigned,
                  effect_of_link(&ranker->effects, part.items[i])->assigned) {
            if (!(assigned->size_change.orders & ORDER_EQUAL) &&
                tries_anew(ranker, &tried, assigned->subject) &&
                trace_counter(ranker, link->to, assigned->subject, moving)) {
                return true;
            }
        }
    }
    /* The counting may be done by a state that is called. */
    VEC_EACH (const FollowedGlobal, global, graph->stepper.precision->globals) {
        FlatVarKind kind = graph->program->vars.items[global->var].kind;
        if (has_return && (kind == VAR_MACHINE || kind == VAR_FIELD || kind == VAR_MIRROR) &&
            tries_anew(ranker, &tried, global->var) &&
            trace_counter(ranker, graph->links.items[part.items[0]].to, global->var, moving)) {
            return true;
        }
    }
    return false;
}

static Sccs find_sccs(Ranker *ranker, Indices links) {
    Sccs pending = {0};
    Sccs sccs = {0};
    Indices moving = {0};
    split(ranker, links, &pending);
    for (uint32_t i = 0; i < pending.count; i++) {
        Indices part = pending.items[i];
        if (!find_counter(ranker, part, &moving)) {
            VEC_PUSH(ranker->graph->arena, sccs, part);
            continue;
        }
        take_in_hand(ranker, moving);
        uint32_t kept = 0;
        for (uint32_t j = 0; j < part.count; j++) {
            part.items[kept] = part.items[j];
            kept += ranker->link_stamps[part.items[j]] != ranker->in_hand;
        }
        part.count = kept;
        split(ranker, part, &pending);
    }
    return sccs;
}

static bool can_go_on_for_ever(const ValueGraph *graph, const GraphLink *link,
                               const bool *suspects) {
    const IrMachine *machine = graph->program->machine;
    const FlatOp *op = graph_op(graph, link->from);
    return link->is_instant && !(link->has_begun && machine->steps_limit.value > 0) &&
           !(link->kind == LINK_CALL && machine->depth_limit.value > 0) &&
           !(op_is_uncounted_cutpoint(op) && !suspects[op - graph->program->ops.items]);
}

Sccs ranking_find_sccs(ValueGraph *graph, const bool *suspects, uint64_t work) {
    Ranker ranker = new_ranker(graph, work);
    Indices links = {0};
    for (uint32_t link = 0; link < graph->links.count; link++) {
        if (can_go_on_for_ever(graph, &graph->links.items[link], suspects)) {
            VEC_PUSH(graph->arena, links, link);
        }
    }
    return find_sccs(&ranker, links);
}

Sccs ranking_split(ValueGraph *graph, Indices links) {
    Arena scratch = arena_scratch(graph->arena);
    Ranker ranker = {.graph = graph, .of_node = ARENA_ARRAY(&scratch, Stamped, graph->nodes.count)};
    Sccs parts = {0};
    split(&ranker, links, &parts);
    graph->stepper.work += graph->nodes.count / 16;
    arena_free(&scratch);
    return parts;
}

/* ---- Cycles ---- */

/* Among the links in hand, which are strongly connected. It begins with `first`. */
static Indices shortest_cycle(Ranker *ranker, uint32_t first) {
    ValueGraph *graph = ranker->graph;
    const GraphLink *links = graph->links.items;
    uint32_t stamp = ++ranker->last_stamp;
    ranker->queue.count = 0;
    ranker->of_node[links[first].from] = (Stamped){stamp, first};
    VEC_PUSH(graph->arena, ranker->queue, links[first].from);
    for (uint32_t next = 0; ranker->of_node[links[first].to].stamp != stamp; next++) {
        for (uint32_t link = graph->nodes.items[ranker->queue.items[next]].first_in; link != NONE;
             link = links[link].next_in) {
            graph->stepper.work++;
            if (ranker->link_stamps[link] == ranker->in_hand &&
                ranker->of_node[links[link].from].stamp != stamp) {
                ranker->of_node[links[link].from] = (Stamped){stamp, link};
                VEC_PUSH(graph->arena, ranker->queue, links[link].from);
            }
        }
    }
    Indices cycle = {0};
    uint32_t link = first;
    do {
        VEC_PUSH(graph->arena, cycle, link);
        link = ranker->of_node[links[link].to].value;
    } while (link != first);
    return cycle;
}

Indices ranking_pick_cycle(ValueGraph *graph, Indices scc, uint64_t work) {
    Ranker ranker = new_ranker(graph, work);
    take_in_hand(&ranker, scc);
    Indices first = shortest_cycle(&ranker, scc.items[0]);
    uint32_t stride = scc.count / CYCLES_TRIED + 1;
    for (uint32_t i = 0; i < scc.count && has_work_left(&ranker); i += stride) {
        take_in_hand(&ranker, scc);
        Indices cycle = shortest_cycle(&ranker, scc.items[i]);
        if (find_sccs(&ranker, cycle).count > 0) {
            return cycle;
        }
    }
    return first;
}
