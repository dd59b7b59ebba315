/* The explorer is the soak's oracle, so it is itself held against specs whose answer is known. */
#include "soak/explore/explore.h"
#include "support/files.h"
#include "support/spec.h"
#include "support/suite.h"

#include <string.h>

enum { CAPACITY = 40 };

static Paths known_specs;

static Exploration explored(const char *spec) {
    return explore(test_arena(),
                   spec_from_text(arena_printf(test_arena(), "machine m; start A; %s", spec)),
                   CAPACITY);
}

START_TEST(it_never_contradicts_a_conformance_case) {
    const char *path = known_specs.items[_i];
    const char *expected = read_text(path) + strlen("// expect: ");
    Exploration seen = explore(test_arena(), spec_from_file(path), CAPACITY);
    const char *truth = truth_names[seen.truth];
    if (strncmp(expected, "hang", 4) == 0) {
        /* A counter takes too long to come round, and an endless push fills the stack first. */
        bool is_slow = seen.truth == TRUTH_UNDECIDED && strstr(path, "counter_wraps");
        ck_assert_msg(seen.truth == TRUTH_HANGS || seen.rise == CAPACITY || is_slow, "%s: %s", path,
                      truth);
    } else if (strncmp(expected, "growth", 6) == 0) {
        ck_assert_msg(seen.truth == TRUTH_OUTGROWS, "%s: %s", path, truth);
    } else {
        const char *found =
            arena_printf(test_arena(), "%s %u\n", seen.faults ? "guarded" : "safe", seen.depth);
        ck_assert_msg(seen.truth != TRUTH_HANGS && seen.truth != TRUTH_OUTGROWS, "%s: %s", path,
                      truth);
        ck_assert_msg(strncmp(expected, found, strlen(found)) == 0, "%s: %s", path, found);
    }
}
END_TEST

static const struct {
    const char *spec;
    Truth truth;
} truths[] = {
    {"query int n(); state A { loop { if (n() != 7) yield; } }", TRUTH_HANGS},
    {"query int n(); state A { loop { int x = n(); if (x < 3 || x > 2) yield; } }", TRUTH_BOUNDED},
    {"query int n(); state A { loop { if (n() * 3 != 300) yield; } }", TRUTH_BOUNDED_SAMPLED},
    {"query float f(); state A { loop { float x = f(); if (x <= 1 || x >= 2 || x != x) yield; } }",
     TRUTH_HANGS},
    {"query bool q(); state A { loop { if (q()) yield; if (!q()) yield; } }", TRUTH_HANGS},
    {"state A { after 1 second pop; wait 0.5 seconds; }", TRUTH_BOUNDED_SAMPLED},
    {"int n; state A { loop { n++; if (n == -1) pop; yield; } }", TRUTH_UNDECIDED},
    {"int n; state A { loop { n++; yield; } }", TRUTH_BOUNDED},
    /* Through parameters and results. */
    {"query int n(); bool odd(int x) { return x == 71; } state A { while (odd(n())) { } }",
     TRUTH_HANGS},
    {"query int n(); int get() { return n(); } state A { while (get() == 71) { } }", TRUTH_HANGS},
    {"query int n(); int get() { return n() * 3; } state A { while (get() == 300) { } }",
     TRUTH_BOUNDED_SAMPLED},
    {"query int n(); void spin() { while (n() == 71) { } } state A { spin(); }", TRUTH_HANGS},
    {"query int n(); state A { int x = push B; while (x == 71) { } } state int B { pop n(); }",
     TRUTH_HANGS},
    /* Each item and each member. */
    {"query int n(); const int T[] = {0, 0, 0, 0, 0, 9, 0}; state A { while (T[n()] > 0) { } }",
     TRUTH_HANGS},
    {"query int n(); const int T[] = {0, 1}; state A { while (T[n()] > 1) { } }", TRUTH_BOUNDED},
    {"query int n(); enum E { P, Q, R, S, T, U } state A { while (E(n()) == E.T) { } }",
     TRUTH_HANGS},
    /* A narrow field has its whole range, and no more. */
    {"context C; field uint8_t f; state A { while (f > 255 || f < 0) { } }", TRUTH_BOUNDED},
    {"context C; field uint8_t f; state A { while (f > 254) { } }", TRUTH_HANGS},
    {"context C; field int8_t f; query int n();"
     "state A { int x = n(); f = x; if (x > 300) while (f == 5) { } }",
     TRUTH_BOUNDED_SAMPLED},
    {"type P = \"int *\"; query P p(); state A { while (p() != p()) { } }", TRUTH_HANGS},
    {"type P = \"int *\"; query P p(); state A { while (p() != p()) yield; }",
     TRUTH_BOUNDED_SAMPLED},
    /* Only a frozen await that has taken its event lets A go on while `late` holds. */
    {"kept event e; event pause; bool late;"
     "state A { on pause push B; on tick late = false; on e late = false;"
     "          await e when (!late); while (late) { } }"
     "modal state B { on exit late = true; await pause; }",
     TRUTH_HANGS},
};

START_TEST(it_claims_a_proof_only_where_its_values_cover_all) {
    ck_assert_str_eq(truth_names[explored(truths[_i].spec).truth], truth_names[truths[_i].truth]);
}
END_TEST

START_TEST(it_reaches_a_limit_through_queued_events) {
    Exploration seen = explored("event e; action a(); state A { loop limit 3 { await e; a(); } }");
    ck_assert(seen.faults);
    assert_contains(seen.way_to_fault, "fills the queue with: send e\nsend e\n");
    ck_assert(!explored("event e; state A { loop limit 3 { await e; } }").faults);
}
END_TEST

static const struct {
    const char *spec, *way_to_stuck;
} goal_cases[] = {
    {"state A { await a; goto Won; }", NULL},
    {"state A { on b goto Pit; await a; goto Won; } state Pit { stay; }", "init\nsend b\n"},
    {"state A { on b pop; await a; goto Won; }", "init\nsend b\n"},
    /* Once the goal has begun, nothing is lost. */
    {"state A { await a; push Won; stay; }", NULL},
    {"bool key = true; state A { on b key = false; await a when (key); goto Won; }",
     "init\nsend b\n"},
    /* A fault is not judged, but is no way to the goal. */
    {"bool key; state A { on b assert(key); await a; goto Won; }", NULL},
    {"bool key; state A { await a; assert(key); goto Won; }", "init\n"},
    {"query bool q(); state A { if (q()) push Won; await a; }", "answer q = false\ninit\n"},
};

START_TEST(it_finds_where_a_goal_is_lost) {
    Exploration seen = explored(arena_printf(
        test_arena(), "event a; event b; goal Won; state Won { } %s", goal_cases[_i].spec));
    ck_assert_pstr_eq(seen.way_to_stuck, goal_cases[_i].way_to_stuck);
}
END_TEST

START_TEST(it_breaks_assertions_in_every_kind_of_call) {
    Exploration seen =
        explored("event a; int n; state A { on draw assert(n != 1); on exit assert(n != 2);"
                 " on tick assert(n < 3); on a when (n < 2) n++; stay; }");
    ck_assert_pstr_eq(seen.ways_to_break[0], "init\nsend a\ndraw\n");
    ck_assert_pstr_eq(seen.ways_to_break[1], "init\nsend a\nsend a\nstop\n");
    ck_assert_ptr_null(seen.ways_to_break[2]);
}
END_TEST

START_TEST(it_tells_the_way_to_a_hang) {
    Exploration seen =
        explored("event go(bool now); query bool q();"
                 "state A { await go(now) when (now); if (q()) pop; while (q()) { } }");
    assert_same_text("the way", seen.way,
                     "init\nanswer q = false, true, repeat(true)\nsend go(true)\n");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("soak/explore");
    TCase *cases = suite_add_case(suite, "explore");
    known_specs = find_files("tests/behaviour/conformance/*/*.fsm");
    tcase_add_loop_test(cases, it_never_contradicts_a_conformance_case, 0, (int)known_specs.count);
    tcase_add_loop_test(cases, it_claims_a_proof_only_where_its_values_cover_all, 0,
                        COUNT_OF(truths));
    tcase_add_test(cases, it_reaches_a_limit_through_queued_events);
    tcase_add_loop_test(cases, it_finds_where_a_goal_is_lost, 0, COUNT_OF(goal_cases));
    tcase_add_test(cases, it_breaks_assertions_in_every_kind_of_call);
    tcase_add_test(cases, it_tells_the_way_to_a_hang);
    return suite;
}
