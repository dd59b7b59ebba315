/* Loops that end, or do not, by what a function, a table, an enum, a narrow field, a pointer or a
 * kept event does. Each writer returns false if the spec lacks what it needs. */
#include "soak/generate/generator.h"

/* Its counter is in the scope, but safe from stray assignments. */
static const char *declare_counter(Generator *g, Kind kind) {
    Variable counter = {fresh_name(g, "k"), kind, .steers = true};
    line(g, "%s %s = %s;", kind_names[kind], counter.name, tame_value(g, kind));
    add_to_scope(g, counter);
    return counter.name;
}

static void finish_loop(Generator *g) {
    if (chance(g, 50)) {
        write_turn(g, false);
    }
    line(g, "}");
}

/* The condition does the counting. */
static bool write_draining_loop(Generator *g) {
    Variable counter = pick_variable(g, KIND_INT, NEED_WRITABLE | NEED_STEERING | NEED_GLOBAL);
    if (!counter.name) {
        return false;
    }
    const char *test = call_that_spends(g, counter.name);
    line(g, "while (%s)%s {", test, loop_limit(g, 30));
    finish_loop(g);
    return true;
}

static bool write_approaching_loop(Generator *g) {
    const char *name = fresh_name(g, "approach");
    const char *step = slips(g) ? "(from < to ? (from + by) : (from - by))"
                                : "(from < to ? (min((from + by), to)) : (max((from - by), to)))";
    aside(g, "int %s(int from, int to, int by) {\n    return %s;\n}\n", name, step);
    const char *counter = declare_counter(g, KIND_INT);
    const char *goal = tame_literal(g, KIND_INT);
    line(g, "while (%s != %s)%s {", counter, goal, loop_limit(g, 40));
    line(g, "%s = %s(%s, %s, %u);", counter, name, counter, goal, random_between(&g->random, 1, 2));
    finish_loop(g);
    return true;
}

/* Follows links down to 0, unless they go round. */
static bool write_chain(Generator *g) {
    const char *table = fresh_name(g, "NEXT");
    aside(g, "const int %s[] = {0", table);
    for (uint32_t i = 1, count = random_between(&g->random, 2, 6); i < count; i++) {
        aside(g, ", %u", below(g, slips(g) ? count + 1 : i));
    }
    aside(g, "};\n");
    const char *counter = declare_counter(g, KIND_INT);
    line(g, "while (%s != 0)%s {", counter, loop_limit(g, 20));
    line(g, "%s = (%s[%s]);", counter, table, counter);
    finish_loop(g);
    return true;
}

/* Past the last member comes the first again. */
static bool write_member_loop(Generator *g) {
    static const char *const forms[][2] = {{"< Mode.C", "+ 1"},  {"> Mode.A", "- 1"},
                                           {"!= Mode.A", "+ 1"}, {"<= Mode.B", "+ 1"},
                                           {"<= Mode.C", "+ 1"}, {"!= Mode.B", "+ 2"}};
    const char *const *form = forms[below(g, slips(g) ? COUNT_OF(forms) : 4)];
    const char *counter = declare_counter(g, KIND_MODE);
    line(g, "while (%s %s)%s {", counter, form[0], loop_limit(g, 20));
    line(g, "%s = (Mode(((int(%s)) %s)));", counter, counter, form[1]);
    finish_loop(g);
    return true;
}

/* Rests on the range of the field, or on where it wraps. */
static bool write_narrow_loop(Generator *g) {
    Variable field = pick_variable(g, KIND_INT, NEED_NARROW);
    if (!field.name) {
        return false;
    }
    int32_t most = field.width->most;
    if (!field.is_writable || chance(g, 30)) {
        bool is_high = chance(g, 60) || field.width->bits == 32;
        int32_t slack = slips(g);
        line(g, "while (%s %s %d) put_int(0);", field.name, is_high ? ">" : "<",
             is_high ? most - slack : field.width->least + slack);
        return true;
    }
    int32_t first = most - (int32_t)random_between(&g->random, 1, 4);
    line(g, "%s = %d;", field.name, first);
    if (chance(g, 50)) {
        line(g, "while (%s >= %d)%s {", field.name, first, loop_limit(g, 20));
    } else {
        const char *op = slips(g) ? "<=" : "<";
        line(g, "while (%s %s %d)%s {", field.name, op, most, loop_limit(g, 20));
    }
    line(g, "%s += %u;", field.name, slips(g) ? 2U << below(g, 8) : 1);
    line(g, "}");
    return true;
}

static bool write_pointer_loop(Generator *g) {
    const char *first = declare_counter(g, KIND_THING);
    VEC_LAST(g->scope).steers = false;
    const char *second = fresh_name(g, "k");
    line(g, "Thing %s = %s;", second, tame_value(g, KIND_THING));
    line(g, "while (%s != %s)%s {", first, second, loop_limit(g, 30));
    line(g, "%s = %s;", second, slips(g) ? "get_Thing()" : first);
    finish_loop(g);
    return true;
}

/* Its only wait can end at a thaw, in a call that has no such event. */
static bool write_kept_loop(Generator *g) {
    if (g->place != PLACE_BODY) {
        return false;
    }
    uint32_t scope_count = g->scope.count;
    bool had_waited = g->has_waited;
    line(g, "while (%s)%s {", chance(g, 50) ? "true" : condition(g), loop_limit(g, 50));
    write_await(g, 0);
    finish_loop(g);
    g->has_waited = had_waited;
    g->scope.count = scope_count;
    return true;
}

bool write_added_loop(Generator *g) {
    static const struct {
        Addition addition;
        bool (*write)(Generator *);
    } loops[] = {{ADD_FUNCTION, write_draining_loop},
                 {ADD_FUNCTION, write_approaching_loop},
                 {ADD_TABLE, write_chain},
                 {ADD_ENUM, write_member_loop},
                 {ADD_NARROW, write_narrow_loop},
                 {ADD_NARROW, write_narrow_loop},
                 {ADD_POINTER, write_pointer_loop},
                 {ADD_KEPT, write_kept_loop}};
    for (int tries = 0; tries < 4; tries++) {
        uint32_t i = below(g, COUNT_OF(loops));
        if (g->may_add[loops[i].addition] && loops[i].write(g)) {
            note_addition(g, loops[i].addition);
            return true;
        }
    }
    return false;
}
