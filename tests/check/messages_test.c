/* What `t2gen check` prints for a spec is in the .txt beside it. Each fix that it prints is
 * applied, and must make the spec pass. */
#include "check/check.h"
#include "check/report/explain.h"
#include "diag/render.h"
#include "support/files.h"
#include "support/spec.h"
#include "support/suite.h"

#include <string.h>
#include <unistd.h>

static const char mended_ending[] = "_mended.fsm";
static Paths mistakes, rejected, warned, games;

typedef struct Checked {
    const IrMachine *machine;
    Diagnostics *diagnostics;
    CheckResult result;
    const char *messages;
} Checked;

static Checked check_with(const IrMachine *(*compile)(Diagnostics *, const char *),
                          const char *source) {
    Checked checked = {.diagnostics = ARENA_NEW(test_arena(), Diagnostics),
                       .result.verdict = VERDICT_INVALID};
    checked.diagnostics->arena = test_arena();
    checked.machine = compile(checked.diagnostics, source);
    if (checked.machine) {
        checked.result =
            check_machine(test_arena(), checked.diagnostics, checked.machine, (CheckOptions){0});
    }
    Text messages = {.arena = test_arena()};
    diag_render_text(&messages, checked.diagnostics, false);
    checked.messages = text_string(&messages);
    return checked;
}

/* From the spec's own folder, so that the messages name it briefly. */
static Checked check_and_compare(const char *path) {
    char top[4096];
    ck_assert_ptr_nonnull(getcwd(top, sizeof top));
    const char *name = strrchr(path, '/') + 1;
    ck_assert_int_eq(chdir(arena_string(test_arena(), path, (size_t)(name - path))), 0);
    Checked checked = check_with(spec_try_file, name);
    ck_assert_int_eq(chdir(top), 0);
    const char *verdict = verdict_name(checked.result.verdict);
    if (verdict_passes(checked.result.verdict)) {
        verdict = arena_printf(test_arena(), "%s, depth %u", verdict, checked.result.depth);
    }
    assert_matches_file(arena_printf(test_arena(), "%s%s: %s\n", checked.messages, name, verdict),
                        with_extension(path, ".txt"));
    return checked;
}

/* The text with the edits of details `first` to `end`. */
static const char *edited(const Source *source, const Detail *first, const Detail *end) {
    Text text = {.arena = test_arena()};
    for (uint32_t at = 0; at < source->length;) {
        uint32_t replaced = 0;
        for (const Detail *fix = first; fix != end; fix++) {
            if (fix->span.offset == at) {
                text_add(&text, fix->replacement);
                replaced = fix->span.length;
            }
        }
        if (replaced == 0) {
            text_add_char(&text, source->text[at++]);
        }
        at += replaced;
    }
    return text_string(&text);
}

static void assert_mends(const Source *source, const Detail *first, const Detail *end) {
    const char *text = edited(source, first, end);
    Checked checked = check_with(spec_try_text, text);
    Verdict expected = strstr(first->replacement, "limit") ? VERDICT_GUARDED : VERDICT_SAFE;
    ck_assert_msg(checked.result.verdict == expected, "'%s' gives:\n%.1500s\n%.2000s", first->text,
                  text, checked.messages);
}

/* Only the author knows how to mend a goal or an assertion, so no fix is offered. */
static bool is_broken_claim(Verdict verdict) {
    return verdict == VERDICT_STUCK || verdict == VERDICT_REFUTED;
}

START_TEST(each_fix_mends_its_spec) {
    Checked checked = check_and_compare(rejected.items[_i]);
    ck_assert_msg(checked.diagnostics->items.count == 1, "%.3000s", checked.messages);
    const Diagnostic *error = checked.diagnostics->items.items[0];
    const Detail *last = error->details.items + error->details.count;
    uint32_t fix_count = 0;
    for (const Detail *first = error->details.items; first != last;) {
        const Detail *end = first + 1;
        while (end != last && end->replacement && strncmp(end->text, "and ", strlen("and ")) == 0) {
            end++;
        }
        if (first->replacement) {
            assert_mends(checked.machine->sources.items[0], first, end);
            fix_count++;
        }
        first = end;
    }
    ck_assert(fix_count > 0 || is_broken_claim(checked.result.verdict));
}
END_TEST

static Checked assert_clean(const char *path) {
    Checked checked = check_with(spec_try_file, path);
    ck_assert_msg(checked.result.verdict == VERDICT_SAFE && checked.messages[0] == '\0',
                  "%s:\n%.3000s", path, checked.messages);
    return checked;
}

START_TEST(a_mistake_is_shown_by_a_run_and_has_a_mended_form) {
    const char *path = mistakes.items[_i];
    Verdict verdict = check_with(spec_try_file, path).result.verdict;
    ck_assert_msg(verdict == VERDICT_HANG || verdict == VERDICT_GROWTH || is_broken_claim(verdict),
                  "%s is %s", path, verdict_name(verdict));
    assert_clean(with_extension(path, mended_ending));
    assert_contains(read_text("specs/mistakes/README.md"), strrchr(path, '/') + 1);
}
END_TEST

START_TEST(warnings_and_notes_stop_nothing) {
    ck_assert(verdict_passes(check_and_compare(warned.items[_i]).result.verdict));
}
END_TEST

START_TEST(ordinary_game_code_draws_no_message) {
    const char *path = games.items[_i];
    uint32_t depth = assert_clean(path).result.depth;
    assert_contains(read_text(path), arena_printf(test_arena(), "// expect: safe %u\n", depth));
}
END_TEST

/* Each state goes to the next, and to `tail` after that. */
static const char *chain_of(uint32_t count, const char *declarations, const char *tail) {
    Text text = {.arena = test_arena()};
    text_printf(&text, "machine m;\nstart S0;\n%s\nstate S%u { }\n", declarations, count);
    for (uint32_t i = 0; i < count; i++) {
        text_printf(&text, "state S%u { goto S%u%s; }\n", i, i + 1, tail);
    }
    return text_string(&text);
}

START_TEST(a_finite_depth_can_be_too_great) {
    Text pending = {.arena = test_arena()};
    for (uint32_t i = 0; i < 500; i++) {
        text_add(&pending, ", P");
    }
    Checked checked =
        check_with(spec_try_text, chain_of(132, "state P { }", text_string(&pending)));
    ck_assert(!verdict_passes(checked.result.verdict));
    assert_contains(checked.messages, "65535 states");
    assert_contains(checked.messages, "limit depth");
}
END_TEST

START_TEST(giving_up_is_said_plainly) {
    Diagnostics diagnostics = {.arena = test_arena()};
    explain_finding(&diagnostics, spec_from_text("machine m; start S; state S { }"),
                    &(Finding){.out_of_budget = true});
    Text messages = {.arena = test_arena()};
    diag_render_text(&messages, &diagnostics, false);
    assert_contains(text_string(&messages), "cannot prove that every call returns [unproved]");
    assert_contains(text_string(&messages), "ran out of its budget");
}
END_TEST

Suite *test_suite(void) {
    rejected = find_files("tests/check/fixes/*.fsm");
    Paths gallery = find_files("specs/mistakes/*.fsm");
    VEC_EACH (const char *const, path, gallery) {
        if (!strstr(*path, mended_ending)) {
            VEC_PUSH(test_arena(), mistakes, *path);
            VEC_PUSH(test_arena(), rejected, *path);
        }
    }
    warned = find_files("tests/check/warnings/*.fsm");
    games = find_files("tests/check/games/*.fsm");

    Suite *suite = suite_create("check/messages");
    TCase *tests = suite_add_case(suite, "messages");
    tcase_add_loop_test(tests, each_fix_mends_its_spec, 0, (int)rejected.count);
    tcase_add_loop_test(tests, a_mistake_is_shown_by_a_run_and_has_a_mended_form, 0,
                        (int)mistakes.count);
    tcase_add_loop_test(tests, warnings_and_notes_stop_nothing, 0, (int)warned.count);
    tcase_add_loop_test(tests, ordinary_game_code_draws_no_message, 0, (int)games.count);
    tcase_add_test(tests, a_finite_depth_can_be_too_great);
    tcase_add_test(tests, giving_up_is_said_plainly);
    return suite;
}
