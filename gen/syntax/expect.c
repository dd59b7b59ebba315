/* What the grammar requires at a place, and the error if something else stands there. */
#include "syntax/parsing.h"

#include <string.h>

void parser_expect(Parser *parser, TokenKind kind, const char *where) {
    if (!parser_accept(parser, kind) && !parser->has_failed) {
        parser_fail_expected(parser,
                             arena_printf(parser->arena, "'%s' %s", token_spellings[kind], where));
    }
}

/* Whether the current token plainly belongs to what comes next. */
static bool is_past_the_end(const Parser *parser) {
    TokenKind kind = parser->current.kind;
    bool may_begin = kind == TOKEN_NAME || token_is_type(kind) || kind == TOKEN_INCREMENT ||
                     kind == TOKEN_DECREMENT;
    return kind == TOKEN_CLOSE_BRACE || kind == TOKEN_END || kind == TOKEN_ELSE ||
           (parser->current.starts_line && (may_begin || token_begins_statement(kind)));
}

void parser_expect_semicolon(Parser *parser) {
    if (parser_accept(parser, TOKEN_SEMICOLON) || parser->has_failed || parser->has_given_up) {
        return;
    }
    if (!is_past_the_end(parser)) {
        parser_fail_expected(parser, "';'");
        return;
    }
    Span place = span_end(parser->previous.span);
    Diagnostic *error =
        diag_error(parser->diagnostics, place, "missing-semicolon", "a ';' is missing here");
    diag_fix(error, place, ";", "add it");
}

static const char *describe_current(const Parser *parser) {
    enum { LONGEST_QUOTED = 40 };
    Span span = parser->current.span;
    TokenKind kind = parser->current.kind;
    if (kind == TOKEN_END) {
        return "the end of the file";
    }
    if (kind == TOKEN_TEXT || kind == TOKEN_CHARACTER) {
        return kind == TOKEN_TEXT ? "a string" : "a character";
    }
    return arena_printf(parser->arena, "'%.*s%s'",
                        span.length > LONGEST_QUOTED ? LONGEST_QUOTED : (int)span.length,
                        span.source->text + span.offset, span.length > LONGEST_QUOTED ? "..." : "");
}

Diagnostic *parser_fail_expected(Parser *parser, const char *what) {
    if (!parser->has_failed) {
        explain_stray_token(parser);
    }
    if (parser->has_failed) {
        return &parser->muted;
    }
    /* What is missing at the end of a line is shown there, not at the start of the next. */
    TokenKind before = parser->previous.kind;
    bool is_unfinished = before != TOKEN_END && before != TOKEN_SEMICOLON &&
                         before != TOKEN_OPEN_BRACE && before != TOKEN_CLOSE_BRACE;
    bool is_after_line = parser->current.starts_line && is_unfinished;
    Span span = is_after_line || parser->current.kind == TOKEN_END ? span_end(parser->previous.span)
                                                                   : parser->current.span;
    return parser_fail(parser, span, "syntax", "expected %s, but found %s", what,
                       describe_current(parser));
}

/* name = NAME */
AstName parse_name(Parser *parser, const char *what) {
    Token token = parser->current;
    if (parser_at(parser, TOKEN_NAME)) {
        if (token.span.length > AST_MAX_NAME_LENGTH) {
            parser_report(parser, token.span, "too-long",
                          "this name is longer than the limit of %d characters",
                          AST_MAX_NAME_LENGTH);
        }
        parser_advance(parser);
        return (AstName){parser_text(parser, token.span), token.span};
    }
    if (!parser->has_failed && token_is_reserved(token.kind) && !token.starts_line &&
        parser_peek(parser).kind != TOKEN_NAME) {
        parser_fail(parser, token.span, "reserved-word",
                    "'%s' is a reserved word, so it cannot be %s", token_spellings[token.kind],
                    what);
    }
    parser_fail_expected(parser, what);
    return (AstName){"", token.span};
}

/* declared_name = name { "was" name } */
AstDeclaredName parse_declared_name(Parser *parser, const char *what) {
    AstName name = parse_name(parser, what);
    AstDeclaredName declared = {.text = name.text, .span = name.span};
    while (parser_accept_word(parser, "was")) {
        AstName former = parse_name(parser, "a former name");
        VEC_PUSH(parser->arena, declared.former, former);
    }
    return declared;
}

/* type = "bool" | "int" | "float" | "string" | name */
AstName parse_type(Parser *parser) {
    TokenKind kind = parser->current.kind;
    if (token_is_type(kind) && parser_accept(parser, kind)) {
        return (AstName){token_spellings[kind], parser->previous.span};
    }
    explain_c_string(parser);
    if (parser_at(parser, TOKEN_NAME) && token_is_type(parser_peek(parser).kind)) {
        explain_foreign_word(parser, parser->current);
    }
    return parse_name(parser, "a type");
}

/* label = declared_name ":" */
const AstDeclaredName *parse_label(Parser *parser) {
    if (!parser_at(parser, TOKEN_NAME)) {
        return NULL;
    }
    Lexer ahead = parser_look_ahead(parser);
    if (next_after_renames(&ahead).kind != TOKEN_COLON) {
        return NULL;
    }
    AstDeclaredName label = parse_declared_name(parser, "a label");
    parser_accept(parser, TOKEN_COLON);
    return arena_copy(parser->arena, &label, 1, sizeof label);
}

/* path = name { "." name } */
AstName parse_path(Parser *parser, AstName first, AstName *last) {
    AstName path = *last = first;
    while (parser_accept(parser, TOKEN_DOT)) {
        *last = parse_name(parser, "a member's name");
        path.text = arena_printf(parser->arena, "%s.%s", path.text, last->text);
        path.span = parser_span_from(parser, first.span);
        if (strlen(path.text) > AST_MAX_NAME_LENGTH) {
            parser_fail(parser, path.span, "too-long",
                        "this name is longer than the limit of %d characters", AST_MAX_NAME_LENGTH);
        }
    }
    return path;
}
