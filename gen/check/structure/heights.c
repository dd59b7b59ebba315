/* Each height is the greatest of some sums of other heights, so they are longest paths, and a cycle
 * that adds to a height is growth. Only the heights that the depth rests on are made. */
#include "check/structure/heights.h"

#include "base/map.h"
#include "check/structure/cycles.h"
#include "check/structure/trail.h"

enum {
    /* A state's `after` interrupts each fire once. Up to this many are told apart; more are only
     * counted, as if each could be the tallest. */
    MAX_TIMERS_TOLD_APART = 4,
    COST_OF_RULE = 24,
    COST_OF_LOOK = 4
};

typedef enum HeightKind {
    HEIGHT_DEPTH,   /* of a state and all above it */
    HEIGHT_ESCAPE,  /* the same, at a time when `input` can get past the state */
    HEIGHT_ARRIVAL, /* of all above a state, at a time when `input` can reach its handlers */
} HeightKind;

typedef struct Height {
    HeightKind kind;
    uint32_t summary, input;
    uint32_t timers; /* arrival: the set, or the number, of those that may have fired */
} Height;

/* height >= rise + base + beside */
typedef struct HeightRule {
    uint32_t height, rise, base;
    uint32_t beside; /* FLOW_NONE but for an interrupt, which adds two heights */
    uint32_t call;   /* FLOW_NONE from an escape to its arrival */
} HeightRule;

typedef struct HeightSolver {
    Flow *flow;
    Arena scratch;
    Map numbers;
    VEC(Height) heights; /* the first are the depths, by summary */
    VEC(HeightRule) rules;
    /* The calls past which some input can get: the first of each summary, and each one's next. They
     * hold an index plus one. */
    uint32_t *first_leaky, *next_leaky;
    uint32_t *component;
    uint32_t *value;   /* by component */
    uint32_t *decider; /* by component: the rule that gives the value, plus one */
} HeightSolver;

/* ---- The rules ---- */

static uint32_t number_of(HeightSolver *measure, Height height) {
    bool is_new = false;
    uint32_t number =
        map_add(&measure->scratch, &measure->numbers, &height, sizeof height, &is_new);
    if (is_new) {
        VEC_PUSH(&measure->scratch, measure->heights, height);
    }
    return measure->flow->summaries.count + number;
}

static void add_rule(HeightSolver *measure, HeightRule rule) {
    measure->flow->budget -= COST_OF_RULE;
    VEC_PUSH(&measure->scratch, measure->rules, rule);
}

static uint32_t interrupting_timers(HeightSolver *measure, const IrState *state, uint32_t before) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < before; i++) {
        measure->flow->budget -= COST_OF_LOOK + state->timers.items[i]->code.instrs.count;
        count += ir_code_has(&state->timers.items[i]->code, IR_PUSH);
    }
    return count;
}

static uint32_t all_timers(HeightSolver *measure, const IrState *state) {
    uint32_t count = interrupting_timers(measure, state, state->timers.count);
    return count > MAX_TIMERS_TOLD_APART ? count : (1U << count) - 1;
}

/* The arrival that sets off an interrupt, or FLOW_NONE if that is none of `timers`. */
static uint32_t arrival_before(HeightSolver *measure, const FlowCall *call, uint32_t timers) {
    const IrHandler *handler = call->handler;
    const IrState *state = measure->flow->summaries.items[call->caller].state;
    if (ir_trigger_has(handler->trigger, IR_IS_TIMER)) {
        uint32_t count = interrupting_timers(measure, state, state->timers.count);
        bool is_counted = count > MAX_TIMERS_TOLD_APART;
        uint32_t own = is_counted ? 1 : 1U << interrupting_timers(measure, state, handler->timer);
        if (is_counted ? timers == 0 : !(timers & own)) {
            return FLOW_NONE;
        }
        timers -= own;
    }
    return number_of(measure, (Height){HEIGHT_ARRIVAL, call->caller,
                                       flow_trigger(measure->flow, handler), timers});
}

static void add_depth_rule(HeightSolver *measure, uint32_t index) {
    const FlowCall *call = &measure->flow->calls.items[index];
    /* A branch counts as one state, which stands for its holder. */
    bool is_above = call->kind == CALL_PUSH || call->kind == CALL_INTERRUPT;
    HeightRule rule = {call->caller, call->pending + is_above, call->callee, FLOW_NONE, index};
    if (call->kind == CALL_INTERRUPT) {
        rule.beside = arrival_before(
            measure, call, all_timers(measure, measure->flow->summaries.items[call->caller].state));
    }
    add_rule(measure, rule);
}

/* A goto adds to its state's escapes, and a push to its arrivals. */
static void add_call_rule(HeightSolver *measure, uint32_t number, uint32_t index) {
    const Flow *flow = measure->flow;
    Height height = measure->heights.items[number];
    const FlowCall *call = &flow->calls.items[index];

    if ((call->kind == CALL_GOTO) != (height.kind == HEIGHT_ESCAPE) ||
        !flow_escapes(flow, call->callee, height.input)) {
        return;
    }
    HeightRule rule = {number, call->pending, FLOW_NONE, FLOW_NONE, index};
    Height escape = {HEIGHT_ESCAPE, call->callee, height.input, 0};
    if (call->kind != CALL_INTERRUPT) {
        rule.base = number_of(measure, escape);
        add_rule(measure, rule);
        return;
    }
    rule.base = arrival_before(measure, call, height.timers);
    if (rule.base != FLOW_NONE) {
        rule.beside = number_of(measure, escape);
        add_rule(measure, rule);
    }
}

static void add_input_rules(HeightSolver *measure, uint32_t number) {
    Flow *flow = measure->flow;
    Height height = measure->heights.items[number];
    const StateSummary *summary = &flow->summaries.items[height.summary];
    bool pushes = false;
    for (uint32_t call = measure->first_leaky[height.summary]; call != 0 && flow->budget >= 0;
         call = measure->next_leaky[call - 1]) {
        flow->budget -= COST_OF_LOOK;
        pushes |= flow->calls.items[call - 1].kind != CALL_GOTO;
        add_call_rule(measure, number, call - 1);
    }
    if (height.kind != HEIGHT_ESCAPE || !pushes) {
        return;
    }
    flow->budget -= summary->handler_count;
    if (flow_lets_by(flow, height.summary, height.input)) {
        height.kind = HEIGHT_ARRIVAL;
        height.timers = all_timers(measure, summary->state);
        add_rule(measure,
                 (HeightRule){number, 1, number_of(measure, height), FLOW_NONE, FLOW_NONE});
    }
}

static void list_leaky_calls(HeightSolver *measure) {
    const Flow *flow = measure->flow;
    measure->first_leaky = ARENA_ARRAY(&measure->scratch, uint32_t, flow->summaries.count);
    measure->next_leaky = ARENA_ARRAY(&measure->scratch, uint32_t, flow->calls.count);
    for (uint32_t i = 0; i < flow->calls.count; i++) {
        const FlowCall *call = &flow->calls.items[i];
        /* An interrupt lands on the holder of a branch, whatever is in that. */
        if (call->kind != CALL_BRANCH && flow->summaries.items[call->callee].has_escapes) {
            measure->next_leaky[i] = measure->first_leaky[call->caller];
            measure->first_leaky[call->caller] = i + 1;
        }
    }
}

static void add_all_rules(HeightSolver *measure) {
    list_leaky_calls(measure);
    const Flow *flow = measure->flow;
    for (uint32_t summary = 0; summary < flow->summaries.count; summary++) {
        VEC_PUSH(&measure->scratch, measure->heights, (Height){HEIGHT_DEPTH, summary, 0, 0});
    }
    for (uint32_t call = 0; call < flow->calls.count && flow->budget >= 0; call++) {
        add_depth_rule(measure, call);
    }
    for (uint32_t i = flow->summaries.count; i < measure->heights.count && flow->budget >= 0; i++) {
        add_input_rules(measure, i);
    }
}

/* ---- Their solution ---- */

static bool adds_height(const HeightRule *rule) {
    return rule->rise > 0 || rule->beside != FLOW_NONE;
}

static uint32_t value_of(const HeightSolver *measure, uint32_t height) {
    return height == FLOW_NONE ? 0 : measure->value[measure->component[height]];
}

static uint32_t find_components(HeightSolver *measure) {
    Arc *arcs = ARENA_ARRAY(&measure->scratch, Arc, (size_t)measure->rules.count * 2);
    size_t count = 0;
    VEC_EACH (const HeightRule, rule, measure->rules) {
        arcs[count++] = (Arc){rule->height, rule->base};
        if (rule->beside != FLOW_NONE) {
            arcs[count++] = (Arc){rule->height, rule->beside};
        }
    }
    uint32_t component_count = 0;
    measure->component =
        components_find(&measure->scratch, measure->heights.count, arcs, count, &component_count);
    return component_count;
}

/* Returns false if the rule lies on a cycle that adds height. */
static bool apply(HeightSolver *measure, uint32_t index) {
    const HeightRule *rule = &measure->rules.items[index];
    uint32_t own = measure->component[rule->height];
    if (own == measure->component[rule->base] ||
        (rule->beside != FLOW_NONE && own == measure->component[rule->beside])) {
        return !adds_height(rule);
    }
    uint32_t sum = rule->rise + value_of(measure, rule->base) + value_of(measure, rule->beside);
    sum = sum > IR_MAX_DEPTH ? IR_MAX_DEPTH + 1 : sum;
    if (sum > measure->value[own]) {
        measure->value[own] = sum;
        measure->decider[own] = index + 1;
    }
    return true;
}

/* The depth rests on every height, so one that has no bound settles it. */
static uint32_t solve(HeightSolver *measure) {
    Arena *scratch = &measure->scratch;
    uint32_t count = find_components(measure);
    measure->value = ARENA_ARRAY(scratch, uint32_t, count);
    measure->decider = ARENA_ARRAY(scratch, uint32_t, count);
    for (uint32_t i = 0; i < measure->heights.count; i++) {
        measure->value[measure->component[i]] = measure->heights.items[i].kind != HEIGHT_ARRIVAL;
    }
    Arc *by_component = ARENA_ARRAY(scratch, Arc, measure->rules.count);
    for (uint32_t i = 0; i < measure->rules.count; i++) {
        by_component[i].from = measure->component[measure->rules.items[i].height];
    }
    const uint32_t *order = adjacency_of(scratch, count, by_component, measure->rules.count).order;
    for (uint32_t i = 0; i < measure->rules.count; i++) {
        if (!apply(measure, order[i])) {
            return DEPTH_UNBOUNDED;
        }
    }
    return value_of(measure, 0);
}

/* ---- Findings ---- */

static void add_rule_steps(CycleSteps *steps, const HeightSolver *measure, const HeightRule *rule) {
    const FlowCall *call = &measure->flow->calls.items[rule->call];
    const Height *height = &measure->heights.items[rule->height];
    if (height->kind == HEIGHT_DEPTH) {
        trail_add_way(steps, measure->flow, call->fact);
    } else {
        trail_add_interrupt(steps, measure->flow, call, height->input);
    }
}

/* A round reads best from the call that a run comes to first. */
static Finding spell_round(const HeightSolver *measure, Indices cycle) {
    const HeightRule *rules = measure->rules.items;
    uint32_t first = 0;
    for (uint32_t i = 1; i < cycle.count; i++) {
        first = rules[cycle.items[i]].call < rules[cycle.items[first]].call ? i : first;
    }
    Finding finding = {.kind = FINDING_GROWTH};
    for (uint32_t i = 0; i < cycle.count; i++) {
        add_rule_steps(&finding.cycle, measure, &rules[cycle.items[(first + i) % cycle.count]]);
    }
    return finding;
}

/* Growth is a state that leads to itself higher up, or interrupts of one state that pile up. Any
 * other cycle among the heights follows from one of the first kind. */
static void find_growth(HeightSolver *measure, Findings *growth) {
    CycleSearch search = {.arena = &measure->scratch, .node_count = measure->heights.count};
    for (uint32_t i = 0; i < measure->rules.count; i++) {
        const HeightRule *rule = &measure->rules.items[i];
        if (measure->heights.items[rule->height].kind == HEIGHT_DEPTH) {
            cycles_add_arc(&search, (Arc){rule->height, rule->base}, i, adds_height(rule));
        } else if (rule->beside != FLOW_NONE) {
            cycles_add_arc(&search, (Arc){rule->base, rule->height}, i, true);
        }
    }
    Indices rules;
    while (growth->count < STRUCTURE_MAX_FINDINGS && cycles_next(&search, &rules)) {
        findings_add(measure->flow->arena, growth, spell_round(measure, rules));
    }
}

static Finding way_up(const HeightSolver *measure) {
    Finding finding = {.kind = FINDING_GROWTH};
    for (uint32_t height = 0; measure->decider[measure->component[height]] != 0;) {
        const HeightRule *rule =
            &measure->rules.items[measure->decider[measure->component[height]] - 1];
        if (rule->height != 0) {
            add_rule_steps(&finding.cycle, measure, rule);
        }
        height = rule->base;
    }
    return finding;
}

uint32_t heights_measure(Flow *flow, Findings *growth) {
    HeightSolver measure = {.flow = flow, .scratch = arena_scratch(flow->arena)};
    VEC_RESERVE(&measure.scratch, measure.rules, flow->calls.count * 2);
    add_all_rules(&measure);
    uint32_t depth = flow->budget >= 0 ? solve(&measure) : 0;
    if (depth == DEPTH_UNBOUNDED) {
        find_growth(&measure, growth);
    } else if (depth > IR_MAX_DEPTH) {
        Finding finding = way_up(&measure);
        VEC_PUSH(flow->arena, *growth, finding);
    }
    arena_free(&measure.scratch);
    return depth;
}

/* Cut the sum that gives the depth at each rule with a quota. Every piece is made of the other
 * rules, so it is no more than their solution. Where a piece is cut, it counts the least value of
 * that height, which is 1 but for an arrival. */
uint32_t heights_within_quotas(const Flow *flow, const uint32_t *quota_of_call, Indices quotas) {
    Flow spent = *flow;
    spent.budget = STRUCTURE_BUDGET;
    HeightSolver measure = {.flow = &spent, .scratch = arena_scratch(flow->arena)};
    add_all_rules(&measure);
    VEC(HeightRule) cuts = {0};
    uint32_t kept = 0;
    VEC_EACH (const HeightRule, rule, measure.rules) {
        if (rule->call != FLOW_NONE && quota_of_call[rule->call] != FLOW_NONE) {
            VEC_PUSH(&measure.scratch, cuts, *rule);
        } else {
            measure.rules.items[kept++] = *rule;
        }
    }
    measure.rules.count = kept;
    uint64_t depth = spent.budget >= 0 ? solve(&measure) : DEPTH_UNBOUNDED;
    uint32_t *tallest = ARENA_ARRAY(&measure.scratch, uint32_t, quotas.count);
    for (uint32_t i = 0; i < cuts.count && depth <= IR_MAX_DEPTH; i++) {
        const HeightRule *cut = &cuts.items[i];
        uint32_t quota = quota_of_call[cut->call];
        uint32_t added = cut->rise + value_of(&measure, cut->base) +
                         value_of(&measure, cut->beside) -
                         (measure.heights.items[cut->height].kind != HEIGHT_ARRIVAL);
        if (added > tallest[quota]) {
            depth += (uint64_t)(added - tallest[quota]) * quotas.items[quota];
            tallest[quota] = added;
        }
    }
    arena_free(&measure.scratch);
    return depth <= IR_MAX_DEPTH ? (uint32_t)depth : DEPTH_UNBOUNDED;
}
