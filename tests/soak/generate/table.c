/* Random tables, and reads of them. */
#include "soak/generate/generator.h"

enum { MODE_COUNT = 3 };

static void declare_table(Generator *g, TablePlan *plan) {
    plan->kind = steering_kind(g);
    plan->is_tame = !g->has_arithmetic || chance(g, 50);
    plan->count = g->has_kind[KIND_MODE] && chance(g, 35) ? 0 : random_between(&g->random, 1, 5);
    const char *size = plan->count == 0 ? "Mode"
                       : chance(g, 30)  ? arena_printf(g->arena, "%u", plan->count)
                                        : "";
    Text items = {.arena = g->arena};
    for (uint32_t i = 0; i < (plan->count > 0 ? plan->count : MODE_COUNT); i++) {
        text_add(&items, i > 0 ? ", " : "");
        text_add(&items, (plan->is_tame ? tame_literal : literal)(g, plan->kind));
    }
    line(g, "const %s TABLE%u[%s] = {%s};", kind_names[plan->kind], g->table_count, size,
         text_string(&items));
}

void declare_tables(Generator *g) {
    uint32_t count = g->may_add[ADD_TABLE] ? random_between(&g->random, 1, MOST_TABLES) : 0;
    for (; g->table_count < count; g->table_count++) {
        declare_table(g, &g->tables[g->table_count]);
    }
}

/* A constant that is past an end would be an error. */
static const char *index_into(Generator *g, const TablePlan *plan) {
    if (plan->count == 0) {
        return chance(g, 75) ? varying_value(g, KIND_MODE) : tame_value(g, KIND_MODE);
    }
    if (chance(g, 10)) {
        return arena_printf(g->arena, "%u", below(g, plan->count));
    }
    const char *index = varying_value(g, KIND_INT);
    if (chance(g, 70)) {
        return index;
    }
    const char *op = chance(g, 50) ? "+" : "-";
    return arena_printf(g->arena, "(%s %s %s)", index, op, expression(g, KIND_INT, 0));
}

const char *table_item(Generator *g, Kind kind, bool must_be_tame) {
    uint32_t first = below(g, MOST_TABLES);
    for (uint32_t i = 0; i < g->table_count; i++) {
        uint32_t table = (first + i) % g->table_count;
        const TablePlan *plan = &g->tables[table];
        if (plan->kind == kind && (plan->is_tame || !must_be_tame)) {
            note_addition(g, ADD_TABLE);
            return arena_printf(g->arena, "(TABLE%u[%s])", table, index_into(g, plan));
        }
    }
    return NULL;
}
