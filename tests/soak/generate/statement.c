/* Random statements, but for loops and changes to the stack. */
#include "soak/generate/generator.h"

enum { MOST_NESTING = 3 };

const char *label(Generator *g) {
    return chance(g, 12) ? arena_printf(g->arena, "%s: ", fresh_name(g, "at")) : "";
}

void write_declaration(Generator *g) {
    Variable variable = {.name = fresh_name(g, "v"), .kind = random_kind(g)};
    variable.is_writable = true;
    variable.steers = g->has_values && variable.kind != KIND_THING && chance(g, 60);
    const char *type = kind_names[variable.kind];
    if (chance(g, 20)) {
        line(g, "%s %s;", type, variable.name);
    } else {
        line(g, "%s %s = %s;", type, variable.name,
             variable.steers ? tame_value(g, variable.kind) : expression(g, variable.kind, 2));
    }
    add_to_scope(g, variable);
}

/* Nearly every form keeps the counter small. */
static void write_count(Generator *g, const char *name) {
    uint32_t bound = count_bound(g);
    switch (below(g, slips(g) ? 8 : 6)) {
    case 0: line(g, "if (%s < %u) ++%s;", name, bound, name); break;
    case 1: line(g, "if (%s > 0) %s--;", name, name); break;
    case 2: line(g, "%s = ((%s + 1) %% %u);", name, name, bound + 1); break;
    case 3: line(g, "%s = (min((%s + 1), %u));", name, name, bound); break;
    case 4: line(g, "%s = (max((%s - 1), 0));", name, name); break;
    case 5: line(g, "%s = (%u - %s);", name, bound, name); break;
    case 6: line(g, "%s++;", name); break;
    default: line(g, "%s -= %u;", name, bound); break;
    }
}

static void write_wild_assignment(Generator *g, Variable target) {
    static const char *const operators[] = {
        "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="};
    uint32_t choices = target.kind == KIND_INT     ? COUNT_OF(operators)
                       : target.kind == KIND_FLOAT ? 5
                                                   : 1;
    const char *op = operators[chance(g, 40) ? 0 : below(g, choices)];
    line(g, "%s %s %s;", target.name, op, expression(g, target.kind, g->has_arithmetic ? 3 : 1));
}

void write_assignment(Generator *g) {
    Variable target = pick_variable(g, KIND_COUNT, NEED_WRITABLE);
    if (!target.name) {
        write_action(g);
    } else if (!target.steers || (g->flavour == FLAVOUR_ARITHMETIC && chance(g, 40))) {
        write_wild_assignment(g, target);
    } else if (target.kind == KIND_INT && chance(g, 55)) {
        write_count(g, target.name);
    } else if (target.kind == KIND_BOOL && chance(g, 30)) {
        line(g, "%s = %s;", target.name, condition(g));
    } else {
        line(g, "%s = %s;", target.name, tame_value(g, target.kind));
    }
}

/* Each prints something of its own, so that a trace tells which ran. */
void write_action(Generator *g) {
    const char *call = chance(g, 45) ? function_call(g, NO_RESULT, false) : NULL;
    if (call) {
        line(g, "%s;", call);
        return;
    }
    if (!g->has_values || chance(g, g->has_arithmetic ? 20 : 50)) {
        line(g, "put_int(%u);", g->name_count++);
        return;
    }
    uint32_t depth = g->has_arithmetic ? 3 : 0;
    if (chance(g, 15)) {
        const char *first = expression(g, KIND_INT, depth / 2);
        line(g, "put_pair(%s, %s);", first, expression(g, KIND_BOOL, depth / 2));
        return;
    }
    Kind kind = random_kind(g);
    line(g, "put_%s(%s);", kind_names[kind], expression(g, kind, depth));
}

void write_await(Generator *g, uint32_t event) {
    const char *name = label(g);
    const char *bound = bindings(g, &g->events[event]);
    line(g, "%sawait e%u%s%s;", name, event, bound, when_clause(g, 30));
    if (g->is_kept[event]) {
        note_addition(g, ADD_KEPT);
    }
    g->has_waited = g->has_point = true;
}

void write_wait(Generator *g) {
    const uint32_t weights[] = {g->uses[FEATURE_YIELD], g->uses[FEATURE_WAIT],
                                g->uses[FEATURE_AWAIT] + 2U * g->may_add[ADD_KEPT],
                                g->may_add[ADD_UNTIL]};
    const char *name = label(g);
    switch (random_weighted(&g->random, weights, COUNT_OF(weights))) {
    case 0: line(g, "%syield;", name); break;
    case 1: line(g, "%swait %s;", name, duration(g)); break;
    case 2: write_await(g, g->is_kept[0] && chance(g, 50) ? 0 : below(g, g->event_count)); break;
    default: note_addition(g, ADD_UNTIL); line(g, "%swait until (%s);", name, condition(g));
    }
    g->has_waited = g->has_point = true;
}

/* A `continue` waits first, as it skips the wait at the end of the loop. */
void write_arm_end(Generator *g) {
    bool can_exit = g->function || (g->place != PLACE_HOOK && g->place != PLACE_DRAW);
    if (g->loop_nesting > 0 && chance(g, 35)) {
        line(g, g->has_waited || slips(g) ? "continue;" : "break;");
    } else if (can_exit && chance(g, 35)) {
        write_exit(g);
    }
}

bool write_arm(Generator *g, bool has_waited) {
    uint32_t scope_count = g->scope.count;
    g->has_waited = has_waited;
    write_statements(g, random_between(&g->random, 1, 2));
    write_arm_end(g);
    g->scope.count = scope_count;
    return g->has_waited;
}

static void write_if(Generator *g) {
    bool had_waited = g->has_waited;
    line(g, "if (%s) {", condition(g));
    bool both_wait = write_arm(g, had_waited);
    while (chance(g, 12)) {
        line(g, "} else if (%s) {", condition(g));
        both_wait &= write_arm(g, had_waited);
    }
    if (chance(g, 35)) {
        line(g, "} else {");
        both_wait &= write_arm(g, had_waited);
    } else {
        both_wait = had_waited;
    }
    line(g, "}");
    g->has_waited = both_wait;
}

void write_statements(Generator *g, uint32_t count) {
    static void (*const writers[])(Generator *) = {
        write_action, write_assignment, write_declaration, write_if,        write_loop,
        write_wait,   write_push,       write_fork,        write_assertion,
    };
    bool in_body = g->place == PLACE_BODY;
    bool can_nest = g->nesting < MOST_NESTING && below(g, g->nesting + 1) == 0;
    const uint32_t weights[COUNT_OF(writers)] = {
        g->has_arithmetic ? 6
        : g->is_terse     ? 1
                          : 3,
        g->has_values ? 6 : 0,
        g->has_values ? 1 : 0,
        can_nest ? 4 : 0,
        can_nest && g->uses[FEATURE_LOOP] ? (in_body || g->function ? 5 : 1) : 0,
        in_body ? 5 : 0,
        in_body && g->uses[FEATURE_PUSH] ? 5 : 0,
        in_body && may_fork(g) && g->nesting < MOST_NESTING ? 7 - 4 * g->fork_nesting : 0,
        g->may_add[ADD_ASSERTION] ? 2 : 0,
    };
    g->nesting++;
    for (uint32_t i = 0; i < count; i++) {
        writers[random_weighted(&g->random, weights, COUNT_OF(weights))](g);
    }
    g->nesting--;
}
