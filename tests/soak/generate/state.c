/* Random states and traits, with their handlers and hooks. */
#include "soak/generate/generator.h"

#include <string.h>

/* `test`, unless NULL, is its condition, which an `after` cannot have. */
static void write_handler_head(Generator *g, Head head, const char *test) {
    g->place = head == HEAD_EVENT ? PLACE_EVENT : head == HEAD_SIGNAL ? PLACE_SIGNAL : PLACE_TIMED;
    if (head == HEAD_AFTER) {
        const char *name = label(g);
        line(g, "%safter %s {", name, duration(g));
    } else if (head == HEAD_WHEN) {
        line(g, "when (%s) {", test ? test : condition(g));
    } else {
        uint32_t index = below(g, head == HEAD_EVENT ? g->event_count : g->signal_count);
        const char *bound = head == HEAD_EVENT ? bindings(g, &g->events[index]) : "";
        const char *clause = test ? arena_printf(g->arena, " when (%s)", test) : when_clause(g, 30);
        line(g, "on %c%u%s%s {", head == HEAD_EVENT ? 'e' : 's', index, bound, clause);
    }
}

/* A later state, with a guard if the handler can run while it is on the stack; or state_count. */
static uint32_t interrupt_target(Generator *g, Head head) {
    if (slips(g)) {
        return below(g, g->state_count);
    }
    if (head == HEAD_AFTER || head == HEAD_SIGNAL) {
        return later_state(g);
    }
    for (int tries = 0; tries < 3; tries++) {
        uint32_t state = later_state(g);
        Guard guard = state < g->state_count ? g->states[state].guard : GUARD_NONE;
        if (guard != GUARD_NONE && guard != GUARD_COUNTDOWN &&
            (guard != GUARD_SWALLOWS || head == HEAD_EVENT)) {
            return state;
        }
    }
    return g->state_count;
}

static void write_handler(Generator *g) {
    Head head = (Head)random_weighted(&g->random, g->head_weights, HEAD_COUNT);
    bool interrupts = g->uses[FEATURE_INTERRUPT] && chance(g, 60);
    uint32_t target = interrupts ? interrupt_target(g, head) : g->state_count;
    target = within_zones(g, "push", target);
    bool pushes = target < g->state_count;
    const char *test = pushes && !slips(g) ? entry_test(g, target) : NULL;
    bool tests_in_head = head != HEAD_AFTER && chance(g, 70);
    write_handler_head(g, head, tests_in_head ? test : NULL);
    test = tests_in_head ? NULL : test;
    write_statements(g, g->is_terse ? chance(g, 20) : below(g, pushes ? 2 : 3));
    if (pushes && test) {
        line(g, "if (%s) {", test);
        write_entry(g, "push", target);
        line(g, "}");
    } else if (pushes) {
        write_entry(g, "push", target);
    } else if (chance(g, g->is_terse ? 75 : 55)) {
        write_exit(g);
    }
    line(g, "}");
}

static void write_hook(Generator *g) {
    static const char *const hooks[] = {"exit",        "exit",    "tick", "tick",
                                        "interrupted", "resumed", "draw"};
    uint32_t hook = below(g, COUNT_OF(hooks));
    bool is_loaded = adds(g, ADD_LOADED, 40);
    g->place = is_loaded || hook + 1 == COUNT_OF(hooks) ? PLACE_DRAW : PLACE_HOOK;
    Variable *outer = arena_copy(g->arena, g->scope.items, g->scope.count, sizeof(Variable));
    uint32_t outer_count = g->scope.count;
    VEC_EACH (Variable, variable, g->scope) {
        variable->is_writable &= g->place != PLACE_DRAW;
    }
    const char *clause = when_clause(g, 20);
    if (!is_loaded && strcmp(hooks[hook], "exit") == 0 && adds(g, ADD_LOADED, 50)) {
        clause = chance(g, 70) ? " when (!loading)" : " when (loading)";
    }
    line(g, "on %s%s {", is_loaded ? "loaded" : hooks[hook], clause);
    write_statements(g, random_between(&g->random, 1, 2));
    line(g, "}");
    for (uint32_t i = 0; i < outer_count; i++) {
        g->scope.items[i] = outer[i];
    }
}

static void write_handler_or_hook(Generator *g) {
    uint32_t scope_count = g->scope.count;
    g->nesting = 1;
    g->has_waited = false;
    if (!g->uses[FEATURE_HOOK] || chance(g, g->has_values ? 70 : 90)) {
        write_handler(g);
    } else {
        write_hook(g);
    }
    g->scope.count = scope_count;
    g->place = PLACE_BODY;
    g->nesting = 0;
}

static void write_trait_variable(Generator *g, TraitPlan *plan) {
    write_declaration(g);
    VEC_PUSH(g->arena, plan->variables, VEC_LAST(g->scope));
}

/* An interrupt that only a variable of the trait keeps from piling up. */
static void write_charged_interrupt(Generator *g, TraitPlan *plan, uint32_t target) {
    Variable charges = {fresh_name(g, "left"), KIND_INT, chance(g, 30), .steers = true};
    line(g, "int %s = %s;", charges.name, tame_value(g, KIND_INT));
    add_to_scope(g, charges);
    VEC_PUSH(g->arena, plan->variables, charges);
    uint32_t scope_count = g->scope.count;
    write_handler_head(g, chance(g, 70) ? HEAD_EVENT : HEAD_WHEN,
                       arena_printf(g->arena, "(%s %s 0)", charges.name, slips(g) ? "!=" : ">"));
    line(g, "%s -= %u;", charges.name, slips(g) ? below(g, 3) : 1);
    write_entry(g, "push", target);
    line(g, "}");
    g->scope.count = scope_count;
    g->place = PLACE_BODY;
}

void write_trait(Generator *g, uint32_t trait) {
    TraitPlan *plan = &g->traits[trait];
    uint32_t scope_count = g->scope.count;
    plan->params = signature(g, steering_kind, g->may_add[ADD_TRAIT_ARGUMENT] ? 65 : 30);
    g->state = g->state_count / 2;
    g->zone = g->states[g->state_count - 1].zone;
    g->result = plan->result = g->states[below(g, g->state + 1)].result;
    g->countdown = NULL;
    g->has_left = false;
    line(g, "trait T%u%s {", trait, parameters(g, &plan->params, false));
    for (uint32_t count = random_between(&g->random, 1, 2); count > 0; count--) {
        uint32_t target = later_state(g);
        bool has_variable = g->may_add[ADD_TRAIT_VARIABLE] && chance(g, 75);
        if (has_variable && target < g->state_count && chance(g, 35)) {
            write_charged_interrupt(g, plan, target);
            continue;
        }
        if (has_variable) {
            write_trait_variable(g, plan);
        }
        write_handler_or_hook(g);
    }
    line(g, "}");
    plan->leaves = g->has_left;
    g->scope.count = scope_count;
}

/* A trait's handlers lead to the later half of the states, which therefore seldom take one. */
static bool takes_trait(Generator *g, const TraitPlan *plan) {
    return (!plan->leaves || plan->result == g->result) &&
           (g->state <= g->state_count / 2 ? chance(g, 65) : slips(g));
}

static const char *trait_arguments(Generator *g, const TraitPlan *plan) {
    bool varies = plan->params.count > 0 && adds(g, ADD_TRAIT_ARGUMENT, 80);
    return varies ? varying_arguments(g, &plan->params) : arguments(g, &plan->params, true);
}

/* Adds the variables that the state sees to the scope: not those of a trait that it has twice. */
static const char *trait_list(Generator *g) {
    Text list = {.arena = g->arena};
    for (uint32_t trait = 0; trait < g->trait_count; trait++) {
        const TraitPlan *plan = &g->traits[trait];
        if (!takes_trait(g, plan)) {
            continue;
        }
        const char *first = trait_arguments(g, plan);
        const char *second = chance(g, 30) ? trait_arguments(g, plan) : first;
        text_printf(&list, "%sT%u%s", list.length > 0 ? ", " : " with ", trait, first);
        if (plan->variables.count > 0) {
            note_addition(g, ADD_TRAIT_VARIABLE);
        }
        if (strcmp(first, second) != 0) {
            text_printf(&list, ", T%u%s", trait, second);
            continue;
        }
        VEC_EACH (const Variable, variable, plan->variables) {
            add_to_scope(g, *variable);
        }
    }
    return text_string(&list);
}

static const char *guard_statement(Generator *g, const StatePlan *plan, const char *change) {
    const char *statement = arena_printf(g->arena, "%s%s", plan->guard_variable, change);
    return plan->guards_by_function ? call_that_does(g, statement) : statement;
}

static void write_guard_handlers(Generator *g, const StatePlan *plan) {
    static const char *const releases[] = {[GUARD_FLAG] = " = false",
                                           [GUARD_MODE] = " = Mode.A",
                                           [GUARD_COUNTER] = "--",
                                           [GUARD_FUEL] = "++"};
    if (plan->guard == GUARD_SWALLOWS) {
        for (uint32_t event = 0; event < g->event_count; event++) {
            if (!slips(g)) {
                line(g, "on e%u { }", event);
            }
        }
    } else if (plan->guard_variable && chance(g, plan->guard == GUARD_FUEL ? 30 : 85)) {
        line(g, "on exit %s;", guard_statement(g, plan, releases[plan->guard]));
    }
}

static void write_guard_claim(Generator *g, const StatePlan *plan) {
    static const char *const claims[] = {
        [GUARD_FLAG] = " = true", [GUARD_MODE] = " = Mode.B", [GUARD_COUNTER] = "++"};
    if (plan->guard_variable && plan->guard != GUARD_FUEL) {
        write_statements(g, slips(g));
        line(g, "%s;", guard_statement(g, plan, claims[plan->guard]));
    }
}

static void write_body(Generator *g, const StatePlan *plan, bool must_wait) {
    g->has_waited = g->has_point = false;
    write_guard_claim(g, plan);
    write_statements(g, !g->is_terse && chance(g, 50));
    write_way_on(g);
    if (may_fork(g) && chance(g, g->state == 0 ? 60 : 20)) {
        g->nesting++;
        write_fork(g);
        g->nesting--;
    }
    write_statements(g, !g->is_terse && chance(g, 50) ? 2 : 1);
    if (chance(g, g->state == 0 ? 60 : 12)) {
        line(g, "%sstay;", label(g));
        return;
    }
    if (must_wait && !g->has_point) {
        write_wait(g);
    }
    if (chance(g, g->result == NO_RESULT ? 45 : 30)) {
        write_exit(g);
    }
    if (g->result != NO_RESULT) {
        write_pop(g);
    }
}

void write_state(Generator *g, uint32_t state) {
    const StatePlan *plan = &g->states[state];
    uint32_t scope_count = g->scope.count;
    g->state = state;
    g->zone = plan->zone;
    g->result = plan->result;
    const char *params = parameters(g, &plan->params, true);
    const char *traits = trait_list(g);
    g->countdown = plan->guard == GUARD_COUNTDOWN ? g->scope.items[scope_count].name : NULL;
    bool is_modal = plan->guard == GUARD_MODAL || (g->uses[FEATURE_MODAL] && chance(g, 6));
    const char *type =
        plan->result == NO_RESULT ? "" : arena_printf(g->arena, "%s ", kind_names[plan->result]);
    line(g, "%sstate %sS%u%s%s%s {", is_modal ? "modal " : "", type, state, former_name(g), params,
         traits);
    bool guards_first = chance(g, 60);
    if (guards_first) {
        write_guard_handlers(g, plan);
    }
    uint32_t head_count = below(g, 3) + (state == 0 ? 1 + below(g, 2) : 0);
    for (uint32_t i = 0; i < head_count; i++) {
        if (g->has_values && chance(g, 20)) {
            write_declaration(g);
        }
        write_handler_or_hook(g);
    }
    if (!guards_first) {
        write_guard_handlers(g, plan);
    }
    write_body(g, plan, head_count > 0 || traits[0] != '\0' || plan->guard == GUARD_SWALLOWS);
    line(g, "}");
    g->scope.count = scope_count;
}
