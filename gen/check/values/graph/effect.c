#include "check/values/graph/effect.h"

static bool is_of_kind(const FlatProgram *program, uint32_t subject, FlatVarKind kind) {
    return subject < program->vars.count && program->vars.items[subject].kind == kind;
}

static Assigned *find_assigned(ValueGraph *graph, const LinkEffect *effect, uint32_t subject) {
    graph->stepper.work += 1 + effect->assigned.count / 4;
    VEC_EACH (Assigned, assigned, effect->assigned) {
        if (assigned->subject == subject) {
            return assigned;
        }
    }
    return NULL;
}

static SizeChange own_size_change(ValueGraph *graph, const LinkEffect *effect, uint32_t subject) {
    const Assigned *assigned = find_assigned(graph, effect, subject);
    if (assigned) {
        return assigned->size_change;
    }
    bool is_lost = subject == NONE ||
                   (effect->loses_fields && is_of_kind(graph->program, subject, VAR_FIELD)) ||
                   (effect->loses_locals && is_of_kind(graph->program, subject, VAR_LOCAL));
    return is_lost ? NO_SIZE_CHANGE : (SizeChange){subject, ORDER_EQUAL};
}

static SizeChange chained(SizeChange first, Orders then) {
    Orders orders = orders_chained(first.orders, then);
    return orders == ORDER_ANY ? NO_SIZE_CHANGE : (SizeChange){first.source, orders};
}

static void assign(ValueGraph *graph, LinkEffect *effect, uint32_t subject,
                   SizeChange size_change) {
    size_change = chained(own_size_change(graph, effect, size_change.source), size_change.orders);
    Assigned *assigned = find_assigned(graph, effect, subject);
    if (assigned) {
        assigned->size_change = size_change;
    } else {
        VEC_PUSH(graph->arena, effect->assigned, (Assigned){subject, size_change});
    }
}

static void lose(const FlatProgram *program, LinkEffect *effect, FlatVarKind kind) {
    VEC_EACH (Assigned, assigned, effect->assigned) {
        if (is_of_kind(program, assigned->subject, kind)) {
            assigned->size_change = NO_SIZE_CHANGE;
        }
    }
}

static void begin_state(ValueGraph *graph, LinkEffect *effect, const LinkMove *begin) {
    const FlatProgram *program = graph->program;
    FlatEntry entry = program->sequences.items[begin->what].entries.items[begin->where];
    const FlatState *state = &program->states.items[entry.state];
    lose(program, effect, VAR_LOCAL);
    effect->loses_locals = true;
    for (uint32_t i = 0; i < state->declared->param_count; i++) {
        if (precision_follows(graph->stepper.precision, state->first_var + i)) {
            assign(graph, effect, state->first_var + i,
                   (SizeChange){program->vars.count + entry.first_argument + i, ORDER_EQUAL});
        }
    }
}

const LinkEffect *effect_of_link(LinkEffects *effects, uint32_t link) {
    ValueGraph *graph = effects->graph;
    if (!effects->of_link) {
        effects->of_link = ARENA_ARRAY(graph->arena, LinkEffect *, graph->links.count);
    }
    if (effects->of_link[link]) {
        return effects->of_link[link];
    }
    LinkEffect *effect = effects->of_link[link] = ARENA_NEW(graph->arena, LinkEffect);
    graph_trace(graph, link, &effects->moves);
    VEC_EACH (const LinkMove, move, effects->moves) {
        if (move->kind == MOVE_SIZE_CHANGE) {
            assign(graph, effect, move->what, (SizeChange){move->where, move->orders});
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
static bool spread_over(LinkEffects *effects, uint32_t index, uint32_t global, uint8_t *known) {
    const GraphLink *link = &effects->graph->links.items[index];
    if (!link->is_instant || link->kind == LINK_CALL || !known[link->from] ||
        (link->kind == LINK_RETURN && !known[link->exit])) {
        return false;
    }
    Orders orders = known[link->from] & ORDER_ANY;
    if (link->kind == LINK_RETURN) {
        orders = orders_chained(orders, known[link->exit] & ORDER_ANY);
    }
    SizeChange own = own_size_change(effects->graph, effect_of_link(effects, index), global);
    orders = own.source == global ? orders_chained(orders, own.orders) : ORDER_ANY;
    uint8_t before = known[link->to];
    known[link->to] |= (uint8_t)(REACHED | orders);
    return known[link->to] != before;
}

/* For each node that is reached from its context's entry before any wait: REACHED, and the orders
 * in which the global's value there can stand to its value at the entry. */
static const uint8_t *find_since_entry(LinkEffects *effects, uint32_t global) {
    ValueGraph *graph = effects->graph;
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

SizeChange effect_size_change(LinkEffects *effects, uint32_t link, uint32_t subject) {
    ValueGraph *graph = effects->graph;
    SizeChange own = own_size_change(graph, effect_of_link(effects, link), subject);
    /* A call that has not waited has run no handler of its caller, so only globals can change. */
    if (graph->links.items[link].kind != LINK_RETURN || own.source >= graph->program->vars.count ||
        is_of_kind(graph->program, own.source, VAR_LOCAL)) {
        return own;
    }
    uint8_t in_call = find_since_entry(effects, own.source)[graph->links.items[link].exit];
    return chained((SizeChange){own.source, in_call ? in_call & ORDER_ANY : ORDER_ANY}, own.orders);
}
