/* What stands outside the states and is no declaration: a statement, a brace or a foreign word. */
#include "syntax/parsing.h"

static void reject_stray_statement(Parser *parser) {
    Token first = parser->current;
    if (parser->lexer.has_lost_text) {
        parser->has_failed = true; /* its '{' may be in what was lost */
        return;
    }
    Diagnostic *error =
        first.kind == TOKEN_CLOSE_BRACE
            ? parser_fail(parser, first.span, "stray-brace", "this '}' closes nothing")
            : parser_fail(parser, first.span, "misplaced-statement",
                          "a statement or a handler cannot stand outside a state");
    if (parser->previous.kind == TOKEN_CLOSE_BRACE &&
        (parser->previous.indent > parser->state_indent || first.indent > parser->state_indent)) {
        diag_note(error, parser->previous.span,
                  "this '}' ended the state; is it one too many, or is a '{' missing above?");
    } else if (first.kind == TOKEN_ON || first.kind == TOKEN_WHEN) {
        diag_help(error,
                  "a handler for the whole machine goes in a first state that pushes the others");
    }
}

/* At `name(`: whether a '{' follows the list of parameters. */
static bool has_body(const Parser *parser) {
    Lexer ahead = parser_look_ahead(parser);
    lexer_next(&ahead);
    TokenKind kind = lexer_next(&ahead).kind;
    while (kind == TOKEN_NAME || kind == TOKEN_COMMA || token_is_type(kind)) {
        kind = lexer_next(&ahead).kind;
    }
    return kind == TOKEN_CLOSE_PAREN && lexer_next(&ahead).kind == TOKEN_OPEN_BRACE;
}

void explain_stray_declaration(Parser *parser, Token second, Token third) {
    Token first = parser->current;
    bool is_name = first.kind == TOKEN_NAME;
    if (is_name && second.kind == TOKEN_OPEN_PAREN && has_body(parser)) {
        Diagnostic *error =
            parser_fail(parser, first.span, "syntax", "a word is missing before this name");
        diag_fix(error, span_start(first.span), "void ", "if this is a function with no result");
        diag_fix(error, span_start(first.span), "state ", "if it is a state");
    } else if (token_is_word(first, "static") && token_is_word(second, "void") &&
               third.kind == TOKEN_NAME && !token_is_word(third, "was")) {
        diag_fix(parser_fail(parser, first.span, "foreign-word", "a spec has no 'static'"),
                 span_join(first.span, span_start(second.span)), "",
                 "every function is private to its machine");
    } else if (first.kind == TOKEN_CLOSE_BRACE || token_begins_statement(first.kind) ||
               first.kind == TOKEN_ELSE ||
               (is_name && (second.kind == TOKEN_OPEN_PAREN || token_is_assignment(second.kind)))) {
        reject_stray_statement(parser);
    } else if (!is_name && !token_is_type(first.kind)) {
        parser_fail_expected(parser, "a declaration");
    } else if (token_is_word(first, "kept") && token_is_word(second, "signal") &&
               third.kind == TOKEN_NAME) {
        diag_fix(parser_fail(parser, first.span, "syntax", "only an event can be kept"),
                 span_join(first.span, span_start(second.span)), "", "a signal is never missed");
    } else if (is_name && (second.kind != TOKEN_NAME || !may_follow_variable(third))) {
        explain_foreign_word(parser, first);
        if (second.kind == TOKEN_OPEN_BRACE) {
            diag_fix(parser_fail_expected(parser, "a declaration"), span_start(first.span),
                     "state ", "if this is a state, say so");
        }
    }
}
