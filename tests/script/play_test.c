/* What the player tells its callers: how a run ended, and how deep it went. */
#include "script/play.h"
#include "support/compiled.h"
#include "support/files.h"
#include "support/spec.h"
#include "support/suite.h"

static PlayResult play(const char *states, const char *script) {
    const char *spec = arena_printf(test_arena(),
                                    "machine m; context Game; field bool busy; action work(); "
                                    "query bool more(); event go; start A; %s",
                                    states);
    return play_text(test_arena(), spec_from_text(spec), script, (PlayOptions){0});
}

static const struct {
    const char *states, *script;
    PlayEnding ending;
} endings[] = {
    {"state A { stay; }", "send og", PLAY_SCRIPT_ERROR},
    /* A call repeats only if the game does too. */
    {"state A { while (more()) { } }", "answer more = true", PLAY_HANG_REPEAT},
    {"state A { while (more() != more()) { } }", "answer more = repeat(true, false)",
     PLAY_HANG_REPEAT},
    {"state A { loop { busy = false; work(); if (!busy) break; } }", "change busy = repeat(true)",
     PLAY_HANG_REPEAT},
    /* A counter that steers nothing does not hide a repeat, and one that steers is followed. */
    {"int n; state A { loop { n++; } }", "", PLAY_HANG_REPEAT},
    {"int n; state A { while (n < 100000) n++; }", "", PLAY_FINE},
    {"state A { int n; loop { if (n == 50000) break; push B; n++; } } state B { loop { break; } }",
     "", PLAY_FINE},
    {"limit steps 50000; state A { goto A; }", "", PLAY_FINE},
    {"limit depth 50000; state A { push A; }", "", PLAY_FINE},
    {"state A { push A; }", "", PLAY_OUTGROWN_IN_CALL},
    {"state A { on go { loop { } } stay; }", "send go", PLAY_HANG_REPEAT},
    /* Rounds */
    {"state A { loop { wait 100 ticks; } }", "forever { tick }", PLAY_FINE},
    {"state A { stay; }", "forever { }", PLAY_FINE},
    {"state A { wait 20 ticks; push A; }", "forever { tick }", PLAY_OUTGROWN},
    {"bool odd; state A { on go { odd = !odd; if (odd) push A; } stay; }", "forever { send go }",
     PLAY_OUTGROWN},
    {"state A { on tick work(); on go push A; stay; }", "forever { send go\ntick }", PLAY_OUTGROWN},
    {"state A { on tick work(); wait 200 ticks; push A; }", "forever { tick 200 }", PLAY_OUTGROWN},
    /* A deep stack is no growth while something counts towards its end. */
    {"state A { after 400 ticks pop; push B; } state B { on tick repeat (20) work(); yield; push "
     "B; }",
     "forever { tick }", PLAY_FINE},
    {"int n; state A { on go when (n < 2000) { n++; push A; } await go when (false); }",
     "forever { send go }", PLAY_FINE},
    {"state A { int n; on go when (n < 5000) { n++; push B; } stay; } state B { stay; }",
     "forever { send go }", PLAY_FINE},
    {"state A { after 3000 ticks pop; push B; } state B { yield; push B; }", "forever { tick }",
     PLAY_FINE},
};

START_TEST(a_run_ends_as_it_should) {
    PlayEnding ending = play(endings[_i].states, endings[_i].script).ending;
    ck_assert_msg(ending == endings[_i].ending, "%s: the ending is %d", endings[_i].states, ending);
}
END_TEST

START_TEST(a_long_list_of_answers_is_no_repeat) {
    Text script = {.arena = test_arena()};
    text_add(&script, "answer more = ");
    for (int i = 0; i < 5000; i++) {
        text_add(&script, "true, ");
    }
    text_add(&script, "false");
    ck_assert_int_eq(play("state A { while (more()) { } }", text_string(&script)).ending,
                     PLAY_FINE);
}
END_TEST

START_TEST(the_deepest_stack_is_kept_as_it_first_was) {
    PlayResult result = play("state A { push B, B; push C; yield; } state B { } "
                             "state C { push B, D; } state D { }",
                             "tick");
    ck_assert_uint_eq(result.greatest_depth, 4);
    ck_assert_str_eq(result.deepest_stack, "A C (D) B");
}
END_TEST

START_TEST(growth_comes_with_its_rounds_and_its_cycle) {
    PlayResult result =
        play("state A { await go; push B; } state B { goto A; }", "forever { send go }");
    ck_assert_uint_eq(result.round_stacks.count, PLAY_TRACED_ROUNDS);
    ck_assert_str_eq(result.round_stacks.items[1], "A A A");
    ck_assert_uint_eq(result.cycle.count, 2);
    ck_assert_int_eq(result.cycle.items[0].instr->op, IR_PUSH);
    ck_assert_str_eq(result.cycle.items[1].state->name.text, "B");
}
END_TEST

START_TEST(the_newest_copy_of_a_state_has_answers_of_its_own) {
    const IrMachine *machine = spec_from_text("machine m; query int q(); event a; start A;\n"
                                              "state A { on tick q(); await a; push A; }");
    const char *script = "answer q at 2 newest = 2\nanswer q at 2:19 = 1\nsend a\ntick";
    assert_contains(trace_of(test_arena(), machine, NULL, script, TRACE_EXACT, NULL),
                    "> tick\n  q() -> 1\n  q() -> 2\n= A A\n");
}
END_TEST

START_TEST(answers_by_place_go_to_the_narrowest_place) {
    const IrMachine *machine = spec_from_text("machine m; query int q(); start A;\n"
                                              "state A { loop {\n"
                                              "q(); q();\n"
                                              "q(); yield; } }");
    const char *script = "answer q = 1\nanswer q at 3:6 = 9\nanswer q at 3 = 2, 3\n"
                         "answer q at 3:6 = 4\ntick\nanswer q = 5\ntick";
    ck_assert_str_eq(trace_of(test_arena(), machine, NULL, script, TRACE_EXACT, NULL),
                     "> init\n  q() -> 2\n  q() -> 4\n  q() -> 1\n= A\n"
                     "> tick\n  q() -> 3\n  q() -> 4\n  q() -> 1\n= A\n"
                     "> tick\n  q() -> 5\n  q() -> 5\n  q() -> 5\n= A\n");

    PlayTarget never_called = {0};
    PlayOptions on_target = {.target = &never_called};
    ck_assert_int_eq(play_text(test_arena(), machine, script, on_target).ending, PLAY_SCRIPT_ERROR);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("script/play");
    TCase *results = suite_add_case(suite, "results");
    tcase_add_loop_test(results, a_run_ends_as_it_should, 0, COUNT_OF(endings));
    tcase_add_test(results, a_long_list_of_answers_is_no_repeat);
    tcase_add_test(results, the_deepest_stack_is_kept_as_it_first_was);
    tcase_add_test(results, growth_comes_with_its_rounds_and_its_cycle);
    tcase_add_test(results, answers_by_place_go_to_the_narrowest_place);
    tcase_add_test(results, the_newest_copy_of_a_state_has_answers_of_its_own);
    return suite;
}
