/* The formatter's style, and what it does with a file's bytes. */
#include "diag/input.h"
#include "editor/format/format.h"
#include "support/cases.h"
#include "support/files.h"
#include "support/suite.h"

#include <string.h>

static const char CASES[] = "tests/editor/format.cases";

static const char *formatted(const char *text) {
    Diagnostics list = {.arena = test_arena()};
    const char *result = format_spec(&list, "test.fsm", text, strlen(text));
    ck_assert_msg(result != NULL, "%s", list.items.items[0]->text);
    return result;
}

static const char *error_of(const char *bytes, size_t length) {
    Diagnostics list = {.arena = test_arena()};
    ck_assert_ptr_null(format_spec(&list, "test.fsm", bytes, length));
    return list.items.items[0]->name;
}

START_TEST(a_case_gets_its_style) {
    static const char arrow[] = "-->\n";
    SpecCase one = read_spec_cases(CASES).items[_i];
    const char *text = strstr(one.spec, "\n\n") + 2; /* past the file's own comment */
    const char *middle = strstr(text, arrow);
    const char *before = middle ? arena_string(test_arena(), text, (size_t)(middle - text)) : text;
    const char *after = middle ? middle + strlen(arrow) : text;
    assert_same_text(one.title, formatted(before), after);
    assert_same_text(one.title, formatted(after), after);
}
END_TEST

static const char *const encodings[][2] = {
    {"", ""},
    {" \n\t\n", ""},
    {"\n\nint a;\t \n \f\n", "int a;\n"},
    {"int a; // 終わり \t", "int a; // 終わり\n"},
    {"int a;int b;\r\n/*\r\n*/", "int a;\r\nint b;\r\n/*\r\n*/\r\n"},
    {"int a;int b;\r", "int a;\rint b;\r"},
    {"int a;\r\nint b;\n", "int a;\r\nint b;\r\n"},
    {"\xEF\xBB\xBF  int a;", "\xEF\xBB\xBFint a;\n"},
    {"state A {\n\tsay(\"a\t b\");\t// c\td\n}", "state A {\n    say(\"a\t b\");   // c\td\n}\n"},
};

START_TEST(a_file_keeps_its_encoding) {
    ck_assert_str_eq(formatted(encodings[_i][0]), encodings[_i][1]);
    ck_assert_str_eq(formatted(encodings[_i][1]), encodings[_i][1]);
}
END_TEST

START_TEST(faulty_text_is_refused) {
    static const char *const faulty[][2] = {{"state A { stay }", "missing-semicolon"},
                                            {"state A { stay;", "unclosed-brace"},
                                            {"// \x93\xFA", "encoding"}};
    for (size_t i = 0; i < COUNT_OF(faulty); i++) {
        ck_assert_str_eq(error_of(faulty[i][0], strlen(faulty[i][0])), faulty[i][1]);
    }
    ck_assert_str_eq(error_of("int a;\0", sizeof "int a;"), "encoding");
}
END_TEST

/* Each line would hang under a bracket that is far to the right. */
START_TEST(a_result_that_could_not_be_read_is_refused) {
    enum { SIDE = 6000 };
    _Static_assert(SIDE * SIDE > INPUT_MAX_BYTES, "the square must pass the limit");
    Text text = {.arena = test_arena()};
    text_printf(&text, "int a = /*%*s*/ (1", SIDE, "");
    for (int i = 0; i < SIDE; i++) {
        text_add(&text, "\n//");
    }
    text_add(&text, "\n);");
    ck_assert_str_eq(error_of(text.bytes, text.length), "too-large");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("editor/format");
    TCase *cases = suite_add_case(suite, "format");
    tcase_add_loop_test(cases, a_case_gets_its_style, 0, (int)read_spec_cases(CASES).count);
    tcase_add_loop_test(cases, a_file_keeps_its_encoding, 0, COUNT_OF(encodings));
    tcase_add_test(cases, faulty_text_is_refused);
    tcase_add_test(cases, a_result_that_could_not_be_read_is_refused);
    return suite;
}
