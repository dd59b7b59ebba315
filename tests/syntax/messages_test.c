/* The messages for faulty text. A file in cases/ is a list of
 *
 *     ==== a title
 *     the spec
 *     ----
 *     all that the front end prints for it
 *
 * A spec with no `machine` of its own follows a first line that imports game.fsm and starts S. The
 * whole front end runs, so a follow-on error of a later phase would show too. Where every error
 * offers a fix, the first fixes must make the spec valid, unless the title ends in "(in part)". */
#include "diag/render.h"
#include "sema/compile.h"
#include "support/files.h"
#include "support/suite.h"

#include <string.h>

#define CASES "tests/syntax/cases/"

static Paths case_files;

static FileContents read_beside_cases(void *context, Arena *arena, const char *path) {
    return disk_reader.read(context, arena, arena_printf(arena, CASES "%s", path));
}

static Diagnostics errors_of(const char *spec) {
    static const FileReader reader = {.read = read_beside_cases};
    Diagnostics list = {.arena = test_arena()};
    memset(list.warnings.is_off, true, sizeof list.warnings.is_off);
    compile_bytes(test_arena(), &list, &reader, "test.fsm", spec, strlen(spec));
    return list;
}

static const char *rendered(const Diagnostics *list) {
    Text text = {.arena = test_arena()};
    diag_render_text(&text, list, false);
    return text_string(&text);
}

static const Detail *first_fix(const Diagnostic *error) {
    VEC_EACH (const Detail, detail, error->details) {
        if (detail->replacement) {
            return detail;
        }
    }
    return NULL;
}

/* NULL if some error offers no fix. */
static const char *mended(const char *spec, const Diagnostics *list) {
    Text text = {.arena = test_arena()};
    uint32_t copied = 0;
    for (uint32_t i = 0; i < list->items.count; i++) {
        const Detail *fix = first_fix(list->items.items[i]);
        if (!fix) {
            return NULL;
        }
        ck_assert_uint_ge(fix->span.offset, copied);
        text_add_bytes(&text, spec + copied, fix->span.offset - copied);
        text_add(&text, fix->replacement);
        copied = span_end(fix->span).offset;
    }
    text_add(&text, spec + copied);
    return text_string(&text);
}

static const char *run_case(const char *title, const char *body) {
    const char *head = strstr(body, "machine") ? "" : "machine m; import \"game.fsm\"; start S;\n";
    const char *spec = arena_printf(test_arena(), "%s%s", head, body);
    Diagnostics errors = errors_of(spec);
    const char *after = strstr(title, "(in part)") ? NULL : mended(spec, &errors);
    if (after) {
        Diagnostics left = errors_of(after);
        ck_assert_msg(left.error_count == 0, "%sthe fix leaves:\n%.2000s", title, rendered(&left));
    }
    return rendered(&errors);
}

/* The text from `*at` up to the next `mark`, or to the end. */
static const char *take_until(const char **at, const char *mark) {
    const char *start = *at;
    const char *end = strstr(start, mark);
    *at = end ? end + 1 : start + strlen(start);
    return arena_string(test_arena(), start, (size_t)(*at - start));
}

START_TEST(cases_print_their_messages) {
    const char *path = case_files.items[_i];
    Text actual = {.arena = test_arena()};
    for (const char *at = read_text(path); *at;) {
        const char *title = take_until(&at, "\n");
        const char *body = take_until(&at, "\n----\n");
        take_until(&at, "\n==== ");
        text_printf(&actual, "%s%s----\n%s%s", title, body, run_case(title, body), *at ? "\n" : "");
    }
    assert_matches_file(text_string(&actual), path);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("syntax messages");
    case_files = find_files(CASES "*.cases");
    tcase_add_loop_test(suite_add_case(suite, "cases"), cases_print_their_messages, 0,
                        (int)case_files.count);
    return suite;
}
