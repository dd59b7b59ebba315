/* Each spec in cases/ is compiled. A line that must draw a message says so with `//! NAME`, and no
 * other line may draw one. The file NAME.messages beside a spec holds what they say. */
#include "support/files.h"
#include "support/spec.h"
#include "support/suite.h"

#include <string.h>

static const char mark[] = "//! ";
static Paths cases;

static const char *file_name(const char *path) {
    return strrchr(path, '/') + 1;
}

static void add_place(Text *text, Span span) {
    if (span.source) {
        text_printf(text, "%s:%u:%u: ", file_name(span.source->path), span_line(span),
                    span_column(span));
    }
}

static void add_message(Text *text, const Diagnostic *message) {
    static const char *const kinds[] = {"note: ", "", "help: "};
    add_place(text, message->span);
    text_printf(text, "%s: %s [%s]\n", severity_name(message->severity), message->text,
                message->name);
    VEC_EACH (const Detail, detail, message->details) {
        text_add(text, "    ");
        add_place(text, detail->span);
        text_printf(text, "%s%s", kinds[detail->kind], detail->text);
        if (detail->replacement) {
            text_printf(text, ": `%s` becomes `%s`", span_text(text->arena, detail->span),
                        detail->replacement);
        }
        text_add_char(text, '\n');
    }
}

/* The disk, but it counts the marks in what it reads. */
static FileContents read_and_count(void *count, Arena *arena, const char *path) {
    FileContents file = disk_reader.read(disk_reader.context, arena, path);
    const char *text = file.problem ? "" : arena_string(arena, file.bytes, file.length);
    for (const char *at = strstr(text, mark); at; at = strstr(at + 1, mark)) {
        ++*(uint32_t *)count;
    }
    return file;
}

static void assert_marked(const Diagnostic *message) {
    const char *line = span_text(test_arena(), span_whole_line(message->span));
    const char *marked = strstr(line, mark);
    ck_assert_msg(marked && strcmp(marked + strlen(mark), message->name) == 0,
                  "%s:%u: unexpected: %s [%s]", message->path, span_line(message->span),
                  message->text, message->name);
}

START_TEST(a_case_draws_its_messages_and_no_others) {
    const char *path = cases.items[_i];
    uint32_t marks = 0;
    FileReader reader = {read_and_count, &marks};
    Diagnostics diagnostics = {.arena = test_arena()};
    const IrMachine *machine = compile_spec(test_arena(), &diagnostics, &reader, path).machine;
    Text messages = {.arena = test_arena()};
    for (uint32_t i = 0; i < diagnostics.items.count; i++) {
        assert_marked(diagnostics.items.items[i]);
        add_message(&messages, diagnostics.items.items[i]);
    }
    ck_assert_msg(diagnostics.items.count == marks, "%s: %u marks, but the messages are:\n%.3000s",
                  path, marks, text_string(&messages));
    ck_assert_msg(!machine == (diagnostics.error_count > 0), "%s: wrongly judged", path);
    if (marks > 0) {
        assert_matches_file(text_string(&messages), with_extension(path, ".messages"));
    }
}
END_TEST

Suite *test_suite(void) {
    cases = find_files("tests/sema/cases/*.fsm");
    Suite *suite = suite_create("sema/cases");
    tcase_add_loop_test(suite_add_case(suite, "cases"), a_case_draws_its_messages_and_no_others, 0,
                        (int)cases.count);
    return suite;
}
