/* How messages look, as text and as JSON, and which of them a list keeps. */
#include "diag/render.h"
#include "diag/suggest.h"
#include "support/files.h"
#include "support/suite.h"

#include <string.h>

static Diagnostics list;

static void begin_list(void) {
    list = (Diagnostics){.arena = test_arena()};
}

static Span find(const Source *source, const char *part) {
    const char *at = strstr(source->text, part);
    ck_assert_ptr_nonnull(at);
    return (Span){source, (uint32_t)(at - source->text), (uint32_t)strlen(part)};
}

static Span place(const char *text, const char *part) {
    return find(source_new(test_arena(), "a.fsm", text, strlen(text)), part);
}

static const char *as_text(bool use_colour) {
    Text text = {.arena = test_arena()};
    diag_render_text(&text, &list, use_colour);
    return text_string(&text);
}

static const char *as_json(void) {
    Text text = {.arena = test_arena()};
    diag_render_json(&text, &list);
    return text_string(&text);
}

static const char *repeated(const char *part, int count) {
    Text text = {.arena = test_arena()};
    while (count-- > 0) {
        text_add(&text, part);
    }
    return text_string(&text);
}

static const struct {
    const char *line, *marked;
    unsigned column;
    const char *shown, *marks;
} carets[] = {
    {"goto Idel;", "Idel", 6, "goto Idel;", "     ^~~~"},
    {"\tab\tX", "X", 5, "    ab  X", "        ^"},
    {"\"日本語\" X", "X", 7, "\"日本語\" X", "         ^"},
    {"say(\"待機\")", "\"待機\"", 5, "say(\"待機\")", "    ^~~~~~"},
    {"日\tX", "X", 3, "日  X", "    ^"},
    {"ｶﾀｶﾅ X", "X", 6, "ｶﾀｶﾅ X", "     ^"},
    {"か\u3099 X", "X", 4, "か\u3099 X", "   ^"},
    {"😀 X", "X", 3, "😀 X", "   ^"},
    {"\033[2J X", "X", 6, "<U+001B>[2J X", "            ^"},
    {"\xFF X", "X", 3, "<FF> X", "     ^"},
    {"a\nb", "a\nb", 1, "a", "^"},
};

START_TEST(the_caret_is_under_its_text) {
    diag_error(&list, place(carets[_i].line, carets[_i].marked), "name", "text");
    assert_same_text("the message", as_text(false),
                     arena_printf(test_arena(),
                                  "a.fsm:1:%u: error: text [name]\n    1 | %s\n      | %s\n",
                                  carets[_i].column, carets[_i].shown, carets[_i].marks));
}
END_TEST

START_TEST(a_long_line_is_cut_around_the_caret) {
    const char *side = repeated("é", 1000);
    Span span = place(arena_printf(test_arena(), "%sX%s", side, side), "X");
    diag_fix(diag_error(&list, span, "name", "text"), span, "Y", "fix");
    const char *before = repeated("é", 40);
    const char *after = repeated("é", 119);
    assert_same_text("the message", as_text(false),
                     arena_printf(test_arena(),
                                  "a.fsm:1:1001: error: text [name]\n"
                                  "    1 | ...%sX%s...\n      | %43s^\n  help: fix\n"
                                  "    1 | ...%sY%s...\n      | %43s~\n",
                                  before, after, "", before, after, ""));
}
END_TEST

static void add_one_of_each(void) {
    Span amount = place("state S {\n    wait 2;\n}\n", "2");
    Span name = find(amount.source, "S");
    Diagnostic *error = diag_error(&list, amount, "first", "with \"every\" detail\\");
    diag_note(error, name, "a note with a place");
    diag_note(error, (Span){0}, "a note with none");
    diag_line(error, "a line");
    diag_help(error, "advice");
    diag_fix(error, span_end(amount), " ticks", "an insertion");
    diag_fix(error, amount, "3", "a replacement");
    diag_fix(error, amount, "", "a deletion");
    diag_fix(error, amount, repeated("1 tick;\n    wait ", 13), "too many lines to show");
    diag_warning(&list, name, WARNING_UNUSED, "a warning");
    diag_remark(&list, (Span){0}, "third", "a note about no file");
    diag_file_error(&list, "日本/a\n\xFF.fsm", "fourth", "a bell \a about a file");
}

START_TEST(each_kind_has_its_text) {
    add_one_of_each();
    assert_matches_file(as_text(false), "tests/diag/one_of_each.txt");
}
END_TEST

START_TEST(each_kind_has_its_json) {
    ck_assert_str_eq(as_json(), "[]");
    add_one_of_each();
    assert_matches_file(as_json(), "tests/diag/one_of_each.json");
}
END_TEST

START_TEST(colour_adds_nothing_but_colour) {
    add_one_of_each();
    const char *coloured = as_text(true);
    assert_contains(coloured, "\033[1;31merror: \033[0m");
    assert_contains(coloured, "\033[1;35mwarning: \033[0m");
    Text bare = {.arena = test_arena()};
    bool is_plain = true;
    for (const char *at = coloured; *at; at++) {
        if (*at == '\033') {
            is_plain = at[2] == '0';
            at = strchr(at, 'm');
        } else {
            ck_assert(is_plain || *at != '\n');
            text_add_char(&bare, *at);
        }
    }
    assert_same_text("without its colours", text_string(&bare), as_text(false));
}
END_TEST

START_TEST(a_repeated_message_is_dropped) {
    Span span = place("a b", "a");
    diag_error(&list, span, "name", "text");
    diag_help(diag_error(&list, span, "name", "text"), "lost with it");
    diag_error(&list, find(span.source, "b"), "name", "text");
    ck_assert_uint_eq(list.error_count, 2);
    ck_assert_ptr_null(strstr(as_text(false), "lost"));
}
END_TEST

START_TEST(the_cap_on_errors_is_exact) {
    for (int i = 0; i < DIAG_MAX_KEPT; i++) {
        ck_assert(!diag_is_full(&list));
        diag_error(&list, (Span){0}, "name", "error %d", i);
    }
    ck_assert_ptr_null(strstr(as_text(false), "too-many-messages"));
    diag_error(&list, (Span){0}, "name", "one more");
    ck_assert_uint_eq(list.error_count, DIAG_MAX_KEPT + 1);
    assert_contains(as_text(false),
                    "error 99 [name]\n"
                    "t2gen: note: only the first 100 errors are shown [too-many-messages]\n");
}
END_TEST

START_TEST(warnings_obey_their_options) {
    list.warnings.is_off[warning_named("unused")] = true;
    list.warnings.are_errors = true;
    diag_warning(&list, (Span){0}, WARNING_UNUSED, "off");
    diag_warning(&list, (Span){0}, WARNING_DEAD_CODE, "on");
    ck_assert_str_eq(as_text(false), "t2gen: error: on [dead-code]\n");
    ck_assert_uint_eq(list.error_count, 1);
}
END_TEST

static const char *const misspellings[][2] = {
    {"Idel", "Idle"}, {"idle", "Idle"}, {"Patrl", "Patrol"},  {"Patrolss", "Patrols"},
    {"y", NULL},      {"Attack", NULL}, {"PATROL", "Patrol"}, {"Idle", NULL}};

START_TEST(the_nearest_name_is_suggested) {
    static const char *const names[] = {"Idle", "x", "Patrol", "Patrols"};
    Suggestion nearest = {.typed = misspellings[_i][0]};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        suggestion_consider(&nearest, names[i]);
    }
    ck_assert_pstr_eq(nearest.best, misspellings[_i][1]);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("diag/render");
    TCase *messages = suite_add_case(suite, "messages");
    tcase_add_checked_fixture(messages, begin_list, NULL);
    tcase_add_loop_test(messages, the_caret_is_under_its_text, 0, COUNT_OF(carets));
    tcase_add_test(messages, a_long_line_is_cut_around_the_caret);
    tcase_add_test(messages, each_kind_has_its_text);
    tcase_add_test(messages, each_kind_has_its_json);
    tcase_add_test(messages, colour_adds_nothing_but_colour);
    tcase_add_test(messages, a_repeated_message_is_dropped);
    tcase_add_test(messages, the_cap_on_errors_is_exact);
    tcase_add_test(messages, warnings_obey_their_options);
    tcase_add_loop_test(messages, the_nearest_name_is_suggested, 0, COUNT_OF(misspellings));
    return suite;
}
