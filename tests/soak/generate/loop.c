/* Random loops: each has a reason to end or to wait, unless the generator slips. */
#include "soak/generate/generator.h"

const char *loop_limit(Generator *g, uint32_t percent) {
    if (!g->has_limits || !chance(g, percent)) {
        return "";
    }
    return arena_printf(g->arena, " limit %u", random_between(&g->random, 1, g->is_terse ? 2 : 4));
}

void write_turn(Generator *g, bool must_wait) {
    uint32_t scope_count = g->scope.count;
    bool had_waited = g->has_waited;
    g->has_waited = false;
    g->loop_nesting++;
    write_statements(g, g->is_terse ? 1 : random_between(&g->random, 1, 2));
    if (must_wait && !g->has_waited && !slips(g)) {
        write_wait(g);
    }
    g->loop_nesting--;
    g->has_waited = had_waited;
    g->scope.count = scope_count;
}

static const char *turn_count(Generator *g) {
    if (g->has_long_times && g->loop_nesting == 0 && chance(g, 20)) {
        return arena_printf(g->arena, "%u", random_between(&g->random, 255, 257));
    }
    if (g->has_arithmetic && chance(g, 25)) {
        return arena_printf(g->arena, "(%s & 3)", expression(g, KIND_INT, 1));
    }
    return g->has_values && chance(g, 35) ? tame_value(g, KIND_INT) : tame_literal(g, KIND_INT);
}

static void write_repeat(Generator *g) {
    const char *name = g->place == PLACE_BODY ? label(g) : "";
    line(g, "%srepeat (%s) {", name, turn_count(g));
    write_turn(g, false);
    line(g, "}");
}

static void write_for(Generator *g) {
    Variable index = {.name = fresh_name(g, "i"), .kind = KIND_INT, .steers = true};
    const char *first = chance(g, 70) ? "0" : turn_count(g);
    line(g, "for (%s in %s..%s) {", index.name, first, turn_count(g));
    add_to_scope(g, index);
    write_turn(g, false);
    g->scope.count--;
    line(g, "}");
}

/* A `loop` or a `while` that waits in each turn, or has a limit in its place. */
static void write_open_loop(Generator *g) {
    bool in_body = g->place == PLACE_BODY;
    const char *bound = loop_limit(g, in_body ? 50 : 100);
    const char *name = in_body ? label(g) : "";
    if (chance(g, 45)) {
        line(g, "%sloop%s {", name, bound);
    } else {
        line(g, "%swhile (%s)%s {", name, condition(g), bound);
    }
    write_turn(g, in_body && (bound[0] == '\0' || chance(g, 50)));
    line(g, "}");
}

/* A `while` that ends because its counter moves towards a bound. */
static void write_counting_loop(Generator *g) {
    static const char *const forms[][2] = {
        {"<", "++"},  {">", "--"},  {"<", " += 1"}, {">", " -= 1"}, {"<", "++"},    {"<=", "++"},
        {">=", "--"}, {"!=", "++"}, {"<", " += 2"}, {">", " /= 2"}, {"<", " *= 2"}, {"<", "--"},
    };
    Variable counter = pick_variable(g, KIND_INT, NEED_WRITABLE | NEED_STEERING);
    if (!counter.name || chance(g, 50)) {
        counter = (Variable){fresh_name(g, "k"), KIND_INT, chance(g, 30), .steers = true};
        if (g->flavour == FLAVOUR_ARITHMETIC && chance(g, 20)) {
            counter.kind = KIND_FLOAT;
        }
        line(g, "%s %s = %s;", kind_names[counter.kind], counter.name, tame_value(g, counter.kind));
        add_to_scope(g, counter);
    }
    const char *const *form = forms[below(g, slips(g) ? COUNT_OF(forms) : 7)];
    const char *step = counter.kind == KIND_INT ? form[1]
                       : form[0][0] == '<'      ? " += 0.5"
                                                : " -= 1.0";
    bool is_wild = g->flavour == FLAVOUR_ARITHMETIC && chance(g, 30);
    const char *end = is_wild ? expression(g, counter.kind, 1) : tame_value(g, counter.kind);
    line(g, "while (%s %s %s)%s {", counter.name, form[0], end, loop_limit(g, 20));
    bool steps_first = chance(g, 50);
    if (steps_first) {
        line(g, "%s%s;", counter.name, step);
    }
    write_turn(g, false);
    if (!steps_first) {
        line(g, "%s%s;", counter.name, step);
    }
    line(g, "}");
}

/* A `while` that ends because its body clears the flag. */
static void write_flag_loop(Generator *g) {
    Variable flag = pick_variable(g, KIND_BOOL, NEED_WRITABLE | NEED_STEERING);
    if (!flag.name) {
        write_counting_loop(g);
        return;
    }
    line(g, "while (%s) {", flag.name);
    line(g, "%s = false;", flag.name);
    write_turn(g, false);
    line(g, "}");
}

/* A loop that waits under one test or under its opposite. */
static void write_opposite_tests(Generator *g) {
    static const char *const opposites[][2] = {{"<", ">="}, {"<=", ">"}, {"==", "!="}, {"<", ">"}};
    Variable number = pick_variable(g, steering_kind(g), NEED_STEERING);
    const char *first = condition(g);
    const char *second = arena_printf(g->arena, "(!%s)", first);
    if (number.name && (number.kind == KIND_INT || number.kind == KIND_FLOAT)) {
        const char *const *pair = opposites[below(g, slips(g) ? 4 : 3)];
        const char *bound = tame_literal(g, number.kind);
        first = arena_printf(g->arena, "%s %s %s", number.name, pair[0], bound);
        second = arena_printf(g->arena, "%s %s %s", number.name, pair[1], bound);
    }
    line(g, "loop {");
    line(g, "%s (%s) yield;", chance(g, 50) ? "while" : "if", first);
    if (chance(g, 50)) {
        write_turn(g, false);
    }
    line(g, "%s (%s) yield;", chance(g, 50) ? "while" : "if", second);
    line(g, "}");
    g->has_point = true;
}

/* Hangs exactly if a computed value can meet a test. It puts the check's arithmetic on trial: the
 * operands come from the game, within bounds that brute force covers well. */
static void write_arithmetic_trial(Generator *g) {
    static const char *const tests[] = {"==", "==", "<", ">", "<=", ">=", "!="};
    uint32_t scope_count = g->scope.count;
    line(g, "if (get_bool()) {");
    Generator inner = *g;
    inner.scope.items = NULL;
    inner.scope.count = inner.scope.capacity = inner.global_count = 0;
    for (uint32_t count = random_between(&inner.random, 1, 2); count > 0; count--) {
        Kind kind = chance(&inner, 65) ? KIND_INT : KIND_FLOAT;
        Variable operand = {fresh_name(&inner, "x"), kind, .steers = true};
        const char *low = literal(&inner, kind);
        line(&inner, "%s %s = (max((min(get_%s(), %s)), %s));", kind_names[kind], operand.name,
             kind_names[kind], literal(&inner, kind), low);
        add_to_scope(&inner, operand);
    }
    Variable operand = pick_variable(&inner, KIND_COUNT, NEED_ANY);
    const char *value = expression(&inner, operand.kind, random_between(&inner.random, 1, 2));
    const char *test = RANDOM_PICK(&inner.random, tests);
    line(&inner, "bool %s_hit = (%s %s %s);", operand.name, value, test,
         literal(&inner, operand.kind));
    line(&inner, "while (%s_hit) put_int(0);", operand.name);
    inner.scope = g->scope;
    inner.global_count = g->global_count;
    *g = inner;
    g->scope.count = scope_count;
    line(g, "}");
}

/* Hangs only if a number from the game is large enough to wrap around. */
static void write_wrap(Generator *g) {
    static const char *const steps[] = {"+ 1", "+ 3", "* 2", "<< 1"};
    const char *name = fresh_name(g, "x");
    const char *source = chance(g, 50) ? "get_int()" : "(min(get_int(), 65536))";
    line(g, "int %s = (max(%s, %s));", name, source, tame_literal(g, KIND_INT));
    line(g, "while (((%s %s) < 0)) put_int(0);", name, RANDOM_PICK(&g->random, steps));
}

void write_loop(Generator *g) {
    static void (*const writers[])(Generator *) = {
        write_repeat,           write_for,       write_open_loop,
        write_counting_loop,    write_flag_loop, write_opposite_tests,
        write_arithmetic_trial, write_wrap,
    };
    bool in_body = g->place == PLACE_BODY;
    bool can_while = g->place != PLACE_HOOK && g->place != PLACE_DRAW;
    bool can_steer = can_while && g->has_values;
    if (can_steer && chance(g, 45) && write_added_loop(g)) {
        return;
    }
    const uint32_t weights[COUNT_OF(writers)] = {
        3,
        3,
        in_body || (can_while && (g->has_limits || slips(g))) ? 8 : 0,
        can_steer ? 4 : 0,
        can_steer ? 1 : 0,
        can_steer && in_body && g->uses[FEATURE_YIELD] ? 2 : 0,
        can_steer && g->flavour == FLAVOUR_ARITHMETIC ? 10 : 0,
        can_steer && g->flavour == FLAVOUR_ARITHMETIC ? 4 : 0,
    };
    writers[random_weighted(&g->random, weights, COUNT_OF(weights))](g);
}
