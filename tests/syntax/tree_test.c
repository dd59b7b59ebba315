/* What correct text parses to, and the caps on it. */
#include "diag/input.h"
#include "support/files.h"
#include "support/suite.h"
#include "syntax/parser.h"

#include <string.h>

static const AstFile *parse(Diagnostics *list, const char *text) {
    *list = (Diagnostics){.arena = test_arena()};
    const Source *source = source_from_bytes(list, "test.fsm", text, strlen(text));
    return parse_file(test_arena(), source, list, &(uint32_t){0});
}

static const AstExpr *parse_value(const char *value) {
    Diagnostics list;
    const AstFile *file = parse(&list, arena_printf(test_arena(), "int x = %s;", value));
    ck_assert_msg(list.error_count == 0, "%s: %s", value,
                  list.error_count ? list.items.items[0]->text : "");
    return file->decls.items[0]->variable.value;
}

static const struct {
    const char *text;
    int32_t value;
} integers[] = {{"0", 0},
                {"2147483647", INT32_MAX},
                {"-2147483648", INT32_MIN},
                {"0xFF", 255},
                {"0Xff", 255},
                {"0xFFFFFFFF", -1},
                {"0x1e3", 0x1e3},
                {"'y'", 'y'},
                {"'\\n'", '\n'},
                {"'\\''", '\''},
                {"'\\0'", 0},
                {"'\\x41'", 'A'},
                {"'\\101'", 'A'}};

START_TEST(integers_are_as_in_c) {
    const AstExpr *literal = parse_value(integers[_i].text);
    ck_assert_int_eq(literal->kind, AST_EXPR_INT);
    ck_assert_int_eq(literal->int_value, integers[_i].value);
}
END_TEST

static const struct {
    const char *text;
    float value;
} reals[] = {{"0.1", 0.1F}, {"0.5f", 0.5F},      {".5F", 0.5F},     {"2.", 2.0F},
             {"1e3", 1e3F}, {"2.5E-3", 2.5e-3F}, {"0x1.8p1", 3.0F}, {"09.5", 9.5F}};

START_TEST(floats_are_as_in_c) {
    const AstExpr *literal = parse_value(reals[_i].text);
    ck_assert_int_eq(literal->kind, AST_EXPR_FLOAT);
    ck_assert_float_eq(literal->float_value, reals[_i].value);
}
END_TEST

static const char *const strings[][2] = {
    {"\"\"", ""},
    {"\"one \" /* and */ \"two\"", "one two"},
    {"\"// /* ' */\"", "// /* ' */"},
    {"\"\\a\\b\\f\\n\\r\\t\\v\\\\\\'\\\"\\?\"", "\a\b\f\n\r\t\v\\'\"?"},
    {"\"\\x41\\1012\"", "AA2"},
    {"\"\\u0024\\u00E9\\u65E5\\U0001F600\"", "$é日😀"},
    {"\"　“日本”\"", "　“日本”"}};

START_TEST(strings_are_as_in_c) {
    const AstExpr *literal = parse_value(strings[_i][0]);
    ck_assert_int_eq(literal->kind, AST_EXPR_STRING);
    ck_assert_str_eq(literal->string, strings[_i][1]);
}
END_TEST

static const char *bracketed(const AstExpr *expr) {
    Arena *arena = test_arena();
    const AstExpr *const *parts = expr->operands;
    if (expr->kind == AST_EXPR_UNARY) {
        return arena_printf(arena, "[%s%s]", ast_operator_spelling(expr->op), bracketed(parts[0]));
    }
    if (expr->kind == AST_EXPR_BINARY) {
        return arena_printf(arena, "[%s %s %s]", bracketed(parts[0]),
                            ast_operator_spelling(expr->op), bracketed(parts[1]));
    }
    if (expr->kind == AST_EXPR_CONDITIONAL) {
        return arena_printf(arena, "[%s ? %s : %s]", bracketed(parts[0]), bracketed(parts[1]),
                            bracketed(parts[2]));
    }
    return span_text(arena, expr->span);
}

static const char *const groupings[][2] = {
    {"a || b && c | d ^ e & f == g < h << i + j * -k",
     "[a || [b && [c | [d ^ [e & [f == [g < [h << [i + [j * [-k]]]]]]]]]]]"},
    {"~a % b - c >> d >= e != f & g ^ h | i && j || k",
     "[[[[[[[[[[[~a] % b] - c] >> d] >= e] != f] & g] ^ h] | i] && j] || k]"},
    {"a - b + c / d * e", "[[a - b] + [[c / d] * e]]"},
    {"a <= b > c", "[[a <= b] > c]"},
    {"a ? b : c ? d : e || f", "[a ? b : [c ? d : [e || f]]]"},
    {"(a + b) * !+Side.Left", "[[a + b] * [![+Side.Left]]]"},
    {"1 -1", "[1 - 1]"}};

START_TEST(operators_group_as_in_c) {
    ck_assert_str_eq(bracketed(parse_value(groupings[_i][0])), groupings[_i][1]);
}
END_TEST

static const char *const assignable[] = {"+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^"};

START_TEST(an_assignment_has_its_operator) {
    Diagnostics list;
    const AstFile *file =
        parse(&list, arena_printf(test_arena(), "state S { x %s= 1; }", assignable[_i]));
    const AstStmt *statement = file->decls.items[0]->definition->body.items[0];
    ck_assert_str_eq(ast_operator_spelling(statement->assign.op), assignable[_i]);
}
END_TEST

/* The text is `head`, `open` as often as it is counted, `middle`, `close` as often, and `tail`. */
typedef struct Cap {
    const char *error;
    uint32_t most;
    const char *head, *open, *middle, *close, *tail;
} Cap;

static const Cap caps[] = {
    {"too-long", AST_MAX_NAME_LENGTH, "int ", "a", "", "", ";"},
    {"too-long", AST_MAX_STRING_LENGTH, "string s = \"", "a", "", "", "\";"},
    {"too-long", AST_MAX_STRING_LENGTH, "string s = ", "\"a\" ", "", "", ";"},
    {"too-deep", AST_MAX_EXPRESSION_DEPTH, "int x = ", "(", "1", ")", ";"},
    {"too-deep", AST_MAX_EXPRESSION_DEPTH, "int x = ", "~", "1", "", ";"},
    {"too-deep", AST_MAX_EXPRESSION_DEPTH, "int x = ", "1 + ", "1", "", ";"},
    {"too-deep", AST_MAX_EXPRESSION_DEPTH, "int x = ", "abs(", "1", ")", ";"},
    {"too-deep", AST_MAX_EXPRESSION_DEPTH, "int x = ", "a ? 1 : ", "1", "", ";"},
    {"too-deep", AST_MAX_NESTING, "state S { ", "{", "pop;", "}", " }"},
    {"too-deep", AST_MAX_NESTING, "state S { ", "if (a) ", "pop;", "", " }"},
    {"too-deep", AST_MAX_NESTING, "state S { ", "loop {", "pop;", "}", " }"},
    {"too-many", AST_MAX_IF_ARMS, "state S { ", "if (a) pop; else ", "pop;", "", " }"},
    {"too-many", AST_MAX_ITEMS - 1, "const int T[] = {", "1, ", "1", "", "};"},
    {"too-deep", AST_MAX_EXPRESSION_DEPTH, "int x = ", "T[", "1", "]", ";"},
    {"too-many", AST_MAX_PARAMETERS - 1, "action a(", "int, ", "int", "", ");"},
    {"too-many", AST_MAX_PARAMETERS - 1, "start S(", "1, ", "1", "", ");"},
    {"too-many", AST_MAX_PARAMETERS - 1, "state S { await e(", "_, ", "_", "", "); }"}};

static Diagnostics parse_repeated(const Cap *cap, uint32_t count) {
    Text text = {.arena = test_arena()};
    text_add(&text, cap->head);
    for (uint32_t i = 0; i < count; i++) {
        text_add(&text, cap->open);
    }
    text_add(&text, cap->middle);
    for (uint32_t i = 0; i < count; i++) {
        text_add(&text, cap->close);
    }
    text_add(&text, cap->tail);
    Diagnostics list;
    parse(&list, text_string(&text));
    return list;
}

enum { FAR_PAST = 50000 }; /* enough to overflow the stack of a parser that went on */

START_TEST(a_cap_is_exact_and_is_one_error) {
    const Cap *cap = &caps[_i];
    ck_assert_uint_eq(parse_repeated(cap, cap->most).error_count, 0);
    const uint32_t counts[] = {cap->most + 1, FAR_PAST};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        Diagnostics list = parse_repeated(cap, counts[i]);
        ck_assert_uint_eq(list.error_count, 1);
        ck_assert_str_eq(list.items.items[0]->name, cap->error);
    }
}
END_TEST

START_TEST(running_out_of_tokens_is_one_error_wherever_it_happens) {
    const char *text = read_text("tests/syntax/cases/slips.fsm");
    const Source *source = source_new(test_arena(), "test.fsm", text, strlen(text));
    uint32_t needed = 0;
    parse_file(test_arena(), source, &(Diagnostics){.arena = test_arena()}, &needed);
    ck_assert_uint_gt(needed, 0);
    for (uint32_t left = 0; left <= needed; left++) {
        Diagnostics list = {.arena = test_arena()};
        parse_file(test_arena(), source, &list, &(uint32_t){AST_MAX_TOKENS - left});
        ck_assert_msg(list.error_count == (left < needed), "with %u left", (unsigned)left);
    }
}
END_TEST

/* Each turn of these is an error. */
static const Cap floods[] = {{.head = "", .open = "state S { } } "},
                             {.head = "", .open = "@ "},
                             {.head = "", .open = "int;\n"},
                             {.head = "", .open = "#x\n"},
                             {.head = "", .open = "\"\n"},
                             {.head = "", .open = "=======\n"},
                             {.head = "", .open = "// t2gen: allow x\n"},
                             {.head = "", .open = "state S {"},
                             {.head = "state S {", .open = "1;"},
                             {.head = "state S {", .open = "@ "},
                             {.head = "state S { pop;", .open = "on e pop;"},
                             {.head = "int x = ", .open = "(int)"}};

START_TEST(a_flood_of_errors_is_cut_short) {
    Cap flood = floods[_i];
    flood.middle = flood.close = flood.tail = "";
    Diagnostics list = parse_repeated(&flood, FAR_PAST);
    ck_assert_uint_gt(list.error_count, 0);
    ck_assert_uint_le(list.items.count, DIAG_MAX_KEPT);
    ck_assert(list.error_count <= 2 * DIAG_MAX_KEPT);
}
END_TEST

START_TEST(an_allow_comment_covers_one_line) {
    Diagnostics list;
    const AstFile *file = parse(&list, "int a; // t2gen: allow unused: the game reads it\n"
                                       "int b;\n"
                                       "//t2gen:allow dead-code, unused\n"
                                       "int c;\n"
                                       "int d; // t2gen: allow dead-code");
    for (uint32_t i = 0; i < file->decls.count; i++) {
        AstDeclaredName name = file->decls.items[i]->name;
        diag_warning(&list, name.span, WARNING_UNUSED, "%s", name.text);
    }
    ck_assert_uint_eq(list.items.count, 2);
    ck_assert_str_eq(list.items.items[0]->text, "b");
    ck_assert_str_eq(list.items.items[1]->text, "d");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("syntax tree");
    TCase *values = suite_add_case(suite, "values");
    tcase_add_loop_test(values, integers_are_as_in_c, 0, COUNT_OF(integers));
    tcase_add_loop_test(values, floats_are_as_in_c, 0, COUNT_OF(reals));
    tcase_add_loop_test(values, strings_are_as_in_c, 0, COUNT_OF(strings));
    tcase_add_loop_test(values, operators_group_as_in_c, 0, COUNT_OF(groupings));
    tcase_add_loop_test(values, an_assignment_has_its_operator, 0, COUNT_OF(assignable));
    tcase_add_test(values, an_allow_comment_covers_one_line);
    TCase *limits = suite_add_case(suite, "limits");
    tcase_add_loop_test(limits, a_cap_is_exact_and_is_one_error, 0, COUNT_OF(caps));
    tcase_add_test(limits, running_out_of_tokens_is_one_error_wherever_it_happens);
    tcase_add_loop_test(limits, a_flood_of_errors_is_cut_short, 0, COUNT_OF(floods));
    return suite;
}
