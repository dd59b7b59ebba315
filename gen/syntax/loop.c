/* Loops, and C's `for`, which is read only to show the loop that it means. */
#include "syntax/parsing.h"

#include <string.h>

/* `limit` is no reserved word, so `loop limit(3);` is a loop around a call. */
static bool at_limit_clause(const Parser *parser) {
    if (!parser_at_word(parser, "limit")) {
        return false;
    }
    Lexer ahead = parser_look_ahead(parser);
    Token token = next_after_renames(&ahead);
    if (token.kind != TOKEN_OPEN_PAREN) {
        return !token_is_assignment(token.kind) && token.kind != TOKEN_COLON;
    }
    for (uint32_t open = 1; open > 0 && token.kind != TOKEN_END && token.kind != TOKEN_SEMICOLON;) {
        token = lexer_next(&ahead);
        open += token.kind == TOKEN_OPEN_PAREN;
        open -= token.kind == TOKEN_CLOSE_PAREN;
    }
    return lexer_next(&ahead).kind != TOKEN_SEMICOLON;
}

/* limit = [ "limit" expression ] */
static const AstExpr *parse_limit(Parser *parser) {
    if (!at_limit_clause(parser)) {
        return NULL;
    }
    parser_advance(parser);
    return parse_expression(parser);
}

enum { MOST_HEAD_TOKENS = 64 };

/* The tokens between the parentheses of `for (first; test; step)`. */
typedef struct CHead {
    Token tokens[MOST_HEAD_TOKENS];
    uint32_t count;
    uint32_t semicolons[2], semicolon_count;
    Span close;
} CHead;

/* Looks ahead from the '('. Returns whether it is the head of a C `for`. */
static bool read_c_head(const Parser *parser, CHead *head) {
    Lexer ahead = parser_look_ahead(parser);
    for (uint32_t open = 1; head->count < MOST_HEAD_TOKENS; head->count++) {
        Token token = head->tokens[head->count] = lexer_next(&ahead);
        open += token.kind == TOKEN_OPEN_PAREN;
        open -= token.kind == TOKEN_CLOSE_PAREN;
        if (open == 0 || token.kind == TOKEN_OPEN_BRACE || token.kind == TOKEN_RANGE) {
            head->close = token.span;
            return open == 0 && head->semicolon_count == 2;
        }
        if (token.kind == TOKEN_SEMICOLON && head->semicolon_count < 2) {
            head->semicolons[head->semicolon_count++] = head->count;
        }
    }
    return false;
}

/* The source of the tokens from `first` up to `end`. */
static const char *head_text(const Parser *parser, const CHead *head, uint32_t first,
                             uint32_t end) {
    return parser_text(parser, span_join(head->tokens[first].span, head->tokens[end - 1].span));
}

static bool steps_by_one(const CHead *head, const char *index) {
    const Token *step = head->tokens + head->semicolons[1] + 1;
    uint32_t count = head->count - head->semicolons[1] - 1;
    if (count == 3) {
        return token_is_word(step[0], index) && step[1].kind == TOKEN_PLUS_ASSIGN &&
               step[2].span.length == 1 && step[2].span.source->text[step[2].span.offset] == '1';
    }
    return count == 2 && ((token_is_word(step[0], index) && step[1].kind == TOKEN_INCREMENT) ||
                          (step[0].kind == TOKEN_INCREMENT && token_is_word(step[1], index)));
}

/* Whether `i < ...` is the whole test, unlike in `i < n && alive`. */
static bool is_plain_bound(const CHead *head, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        if (head->tokens[i].kind >= TOKEN_SHIFT_LEFT && head->tokens[i].kind <= TOKEN_QUESTION) {
            return false;
        }
    }
    return first < end;
}

/* The head that means the same as `for ([int] i = a; i < b; i++)` or `for (;;)`, or NULL. */
static const char *translate_c_head(const Parser *parser, const CHead *head) {
    if (head->count == 2) {
        return "loop";
    }
    const Token *tokens = head->tokens;
    uint32_t name = tokens[1].kind == TOKEN_NAME ? 1 : 0;
    uint32_t test = head->semicolons[0] + 1;
    const char *index = parser_text(parser, tokens[name].span);
    if (name + 2 >= head->semicolons[0] || tokens[name + 1].kind != TOKEN_ASSIGN ||
        !is_plain_bound(head, test + 2, head->semicolons[1]) ||
        !token_is_word(tokens[test], index) ||
        (tokens[test + 1].kind != TOKEN_LESS && tokens[test + 1].kind != TOKEN_LESS_EQUAL) ||
        !steps_by_one(head, index)) {
        return NULL;
    }
    return arena_printf(parser->arena, "for (%s in %s..%s%s)", index,
                        head_text(parser, head, name + 2, head->semicolons[0]),
                        head_text(parser, head, test + 2, head->semicolons[1]),
                        tokens[test + 1].kind == TOKEN_LESS ? "" : " + 1");
}

/* Passes the head of a C `for`, if one is here. */
static bool reject_c_head(Parser *parser) {
    Span keyword = parser->previous.span;
    CHead head = {0};
    if (!parser_at(parser, TOKEN_OPEN_PAREN) || !read_c_head(parser, &head)) {
        return false;
    }
    Span whole = span_join(keyword, head.close);
    Diagnostic *error =
        parser_report(parser, whole, "c-style-for", "a 'for' is not written as in C");
    const char *mended = translate_c_head(parser, &head);
    if (!mended) {
        diag_help(error, "'for (i in 0..n)' counts up by one; for any other loop, use 'while'");
    } else if (strcmp(mended, "loop") == 0) {
        diag_fix(error, whole, mended, "a loop with no end is 'loop'");
    } else {
        diag_fix(error, whole, mended, "give the range, whose end is excluded");
    }
    while (parser->current.span.offset <= head.close.offset && parser->current.kind != TOKEN_END) {
        parser_advance(parser);
    }
    return true;
}

/* range = "(" declared_name "in" expression ".." expression ")" */
static void parse_range(Parser *parser, AstStmt *statement) {
    Span start = parser->current.span;
    bool has_parentheses = parser_accept(parser, TOKEN_OPEN_PAREN);
    if (parser_at(parser, TOKEN_INT)) {
        Span type = parser_advance(parser).span;
        Diagnostic *error =
            parser_report(parser, type, "syntax", "the index of a 'for' is always an 'int'");
        diag_fix(error, span_join(type, span_start(parser->current.span)), "",
                 "leave the type out");
    }
    AstDeclaredName index = parse_declared_name(parser, "an index's name");
    statement->loop.index = arena_copy(parser->arena, &index, 1, sizeof index);
    if (parser_at(parser, TOKEN_ASSIGN) || parser_at(parser, TOKEN_COLON)) {
        Span sign = parser_advance(parser).span;
        diag_fix(parser_report(parser, sign, "syntax", "the index of a 'for' is followed by 'in'"),
                 sign, "in", "the form is 'for (i in 0..n)'");
    } else if (!parser_accept_word(parser, "in")) {
        diag_help(parser_fail_expected(parser, "'in'"), "the form is 'for (i in 0..n)'");
    }
    statement->loop.value = parse_expression(parser);
    parser_expect(parser, TOKEN_RANGE, "and the end of the range");
    statement->loop.end = parse_expression(parser);
    if (has_parentheses) {
        parser_expect(parser, TOKEN_CLOSE_PAREN, "after the range");
        return;
    }
    Span bare = parser_span_from(parser, start);
    reject_missing_parentheses(parser, TOKEN_FOR, bare);
}

/* loop = ( "while" condition limit | "loop" limit | "repeat" condition | "for" range )
 *        substatement */
void parse_loop(Parser *parser, AstStmt *statement) {
    Token keyword = parser_advance(parser);
    if (keyword.kind == TOKEN_WHILE) {
        statement->kind = AST_STMT_WHILE;
        statement->loop.value = parse_condition(parser);
    } else if (keyword.kind == TOKEN_REPEAT) {
        statement->kind = AST_STMT_REPEAT;
        statement->loop.value = parse_condition(parser);
    } else if (keyword.kind == TOKEN_LOOP) {
        statement->kind = AST_STMT_LOOP;
    } else if (!reject_c_head(parser)) {
        statement->kind = AST_STMT_FOR;
        parse_range(parser, statement);
    }
    Span limit = parser->current.span;
    statement->loop.limit = parse_limit(parser);
    if (statement->loop.limit && (keyword.kind == TOKEN_REPEAT || keyword.kind == TOKEN_FOR)) {
        parser_report(parser, parser_span_from(parser, limit), "syntax",
                      "a '%s' always ends, so it takes no 'limit'", token_spellings[keyword.kind]);
    }
    statement->loop.head = parser_span_from(parser, keyword.span);
    statement->loop.body = parse_substatement(parser);
}
