/* Goals, and the warnings that share their engine. The soak holds both against an explorer. */
#include "check/check.h"
#include "diag/render.h"
#include "script/play.h"
#include "support/cases.h"
#include "support/files.h"
#include "support/spec.h"
#include "support/suite.h"

#include <string.h>

static SpecCases goal_cases, trap_cases;
static Paths stories;

static CheckResult check(Diagnostics *diagnostics, const IrMachine *machine) {
    return check_machine(test_arena(), diagnostics, machine, (CheckOptions){0});
}

static void keep_lines(void *self, const char *lines) {
    text_add(self, lines);
}

/* Returns the trace, in which each state that begins has a line. */
static const char *play_witness(const IrMachine *machine, CheckResult result) {
    Text trace = {.arena = test_arena()};
    PlayOptions options = {.trace = {.self = &trace, .write = keep_lines, .is_verbose = true}};
    ck_assert_ptr_nonnull(result.findings.items[0].witness);
    PlayResult played = play_text(test_arena(), machine, result.findings.items[0].witness, options);
    ck_assert_int_eq(played.ending, PLAY_FINE);
    assert_contains(text_string(&trace), "- begin ");
    return text_string(&trace);
}

START_TEST(a_goal_has_its_verdict) {
    const SpecCase *test = &goal_cases.items[_i];
    const IrMachine *machine = spec_from_text(test->spec);
    CheckResult result = check(&(Diagnostics){.arena = test_arena()}, machine);
    ck_assert_msg(strcmp(verdict_name(result.verdict), test->outcome) == 0, "got %s for %s",
                  verdict_name(result.verdict), test->title);
    if (result.verdict == VERDICT_STUCK && machine->goals.count == 1) {
        ck_assert_ptr_null(strstr(play_witness(machine, result), "- begin Won"));
    }
}
END_TEST

START_TEST(a_trap_has_its_warning_alone) {
    const SpecCase *test = &trap_cases.items[_i];
    Diagnostics diagnostics = {.arena = test_arena()};
    ck_assert_msg(verdict_passes(check(&diagnostics, spec_from_text(test->spec)).verdict), "%s",
                  test->title);
    Text names = {.arena = test_arena()};
    VEC_EACH (Diagnostic *const, message, diagnostics.items) {
        Warning warning = warning_named((*message)->name);
        if (warning == WARNING_ENDLESS_INTERRUPT || warning == WARNING_FROZEN_WAIT ||
            warning == WARNING_IMPOSSIBLE_STATE) {
            text_add(&names, (*message)->name);
        }
    }
    const char *found = names.length > 0 ? text_string(&names) : "none";
    ck_assert_msg(strcmp(found, test->outcome) == 0, "got %s for %s", found, test->title);
}
END_TEST

START_TEST(a_story_has_its_messages) {
    const char *path = stories.items[_i];
    Diagnostics diagnostics = {.arena = test_arena()};
    const char *verdict =
        verdict_name(check(&diagnostics, spec_from_text(read_text(path))).verdict);
    assert_contains(read_text(path), arena_printf(test_arena(), "// expect: %s", verdict));
    Text messages = {.arena = test_arena()};
    diag_render_text(&messages, &diagnostics, false);
    text_printf(&messages, "%s\n", verdict);
    assert_matches_file(text_string(&messages), with_extension(path, ".txt"));
}
END_TEST

/* The keys can be had in any order, and so in 2^40 combinations. */
static CheckResult check_hall_of_keys(const char *more) {
    Text text = {.arena = test_arena()};
    text_add(&text, "machine m; event take(int which), leave; goal Won; start Hall;\n");
    for (uint32_t i = 0; i < 40; i++) {
        text_printf(&text, "bool has%u, is_gone%u;\n", i, i);
    }
    text_printf(&text, "state Won { stay; }\nstate Hall {\n%s\n", more);
    for (uint32_t i = 0; i < 40; i++) {
        text_printf(&text,
                    "on take(k) when (k == %u && !is_gone%u) { has%u = true; is_gone%u = true; }\n",
                    i, i, i, i);
    }
    text_add(&text, "await leave when (true");
    for (uint32_t i = 0; i < 40; i++) {
        text_printf(&text, " && has%u", i);
    }
    text_add(&text, "); goto Won; }");
    return check(&(Diagnostics){.arena = test_arena()}, spec_from_text(text_string(&text)));
}

START_TEST(keys_are_not_enumerated) {
    ck_assert_int_eq(check_hall_of_keys("").verdict, VERDICT_SAFE);
    CheckResult result = check_hall_of_keys("on take(k) when (k == 99) has17 = false;");
    ck_assert_int_eq(result.verdict, VERDICT_STUCK);
    assert_same_text(
        "witness", result.findings.items[0].witness,
        "init\nsend take(17)\nsend take(99)\n# From here, no input reaches the goal.\n");
}
END_TEST

Suite *test_suite(void) {
    goal_cases = read_spec_cases("tests/check/goals.cases");
    trap_cases = read_spec_cases("tests/check/traps.cases");
    stories = find_files("tests/check/goals/*.fsm");
    Suite *suite = suite_create("check/goals");
    TCase *tests = suite_add_case(suite, "goals");
    tcase_add_loop_test(tests, a_goal_has_its_verdict, 0, (int)goal_cases.count);
    tcase_add_loop_test(tests, a_trap_has_its_warning_alone, 0, (int)trap_cases.count);
    tcase_add_loop_test(tests, a_story_has_its_messages, 0, (int)stories.count);
    tcase_add_test(tests, keys_are_not_enumerated);
    return suite;
}
