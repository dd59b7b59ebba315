/* The parser's hold on the tokens, its errors, and names. */
#include "syntax/parsing.h"

Token parser_advance(Parser *parser) {
    parser->previous = parser->current;
    parser->current = lexer_next(&parser->lexer);
    if (parser->current.kind == TOKEN_INVALID) {
        *parser->is_damaged = true;
    }
    Token passed = parser->previous;
    if (parser->current.kind != TOKEN_END && ++parser->token_count > AST_MAX_TOKENS) {
        if (parser->token_count == AST_MAX_TOKENS + 1) {
            diag_error(parser->diagnostics, parser->current.span, "too-large",
                       "the spec and its imports are longer than the limit of %d tokens",
                       AST_MAX_TOKENS);
        }
        parser_give_up(parser);
        parser->previous = passed;
    }
    return passed;
}

bool parser_accept(Parser *parser, TokenKind kind) {
    if (!parser_at(parser, kind)) {
        return false;
    }
    parser_advance(parser);
    return true;
}

bool parser_at_word(const Parser *parser, const char *word) {
    return !parser->has_failed && token_is_word(parser->current, word);
}

bool parser_accept_word(Parser *parser, const char *word) {
    return parser_at_word(parser, word) && parser_accept(parser, TOKEN_NAME);
}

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

Lexer parser_look_ahead(const Parser *parser) {
    Lexer ahead = parser->lexer;
    ahead.diagnostics = NULL;
    return ahead;
}

Token parser_peek(const Parser *parser) {
    Lexer ahead = parser_look_ahead(parser);
    return lexer_next(&ahead);
}

Token next_after_renames(Lexer *ahead) {
    for (;;) {
        Token token = lexer_next(ahead);
        if (!token_is_word(token, "was")) {
            return token;
        }
        Lexer further = *ahead;
        if (lexer_next(&further).kind != TOKEN_NAME) {
            return token;
        }
        *ahead = further;
    }
}

Span parser_span_from(const Parser *parser, Span first) {
    bool has_moved = parser->previous.span.offset >= first.offset;
    return has_moved ? span_join(first, parser->previous.span) : first;
}

const char *parser_text(const Parser *parser, Span span) {
    return span_text(parser->arena, span);
}

static Diagnostic *report(Parser *parser, Span span, const char *name, const char *format,
                          va_list arguments) PRINTF_LIKE(4, 0);

static Diagnostic *report(Parser *parser, Span span, const char *name, const char *format,
                          va_list arguments) {
    *parser->is_damaged = true;
    if (parser->has_failed || parser->has_given_up || parser->current.kind == TOKEN_INVALID) {
        return &parser->muted;
    }
    /* With a '{' missing, the rest of the declaration is read at the wrong level. */
    if (parser->has_reported && parser_brace_balance(parser) < 0) {
        return &parser->muted;
    }
    parser->has_reported = true;
    return diag_verror(parser->diagnostics, span, name, format, arguments);
}

Diagnostic *parser_report(Parser *parser, Span span, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *error = report(parser, span, name, format, arguments);
    va_end(arguments);
    return error;
}

Diagnostic *parser_fail(Parser *parser, Span span, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *error = report(parser, span, name, format, arguments);
    va_end(arguments);
    parser->has_failed = true;
    return error;
}

static const char *describe_current(const Parser *parser) {
    enum { LONGEST_QUOTED = 40 };
    Span span = parser->current.span;
    switch (parser->current.kind) {
    case TOKEN_END: return "the end of the file";
    case TOKEN_TEXT: return "a string";
    case TOKEN_CHARACTER: return "a character";
    default:
        return arena_printf(parser->arena, "'%.*s%s'",
                            span.length > LONGEST_QUOTED ? LONGEST_QUOTED : (int)span.length,
                            span.source->text + span.offset,
                            span.length > LONGEST_QUOTED ? "..." : "");
    }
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

void parser_limit_list(Parser *parser, uint32_t count) {
    if (count == AST_MAX_PARAMETERS) {
        parser_fail(parser, parser->current.span, "too-many",
                    "this list is longer than the limit of %d values", AST_MAX_PARAMETERS);
    }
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
