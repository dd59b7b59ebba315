/* Ordinary game code that must pass, and near misses that must not. */
#include "check/check.h"
#include "diag/render.h"
#include "script/play.h"
#include "support/cases.h"
#include "support/files.h"
#include "support/spec.h"
#include "support/suite.h"

#include <string.h>

enum { FLAG_COUNT = 30 };

static SpecCases idioms, flags;
static Paths specs;

typedef struct Checked {
    CheckResult result;
    const char *messages;
} Checked;

/* It also plays the witness. */
static Checked check(const char *spec) {
    const IrMachine *machine = spec_from_text(spec);
    Diagnostics diagnostics = {.arena = test_arena()};
    CheckResult result = check_machine(test_arena(), &diagnostics, machine, (CheckOptions){0});
    if (result.findings.count > 0 && result.verdict != VERDICT_UNPROVED) {
        PlayResult played =
            play_text(test_arena(), machine, result.findings.items[0].witness, (PlayOptions){0});
        ck_assert(result.verdict == VERDICT_REFUTED      ? played.has_broken_assertion
                  : result.verdict == VERDICT_GROWTH     ? played.ending == PLAY_OUTGROWN
                  : result.findings.items[0].is_long_run ? played.ending == PLAY_HANG_BUDGET
                                                         : played.ending == PLAY_HANG_REPEAT);
    }
    Text messages = {.arena = test_arena()};
    diag_render_text(&messages, &diagnostics, false);
    return (Checked){result, text_string(&messages)};
}

static void assert_outcome(const SpecCase *test, const char *spec) {
    CheckResult result = check(spec).result;
    const char *outcome =
        arena_printf(test_arena(), verdict_passes(result.verdict) ? "%s %u" : "%s",
                     verdict_name(result.verdict), (unsigned)result.depth);
    ck_assert_msg(strcmp(outcome, test->outcome) == 0, "got %s for %s", outcome, test->title);
}

START_TEST(an_idiom_has_its_verdict) {
    assert_outcome(&idioms.items[_i], idioms.items[_i].spec);
}
END_TEST

static const char *written_out(const char *spec) {
    Text text = {.arena = test_arena()};
    for (const char *line = spec; *line != '\0';) {
        size_t length = strcspn(line, "\n");
        bool is_repeated = line[0] == '*';
        for (int number = 0; number < (is_repeated ? FLAG_COUNT : 1); number++) {
            for (size_t i = is_repeated; i < length; i++) {
                text_printf(&text, line[i] == '#' ? "%d" : "%c", line[i] == '#' ? number : line[i]);
            }
            text_add(&text, "\n");
        }
        line += length + (line[length] != '\0');
    }
    return text_string(&text);
}

START_TEST(many_flags_have_their_verdict) {
    assert_outcome(&flags.items[_i], written_out(flags.items[_i].spec));
}
END_TEST

START_TEST(a_spec_has_the_verdict_that_it_expects) {
    const char *spec = read_text(specs.items[_i]);
    const char *line =
        arena_printf(test_arena(), "// expect: %s\n", verdict_name(check(spec).result.verdict));
    ck_assert_msg(strncmp(spec, line, strlen(line)) == 0, "%s: got %s", specs.items[_i], line);
}
END_TEST

static const char *messages_of(const char *states) {
    return check(arena_printf(test_arena(),
                              "machine m; start S; event aim(float angle), go(int end);%s", states))
        .messages;
}

START_TEST(an_odd_float_is_named_and_the_clamp_mends_it) {
    const char *large = messages_of("state S { await aim(t); while (t >= 360) t -= 360; }");
    assert_contains(large, "here 't' is 1e+30, which is so large");
    assert_contains(large, "'t = max(-1000, min(t, 1000));'");
    assert_contains(
        messages_of("state S { await aim(t); while (!(t < 360) && !(t > 400)) t -= 360; }"),
        "here 't' is NaN");
    assert_contains(messages_of("state S { await aim(t); while (t > 1) t /= 2; }"),
                    "here 't' is infinity");
    ck_assert_ptr_null(strstr(
        messages_of(
            "state S { await aim(t); t = max(-1000, min(t, 1000)); while (t >= 360) t -= 360; }"),
        "error"));
}
END_TEST

static const char *messages_of_loop(const char *code) {
    return check(arena_printf(test_arena(),
                              "machine m; context Body; field float x; const field float given;"
                              "start S; event aim(float angle); float pos; state S { %s }",
                              code))
        .messages;
}

START_TEST(the_clamp_is_for_what_was_odd_before_the_loop) {
    const char *target = messages_of_loop(
        "on aim(to) { pos = max(-1000, min(pos, 1000));"
        "while (pos != to) pos = pos < to ? min(pos + 1, to) : max(pos - 1, to); } stay;");
    assert_contains(target, "here 'to' is");
    assert_contains(target, "'to = max(-1000, min(to, 1000));'");
    ck_assert_ptr_null(strstr(target, "'pos'"));

    const char *spread =
        messages_of_loop("on aim(to) { pos = 0; while (pos != to && !(abs(to) > 9)) pos = pos < to "
                         "? min(pos + 1, to) : max(pos - 1, to); } stay;");
    assert_contains(spread, "here 'to' is NaN");
    ck_assert_ptr_null(strstr(spread, "'pos'"));

    const char *both = messages_of_loop(
        "loop { float to = x + max(-8, min(given, 8)); while (x <= to) x += 1; yield; }");
    assert_contains(both, "clamp 'x'");
    assert_contains(both, "clamp 'to'");

    const char *grown = messages_of_loop("pos = 2; while (pos > 1) pos *= 1e10;");
    assert_contains(grown, "here 'pos' is infinity");
    ck_assert_ptr_null(strstr(grown, "clamp"));
}
END_TEST

START_TEST(a_value_of_the_game_is_clamped_in_a_copy) {
    const char *far = messages_of_loop("while (x < given) x += 1;");
    assert_contains(far, "here 'given' is 1e+30, which is so large");
    assert_contains(far, "'float clamped = max(-1000, min(given, 1000));'");

    const char *tiny = messages_of_loop(
        "loop { yield; pos += min(dt, 0.25); while (given > 0 && pos >= given) pos -= given; }");
    assert_contains(tiny, "which is so small");
    assert_contains(tiny, "'float clamped = max(0.01, min(given, 1000));'");
}
END_TEST

START_TEST(a_long_run_is_no_hang) {
    assert_contains(messages_of("state S { await go(end); int i = 0; while (i != end) i += 3; }"),
                    "but may yet end");
}
END_TEST

START_TEST(a_limit_of_steps_in_reach_is_named) {
    assert_contains(check(read_text("tests/check/idioms/limit_in_reach.fsm")).messages,
                    "one call may begin more than 6 states");
}
END_TEST

Suite *test_suite(void) {
    idioms = read_spec_cases("tests/check/idioms.cases");
    flags = read_spec_cases("tests/check/flags.cases");
    specs = find_files("tests/check/idioms/*.fsm");
    Suite *suite = suite_create("check/idioms");
    TCase *tests = suite_add_case(suite, "verdicts");
    tcase_add_loop_test(tests, an_idiom_has_its_verdict, 0, (int)idioms.count);
    tcase_add_loop_test(tests, many_flags_have_their_verdict, 0, (int)flags.count);
    tcase_add_loop_test(tests, a_spec_has_the_verdict_that_it_expects, 0, (int)specs.count);
    tcase_add_test(tests, an_odd_float_is_named_and_the_clamp_mends_it);
    tcase_add_test(tests, the_clamp_is_for_what_was_odd_before_the_loop);
    tcase_add_test(tests, a_value_of_the_game_is_clamped_in_a_copy);
    tcase_add_test(tests, a_long_run_is_no_hang);
    tcase_add_test(tests, a_limit_of_steps_in_reach_is_named);
    return suite;
}
