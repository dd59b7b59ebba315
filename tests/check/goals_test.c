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

/* Each text is written once for each tip, with its number in place of `#`. */
typedef struct Tips {
    Verdict verdict;
    uint32_t count;
    const char *declarations, *shown;
    const char *more; /* once, with the states that the others name */
} Tips;

#define SHOWN_WHEN_NEAR(tip) "when (!s# && near(#)) { s# = true; push " tip "; }"

static const Tips TIPS[] = {
    {VERDICT_SAFE, 24, "", SHOWN_WHEN_NEAR("Tip"), "modal state Tip { wait 2 seconds; }"},
    {VERDICT_SAFE, 12, "", SHOWN_WHEN_NEAR("Tip"), "state Tip { wait 2 seconds; await ok; }"},
    {VERDICT_SAFE, 12, "", "when (!s#) { s# = true; push Tip; }", "state Tip { wait 90 ticks; }"},
    {VERDICT_SAFE, 24, "field bool at#;", "when (at#) { if (!s#) { s# = true; push Tip; } }",
     "modal state Tip { after 5 seconds pop; await ok; }"},
    {VERDICT_SAFE, 12, "state Tip# { push Say; wait 1# ticks; }",
     "on enter(k) when (k == # && !s#) { s# = true; push Tip#; }", "state Say { await ok; }"},
    {VERDICT_SAFE, 24, "", "if (!s# && near(#)) { s# = true; push Tip; }",
     "state Tip { await ok; }"},
    {VERDICT_SAFE, 12, "", SHOWN_WHEN_NEAR("Tip"), "state Tip { repeat (3) await ok; }"},
    {VERDICT_SAFE, 24, "", "bool own#; when (!own# && near(#)) { own# = true; push Tip; }",
     "modal state Tip { await ok; }"},
    {VERDICT_STUCK, 24, "", SHOWN_WHEN_NEAR("Tip(#)"),
     "modal state Tip(int k) { if (k == 17) stay; await ok; }"},
    /* Only a tip that has been buried under another goes wrong. */
    {VERDICT_STUCK, 12, "", SHOWN_WHEN_NEAR("Tip"),
     "state Tip { on resumed is_open = false; await ok; }"},
    /* The game has no say in a field between two tests with no call. */
    {VERDICT_STUCK, 24, "",
     "when (!s# && x == 100 + #) { s# = true; push Tip; } when (x > 0 && x < 0) is_open = true;",
     "modal state Tip { is_open = false; await ok; }"},
};

static void add_for_each_tip(Text *text, uint32_t count, const char *pattern) {
    for (uint32_t tip = 0; tip < count; tip++) {
        for (const char *next = pattern; *next; next++) {
            if (*next == '#') {
                text_printf(text, "%u", tip);
            } else {
                text_add_char(text, *next);
            }
        }
        text_add_char(text, '\n');
    }
}

START_TEST(tips_are_not_enumerated) {
    const Tips *tips = &TIPS[_i];
    Text text = {.arena = test_arena()};
    text_add(&text, "machine m; context Body; field int x; query bool near(int k);\n"
                    "event ok, leave, enter(int k); bool is_open = true;\n"
                    "goal Won; start Level; state Won { stay; }\n");
    add_for_each_tip(&text, tips->count, "bool s#;");
    add_for_each_tip(&text, tips->count, tips->declarations);
    text_printf(&text, "%s\nstate Level {\n", tips->more);
    add_for_each_tip(&text, tips->count, tips->shown);
    text_add(&text, "wait 30 ticks; await leave when (is_open); goto Won; }");
    const IrMachine *machine = spec_from_text(text_string(&text));
    CheckResult result = check(&(Diagnostics){.arena = test_arena()}, machine);
    ck_assert_int_eq(result.verdict, tips->verdict);
    if (result.verdict == VERDICT_STUCK) {
        ck_assert_ptr_null(strstr(play_witness(machine, result), "- begin Won"));
    }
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
    tcase_add_loop_test(tests, tips_are_not_enumerated, 0, (int)COUNT_OF(TIPS));
    return suite;
}
