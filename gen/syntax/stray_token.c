/* A token for which the grammar has no place. Where a habit or a lost brace explains it, the
 * message says that, in place of "expected ..., but found ...". */
#include "syntax/parsing.h"

static void explain_word_operator(Parser *parser, Token word, const char *meant) {
    Diagnostic *error = parser_fail(parser, word.span, "foreign-word", "a spec has no '%s'",
                                    parser_text(parser, word.span));
    diag_fix(error, word.span, meant, "the operators are C's");
}

static void explain_member(Parser *parser, Span span) {
    Diagnostic *error = parser_fail(parser, span, "no-pointers",
                                    "a spec reaches into a struct only through its fields");
    diag_help(
        error,
        "declare a member of the context, as in 'field float speed.x;', and use that name; for "
        "anything else, call an action or a query");
}

/* An operator of another language that the lexer has read as two. */
static void explain_pair(Parser *parser) {
    Span span = parser->current.span;
    Token before = parser->previous;
    bool is_joined = span_end(before.span).offset == span.offset;
    if (parser_at(parser, TOKEN_ASSIGN) && span.source->text[span.offset + 1] == '>') {
        span.length = 2;
        diag_fix(parser_fail(parser, span, "foreign-word", "a spec has no '=>'"), span, "goto",
                 "'goto' changes the state");
    } else if (is_joined && before.kind == TOKEN_RANGE && parser_at(parser, TOKEN_ASSIGN)) {
        diag_help(parser_fail(parser, span_join(before.span, span), "foreign-word",
                              "a spec has no '..='"),
                  "a range excludes its end, so write 'a..b + 1'");
    } else if (is_joined && before.kind == TOKEN_STAR && parser_at(parser, TOKEN_STAR)) {
        diag_help(
            parser_fail(parser, span_join(before.span, span), "foreign-word", "a spec has no '**'"),
            "multiply, or call a query for a power");
    }
}

void explain_stray_token(Parser *parser) {
    Token token = parser->current;
    Span span = token.span;
    explain_pair(parser);
    if ((token.kind == TOKEN_ARROW && span.offset == span_end(parser->previous.span).offset) ||
        (token.kind == TOKEN_DOT && parser->previous.kind == TOKEN_NAME)) {
        explain_member(parser, span);
    } else if (token.kind == TOKEN_ARROW) {
        diag_fix(parser_fail(parser, span, "foreign-word", "a spec has no '->'"), span, "goto",
                 "'goto' changes the state");
    } else if (token.kind == TOKEN_SCOPE) {
        diag_fix(parser_fail(parser, span, "foreign-word", "a spec has no '::'"), span, ".",
                 "an enum's member follows a dot");
    } else if (token.kind == TOKEN_OPEN_BRACKET && parser->previous.kind == TOKEN_NAME) {
        Diagnostic *error =
            parser_fail(parser, span, "no-pointers", "a spec has no arrays that can change");
        diag_help(error, "for fixed values, declare a table outside the states: 'const int T[] = "
                         "{1, 2};'; keep any other array in C, behind a query");
    } else if (token.kind == TOKEN_STAR || token.kind == TOKEN_AMPERSAND) {
        Diagnostic *error = parser_fail(parser, span, "no-pointers",
                                        "'%s' cannot stand here: a spec has no pointers",
                                        token_spellings[token.kind]);
        diag_help(
            error,
            "to store one and pass it on, declare a C type: 'type Target = \"struct entity *\";'");
    } else if (token_is_assignment(token.kind) &&
               (parser->previous.kind == TOKEN_NAME || token.kind >= TOKEN_INCREMENT) &&
               parser->is_damaged != &parser->file->is_damaged) {
        parser_fail(parser, span, "assignment-as-value",
                    "an assignment is a statement of its own, so '%s' cannot stand here",
                    token_spellings[token.kind]);
    } else if (token_is_word(token, "and") || token_is_word(token, "or")) {
        explain_word_operator(parser, token, span.length == 3 ? "&&" : "||");
    } else if (token_is_word(parser->previous, "not")) {
        explain_word_operator(parser, parser->previous, "!");
    }
}
