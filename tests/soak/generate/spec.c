/* A random spec as a whole: its character, its declarations and the plan of its states. */
#include "soak/generate/generator.h"

const char *const flavour_names[FLAVOUR_COUNT] = {"structure", "values", "arithmetic",
                                                  "everything"};

const char *const addition_names[ADD_COUNT] = {
    "function",       "result",         "until",     "branch", "kept",
    "trait-variable", "trait-argument", "table",     "enum",   "path",
    "narrow",         "pointer",        "assertion", "goal",   "loaded"};

Flavour flavour_of_seed(uint32_t seed) {
    static const Flavour cycle[] = {FLAVOUR_STRUCTURE, FLAVOUR_VALUES,     FLAVOUR_EVERYTHING,
                                    FLAVOUR_VALUES,    FLAVOUR_STRUCTURE,  FLAVOUR_ARITHMETIC,
                                    FLAVOUR_VALUES,    FLAVOUR_EVERYTHING, FLAVOUR_STRUCTURE,
                                    FLAVOUR_VALUES};
    return cycle[seed % COUNT_OF(cycle)];
}

/* Specs leave features out, so that the rest meet more often, and so that the emitter's output is
 * tried with and without each. */
static void choose_features(Generator *g) {
    static const uint32_t percents[] = {100, 100, 85, 55};
    uint32_t percent = RANDOM_PICK(&g->random, percents);
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        g->uses[feature] = chance(g, percent);
    }
    g->uses[FEATURE_WAIT] |= !g->uses[FEATURE_YIELD] && !g->uses[FEATURE_AWAIT];
    g->has_long_times = g->flavour == FLAVOUR_EVERYTHING && chance(g, 15);
    g->greatest_count = g->flavour == FLAVOUR_VALUES && chance(g, 10) ? 64 : 3;
}

/* One spec in twelve keeps to 0.1. Each of the others has a few additions, and what they need. */
static void choose_additions(Generator *g) {
    static const uint32_t percents[ADD_COUNT] = {
        [ADD_FUNCTION] = 55,       [ADD_RESULT] = 50,         [ADD_UNTIL] = 30,   [ADD_KEPT] = 40,
        [ADD_TRAIT_VARIABLE] = 25, [ADD_TRAIT_ARGUMENT] = 25, [ADD_TABLE] = 30,   [ADD_ENUM] = 25,
        [ADD_PATH] = 15,           [ADD_NARROW] = 20,         [ADD_POINTER] = 12, [ADD_BRANCH] = 40,
        [ADD_ASSERTION] = 25,      [ADD_GOAL] = 20,           [ADD_LOADED] = 15};
    bool *may = g->may_add;
    uint32_t choices = g->has_values ? ADD_COUNT : ADD_KEPT + 1;
    if (below(g, 12) == 0) {
        return;
    }
    for (Addition addition = 0; addition < choices; addition++) {
        may[addition] = chance(g, percents[addition]);
    }
    may[below(g, choices)] = true;
    g->shuns_zero = chance(g, 40);
    g->has_kind[KIND_MODE] |= may[ADD_ENUM];
    g->has_kind[KIND_THING] |= may[ADD_POINTER];
    g->uses[FEATURE_PUSH] |= may[ADD_RESULT] || may[ADD_BRANCH];
    g->uses[FEATURE_HOOK] |= may[ADD_LOADED];
    g->uses[FEATURE_AWAIT] |= may[ADD_KEPT];
    g->uses[FEATURE_INTERRUPT] |= may[ADD_KEPT];
    g->has_limits |= g->has_values && may[ADD_FUNCTION] && chance(g, 15);
    if (may[ADD_KEPT] && g->event_count == 1 && chance(g, 70)) {
        g->event_count = 2;
    }
    if (may[ADD_RESULT] && g->signal_count == 0) {
        g->signal_count = chance(g, 50);
    }
    if (may[ADD_TRAIT_VARIABLE] || may[ADD_TRAIT_ARGUMENT]) {
        g->trait_count = random_between(&g->random, 1, MOST_TRAITS);
    }
}

static uint32_t taste(Generator *g, bool is_possible) {
    static const uint32_t weights[] = {1, 2, 4, 12};
    return is_possible ? RANDOM_PICK(&g->random, weights) : 0;
}

/* What is rare on the whole is common in some specs. */
static void choose_tastes(Generator *g) {
    g->head_weights[HEAD_EVENT] = 2 * taste(g, true);
    g->head_weights[HEAD_SIGNAL] = taste(g, g->signal_count > 0);
    g->head_weights[HEAD_WHEN] = taste(g, g->uses[FEATURE_WHEN]);
    g->head_weights[HEAD_AFTER] = 2 * taste(g, g->has_timers);
    g->exit_weights[OUT_GOTO] = taste(g, true);
    g->exit_weights[OUT_POP] = 2;
    g->exit_weights[OUT_THROW] = g->head_weights[HEAD_SIGNAL];
    g->exit_weights[OUT_PASS] = taste(g, g->uses[FEATURE_PASS]);
}

static void choose_character(Generator *g) {
    static const uint32_t risks[] = {0, 3, 8, 15, 30};
    bool is_everything = g->flavour == FLAVOUR_EVERYTHING;
    g->risk = RANDOM_PICK(&g->random, risks);
    g->has_values = g->flavour != FLAVOUR_STRUCTURE;
    g->is_terse = g->flavour != FLAVOUR_ARITHMETIC && !is_everything && chance(g, 55);
    g->has_arithmetic = g->flavour == FLAVOUR_ARITHMETIC || is_everything;
    g->has_timers = g->has_values && chance(g, is_everything ? 70 : 35);
    g->has_seconds = chance(g, is_everything ? 60 : 15);
    g->has_limits = g->has_values && chance(g, is_everything ? 40 : 20);
    g->has_kind[KIND_BOOL] = g->has_kind[KIND_INT] = true;
    g->has_kind[KIND_FLOAT] =
        g->flavour == FLAVOUR_ARITHMETIC || chance(g, is_everything ? 70 : 10);
    g->has_kind[KIND_MODE] = g->has_values && chance(g, 45);
    g->has_kind[KIND_THING] = is_everything && chance(g, 40);
    g->has_kind[KIND_STRING] = chance(g, is_everything ? 50 : 5);
    uint32_t most_states = g->flavour == FLAVOUR_ARITHMETIC ? 3 : chance(g, 8) ? MOST_STATES : 5;
    g->state_count = random_between(&g->random, 2, most_states);
    g->event_count = random_between(&g->random, 1, g->is_terse ? 2 : MOST_EVENTS);
    g->signal_count = g->is_terse ? chance(g, 60) : below(g, 3);
    g->trait_count =
        chance(g, g->is_terse ? 45 : 25) ? random_between(&g->random, 1, MOST_TRAITS) : 0;
}

/* What the game supplies cannot be a string. */
static Kind outside_kind(Generator *g) {
    Kind kind = random_kind(g);
    return kind == KIND_STRING || (!g->has_arithmetic && chance(g, 40)) ? KIND_BOOL : kind;
}

static void declare_types_and_functions(Generator *g) {
    if (g->has_kind[KIND_MODE]) {
        line(g, "enum Mode { A, B, C }");
    }
    if (g->has_kind[KIND_THING]) {
        line(g, "type Thing%s;",
             g->may_add[ADD_POINTER] || chance(g, 50) ? " = \"struct thing *\"" : "");
    }
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        if (g->has_kind[kind]) {
            line(g, "action put_%s(%s value);", kind_names[kind], kind_names[kind]);
        }
        if (g->has_kind[kind] && kind != KIND_STRING) {
            line(g, "query %s get_%s();", kind_names[kind], kind_names[kind]);
        }
    }
    if (g->has_values) {
        line(g, "action put_pair(int first, bool second);");
        line(g, "query bool test(int value);");
    }
    if (g->has_arithmetic) {
        line(g, "const int FEW = 2 + 2;");
        line(g, "const float HALF = 1 / 2.0;");
    }
}

static void declare_inputs(Generator *g) {
    for (uint32_t event = 0; event < g->event_count; event++) {
        Signature *params = &g->events[event];
        *params = signature(g, outside_kind, 30);
        g->is_kept[event] = g->may_add[ADD_KEPT] && (event == 0 || chance(g, 30));
        Text list = {.arena = g->arena};
        for (uint32_t i = 0; i < params->count; i++) {
            text_printf(&list, "%s%s a%u", i == 0 ? "(" : ", ", kind_names[params->kinds[i]], i);
        }
        line(g, "%sevent e%u%s%s;", g->is_kept[event] ? "kept " : "", event, text_string(&list),
             params->count > 0 ? ")" : "");
    }
    if (g->signal_count > 0) {
        line(g, "signal s0%s;", g->signal_count > 1 ? ", s1" : "");
    }
}

static void declare_externals(Generator *g) {
    static const char *const forms[][2] = {{"field", "member"},
                                           {"const field", "fixed"},
                                           {"field", "member"},
                                           {"const field", "fixed"},
                                           {"const", "FROM_C"}};
    static const char *const paths[] = {"body.", "body.", "body.speed.", "input."};
    static const char *const widths[] = {"int8_t",   "uint8_t", "int8_t",  "uint8_t",
                                         "uint16_t", "int16_t", "uint32_t"};
    uint32_t count = g->has_values && chance(g, g->has_arithmetic ? 70 : 35) ? 1 + below(g, 3) : 0;
    count += g->may_add[ADD_NARROW] || g->may_add[ADD_PATH];
    if (count > 0) {
        line(g, "include %s;", chance(g, 50) ? "\"body.h\"" : "<body.h>");
        line(g, "context %s;", chance(g, 50) ? "Body" : "\"struct body\"");
    }
    for (uint32_t i = 0; i < count; i++) {
        const char *const *form =
            forms[below(g, i == 0 && g->may_add[ADD_NARROW] ? 3 : COUNT_OF(forms))];
        Variable external = {.name = fresh_name(g, form[1]), .is_writable = form[0][0] == 'f'};
        external.kind = outside_kind(g);
        const char *type = kind_names[external.kind];
        bool is_field = form != forms[COUNT_OF(forms) - 1];
        if (is_field && adds(g, ADD_NARROW, i == 0 ? 100 : 40)) {
            type = RANDOM_PICK(&g->random, widths);
            external.width = ir_width_named(type);
            external.kind = KIND_INT;
        }
        if (is_field && adds(g, ADD_PATH, 80)) {
            external.name =
                arena_printf(g->arena, "%s%s", RANDOM_PICK(&g->random, paths), external.name);
        }
        external.steers = external.kind != KIND_THING && chance(g, 70);
        line(g, "%s %s %s;", form[0], type, external.name);
        add_to_scope(g, external);
    }
}

/* `first` may be NULL. */
static const char *declare_variable(Generator *g, Kind kind, bool steers, const char *first) {
    Variable variable = {fresh_name(g, steers ? "g" : "data"), kind, true, .steers = steers};
    line(g, "%s %s%s%s%s;", kind_names[kind], variable.name, former_name(g), first ? " = " : "",
         first ? first : "");
    add_to_scope(g, variable);
    return variable.name;
}

static void declare_variables(Generator *g) {
    for (uint32_t count = g->has_values ? below(g, g->has_arithmetic ? 5 : 3) : 0; count > 0;
         count--) {
        Kind kind = random_kind(g);
        bool steers = kind != KIND_THING && chance(g, g->has_arithmetic ? 40 : 90);
        const char *first = steers ? tame_literal(g, kind) : literal(g, kind);
        declare_variable(g, kind, steers, kind == KIND_THING || chance(g, 25) ? NULL : first);
    }
}

/* Half of the guards' variables stay out of the scope, safe from stray assignments. */
static const char *guard_variable(Generator *g, Kind kind, const char *first) {
    Variable shared = pick_variable(g, kind, NEED_WRITABLE | NEED_STEERING);
    if (shared.name && chance(g, 20)) {
        return shared.name;
    }
    const char *name = declare_variable(g, kind, true, first);
    g->scope.count -= chance(g, 50);
    return name;
}

static Kind result_kind(Generator *g, bool is_first) {
    if (!g->may_add[ADD_RESULT] || !chance(g, is_first ? 10 : 80)) {
        return NO_RESULT;
    }
    return chance(g, 30) ? KIND_BOOL : random_kind(g);
}

static void plan_state(Generator *g, StatePlan *plan, bool is_first) {
    uint32_t valued = g->has_values;
    const uint32_t weights[] = {
        [GUARD_NONE] = is_first ? 12 : 3 - 2 * valued,
        [GUARD_MODAL] = g->uses[FEATURE_MODAL] ? 4 - 3 * valued : 0,
        [GUARD_SWALLOWS] = valued ? 1 : 3,
        [GUARD_FLAG] = 4 * valued,
        [GUARD_MODE] = g->has_kind[KIND_MODE] ? 2 : 0,
        [GUARD_COUNTER] = 2 * valued,
        [GUARD_FUEL] = 2 * valued,
        [GUARD_COUNTDOWN] = 3 * valued,
    };
    plan->guard = (Guard)random_weighted(&g->random, weights, COUNT_OF(weights));
    bool can_nest = g->uses[FEATURE_PUSH] || g->uses[FEATURE_INTERRUPT];
    plan->layer = is_first ? 0 : plan[-1].layer + (can_nest && chance(g, 75));
    if (g->may_add[ADD_BRANCH] && !is_first) {
        bool begins_zone = plan->layer > plan[-1].layer && chance(g, 70);
        plan->zone = begins_zone ? (uint32_t)(plan - g->states) : plan[-1].zone;
    }
    plan->params = signature(g, is_first ? steering_kind : random_kind, 30);
    plan->result =
        !is_first && plan->layer == plan[-1].layer ? plan[-1].result : result_kind(g, is_first);
    switch (plan->guard) {
    case GUARD_FLAG: plan->guard_variable = guard_variable(g, KIND_BOOL, "false"); break;
    case GUARD_MODE: plan->guard_variable = guard_variable(g, KIND_MODE, NULL); break;
    case GUARD_COUNTER: plan->guard_variable = guard_variable(g, KIND_INT, "0"); break;
    case GUARD_FUEL:
        plan->guard_variable =
            guard_variable(g, KIND_INT, arena_printf(g->arena, "%u", count_bound(g)));
        break;
    case GUARD_COUNTDOWN: plan->params = (Signature){{KIND_INT}, 1}; break;
    case GUARD_NONE:
    case GUARD_MODAL:
    case GUARD_SWALLOWS: break;
    }
    plan->guards_by_function = plan->guard_variable && g->may_add[ADD_FUNCTION] && chance(g, 35);
}

static void declare_limits(Generator *g) {
    if (g->has_limits && chance(g, 35)) {
        line(g, "limit depth %u;", random_between(&g->random, 1, 8));
    }
    if (g->has_limits && chance(g, 30)) {
        line(g, "limit steps %u;", random_between(&g->random, 1, 12));
    }
    if (g->flavour == FLAVOUR_EVERYTHING && chance(g, 30)) {
        line(g, "limit queue %u;", random_between(&g->random, 1, 3));
    }
}

static void declare_start(Generator *g) {
    const char *first = arguments(g, &g->states[0].params, true);
    uint32_t second = below(g, g->state_count);
    const Signature *params = &g->states[second].params;
    bool has_constants = params->kinds[0] != KIND_THING && params->kinds[1] != KIND_THING;
    if (has_constants && chance(g, 15)) {
        line(g, "start S0%s, S%u%s;", first, second, arguments(g, params, true));
    } else {
        line(g, "start S0%s;", first);
    }
}

static Generator generate(Arena *arena, uint32_t seed) {
    Generator generator = {.arena = arena,
                           .random = {seed},
                           .text = {.arena = arena},
                           .asides = {.arena = arena},
                           .flavour = flavour_of_seed(seed)};
    Generator *g = &generator;
    choose_character(g);
    choose_features(g);
    choose_additions(g);
    choose_tastes(g);
    line(g, "machine m%u;", seed);
    uint32_t first_imported = chance(g, 5) ? below(g, g->state_count) : g->state_count;
    if (first_imported < g->state_count) {
        line(g, "import \"part.fsm\";");
    }
    declare_types_and_functions(g);
    declare_tables(g);
    declare_inputs(g);
    declare_externals(g);
    declare_variables(g);
    for (uint32_t state = 0; state < g->state_count; state++) {
        plan_state(g, &g->states[state], state == 0);
    }
    declare_limits(g);
    declare_start(g);
    declare_goals(g);
    g->global_count = g->scope.count;
    write_functions(g);
    for (uint32_t trait = 0; trait < g->trait_count; trait++) {
        write_trait(g, trait);
    }
    for (uint32_t state = 0; state < g->state_count; state++) {
        text_add(&g->text, state == first_imported ? IMPORT_MARKER : "");
        write_state(g, state);
    }
    text_add(&g->text, text_string(&g->asides));
    return generator;
}

const char *generate_spec(Arena *arena, uint32_t seed) {
    Generator generator = generate(arena, seed);
    return text_string(&generator.text);
}

uint32_t additions_of_seed(uint32_t seed) {
    Arena arena = {0};
    uint32_t additions = generate(&arena, seed).additions;
    arena_free(&arena);
    return additions;
}
