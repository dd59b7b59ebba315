/* Statements between braces: a block, or the body of a state or a trait, with the rule of where a
 * handler may stand. */
#include "syntax/parsing.h"

static void advise_statement_form(const Parser *parser, Diagnostic *error,
                                  const AstHandler *handler) {
    if (parser->is_in_handler || parser->is_in_function) {
        return;
    }
    if (handler->trigger == AST_ON_NAME) {
        diag_help(error, "to wait for the event at this point, write 'await %s;'",
                  handler->pattern.name.text);
    } else if (handler->trigger == AST_WHEN) {
        diag_help(error, "to test the condition once at this point, write 'if'");
    } else if (handler->trigger == AST_AFTER) {
        diag_help(error, "to count the time from this point, write 'wait'");
    }
}

void reject_nested_handler(Parser *parser, const AstHandler *handler) {
    Diagnostic *error = parser_report(parser, handler->head, "misplaced-handler",
                                      "a handler stands at the head of its state, not inside %s",
                                      parser->is_in_handler    ? "another handler"
                                      : parser->is_in_function ? "a function"
                                                               : "a statement");
    advise_statement_form(parser, error, handler);
}

static Span labelled_span(const AstStmt *statement) {
    return statement->label ? span_join(statement->label->span, statement->span) : statement->span;
}

/* The handlers from `start` up to `end` are below the head, and are one mistake. */
static void reject_late_run(Parser *parser, const AstDefinition *state, uint32_t start,
                            uint32_t end) {
    const AstStmt *first = state->body.items[state->head_length];
    const AstStmt *handler = state->body.items[start];
    Diagnostic *error = parser_report(
        parser, handler->handler->head, "misplaced-handler",
        "a handler holds for its state's whole life, so it stands before the first statement");
    Span moved = span_join(labelled_span(handler), state->body.items[end - 1]->span);
    Span passed = span_join(labelled_span(first), state->body.items[start - 1]->span);
    Span whole = span_join(passed, moved);
    if (whole.length <= LONGEST_MOVE) {
        const char *gap = gap_before(parser->arena, passed);
        diag_fix(error, whole,
                 arena_printf(parser->arena, "%s%s%s", parser_text(parser, moved), gap,
                              parser_text(parser, passed)),
                 "move it up");
    } else {
        diag_note(error, first->span, "move it above this statement");
    }
    advise_statement_form(parser, error, handler->handler);
}

static void reject_late_handlers(Parser *parser, const AstDefinition *state) {
    for (uint32_t start = state->head_length; start < state->body.count; start++) {
        uint32_t end = start;
        while (end < state->body.count && state->body.items[end]->kind == AST_STMT_HANDLER) {
            end++;
        }
        if (end > start && !diag_is_full(parser->diagnostics)) {
            reject_late_run(parser, state, start, end);
        }
        *parser->is_damaged |= end > start;
        start = end;
    }
}

static void reject_unclosed(Parser *parser, Token open) {
    *parser->is_damaged = true;
    if (parser->is_state_unclosed || parser->lexer.has_lost_text) {
        return;
    }
    parser->is_state_unclosed = true;
    Span brace = parser->suspect_brace.source ? parser->suspect_brace : open.span;
    Diagnostic *error = parser_report(parser, brace, "unclosed-brace",
                                      "this '{' is never closed: a '}' is missing");
    if (parser->current.kind != TOKEN_END) {
        diag_note(error, parser->current.span, "the next declaration begins here");
    }
}

/* It is read as if it stood outside, so that its name is known. */
static void reject_declaration(Parser *parser) {
    Token word = parser->current;
    bool is_state = token_is_word(word, "state") || token_is_word(word, "modal");
    Diagnostic *error = parser_report(parser, word.span, "misplaced-declaration", "%s",
                                      is_state ? "states do not nest"
                                               : "a declaration cannot stand inside a state");
    diag_help(error, "%s",
              is_state ? "declare it on its own, and 'push' it: this state's handlers then cover it"
                       : "move it out of the braces");
    if (++parser->nesting > AST_MAX_NESTING) {
        parser_give_up(parser);
    }
    Parser outer = *parser;
    parser->is_damaged = &parser->file->is_damaged;
    parser->is_in_function = false;
    parse_declaration(parser);
    parser->is_in_function = outer.is_in_function;
    parser->is_damaged = outer.is_damaged;
    parser->state_indent = outer.state_indent;
    parser->nesting--;
}

static void set_aside(Parser *parser, AstStmt *statement, Token start) {
    if (statement) {
        statement->span = span_join(start.span, span_start(parser->current.span));
        VEC_PUSH(parser->arena, parser->file->broken, statement);
    }
}

/* The next whole statement of the braces that `open` began, or NULL once they have ended. */
static const AstStmt *next_statement(Parser *parser, Token open) {
    while (!parser_accept(parser, TOKEN_CLOSE_BRACE)) {
        if (parser_is_past_state(parser)) {
            reject_unclosed(parser, open);
            return NULL;
        }
        Token start = parser->current;
        AstStmt *statement = NULL;
        if (parser_at_misplaced_declaration(parser)) {
            reject_declaration(parser);
        } else {
            statement = parse_statement(parser);
        }
        if (parser->diagnostics->error_count > DIAG_MAX_KEPT) {
            parser_give_up(parser);
        }
        if (parser->has_failed) {
            recover_in_block(parser, start);
            set_aside(parser, statement, start);
        } else if (statement) {
            return statement;
        }
    }
    Token close = parser->previous;
    if (close.starts_line && close.indent < open.indent && !parser->suspect_brace.source) {
        parser->suspect_brace = open.span;
    }
    return NULL;
}

/* block = "{" { statement } "}" */
AstStmts parse_block(Parser *parser) {
    Token open = parser_advance(parser);
    AstStmts statements = {0};
    for (const AstStmt *statement; (statement = next_statement(parser, open)) != NULL;) {
        /* With a '}' missing above, the handler may be just where it should be. */
        if (statement->kind == AST_STMT_HANDLER && !parser_lacks_braces(parser)) {
            reject_nested_handler(parser, statement->handler);
        }
        *parser->is_damaged |= statement->kind == AST_STMT_HANDLER;
        VEC_PUSH(parser->arena, statements, statement);
    }
    return statements;
}

static void reject_in_trait(Parser *parser, const AstStmt *statement) {
    Diagnostic *error = parser_report(parser, statement->span, "trait-body",
                                      "a trait holds only variables, handlers and hooks");
    diag_help(error,
              "put statements that several states share in a function, or in a state to push");
}

/* A declaration that takes the result of a push belongs to the body. */
static bool fits_head(const AstStmt *statement) {
    if (statement->kind != AST_STMT_VARIABLES) {
        return statement->kind == AST_STMT_HANDLER;
    }
    VEC_EACH (const AstVariable, variable, statement->variables) {
        if (ast_push_of(variable->value)) {
            return false;
        }
    }
    return true;
}

static void mark_later_handlers(const AstDefinition *state) {
    Span last = {0};
    for (uint32_t i = state->head_length; i-- > 0;) {
        const AstStmt *statement = state->body.items[i];
        if (statement->kind == AST_STMT_HANDLER) {
            last = last.source ? last : statement->span;
            ((AstHandler *)statement->handler)->later_handlers =
                span_join(span_end(statement->span), last);
        }
    }
}

static Token open_body(Parser *parser, AstDefinition *definition) {
    parser->is_damaged = &definition->is_damaged;
    parser->suspect_brace = (Span){0};
    parser->is_state_unclosed = false;
    definition->open_brace = parser->current.span;
    return parser->current;
}

static void close_body(Parser *parser, AstDefinition *definition) {
    definition->close_brace = parser->previous.span;
    if (definition->is_damaged) {
        definition->salvage = definition->body;
        definition->body = (AstStmts){0};
        definition->head_length = 0;
    }
    parser->is_damaged = &parser->file->is_damaged;
}

/* body = "{" { variables ";" | handler } { statement } "}", and in a trait no statement */
void parse_state_body(Parser *parser, AstDefinition *state, bool is_trait) {
    Token open = open_body(parser, state);
    parser_advance(parser);
    for (const AstStmt *statement; (statement = next_statement(parser, open)) != NULL;) {
        if (statement->kind == AST_STMT_BLOCK && parser->previous.kind == TOKEN_SEMICOLON) {
            continue; /* a spare ';', as after `on hit { }`, does not end the head */
        }
        if (is_trait && !fits_head(statement)) {
            reject_in_trait(parser, statement);
            continue;
        }
        state->head_length += state->head_length == state->body.count && fits_head(statement);
        VEC_PUSH(parser->arena, state->body, statement);
    }
    reject_late_handlers(parser, state);
    mark_later_handlers(state);
    close_body(parser, state);
}

void parse_function_body(Parser *parser, AstDefinition *function) {
    open_body(parser, function);
    parser->is_in_function = true;
    function->body = parse_block(parser);
    parser->is_in_function = false;
    close_body(parser, function);
}
