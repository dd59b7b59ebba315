#include "base/components.h"
#include "support/suite.h"

#include <stdbool.h>

enum { NODES = 4, PAIRS = NODES * NODES };

static void close_transitively(bool reaches[NODES][NODES]) {
    for (uint32_t through = 0; through < NODES; through++) {
        for (uint32_t pair = 0; pair < PAIRS; pair++) {
            reaches[pair / NODES][pair % NODES] |=
                reaches[pair / NODES][through] && reaches[through][pair % NODES];
        }
    }
}

/* `graph` has a bit for each arc. */
static bool agrees_with_reachability(Arena *arena, uint32_t graph) {
    Arc arcs[PAIRS];
    size_t arc_count = 0;
    bool reaches[NODES][NODES];
    for (uint32_t pair = 0; pair < PAIRS; pair++) {
        bool has_arc = graph >> pair & 1;
        reaches[pair / NODES][pair % NODES] = has_arc || pair / NODES == pair % NODES;
        if (has_arc) {
            arcs[arc_count++] = (Arc){pair / NODES, pair % NODES};
        }
    }
    close_transitively(reaches);
    uint32_t count = 0;
    const uint32_t *component = components_find(arena, NODES, arcs, arc_count, &count);
    bool agrees = true;
    for (uint32_t pair = 0; pair < PAIRS; pair++) {
        uint32_t from = pair / NODES;
        uint32_t to = pair % NODES;
        agrees &= component[from] < count &&
                  (component[from] == component[to]) == (reaches[from][to] && reaches[to][from]) &&
                  (!reaches[from][to] || component[to] <= component[from]);
    }
    return agrees;
}

START_TEST(every_graph_of_four_nodes_is_split_and_ordered_rightly) {
    uint32_t graph = 0;
    while (graph < 1U << PAIRS && agrees_with_reachability(test_arena(), graph)) {
        graph++;
    }
    ck_assert_uint_eq(graph, 1U << PAIRS);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("base/components");
    tcase_add_test(suite_add_case(suite, "components"),
                   every_graph_of_four_nodes_is_split_and_ordered_rightly);
    return suite;
}
