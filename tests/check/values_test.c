/* The whole check on the cases in its files, with the evidence for each verdict played again. */
#include "check/check.h"
#include "script/play.h"
#include "support/cases.h"
#include "support/files.h"
#include "support/spec.h"
#include "support/suite.h"

#include <string.h>

static SpecCases cases;

static CheckResult check(const IrMachine *machine, bool wants_deepest) {
    Diagnostics unread = {.arena = test_arena()};
    return check_machine(test_arena(), &unread, machine, (CheckOptions){wants_deepest});
}

static const char *outcome_of(CheckResult result) {
    return arena_printf(test_arena(), verdict_passes(result.verdict) ? "%s %u" : "%s",
                        verdict_name(result.verdict), (unsigned)result.depth);
}

static PlayResult play(const IrMachine *machine, const char *script) {
    ck_assert_ptr_nonnull(script);
    return play_text(test_arena(), machine, script, (PlayOptions){0});
}

START_TEST(a_case_has_its_verdict_and_a_run_that_shows_it) {
    const SpecCase *test = &cases.items[_i];
    const IrMachine *machine = spec_from_text(test->spec);
    CheckResult result = check(machine, true);
    ck_assert_msg(strcmp(outcome_of(result), test->outcome) == 0, "got %s for %s",
                  outcome_of(result), test->title);
    if (verdict_passes(result.verdict)) {
        ck_assert_msg(play(machine, result.deepest_input).greatest_depth == result.depth,
                      "no run reaches the depth of %s", test->title);
        ck_assert_str_eq(outcome_of(check(machine, false)), test->outcome);
    } else if (result.verdict == VERDICT_UNPROVED) {
        ck_assert_ptr_null(result.findings.items[0].witness);
    } else if (result.verdict == VERDICT_REFUTED) {
        PlayResult played = play(machine, result.findings.items[0].witness);
        ck_assert(played.has_broken_assertion);
        ck_assert_uint_eq(played.assertion, result.findings.items[0].assertion);
    } else {
        PlayEnding ending = play(machine, result.findings.items[0].witness).ending;
        bool has_hung = ending == PLAY_HANG_REPEAT || ending == PLAY_HANG_BUDGET;
        ck_assert(ending == PLAY_OUTGROWN_IN_CALL ||
                  (result.verdict == VERDICT_HANG ? has_hung : ending == PLAY_OUTGROWN));
    }
}
END_TEST

static const char *witness_of(const char *states) {
    const char *spec = arena_printf(test_arena(),
                                    "machine m; start Root; event a, go(int, float);"
                                    "query int n(); context Body; field bool on_floor; %s",
                                    states);
    return check(spec_from_text(spec), false).findings.items[0].witness;
}

START_TEST(a_witness_is_short) {
    assert_same_text(
        "equal calls",
        witness_of("state Root { wait 90 ticks; repeat (5) await a; await go(i, t);"
                   "while (i == 7 && t < 0) { } }"),
        "tick 90\nrepeat 5 { send a }\n# This call goes round and round.\nsend go(7, -1)\n");
    assert_same_text(
        "answers", witness_of("state Root { if (n() == 5) { while (n() == 1 && n() == 2) { } } }"),
        "answer n = 5, repeat(1, 2)\n# This call goes round and round.\ninit\n");
    assert_same_text("rounds",
                     witness_of("state Root { when (on_floor) push Held; on a push Held; stay; }"
                                "state Held { on a { } stay; }"),
                     "init\nset on_floor = true\ntick\n# Each round leaves the stack higher.\n"
                     "forever {\n    tick\n}\n");
}
END_TEST

/* Any of the flags can be set, and the loop tests them all: 2^count valuations. */
static const IrMachine *machine_of_flags(uint32_t count) {
    Text text = {.arena = test_arena()};
    text_add(&text, "machine m; start Root; query bool q(); event a; int sum;\n");
    for (uint32_t i = 0; i < count; i++) {
        text_printf(&text, "bool f%u, g%u;\n", i, i);
    }
    text_add(&text, "state Root {\n");
    for (uint32_t i = 0; i < count; i++) {
        text_printf(&text, "if (q()) { f%u = true; g%u = true; }\n", i, i);
    }
    text_add(&text, "yield; while (false");
    for (uint32_t i = 0; i < count; i++) {
        text_printf(&text, " || f%u != g%u", i, i);
    }
    text_add(&text, ") { } }");
    return spec_from_text(text_string(&text));
}

START_TEST(past_the_budget_a_safe_spec_is_unproved) {
    ck_assert_str_eq(outcome_of(check(machine_of_flags(6), false)), "safe 1");
    CheckResult result = check(machine_of_flags(24), false);
    ck_assert_str_eq(outcome_of(result), "unproved");
    ck_assert(result.findings.items[0].out_of_budget);
}
END_TEST

START_TEST(a_finite_stack_that_is_too_deep_is_growth) {
    Text text = {.arena = test_arena()};
    text_add(&text, "machine m; start S0; state P { }\n");
    for (uint32_t i = 0; i < 700; i++) {
        text_printf(&text, "state S%u { push S%u", i, i + 1);
        for (uint32_t pending = 0; pending < 99; pending++) {
            text_add(&text, ", P");
        }
        text_add(&text, "; }\n");
    }
    text_add(&text, "state S700 { stay; }");
    ck_assert_str_eq(outcome_of(check(spec_from_text(text_string(&text)), false)), "growth");
}
END_TEST

START_TEST(each_assertion_is_proved_or_not_by_itself) {
    const IrMachine *machine =
        spec_from_text("machine m; start Root; event a; int score, lives = 3;"
                       "state Root { on a { score++; if (lives > 0) lives--; }"
                       "on tick { assert(lives >= 0); assert(score >= 0); assert(score > -1); }"
                       "stay; }");
    CheckResult result = check(machine, false);
    ck_assert_str_eq(outcome_of(result), "guarded 1");
    ck_assert(result.proved_assertions[0]);
    ck_assert(!result.proved_assertions[1]);
    ck_assert(result.proved_assertions[2]);
}
END_TEST

static void add_cases(const char *path) {
    SpecCases more = read_spec_cases(path);
    VEC_EACH (const SpecCase, addition, more) {
        VEC_PUSH(test_arena(), cases, *addition);
    }
}

/* The C leaves out an assertion that is proved, which a verdict of guarded does not show. */
START_TEST(an_exit_hook_that_a_fault_can_run_keeps_its_assertion) {
    static const char *const bodies[] = {"flag = true; while (q()) limit 3 { } flag = false;",
                                         "flag = true; q(); flag = false;"};
    const char *spec = arena_printf(test_arena(),
                                    "machine m; query bool q(); bool flag; start Root;"
                                    "state Root { on exit assert(!flag); %s stay; }",
                                    bodies[_i]);
    ck_assert_int_eq(check(spec_from_text(spec), false).proved_assertions[0], _i);
}
END_TEST

Suite *test_suite(void) {
    cases = read_spec_cases("tests/check/values.cases");
    add_cases("tests/check/additions.cases");
    add_cases("tests/check/assertions.cases");
    add_cases("tests/check/branches.cases");
    Suite *suite = suite_create("check/values");
    TCase *tests = suite_add_case(suite, "verdicts");
    tcase_add_loop_test(tests, a_case_has_its_verdict_and_a_run_that_shows_it, 0, (int)cases.count);
    tcase_add_test(tests, a_witness_is_short);
    tcase_add_test(tests, each_assertion_is_proved_or_not_by_itself);
    tcase_add_test(tests, past_the_budget_a_safe_spec_is_unproved);
    tcase_add_test(tests, a_finite_stack_that_is_too_deep_is_growth);
    tcase_add_loop_test(tests, an_exit_hook_that_a_fault_can_run_keeps_its_assertion, 0, 2);
    return suite;
}
