/* After a failure the parser skips to a place where it can trust the grammar again. Braces and
 * semicolons are the first guide, and the layout is the second: a keyword that starts a line most
 * likely starts a statement. Layout never decides the meaning of a file that is correct. */
#include "syntax/parsing.h"

bool parser_lacks_braces(Parser *parser) {
    return parser_brace_balance(parser) > 0;
}

bool parser_at_function(const Parser *parser) {
    Token first = parser->current;
    if (!token_is_type(first.kind) && (first.kind != TOKEN_NAME || is_declaration_word(first))) {
        return false;
    }
    Lexer ahead = parser_look_ahead(parser);
    return lexer_next(&ahead).kind == TOKEN_NAME &&
           next_after_renames(&ahead).kind == TOKEN_OPEN_PAREN;
}

/* `event hit;` is not among them: it may declare a variable of a type named `event`. */
bool parser_at_misplaced_declaration(const Parser *parser) {
    if (token_is_type(parser->current.kind) || parser_at_word(parser, "void")) {
        return parser_at_function(parser);
    }
    if (!is_declaration_word(parser->current) || token_is_word(parser->current, "const")) {
        return false;
    }
    Lexer ahead = parser_look_ahead(parser);
    Token second = lexer_next(&ahead);
    if (second.kind != TOKEN_NAME) {
        return second.kind == TOKEN_TEXT || token_is_type(second.kind);
    }
    Token third = next_after_renames(&ahead);
    return third.kind == TOKEN_OPEN_BRACE || third.kind == TOKEN_OPEN_PAREN ||
           (third.kind == TOKEN_NAME && !third.starts_line && !token_is_word(second, "was"));
}

bool parser_is_past_state(Parser *parser) {
    Token token = parser->current;
    return token.kind == TOKEN_END || (token.starts_line && token.indent <= parser->state_indent &&
                                       (is_declaration_word(token) || parser_at_function(parser)) &&
                                       parser_lacks_braces(parser));
}

static bool at_fresh_statement(Parser *parser) {
    Token token = parser->current;
    return token.kind == TOKEN_CLOSE_BRACE || parser_is_past_state(parser) ||
           (token.starts_line && token_begins_statement(token.kind));
}

void recover_at_brace(Parser *parser) {
    while (parser->has_failed && parser->current.kind != TOKEN_SEMICOLON &&
           !at_fresh_statement(parser)) {
        if (parser->current.kind == TOKEN_OPEN_BRACE) {
            parser->has_failed = false;
        } else {
            parser_advance(parser);
        }
    }
}

/* Passes one token, or braces and all between them. */
static void skip_one(Parser *parser) {
    uint32_t open = 0;
    do {
        TokenKind kind = parser_advance(parser).kind;
        open += kind == TOKEN_OPEN_BRACE;
        open -= kind == TOKEN_CLOSE_BRACE && open > 0;
        if (parser->diagnostics->error_count > DIAG_MAX_KEPT) {
            parser_give_up(parser);
        }
    } while (open > 0 && !parser_is_past_state(parser));
}

static bool has_moved(const Parser *parser, Token start) {
    return parser->current.span.offset > start.span.offset;
}

void recover_in_block(Parser *parser, Token start) {
    bool is_do = token_is_word(start, "do");
    while (parser->current.kind != TOKEN_END &&
           !(has_moved(parser, start) && at_fresh_statement(parser))) {
        skip_one(parser);
        TokenKind last = parser->previous.kind;
        if (last == TOKEN_SEMICOLON ||
            (last == TOKEN_CLOSE_BRACE && !is_do && parser->current.kind != TOKEN_SEMICOLON)) {
            break;
        }
    }
    /* The rest of an `if` whose start was skipped is read as a statement of its own. */
    parser->has_failed = false;
    parser_accept(parser, TOKEN_ELSE);
}

void recover_in_file(Parser *parser, Token start) {
    /* After a statement that is outside its state, more of that state may follow. */
    bool is_in_stray_body = !is_declaration_word(start) && start.indent > 0;
    parser->state_indent = start.indent;
    while (parser->current.kind != TOKEN_END) {
        Token token = parser->current;
        bool is_after_end =
            parser->previous.kind == TOKEN_SEMICOLON || parser->previous.kind == TOKEN_CLOSE_BRACE;
        bool is_likely = is_declaration_word(token)
                             ? token.starts_line || is_after_end
                             : token.starts_line && is_after_end && !is_in_stray_body &&
                                   token.indent <= start.indent &&
                                   (token_is_type(token.kind) || token.kind == TOKEN_NAME);
        if (is_likely && has_moved(parser, start)) {
            break;
        }
        skip_one(parser);
    }
    parser->has_failed = false;
}
