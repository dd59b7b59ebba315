/* Random `together` and `race` statements. */
#include "soak/generate/generator.h"

uint32_t within_zones(const Generator *g, const char *verb, uint32_t state) {
    uint32_t least = g->zone;
    while (g->fork_nesting > 0 && verb[0] == 'p' && least < g->state_count &&
           g->states[least].zone == g->zone) {
        least++;
    }
    return state < least ? least : state;
}

/* Returns whether the branch waits for certain. */
static bool write_branch(Generator *g, bool has_waited) {
    uint32_t scope_count = g->scope.count;
    g->has_waited = has_waited;
    g->has_point = false;
    line(g, "{");
    if (g->uses[FEATURE_PUSH] && chance(g, 45)) {
        write_push(g);
    }
    write_statements(g, g->has_point ? chance(g, 30) : random_between(&g->random, 1, 2));
    if (!g->has_point) {
        write_wait(g);
    }
    if (chance(g, 8)) {
        line(g, "stay;");
        g->has_waited = true;
    } else if (chance(g, 50)) {
        write_arm_end(g);
    }
    line(g, "}");
    g->scope.count = scope_count;
    return g->has_waited;
}

/* One branch tests a flag and waits, while its neighbour may change the flag. */
static void write_neighbours(Generator *g, const char *flag) {
    uint32_t scope_count = g->scope.count;
    line(g, "{");
    write_wait(g);
    g->scope.count = scope_count;
    line(g, "%s = %s;", flag, slips(g) || chance(g, 15) ? "false" : "true");
    line(g, "}");
    line(g, "if (%s) {", flag);
    write_wait(g);
    line(g, "while (!%s) put_int(0);", flag);
    line(g, "}");
}

/* Forks that lead to each other multiply, and five stay within a machine's limit on branches. */
bool may_fork(const Generator *g) {
    return g->may_add[ADD_BRANCH] && g->fork_nesting < 2 && g->fork_count < 5;
}

void write_fork(Generator *g) {
    bool is_race = chance(g, 50);
    bool had_waited = g->has_waited;
    uint32_t scope_count = g->scope.count;
    uint32_t count = chance(g, 75) ? 2 : 3;
    uint32_t waiting = 0;
    note_addition(g, ADD_BRANCH);
    line(g, "%s%s {", label(g), is_race ? "race" : "together");
    g->fork_count++;
    g->fork_nesting++;
    Variable flag = pick_variable(g, KIND_BOOL, NEED_WRITABLE | NEED_STEERING);
    if (flag.name && chance(g, 15)) {
        write_neighbours(g, flag.name);
    } else {
        for (uint32_t i = 0; i < count; i++) {
            waiting += write_branch(g, had_waited);
        }
    }
    g->fork_nesting--;
    line(g, "}");
    g->scope.count = scope_count;
    g->has_waited = had_waited || (is_race ? waiting == count : waiting > 0);
    g->has_point = true;
}
