/* What a spec promises of itself: assertions and goals. */
#include "soak/generate/generator.h"

/* Mostly one that holds, if the generator has kept the variable as small as it means to. */
static const char *likely_truth(Generator *g, Variable variable) {
    if (variable.kind != KIND_INT || slips(g)) {
        const char *test = test_of(g, variable.name, variable.kind);
        return chance(g, 50) ? test
                             : arena_printf(g->arena, "(%s || %s)", test,
                                            test_of(g, variable.name, variable.kind));
    }
    if (chance(g, 50)) {
        return arena_printf(g->arena, "(%s >= %d)", variable.name, -(int)below(g, 4));
    }
    return arena_printf(g->arena, "(%s <= %u)", variable.name, g->greatest_count + below(g, 3));
}

void write_assertion(Generator *g) {
    Variable variable =
        pick_variable(g, chance(g, 70) ? KIND_INT : steering_kind(g), NEED_STEERING);
    if (!variable.name) {
        write_action(g);
        return;
    }
    note_addition(g, ADD_ASSERTION);
    const char *test = likely_truth(g, variable);
    if (variable.kind == KIND_INT || chance(g, 30)) {
        line(g, "assert(%s);", test);
        return;
    }
    /* This holds unless something that runs in between changes the variable. */
    bool had_waited = g->has_waited;
    uint32_t scope_count = g->scope.count;
    line(g, "if (%s) {", test);
    write_statements(g, g->nesting < 3);
    line(g, "assert(%s);", test);
    line(g, "}");
    g->scope.count = scope_count;
    g->has_waited = had_waited;
}

void declare_goals(Generator *g) {
    for (uint32_t percent = 100; adds(g, ADD_GOAL, percent); percent = 15) {
        uint32_t first = random_between(&g->random, 1, g->state_count - 1);
        if (chance(g, 30)) {
            line(g, "goal S%u, S%u;", first, 1 + first % (g->state_count - 1));
        } else {
            line(g, "goal S%u;", first);
        }
    }
}
