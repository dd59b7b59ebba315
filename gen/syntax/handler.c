/* Handlers and hooks, and the patterns and durations that they share with waits. */
#include "diag/suggest.h"
#include "syntax/parsing.h"

#include <string.h>

/* binding = "_" | declared_name */
static AstDeclaredName parse_binding(Parser *parser) {
    if (parser_accept_word(parser, "_")) {
        return (AstDeclaredName){.span = parser->previous.span};
    }
    if (!parser->has_failed &&
        (token_is_type(parser->current.kind) || parser_at(parser, TOKEN_NAME))) {
        Lexer ahead = parser_look_ahead(parser);
        Token next = next_after_renames(&ahead);
        TokenKind after = next_after_renames(&ahead).kind;
        if (next.kind == TOKEN_NAME && (after == TOKEN_COMMA || after == TOKEN_CLOSE_PAREN)) {
            Span type = parser_advance(parser).span;
            Diagnostic *error = parser_report(
                parser, type, "syntax", "the event's declaration gives its values their types");
            diag_fix(error, span_join(type, span_start(next.span)), "", "give only a name");
        }
    }
    TokenKind kind = parser->current.kind;
    if ((kind >= TOKEN_INTEGER && kind <= TOKEN_TEXT) || kind == TOKEN_TRUE ||
        kind == TOKEN_FALSE || (kind == TOKEN_NAME && parser_peek(parser).kind == TOKEN_DOT)) {
        Diagnostic *error = parser_fail(
            parser, parser->current.span, "syntax",
            "these parentheses give names to the event's values; they do not match them");
        diag_help(error, "name the value and test it, as in 'key(code) when (code == 3)'");
    }
    return parse_declared_name(parser, "a name for the value");
}

/* pattern = name [ "(" [ binding { "," binding } ] ")" ] [ "when" condition ] */
AstPattern parse_pattern(Parser *parser) {
    bool is_awaited = parser->previous.kind == TOKEN_AWAIT;
    AstPattern pattern = {.name = parse_name(parser, "an event's name")};
    pattern.has_parentheses = parser_accept(parser, TOKEN_OPEN_PAREN);
    if (pattern.has_parentheses && !parser_accept(parser, TOKEN_CLOSE_PAREN)) {
        do {
            parser_limit_list(parser, pattern.bindings.count);
            AstDeclaredName binding = parse_binding(parser);
            VEC_PUSH(parser->arena, pattern.bindings, binding);
        } while (parser_accept(parser, TOKEN_COMMA));
        parser_expect(parser, TOKEN_CLOSE_PAREN, "after the names");
    }
    bool wants_both = parser_at(parser, TOKEN_AND) || parser_at(parser, TOKEN_AMPERSAND) ||
                      (parser_at_word(parser, "and") && parser_peek(parser).kind == TOKEN_NAME);
    if (is_awaited && wants_both) {
        diag_help(parser_fail(parser, parser->current.span, "syntax", "an 'await' takes one event"),
                  "to wait for both, write 'together { await a; await b; }'; for a condition, "
                  "'await a when (condition);'");
    }
    if (parser_at(parser, TOKEN_COMMA) || parser_at(parser, TOKEN_OR) ||
        parser_at(parser, TOKEN_BAR) ||
        (parser_at_word(parser, "or") && parser_peek(parser).kind == TOKEN_NAME)) {
        Diagnostic *error = parser_fail(parser, parser->current.span, "syntax",
                                        "a handler or an 'await' takes one event");
        diag_help(error, "%s",
                  is_awaited ? "to wait for either, write 'race { await a; await b; }'"
                             : "write an 'on' handler for each of them");
    }
    if (parser_accept(parser, TOKEN_WHEN)) {
        pattern.condition = parse_condition(parser);
    }
    return pattern;
}

/* The unit that the current token stands for, or NULL. */
static const char *meant_unit(const Parser *parser) {
    static const char *const synonyms[][2] = {{"s", "seconds"},
                                              {"sec", "seconds"},
                                              {"secs", "seconds"},
                                              {"frame", "ticks"},
                                              {"frames", "ticks"}};
    for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
        if (token_is_word(parser->current, synonyms[i][0])) {
            return synonyms[i][1];
        }
    }
    Suggestion nearest = {.typed = parser_text(parser, parser->current.span)};
    suggestion_consider(&nearest, "seconds");
    suggestion_consider(&nearest, "ticks");
    return nearest.best;
}

static void reject_unknown_unit(Parser *parser, const AstExpr *amount) {
    Span word = parser->current.span;
    const char *meant = meant_unit(parser);
    Diagnostic *error = parser_report(parser, word, "missing-unit",
                                      "'%.64s' is no unit: time is counted in 'seconds' or 'ticks'",
                                      parser_text(parser, word));
    if (meant) {
        diag_fix(error, word, meant, "did you mean '%s'?", meant);
    } else if (amount->kind == AST_EXPR_INT &&
               (parser_at_word(parser, "ms") || parser_at_word(parser, "milliseconds"))) {
        diag_fix(error, span_join(amount->span, word),
                 arena_printf(parser->arena, "%g seconds", amount->int_value / 1000.0),
                 "give it in seconds");
    }
    parser_advance(parser);
}

static void reject_missing_unit(Parser *parser, Token keyword, const AstExpr *amount) {
    Span place = span_end(amount->span);
    Diagnostic *error =
        parser_report(parser, place, "missing-unit", "'%s' needs a unit: 'seconds' or 'ticks'",
                      token_spellings[keyword.kind]);
    Span replaced = place;
    const char *kept = "";
    /* `wait(3)` loses its parentheses. */
    Span written = amount->span;
    if (amount->depth == 0 && written.source->text[written.offset] == '(') {
        replaced = span_join(span_end(keyword.span), written);
        kept = arena_printf(parser->arena, " %.*s", (int)written.length - 2,
                            written.source->text + written.offset + 1);
    }
    diag_fix(error, replaced, arena_printf(parser->arena, "%s seconds", kept), "to count time");
    if (amount->kind != AST_EXPR_FLOAT) {
        diag_fix(error, replaced, arena_printf(parser->arena, "%s ticks", kept), "to count frames");
    }
    if (amount->kind == AST_EXPR_NAME && keyword.kind == TOKEN_WAIT) {
        diag_fix(error, keyword.span, "await", "to wait for an event");
    }
}

static bool at_seconds(const Parser *parser) {
    return parser_at_word(parser, "seconds") || parser_at_word(parser, "second");
}

static bool at_unit(const Parser *parser) {
    return at_seconds(parser) || parser_at_word(parser, "ticks") || parser_at_word(parser, "tick");
}

/* What follows the amount of a duration, whose first token is `first`. */
static AstDuration parse_unit(Parser *parser, Token keyword, Token first, const AstExpr *amount) {
    AstDuration duration = {.amount = amount, .unit_span = parser->current.span};
    duration.unit = at_seconds(parser) ? AST_SECONDS : AST_TICKS;
    if ((at_unit(parser) && parser_accept(parser, TOKEN_NAME)) || parser->has_failed) {
        return duration;
    }
    TokenKind next = parser_peek(parser).kind;
    if (token_is_word(first, "until") && keyword.kind == TOKEN_WAIT) {
        diag_help(parser_fail(parser, first.span, "missing-parentheses",
                              "what follows 'wait until' is one condition in parentheses"),
                  "write 'wait until (near && !busy);'");
    } else if (token_is_word(first, "until")) {
        diag_help(parser_fail(parser, first.span, "foreign-word", "there is no 'after until'"),
                  "a handler for a condition is 'when (condition) ...'");
    } else if (parser_at(parser, TOKEN_NAME) && !parser->current.starts_line &&
               next != TOKEN_OPEN_PAREN && !token_is_assignment(next)) {
        reject_unknown_unit(parser, amount);
    } else {
        reject_missing_unit(parser, keyword, amount);
    }
    return duration;
}

/* duration = expression ( "ticks" | "tick" | "seconds" | "second" ) */
static AstDuration parse_duration(Parser *parser) {
    Token keyword = parser->previous;
    Token first = parser->current;
    return parse_unit(parser, keyword, first, parse_expression(parser));
}

/* wait = "until" "(" expression ")" | duration
 * Only the unit tells them apart: `wait until(n) ticks;` calls a query. */
void parse_wait(Parser *parser, AstStmt *statement) {
    Token keyword = parser->previous;
    Token first = parser->current;
    const AstExpr *amount = parse_expression(parser);
    if (token_is_word(first, "until") && amount->kind == AST_EXPR_CALL &&
        amount->call->arguments.count == 1 && !at_unit(parser)) {
        statement->kind = AST_STMT_WAIT_UNTIL;
        statement->value = amount->call->arguments.items[0];
    } else {
        statement->wait = parse_unit(parser, keyword, first, amount);
    }
}

static void parse_on(Parser *parser, AstHandler *handler) {
    handler->pattern = parse_pattern(parser);
    AstName name = handler->pattern.name;
    handler->trigger = trigger_named(name.text);
    if (handler->trigger != AST_ON_NAME && handler->pattern.bindings.count > 0) {
        parser_report(parser, handler->pattern.bindings.items[0].span, "syntax",
                      "'on %s' has no values", name.text);
    }
}

/* Was `on hit if (c) pop;` meant to take the event only if `c` holds, or always? */
static void reject_if(Parser *parser, const AstHandler *handler) {
    const AstStmt *body = handler->body;
    Span keyword = {body->span.source, body->span.offset, (uint32_t)strlen("if")};
    Diagnostic *error = parser_report(parser, keyword, "if-as-handler",
                                      "a handler's statement cannot be a bare 'if'");
    if (handler->trigger != AST_AFTER && !handler->pattern.condition &&
        body->branch.arms.count == 1 && !body->branch.otherwise) {
        diag_fix(error, keyword, "when", "to run the handler only if the condition holds");
    }
    diag_fix(error, body->span,
             arena_printf(parser->arena, "{ %s }", parser_text(parser, body->span)),
             "to run it always, with the test inside");
}

/* handler = ( "on" pattern | "when" condition | "after" duration ) substatement, but not an if */
const AstHandler *parse_handler(Parser *parser) {
    AstHandler *handler = ARENA_NEW(parser->arena, AstHandler);
    Token keyword = parser_advance(parser);
    if (keyword.kind == TOKEN_ON) {
        parse_on(parser, handler);
    } else if (keyword.kind == TOKEN_WHEN) {
        handler->trigger = AST_WHEN;
        handler->pattern.condition = parse_condition(parser);
    } else {
        handler->trigger = AST_AFTER;
        handler->duration = parse_duration(parser);
    }
    handler->head = parser_span_from(parser, keyword.span);
    if (keyword.kind == TOKEN_AFTER && parser_at(parser, TOKEN_WHEN)) {
        Diagnostic *error =
            parser_fail(parser, parser->current.span, "syntax", "an 'after' has no 'when'");
        diag_help(error, "test inside it: 'after 2 seconds { if (condition) ... }'");
    }
    bool was_in_handler = parser->is_in_handler;
    parser->is_in_handler = true;
    handler->body = parse_substatement(parser);
    parser->is_in_handler = was_in_handler;
    if (handler->body->kind == AST_STMT_IF) {
        reject_if(parser, handler);
    }
    return handler;
}
