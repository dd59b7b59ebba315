#include "check/values/graph/effect.h"

static bool is_of_kind(const Program *program, uint32_t subject, VarKind kind) {
    return subject < program->vars.count && program->vars.items[subject].kind == kind;
}

static Assigned *find_assigned(Graph *graph, const Effect *effect, uint32_t subject) {
    graph->stepper.work += 1 + effect->assigned.count / 4;
    VEC_EACH (Assigned, assigned, effect->assigned) {
        if (assigned->subject == subject) {
            return assigned;
        }
    }
    return NULL;
}

static Drift own_drift(Graph *graph, const Effect *effect, uint32_t subject) {
    const Assigned *assigned = find_assigned(graph, effect, subject);
    if (assigned) {
        return assigned->drift;
    }
    bool is_lost = subject == NONE ||
                   (effect->loses_fields && is_of_kind(graph->program, subject, VAR_FIELD)) ||
                   (effect->loses_locals && is_of_kind(graph->program, subject, VAR_LOCAL));
    return is_lost ? NO_DRIFT : (Drift){subject, ORDER_EQUAL};
}

static Drift chained(Drift first, Orders then) {
    Orders orders = orders_chained(first.orders, then);
    return orders == ORDER_ANY ? NO_DRIFT : (Drift){first.source, orders};
}

static void assign(Graph *graph, Effect *effect, uint32_t subject, Drift drift) {
    drift = chained(own_drift(graph, effect, drift.source), drift.orders);
    Assigned *assigned = find_assigned(graph, effect, subject);
    if (assigned) {
        assigned->drift = drift;
    } else {
        VEC_PUSH(graph->arena, effect->assigned, (Assigned){subject, drift});
    }
}

static void lose(const Program *program, Effect *effect, VarKind kind) {
    VEC_EACH (Assigned, assigned, effect->assigned) {
        if (is_of_kind(program, assigned->subject, kind)) {
            assigned->drift = NO_DRIFT;
        }
    }
}

static void begin_state(Graph *graph, Effect *effect, const Move *begin) {
    const Program *program = graph->program;
    SequenceEntry entry = program->sequences.items[begin->what].entries.items[begin->where];
    const State *state = &program->states.items[entry.state];
    lose(program, effect, VAR_LOCAL);
    effect->loses_locals = true;
    for (uint32_t i = 0; i < state->declared->param_count; i++) {
        if (precision_follows(graph->stepper.precision, state->first_var + i)) {
            assign(graph, effect, state->first_var + i,
                   (Drift){program->vars.count + entry.first_argument + i, ORDER_EQUAL});
        }
    }
}

const Effect *effect_of_link(Effects *effects, uint32_t link) {
    Graph *graph = effects->graph;
    if (!effects->of_link) {
        effects->of_link = ARENA_ARRAY(graph->arena, Effect *, graph->links.count);
    }
    if (effects->of_link[link]) {
        return effects->of_link[link];
    }
    Effect *effect = effects->of_link[link] = ARENA_NEW(graph->arena, Effect);
    graph_trace(graph, link, &effects->moves);
    VEC_EACH (const Move, move, effects->moves) {
        if (move->kind == MOVE_DRIFT) {
            assign(graph, effect, move->what, (Drift){move->where, move->orders});
        } else if (move->kind == MOVE_BEGIN) {
            begin_state(graph, effect, move);
        } else if (move->kind == MOVE_OP && graph->program->ops.items[move->what].kind == OP_CALL) {
            lose(graph->program, effect, VAR_FIELD);
            effect->loses_fields = true;
        }
    }
    return effect;
}

/* ---- Through calls ---- */

enum { REACHED = ORDER_ANY + 1 };

/* Returns true if the link has added to what is known at its end. */
static bool spread_over(Effects *effects, uint32_t index, uint32_t global, uint8_t *known) {
    const Link *link = &effects->graph->links.items[index];
    if (!link->is_instant || link->kind == LINK_CALL || !known[link->from] ||
        (link->kind == LINK_RETURN && !known[link->exit])) {
        return false;
    }
    Orders orders = known[link->from] & ORDER_ANY;
    if (link->kind == LINK_RETURN) {
        orders = orders_chained(orders, known[link->exit] & ORDER_ANY);
    }
    Drift own = own_drift(effects->graph, effect_of_link(effects, index), global);
    orders = own.source == global ? orders_chained(orders, own.orders) : ORDER_ANY;
    uint8_t before = known[link->to];
    known[link->to] |= (uint8_t)(REACHED | orders);
    return known[link->to] != before;
}

/* For each node that is reached from its context's entry before any wait: REACHED, and the orders
 * in which the global's value there can stand to its value at the entry. */
static const uint8_t *find_since_entry(Effects *effects, uint32_t global) {
    Graph *graph = effects->graph;
    const Precision *precision = graph->stepper.precision;
    if (!effects->since_entry) {
        effects->since_entry = ARENA_ARRAY(graph->arena, uint8_t *, precision->globals.count);
    }
    uint8_t **known = &effects->since_entry[precision->slot_of[global]];
    if (*known) {
        return *known;
    }
    *known = ARENA_ARRAY(graph->arena, uint8_t, graph->nodes.count);
    for (uint32_t context = 1; context < graph->contexts.count; context++) {
        (*known)[graph->contexts.items[context].entry] = REACHED | ORDER_EQUAL;
    }
    for (bool has_news = true; has_news;) {
        has_news = false;
        graph->stepper.work += graph->links.count / 4;
        for (uint32_t link = 0; link < graph->links.count; link++) {
            has_news = spread_over(effects, link, global, *known) || has_news;
        }
    }
    return *known;
}

Drift effect_drift(Effects *effects, uint32_t link, uint32_t subject) {
    Graph *graph = effects->graph;
    Drift own = own_drift(graph, effect_of_link(effects, link), subject);
    /* A call that has not waited has run no handler of its caller, so only globals can change. */
    if (graph->links.items[link].kind != LINK_RETURN || own.source >= graph->program->vars.count ||
        is_of_kind(graph->program, own.source, VAR_LOCAL)) {
        return own;
    }
    uint8_t in_call = find_since_entry(effects, own.source)[graph->links.items[link].exit];
    return chained((Drift){own.source, in_call ? in_call & ORDER_ANY : ORDER_ANY}, own.orders);
}
