/* One slip is one error. Each token of a valid spec is left out in turn, and the front end must not
 * follow the first error with others. */
#include "diag/render.h"
#include "sema/compile.h"
#include "support/files.h"
#include "support/suite.h"
#include "syntax/lexer.h"
#include "syntax/parser.h"

#include <string.h>

static Paths specs;

static void try_without(Text *faults, Token token) {
    const Source *source = token.span.source;
    Arena arena = {0};
    char *text = arena_string(&arena, source->text, source->length);
    memset(text + token.span.offset, ' ', token.span.length);
    Diagnostics list = {.arena = &arena};
    memset(list.warnings.is_off, true, sizeof list.warnings.is_off);
    compile_bytes(&arena, &list, &disk_reader, source->path, text, source->length);
    /* What still parses is another spec, which may have any number of faults. */
    Diagnostics of_syntax = {.arena = &arena};
    parse_file(&arena, source_new(&arena, source->path, text, source->length), &of_syntax,
               &(uint32_t){0});
    if (of_syntax.error_count > 0 && list.error_count > 1) {
        text_printf(faults, "without the '%s' at %u:%u:\n", span_text(&arena, token.span),
                    (unsigned)span_line(token.span), (unsigned)span_column(token.span));
        diag_render_text(faults, &list, false);
    }
    arena_free(&arena);
}

START_TEST(a_lost_token_is_one_error) {
    const char *text = read_text(specs.items[_i]);
    Lexer lexer = {.source = source_new(test_arena(), specs.items[_i], text, strlen(text))};
    Text faults = {.arena = test_arena()};
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        try_without(&faults, token);
    }
    ck_assert_msg(faults.length == 0, "%.3000s", text_string(&faults));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("syntax recovery");
    specs = find_files("tests/behaviour/conformance/run/*.fsm");
    VEC_PUSH(test_arena(), specs, "tests/syntax/cases/slips.fsm");
    tcase_add_loop_test(suite_add_case(suite, "slips"), a_lost_token_is_one_error, 0,
                        (int)specs.count);
    return suite;
}
