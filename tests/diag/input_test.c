/* Files as people save them, from the disk through the front end. */
#include "diag/render.h"
#include "sema/compile.h"
#include "support/files.h"
#include "support/suite.h"

#include <string.h>
#include <unistd.h>

static const char *messages_for(const char *path) {
    Diagnostics list = {.arena = test_arena()};
    compile_spec(test_arena(), &list, &disk_reader, path);
    Text text = {.arena = test_arena()};
    diag_render_text(&text, &list, false);
    return text_string(&text);
}

static const char *messages_for_bytes(const char *path, const char *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    ck_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    return messages_for(path);
}

static void enter_scratch(void) {
    ck_assert_int_eq(chdir(scratch_folder()), 0);
}

static const struct {
    const char *start, *newline, *end;
} styles[] = {
    {"", "\n", "\n"}, {"\xEF\xBB\xBF", "\n", "\n"}, {"", "\r\n", "\r\n"}, {"", "\r", "\r"},
    {"", "\n", ""},   {"\xEF\xBB\xBF", "\r\n", ""}, {"", "\n", "\n// 終"}};

START_TEST(every_style_gives_the_same_messages) {
    static const char *const lines[] = {"machine m; start T; // 挨拶", "/* 二",
                                        "行 */ action say(string text);",
                                        "state S {\tsay(\"こんにちは\") }"};
    Text spec = {.arena = test_arena()};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        text_printf(&spec, "%s%s", i == 0 ? styles[_i].start : styles[_i].newline, lines[i]);
    }
    text_add(&spec, styles[_i].end);
    const char *messages = messages_for_bytes("café 門.fsm", spec.bytes, spec.length);
    assert_contains(messages, "café 門.fsm:1:18: error: unknown state 'T' [unknown-name]\n"
                              "    1 | machine m; start T; // 挨拶\n"
                              "      |                  ^\n");
    assert_contains(messages, "café 門.fsm:4:23: error: a ';' is missing here [missing-semicolon]\n"
                              "    4 | state S {   say(\"こんにちは\") }\n"
                              "      |                              ^\n");
}
END_TEST

#define BYTES(literal) literal, sizeof(literal) - 1
#define IN_UTF16 "a.fsm: error: the file is in UTF-16 or UTF-32; save it as UTF-8 [encoding]\n"
#define NOT_UTF8(byte)                                                                             \
    "a.fsm:2:3: error: the file is not UTF-8 text (it has the byte " byte                          \
    " here); save it as UTF-8 [encoding]\n"

static const struct {
    const char *bytes;
    size_t size;
    const char *message;
} refused[] = {
    {BYTES("\xFF\xFEm\0a\0"), IN_UTF16},
    {BYTES("\xFE\xFF\0m\0a"), IN_UTF16},
    {BYTES("m\0a\0"), IN_UTF16},
    {BYTES("\n//\xE9t\xE9\n"), NOT_UTF8("0xE9")},        /* Latin-1 */
    {BYTES("\n//\x93\xFA\x96\x7B\n"), NOT_UTF8("0x93")}, /* Shift JIS */
    {BYTES("\n//\xC0\xAF"), NOT_UTF8("0xC0")},           /* longer than it need be */
    {BYTES("\n//\xED\xA0\x80"), NOT_UTF8("0xED")},       /* a surrogate */
    {BYTES("\n//\xE6\x97"), NOT_UTF8("0xE6")},           /* cut short */
    {BYTES("\n//\0"), NOT_UTF8("0x00")},
    {BYTES(""), "a.fsm:1:1: error: the file is empty [empty-spec]\n"},
    {BYTES("\xEF\xBB\xBF"), "a.fsm:1:1: error: the file is empty [empty-spec]\n"},
    {BYTES("// later\n"), "a.fsm:1:1: error: the file declares nothing [empty-spec]\n"},
};

START_TEST(what_is_no_spec_gets_one_message) {
    const char *messages = messages_for_bytes("a.fsm", refused[_i].bytes, refused[_i].size);
    assert_contains(messages, refused[_i].message);
    ck_assert_ptr_null(strstr(strstr(messages, "error: ") + 1, "error: "));
}
END_TEST

START_TEST(what_cannot_be_read_is_named) {
    ck_assert_str_eq(messages_for("."),
                     ".: error: cannot read the file: it is a folder [cannot-read]\n");
    ck_assert_str_eq(messages_for("a.fsm"),
                     "a.fsm: error: cannot read the file: there is no such file [cannot-read]\n");
    assert_contains(messages_for_bytes("a.fsm", BYTES("machine m; import \"b.fsm\";")),
                    "a.fsm:1:19: error: cannot read 'b.fsm': there is no such file");
}
END_TEST

START_TEST(the_cap_on_size_is_exact) {
    static const char spec[] = "machine m; start S; state S { stay; } //";
    char *bytes = ARENA_ARRAY(test_arena(), char, INPUT_MAX_BYTES + 1);
    memset(bytes, 'x', INPUT_MAX_BYTES + 1);
    memcpy(bytes, spec, sizeof spec - 1);
    ck_assert_str_eq(messages_for_bytes("a.fsm", bytes, INPUT_MAX_BYTES), "");
    ck_assert_str_eq(messages_for_bytes("a.fsm", bytes, INPUT_MAX_BYTES + 1),
                     "a.fsm: error: the file is larger than the limit of 32 MiB [too-large]\n");
    assert_contains(messages_for("/dev/zero"), "[too-large]");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("diag/input");
    TCase *files = suite_add_case(suite, "files");
    tcase_add_checked_fixture(files, enter_scratch, NULL);
    tcase_add_loop_test(files, every_style_gives_the_same_messages, 0, COUNT_OF(styles));
    tcase_add_loop_test(files, what_is_no_spec_gets_one_message, 0, COUNT_OF(refused));
    tcase_add_test(files, what_cannot_be_read_is_named);
    tcase_add_test(files, the_cap_on_size_is_exact);
    return suite;
}
