/* Random functions, and the small ones that guards and loops ask for. */
#include "soak/generate/generator.h"

/* PLACE_TIMED stands for all that is no hook. */
static bool keeps_rules_of(const FunctionPlan *plan, Place place) {
    return place == PLACE_DRAW ? plan->place == PLACE_DRAW
                               : place != PLACE_HOOK || plan->place != PLACE_TIMED;
}

const char *function_call(Generator *g, Kind kind, bool must_be_tame) {
    uint32_t picked = 0;
    uint32_t seen = 0;
    for (uint32_t i = 0; i < g->function_count; i++) {
        const FunctionPlan *plan = &g->functions[i];
        bool suits =
            (kind == NO_RESULT || plan->result == kind) && (plan->is_tame || !must_be_tame);
        if (suits && keeps_rules_of(plan, g->place) && below(g, ++seen) == 0) {
            picked = i;
        }
    }
    if (seen == 0) {
        return NULL;
    }
    if (!g->function) {
        note_addition(g, ADD_FUNCTION);
    }
    /* Its arguments call only earlier functions, so that the text ends. */
    uint32_t function_count = g->function_count;
    g->function_count = picked + chance(g, 20);
    const char *list = arguments(g, &g->functions[picked].params, false);
    g->function_count = function_count;
    return arena_printf(g->arena, "f%u%s", picked, list[0] != '\0' ? list : "()");
}

void write_return(Generator *g) {
    const FunctionPlan *plan = g->function;
    if (plan->result == NO_RESULT) {
        line(g, "return;");
    } else if (plan->result == KIND_BOOL && g->has_values && chance(g, 50)) {
        line(g, "return %s;", condition(g));
    } else if (!plan->is_tame) {
        line(g, "return %s;", expression(g, plan->result, g->has_values + g->has_arithmetic));
    } else {
        Variable source = pick_variable(g, plan->result, NEED_STEERING);
        line(g, "return %s;",
             source.name && chance(g, 50) ? source.name : tame_value(g, plan->result));
    }
}

static void write_function_end(Generator *g) {
    if (chance(g, 20)) {
        line(g, "if (%s) {", condition(g));
        write_return(g);
        line(g, "} else {");
        write_return(g);
        line(g, "}");
    } else if (g->function->result != NO_RESULT) {
        write_return(g);
    }
}

/* A change that shows whether the operands around the call are read in their order. */
static void write_side_effect(Generator *g) {
    uint32_t scope_count = g->scope.count;
    g->scope.count = g->global_count;
    write_assignment(g);
    g->scope.count = scope_count;
}

static void write_function(Generator *g, FunctionPlan *plan) {
    static const Place places[] = {PLACE_TIMED, PLACE_TIMED, PLACE_TIMED,
                                   PLACE_HOOK,  PLACE_HOOK,  PLACE_DRAW};
    plan->params = signature(g, random_kind, 55);
    plan->result = chance(g, g->has_values ? 25 : 70) ? NO_RESULT : random_kind(g);
    plan->place = RANDOM_PICK(&g->random, places);
    /* A spec of structure alone never uses a result, but may drop one. */
    plan->is_tame = g->has_values && chance(g, g->has_arithmetic ? 45 : 90);
    g->function = plan;
    g->place = plan->place;
    Variables globals = g->scope;
    g->scope = (Variables){0};
    VEC_EACH (const Variable, global, globals) {
        add_to_scope(g, *global);
        VEC_LAST(g->scope).is_writable &= plan->place != PLACE_DRAW;
    }
    const char *params = parameters(g, &plan->params, true);
    line(g, "%s f%u%s {", plan->result == NO_RESULT ? "void" : kind_names[plan->result],
         g->function_count, params[0] != '\0' ? params : "()");
    if (g->has_values && chance(g, 35)) {
        write_side_effect(g);
    }
    write_statements(g, below(g, g->is_terse ? 2 : 3) + (plan->result == NO_RESULT));
    write_function_end(g);
    line(g, "}");
    g->scope = globals;
    g->place = PLACE_BODY;
    g->function = NULL;
}

void write_functions(Generator *g) {
    uint32_t count = g->may_add[ADD_FUNCTION] ? random_between(&g->random, 1, MOST_FUNCTIONS) : 0;
    for (; g->function_count < count; g->function_count++) {
        write_function(g, &g->functions[g->function_count]);
    }
}

static const char *call_of(Generator *g, const char *name) {
    note_addition(g, ADD_FUNCTION);
    return arena_printf(g->arena, "%s()", name);
}

const char *call_that_does(Generator *g, const char *statement) {
    const char *name = fresh_name(g, "change");
    aside(g, "void %s() {\n    %s;\n}\n", name, statement);
    return call_of(g, name);
}

const char *call_that_tests(Generator *g, const char *test) {
    const char *name = fresh_name(g, "may");
    if (chance(g, 50)) {
        aside(g, "bool %s() {\n    return %s;\n}\n", name, test);
    } else {
        aside(g, "bool %s() {\n    if (%s) return true;\n    return %s;\n}\n", name, test,
              slips(g) ? "get_bool()" : "false");
    }
    return call_of(g, name);
}

const char *call_that_spends(Generator *g, const char *counter) {
    const char *name = fresh_name(g, "spend");
    aside(g, "bool %s() {\n    if (%s <= 0) return false;\n", name, counter);
    if (slips(g)) {
        aside(g, "    if (get_bool()) return true;\n");
    }
    aside(g, "    %s--;\n    return true;\n}\n", counter);
    return call_of(g, name);
}
