/* The parser's hold on the tokens, and its errors. */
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

void parser_limit_list(Parser *parser, uint32_t count) {
    if (count == AST_MAX_PARAMETERS) {
        parser_fail(parser, parser->current.span, "too-many",
                    "this list is longer than the limit of %d values", AST_MAX_PARAMETERS);
    }
}

void parser_give_up(Parser *parser) {
    parser->has_given_up = true;
    parser->file->is_damaged = true;
    parser->lexer.offset = parser->lexer.source->length;
    parser_advance(parser);
}

int32_t parser_brace_balance(Parser *parser) {
    if (!parser->has_counted_braces) {
        parser->has_counted_braces = true;
        Lexer lexer = {.source = parser->lexer.source};
        for (Token token = lexer_next(&lexer); token.kind != TOKEN_END;
             token = lexer_next(&lexer)) {
            parser->brace_balance +=
                (token.kind == TOKEN_OPEN_BRACE) - (token.kind == TOKEN_CLOSE_BRACE);
        }
    }
    return parser->brace_balance;
}

AstDecl *parser_add_decl(Parser *parser, AstDeclKind kind) {
    AstDecl *decl = ARENA_NEW(parser->arena, AstDecl);
    decl->kind = kind;
    VEC_PUSH(parser->arena, parser->file->decls, decl);
    return decl;
}
