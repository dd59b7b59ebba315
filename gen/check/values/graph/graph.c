#include "check/values/graph/graph.h"

#include <string.h>

enum {
    INPUT_COST = 20,
    GREATEST_COST = 1 << 30,
    BYTES_PER_WORK = 16,          /* so that the budget bounds memory too */
    WORK_AFTER_TRUNCATION = 30000 /* to find other faults near the first */
};

Config graph_config(const ValueGraph *graph, uint32_t node) {
    /* A node's key is its context, and then its configuration. */
    return config_view((const uint32_t *)graph->configs.keys.items[node].bytes + 1);
}

const FlatOp *graph_op(const ValueGraph *graph, uint32_t node) {
    ConfigControl control = graph_config(graph, node).control;
    return control.stage == STAGE_RUN ? &graph->program->ops.items[control.at] : NULL;
}

uint32_t graph_link_cost(const ValueGraph *graph, const GraphLink *link) {
    if (link->kind == LINK_RETURN) {
        return graph->nodes.items[link->exit].cost + 1;
    }
    return graph_config(graph, link->from).control.stage == STAGE_REST ? INPUT_COST : 1;
}

static void load(ValueGraph *graph, uint32_t node) {
    Config config = graph_config(graph, node);
    config_copy(graph->arena, &graph->stepper.config, &config);
    graph->stepper.has_arrived = config.control.stage == STAGE_REST;
    graph->stepper.has_begun = false;
}

static void step_along(ValueGraph *graph, const GraphLink *link) {
    load(graph, link->from);
    if (link->kind == LINK_STEP) {
        step_choose(&graph->stepper, link->choice);
    } else if (link->kind == LINK_CALL) {
        step_enter(&graph->stepper);
    } else {
        Config exit = graph_config(graph, link->exit);
        step_return(&graph->stepper, &exit);
    }
}

void graph_trace(ValueGraph *graph, uint32_t link, LinkMoves *moves) {
    moves->count = 0;
    graph->stepper.moves = moves;
    if (link == NONE) {
        step_from_start(&graph->stepper);
    } else {
        step_along(graph, &graph->links.items[link]);
    }
    graph->stepper.moves = NULL;
}

/* ---- Adding what the stepper has come to ---- */

static void write_key(ValueGraph *graph, uint32_t context) {
    text_truncate(&graph->key, 0);
    text_add_bytes(&graph->key, &context, sizeof context);
    config_write_key(&graph->key, &graph->stepper.config);
    graph->stepper.work += graph->key.length / BYTES_PER_WORK;
}

static uint32_t add_node(ValueGraph *graph, uint32_t context, uint64_t cost) {
    write_key(graph, context);
    bool is_new = false;
    uint32_t node =
        map_add(graph->arena, &graph->configs, graph->key.bytes, graph->key.length, &is_new);
    if (is_new) {
        VEC_PUSH(graph->arena, graph->nodes,
                 (ValueNode){context, graph->contexts.items[context].node_count++,
                             cost < GREATEST_COST ? (uint32_t)cost : GREATEST_COST, NONE, NONE,
                             NONE, NONE});
    }
    return node;
}

static void add_link(ValueGraph *graph, GraphLink link) {
    ValueNode *nodes = graph->nodes.items;
    link.is_instant = !graph->stepper.has_arrived;
    link.has_begun = graph->stepper.has_begun;
    link.next_out = nodes[link.from].first_out;
    link.next_in = nodes[link.to].first_in;
    nodes[link.from].first_out = nodes[link.to].first_in = graph->links.count;
    VEC_PUSH(graph->arena, graph->links, link);
}

/* For a step or a return. */
static void follow(ValueGraph *graph, GraphLink link) {
    step_along(graph, &link);
    graph->is_truncated = graph->is_truncated || graph->stepper.has_cut;
    if (graph->stepper.config.control.stage != STAGE_DEAD) {
        ValueNode from = graph->nodes.items[link.from];
        link.to =
            add_node(graph, from.context, (uint64_t)from.cost + graph_link_cost(graph, &link));
        add_link(graph, link);
    }
}

/* ---- Calls ---- */

static bool same_bytes(const void *a, const void *b, size_t count, size_t size) {
    return count == 0 || memcmp(a, b, count * size) == 0;
}

static bool same_frame(const ConfigFrame *a, const ConfigFrame *b) {
    return a->state == b->state && a->point == b->point && a->frozen_by == b->frozen_by &&
           (a->state == NONE || a->is_deaf == b->is_deaf);
}

/* Whether `later` is `earlier` but for the listeners that it has more, just beneath `frame`. */
static bool piles_up_at(const Config *earlier, const Config *later, uint32_t frame) {
    const ConfigFrame *a = &earlier->frames.items[frame];
    const ConfigFrame *b =
        &later->frames.items[frame + later->frames.count - earlier->frames.count];
    for (uint32_t i = 0; frame + i < earlier->frames.count; i++) {
        if (!same_frame(&a[i], &b[i])) {
            return false;
        }
    }
    return earlier->control.tick_goes_on == later->control.tick_goes_on &&
           same_bytes(&earlier->place, &later->place, 1, sizeof later->place) &&
           same_bytes(earlier->frames.items, later->frames.items, frame, sizeof *a) &&
           same_bytes(earlier->values.items, later->values.items, a->first_value,
                      sizeof(ValueRange)) &&
           same_bytes(earlier->values.items + a->first_value, later->values.items + b->first_value,
                      earlier->values.count - a->first_value, sizeof(ValueRange)) &&
           same_bytes(earlier->arguments.items, later->arguments.items, earlier->arguments.count,
                      sizeof(ValueRange));
}

/* Listeners pile up beneath the top, or else frozen awaits do beneath a modal state. */
static bool piles_up(const Config *earlier, const Config *later) {
    uint32_t top = config_top(earlier);
    uint32_t hearer = 0;
    while (hearer < top && earlier->frames.items[hearer].is_deaf) {
        hearer++;
    }
    return piles_up_at(earlier, later, top) ||
           (hearer < top && later->frames.items[hearer].is_deaf &&
            piles_up_at(earlier, later, hearer));
}

static uint32_t parent_of(const ValueGraph *graph, uint32_t context) {
    return graph->nodes.items[graph->links.items[graph->contexts.items[context].first_call].from]
        .context;
}

/* `context` or the nearest above it that begins with fewer frames than the stepper has; else 0. */
static uint32_t find_shallower(const ValueGraph *graph, uint32_t context) {
    while (context != 0 && graph_config(graph, graph->contexts.items[context].entry).frames.count >=
                               graph->stepper.config.frames.count) {
        context = graph->contexts.items[context].shallower;
    }
    return context;
}

/* The context that a call from `context` is led back to, or NONE to explore a new one. */
static uint32_t find_truncation(ValueGraph *graph, uint32_t context, uint32_t repeats) {
    uint32_t nearest = NONE;
    for (context = find_shallower(graph, context); context != 0;
         context = find_shallower(graph, parent_of(graph, context))) {
        Config entry = graph_config(graph, graph->contexts.items[context].entry);
        graph->stepper.work++;
        if (piles_up(&entry, &graph->stepper.config)) {
            nearest = nearest == NONE ? context : nearest;
            if (--repeats == 0) {
                return nearest;
            }
        }
    }
    return NONE;
}

static uint32_t add_context(ValueGraph *graph, uint32_t first_call, uint32_t parent) {
    CallContext context = {graph->nodes.count,           first_call, NONE, NONE, 0,
                           find_shallower(graph, parent)};
    VEC_PUSH(graph->arena, graph->contexts, context);
    return map_add(graph->arena, &graph->entries, graph->key.bytes, graph->key.length, NULL);
}

static void explore_call(ValueGraph *graph, uint32_t node, uint32_t repeats) {
    GraphLink call = {.from = node, .kind = LINK_CALL};
    step_along(graph, &call);
    write_key(graph, NONE);
    uint32_t callee = map_find(&graph->entries, graph->key.bytes, graph->key.length);
    bool is_truncated = false;
    if (callee == MAP_ABSENT) {
        bool is_of_branch = graph_config(graph, node).round.order != ORDER_NONE;
        callee =
            is_of_branch ? NONE : find_truncation(graph, graph->nodes.items[node].context, repeats);
        is_truncated = callee != NONE;
        if (!is_truncated) {
            callee = add_context(graph, graph->links.count, graph->nodes.items[node].context);
            add_node(graph, callee, 0);
        }
    }
    CallContext *context = &graph->contexts.items[callee];
    graph->nodes.items[node].call = graph->links.count;
    call.to = context->entry;
    add_link(graph, call);
    graph->is_truncated = graph->is_truncated || is_truncated;
    if (!is_truncated) {
        graph->nodes.items[node].next_peer = context->first_caller;
        context->first_caller = node;
        for (uint32_t exit = context->first_exit; exit != NONE;
             exit = graph->nodes.items[exit].next_peer) {
            follow(graph, (GraphLink){.from = node, .exit = exit, .kind = LINK_RETURN});
        }
    }
}

static void explore_exit(ValueGraph *graph, uint32_t node) {
    CallContext *context = &graph->contexts.items[graph->nodes.items[node].context];
    graph->nodes.items[node].next_peer = context->first_exit;
    context->first_exit = node;
    for (uint32_t caller = context->first_caller; caller != NONE;
         caller = graph->nodes.items[caller].next_peer) {
        follow(graph, (GraphLink){.from = caller, .exit = node, .kind = LINK_RETURN});
    }
}

/* ---- Exploring ---- */

static void explore(ValueGraph *graph, GraphLimits limits) {
    Indices choices = {0};
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        if (graph->stepper.work > limits.work) {
            graph->is_over_budget = !graph->is_truncated;
            return;
        }
        ConfigStage stage = (ConfigStage)graph_config(graph, node).control.stage;
        bool was_truncated = graph->is_truncated;
        if (stage == STAGE_CALL) {
            explore_call(graph, node, limits.repeats);
        } else if (stage == STAGE_EXIT) {
            explore_exit(graph, node);
        } else {
            load(graph, node);
            step_list_choices(&graph->stepper, &choices);
            for (uint32_t i = 0; i < choices.count && graph->stepper.work <= limits.work; i++) {
                follow(graph,
                       (GraphLink){.from = node, .choice = choices.items[i], .kind = LINK_STEP});
            }
        }
        uint64_t enough = 2 * graph->stepper.work + WORK_AFTER_TRUNCATION;
        if (graph->is_truncated && !was_truncated && enough < limits.work) {
            limits.work = enough;
        }
    }
    graph->is_over_budget = !graph->is_truncated && graph->stepper.work > limits.work;
}

static ValueGraph *new_graph(Arena *arena, Precision *precision, bool ends_at_waits) {
    const FlatProgram *program = precision->program;
    ValueGraph *graph = ARENA_NEW(arena, ValueGraph);
    *graph = (ValueGraph){.arena = arena, .program = program, .key = {.arena = arena}};
    graph->stepper = step_new(arena, precision, ends_at_waits);
    text_add(&graph->key, "no call leads to the first context");
    add_context(graph, NONE, 0);
    return graph;
}

ValueGraph *graph_of_runs(Arena *arena, Precision *precision, GraphLimits limits) {
    ValueGraph *graph = new_graph(arena, precision, false);
    step_from_start(&graph->stepper);
    add_node(graph, 0, 0);
    explore(graph, limits);
    return graph;
}

ValueGraph *graph_of_instants(Arena *arena, Precision *precision, const bool *cutpoints,
                              uint64_t work) {
    ValueGraph *graph = new_graph(arena, precision, true);
    for (uint32_t at = 0; at < graph->program->ops.count && graph->stepper.work <= work; at++) {
        if (cutpoints[at]) {
            step_from_cutpoint(&graph->stepper, at);
            if (graph->stepper.config.control.stage != STAGE_DEAD) {
                add_node(graph, 0, 0);
            }
        }
    }
    explore(graph, (GraphLimits){work, 1});
    return graph;
}
