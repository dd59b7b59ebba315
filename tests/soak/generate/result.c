/* Results: giving one, and the ways to take one. */
#include "soak/generate/generator.h"

#include <string.h>

static const char *const zeros[KIND_COUNT] = {"false", "0", "0.0", "Mode.A", NULL, "\"\""};
static const char *const others[KIND_COUNT] = {"true", "2", "0.5", "Mode.C", NULL, "\"b\""};

static const char *result_value(Generator *g) {
    if (g->shuns_zero && others[g->result] && !slips(g)) {
        return others[g->result];
    }
    if (g->has_arithmetic && chance(g, 30)) {
        return expression(g, g->result, 2);
    }
    return tame_value(g, g->result);
}

void write_pop(Generator *g) {
    g->has_left = true;
    if (g->result == NO_RESULT) {
        line(g, "pop;");
    } else {
        line(g, "pop %s;", result_value(g));
    }
}

const char *giver_entry(Generator *g) {
    const char *type = kind_names[g->result];
    if (!g->has_giver[g->result]) {
        g->has_giver[g->result] = true;
        aside(g, "state %s Give_%s(%s given) {\n%s    pop given;\n}\n", type, type, type,
              chance(g, 30) ? "    yield;\n" : "");
    }
    return arena_printf(g->arena, "Give_%s(%s)", type, result_value(g));
}

static void write_push_as_if(Generator *g, const char *push) {
    bool had_waited = g->has_waited;
    const char *sign = chance(g, 50) ? "!" : "";
    if (chance(g, 25)) {
        line(g, "if (%s) {", condition(g));
        write_arm(g, had_waited);
        line(g, "} else if (%s%s) {", sign, push);
    } else {
        line(g, "if (%s%s) {", sign, push);
    }
    write_arm(g, had_waited);
    if (chance(g, 30)) {
        line(g, "} else {");
        write_arm(g, had_waited);
    }
    line(g, "}");
    g->has_waited = had_waited;
}

/* Asks until the answer suits. Often only the answer, or a wait in the sequence, ends the call. */
static void write_push_as_while(Generator *g, const char *push) {
    const char *sign = g->shuns_zero || chance(g, 50) ? "!" : "";
    line(g, "while (%s%s)%s {", sign, push, loop_limit(g, 30));
    write_turn(g, !g->shuns_zero && chance(g, 60));
    line(g, "}");
}

static void write_retry(Generator *g, const char *push, Kind kind) {
    const char *name = fresh_name(g, "r");
    line(g, "loop%s {", loop_limit(g, 30));
    line(g, "%s %s = %s;", kind_names[kind], name, push);
    line(g, "if (%s != %s) break;", name, zeros[kind]);
    write_turn(g, !g->shuns_zero && chance(g, 60));
    line(g, "}");
}

/* Keeps the result, shows it, and often decides by it. */
static void write_push_as_value(Generator *g, const char *push, Kind kind) {
    Variable target = pick_variable(g, kind, NEED_WRITABLE);
    if (target.name && g->has_values && chance(g, 40)) {
        line(g, "%s%s = %s;", strchr(push, ':') ? "" : label(g), target.name, push);
    } else {
        target = (Variable){fresh_name(g, "r"), kind, true,
                            .steers = g->has_values && kind != KIND_THING};
        line(g, "%s %s = %s;", kind_names[kind], target.name, push);
        add_to_scope(g, target);
    }
    if (chance(g, 70)) {
        line(g, "put_%s(%s);", kind_names[kind], target.name);
    }
    if (target.steers && g->nesting < 3 && chance(g, 50)) {
        bool had_waited = g->has_waited;
        line(g, "if (%s) {", test_of(g, target.name, kind));
        write_arm(g, had_waited);
        line(g, "}");
        g->has_waited = had_waited;
    }
}

void write_taking_push(Generator *g, const char *sequence, Kind kind) {
    const char *push = arena_printf(g->arena, "%spush %s", label(g), sequence);
    bool can_steer = g->has_values && g->nesting < 3;
    bool can_test = can_steer && kind == KIND_BOOL;
    const uint32_t weights[] = {can_test ? 5 : 0, can_test ? 3 : 0, can_steer && zeros[kind], 5};
    g->nesting++;
    switch (random_weighted(&g->random, weights, COUNT_OF(weights))) {
    case 0: write_push_as_if(g, push); break;
    case 1: write_push_as_while(g, push); break;
    case 2: write_retry(g, push, kind); break;
    default: write_push_as_value(g, push, kind); break;
    }
    g->nesting--;
}
