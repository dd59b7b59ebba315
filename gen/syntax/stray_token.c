/* A token for which the grammar has no place. Where a habit or a lost brace explains it, the
 * message says that, in place of "expected ..., but found ...". */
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

void explain_stray_declaration(Parser *parser, Token second, Token third) {
    Token first = parser->current;
    bool is_name = first.kind == TOKEN_NAME;
    if (first.kind == TOKEN_CLOSE_BRACE || token_begins_statement(first.kind) ||
        first.kind == TOKEN_ELSE ||
        (is_name && (second.kind == TOKEN_OPEN_PAREN || token_is_assignment(second.kind)))) {
        reject_stray_statement(parser);
    } else if (!is_name && !token_is_type(first.kind)) {
        parser_fail_expected(parser, "a declaration");
    } else if (!is_name && third.kind == TOKEN_OPEN_PAREN && second.kind == TOKEN_NAME) {
        Diagnostic *error =
            parser_fail(parser, second.span, "syntax", "a spec has no functions of its own");
        diag_fix(error, span_start(first.span), "query ",
                 "a function of the game that has a result is a query");
    } else if (is_name && (second.kind != TOKEN_NAME || !may_follow_variable(third))) {
        explain_foreign_word(parser, first);
        if (second.kind == TOKEN_OPEN_BRACE) {
            diag_fix(parser_fail_expected(parser, "a declaration"), span_start(first.span),
                     "state ", "if this is a state, say so");
        }
    }
}

static void explain_word_operator(Parser *parser, Token word, const char *meant) {
    Diagnostic *error = parser_fail(parser, word.span, "foreign-word", "a spec has no '%s'",
                                    parser_text(parser, word.span));
    diag_fix(error, word.span, meant, "the operators are C's");
}

static void explain_member(Parser *parser, Span span) {
    Diagnostic *error =
        parser_fail(parser, span, "no-pointers", "a spec cannot reach into a struct");
    diag_help(error, "declare a member of the context as a 'field', and use its name alone; for "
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
        Diagnostic *error = parser_fail(parser, span, "no-pointers", "a spec has no arrays");
        diag_help(error, "keep the array in C, and read it with a query");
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
