/* Statements, but for loops and handlers. */
#include "syntax/parsing.h"

/* variable = declared_name [ "=" value ] */
AstVariable parse_variable(Parser *parser, AstName type) {
    AstVariable variable = {.type = type, .name = parse_declared_name(parser, "a variable's name")};
    if (parser_accept(parser, TOKEN_ASSIGN)) {
        variable.value = parse_value(parser);
    }
    return variable;
}

/* variables = type variable { "," variable } */
static void parse_variables(Parser *parser, AstStmt *statement) {
    statement->kind = AST_STMT_VARIABLES;
    AstName type = parse_type(parser);
    do {
        AstVariable variable = parse_variable(parser, type);
        VEC_PUSH(parser->arena, statement->variables, variable);
    } while (parser_accept(parser, TOKEN_COMMA));
}

static bool is_step(TokenKind kind) {
    return kind == TOKEN_INCREMENT || kind == TOKEN_DECREMENT;
}

/* assignment = path ( "=" value | ASSIGNMENT expression | "++" | "--" ) | ( "++" | "--" ) path */
static void parse_assignment(Parser *parser, AstStmt *statement) {
    bool is_prefix = is_step(parser->current.kind);
    Token op = is_prefix ? parser_advance(parser) : parser->current;
    statement->kind = AST_STMT_ASSIGN;
    AstName last = {0};
    statement->assign.target = parse_path(parser, parse_name(parser, "a variable's name"), &last);
    op = is_prefix ? op : parser_advance(parser);
    statement->assign.op_span = op.span;
    if (!is_step(op.kind)) {
        statement->assign.op = assignment_operator(op.kind);
        statement->assign.value =
            op.kind == TOKEN_ASSIGN ? parse_value(parser) : parse_expression(parser);
        return;
    }
    AstExpr one = {.kind = AST_EXPR_INT, .span = op.span, .int_value = 1};
    statement->assign.op = op.kind == TOKEN_INCREMENT ? AST_OP_ADD : AST_OP_SUBTRACT;
    statement->assign.value = arena_copy(parser->arena, &one, 1, sizeof one);
}

static void reject_name(Parser *parser, Token next) {
    Token name = parser->current;
    explain_foreign_word(parser, name);
    parser_advance(parser);
    const char *text = parser_text(parser, name.span);
    if (next.kind == TOKEN_SEMICOLON) {
        Diagnostic *error =
            parser_fail(parser, name.span, "syntax", "a name alone is not a statement");
        diag_fix(error, span_end(name.span), "()", "to call '%s', add parentheses", text);
    } else if (next.kind == TOKEN_EQUAL) {
        Diagnostic *error =
            parser_fail(parser, next.span, "syntax", "a comparison is not a statement");
        diag_fix(error, next.span, "=", "to assign, write '='");
    } else {
        parser_fail_expected(parser, arena_printf(parser->arena, "'=' or '(' after '%.64s'", text));
    }
}

/* `next` is the token after a name. */
static bool is_path_assigned(Lexer ahead, Token next) {
    while (next.kind == TOKEN_DOT && lexer_next(&ahead).kind == TOKEN_NAME) {
        next = lexer_next(&ahead);
    }
    return token_is_assignment(next.kind);
}

/* The token after the first name tells a call, an assignment and a declaration apart. If what
 * follows is wrong all the same, that name may be a keyword, misspelt or foreign. */
static void parse_named_statement(Parser *parser, AstStmt *statement) {
    Token first = parser->current;
    Lexer ahead = parser_look_ahead(parser);
    Token next = lexer_next(&ahead);
    if (next.kind == TOKEN_OPEN_PAREN) {
        statement->kind = AST_STMT_CALL;
        statement->call = parse_call(parser, "an action's name");
        TokenKind after = parser->current.kind;
        if (after == TOKEN_OPEN_BRACE || (after != TOKEN_SEMICOLON && after != TOKEN_CLOSE_BRACE &&
                                          !parser->current.starts_line)) {
            explain_foreign_word(parser, first);
        }
    } else if (is_path_assigned(ahead, next)) {
        parse_assignment(parser, statement);
    } else if (next.kind == TOKEN_NAME) {
        if (!may_follow_variable(next_after_renames(&ahead))) {
            explain_foreign_word(parser, first);
        }
        parse_variables(parser, statement);
    } else {
        reject_name(parser, next);
    }
}

/* The value of a `pop` or a `return`, or NULL. What can only begin a statement is left for the
 * message that a ';' is missing. */
static const AstExpr *parse_result(Parser *parser) {
    TokenKind kind = parser->current.kind;
    if (kind == TOKEN_SEMICOLON) {
        return NULL;
    }
    Token next = parser_peek(parser);
    bool is_statement = token_begins_statement(kind) || is_step(kind) ||
                        ((kind == TOKEN_NAME || token_is_type(kind)) &&
                         (next.kind == TOKEN_NAME || token_is_assignment(next.kind)));
    if (kind == TOKEN_CLOSE_BRACE || kind == TOKEN_END || kind == TOKEN_ELSE ||
        (is_statement && parser->current.starts_line)) {
        return NULL;
    }
    return parse_expression(parser);
}

/* `push A & B` and its kin. */
static void reject_parallel_sequence(Parser *parser) {
    if (parser_at(parser, TOKEN_AMPERSAND) || parser_at(parser, TOKEN_AND) ||
        parser_at(parser, TOKEN_PLUS) || parser_at(parser, TOKEN_BAR) ||
        parser_at(parser, TOKEN_OR) || parser_at_word(parser, "and") ||
        parser_at_word(parser, "or")) {
        Span sign = parser->current.span;
        Diagnostic *error =
            parser_fail(parser, sign, "syntax", "the states of a sequence run one after the other");
        diag_fix(error, span_join(span_end(parser->previous.span), sign), ",",
                 "to run them in turn");
        diag_help(error, "to run them at the same time, write 'together { push A; push B; }', or "
                         "'race' to go on after the first");
    }
}

/* After `wait` or `await`: `wait while (c)` and `await until (!c)`. */
static void reject_wait_for_condition(Parser *parser, Token keyword) {
    if (keyword.kind == TOKEN_WAIT && parser_at(parser, TOKEN_WHILE)) {
        diag_help(
            parser_fail(parser, parser->current.span, "foreign-word", "there is no 'wait while'"),
            "write 'while (condition) yield;', or 'wait until' with the opposite condition");
    } else if (keyword.kind == TOKEN_AWAIT && parser_at_word(parser, "until")) {
        /* `await until(a, b)` may be an event with that name. */
        Lexer ahead = parser_look_ahead(parser);
        if (lexer_next(&ahead).kind != TOKEN_OPEN_PAREN) {
            return;
        }
        TokenKind kind = lexer_next(&ahead).kind;
        while (kind == TOKEN_NAME || kind == TOKEN_COMMA) {
            kind = lexer_next(&ahead).kind;
        }
        if (kind != TOKEN_CLOSE_PAREN) {
            diag_fix(parser_fail(parser, keyword.span, "foreign-word",
                                 "'await' takes an event, not a condition"),
                     keyword.span, "wait", "'wait until' tests a condition in each tick");
        }
    }
}

/* simple = ( "push" | "goto" ) calls | "throw" name | "wait" wait | "await" pattern
 *        | "pop" [ expression ] | "pass" | "yield" | "stay" | "break" | "continue" */
static void parse_keyword_statement(Parser *parser, AstStmt *statement) {
    static const AstStmtKind kinds[] = {
        [TOKEN_PUSH] = AST_STMT_PUSH,        [TOKEN_GOTO] = AST_STMT_GOTO,
        [TOKEN_THROW] = AST_STMT_THROW,      [TOKEN_WAIT] = AST_STMT_WAIT,
        [TOKEN_AWAIT] = AST_STMT_AWAIT,      [TOKEN_POP] = AST_STMT_POP,
        [TOKEN_PASS] = AST_STMT_PASS,        [TOKEN_YIELD] = AST_STMT_YIELD,
        [TOKEN_STAY] = AST_STMT_STAY,        [TOKEN_BREAK] = AST_STMT_BREAK,
        [TOKEN_CONTINUE] = AST_STMT_CONTINUE};
    Token keyword = parser_advance(parser);
    statement->kind = kinds[keyword.kind];
    reject_wait_for_condition(parser, keyword);
    if (keyword.kind == TOKEN_PUSH || keyword.kind == TOKEN_GOTO) {
        statement->sequence = parse_calls(parser, "a state's name");
        reject_parallel_sequence(parser);
    } else if (keyword.kind == TOKEN_THROW) {
        statement->signal = parse_name(parser, "a signal's name");
    } else if (keyword.kind == TOKEN_WAIT) {
        parse_wait(parser, statement);
    } else if (keyword.kind == TOKEN_AWAIT) {
        AstPattern pattern = parse_pattern(parser);
        statement->await = arena_copy(parser->arena, &pattern, 1, sizeof pattern);
    } else if (parser_at(parser, TOKEN_OPEN_PAREN) &&
               parser_peek(parser).kind == TOKEN_CLOSE_PAREN) {
        Span open = parser_advance(parser).span;
        Span parentheses = span_join(open, parser_advance(parser).span);
        Diagnostic *error =
            parser_report(parser, parentheses, "syntax", "'%s' is a statement, not a call",
                          token_spellings[keyword.kind]);
        diag_fix(error, parentheses, "", "leave the parentheses out");
    } else if (keyword.kind == TOKEN_POP) {
        statement->value = parse_result(parser);
    }
}

static bool is_fork_word(Token token) {
    return token_is_word(token, "together") || token_is_word(token, "race");
}

/* `race(push A, push B)`. */
static void reject_fork_as_call(Parser *parser) {
    Lexer ahead = parser_look_ahead(parser);
    if (is_fork_word(parser->current) && lexer_next(&ahead).kind == TOKEN_OPEN_PAREN &&
        token_begins_statement(lexer_next(&ahead).kind)) {
        explain_foreign_word(parser, parser->current);
    }
}

static void reject_fork_as_value(Parser *parser) {
    if (is_fork_word(parser->previous) && parser_at(parser, TOKEN_OPEN_BRACE)) {
        diag_help(parser_fail(parser, parser->previous.span, "no-result", "a '%s' has no result",
                              parser_text(parser, parser->previous.span)),
                  "declare a variable before it, and assign that in its branches");
    }
}

static void parse_simple_statement(Parser *parser, AstStmt *statement) {
    Token first = parser->current;
    if (parser->is_in_function && parser_accept_word(parser, "return")) {
        statement->kind = AST_STMT_RETURN;
        statement->value = parse_result(parser);
    } else if (first.kind == TOKEN_NAME) {
        reject_fork_as_call(parser);
        parse_named_statement(parser, statement);
    } else if (token_begins_statement(first.kind)) {
        parse_keyword_statement(parser, statement);
    } else if (token_is_type(first.kind)) {
        parse_variables(parser, statement);
    } else if (is_step(first.kind)) {
        parse_assignment(parser, statement);
    } else if (first.kind == TOKEN_ELSE && parser_lacks_braces(parser)) {
        parser->has_failed = true; /* the '}' before it is missing, and will be reported */
    } else if (first.kind == TOKEN_ELSE) {
        Diagnostic *error =
            parser_fail(parser, first.span, "syntax", "this 'else' follows no 'if'");
        diag_help(error, "an 'if' governs one statement; put braces around several");
    } else if (first.kind != TOKEN_SEMICOLON) {
        parser_fail_expected(parser, "a statement");
    }
    reject_fork_as_value(parser);
    parser_expect_semicolon(parser);
}

/* if = "if" condition substatement { "else" "if" condition substatement } [ "else" substatement ]
 */
static void parse_if(Parser *parser, AstStmt *statement) {
    statement->kind = AST_STMT_IF;
    while (parser_accept(parser, TOKEN_IF)) {
        Span keyword = parser->previous.span;
        if (statement->branch.arms.count == AST_MAX_IF_ARMS) {
            parser_report(parser, keyword, "too-many",
                          "this chain of 'else if' is longer than the limit of %d conditions",
                          AST_MAX_IF_ARMS);
        }
        AstIfArm arm = {.condition = parse_condition(parser)};
        arm.head = parser_span_from(parser, keyword);
        arm.body = parse_substatement(parser);
        VEC_PUSH(parser->arena, statement->branch.arms, arm);
        if (!parser_accept(parser, TOKEN_ELSE)) {
            return;
        }
    }
    statement->branch.otherwise = parse_substatement(parser);
}

static bool begins_loop(TokenKind kind) {
    return kind == TOKEN_WHILE || kind == TOKEN_LOOP || kind == TOKEN_REPEAT || kind == TOKEN_FOR;
}

static bool at_fork(const Parser *parser) {
    return !parser->has_failed && is_fork_word(parser->current) &&
           parser_peek(parser).kind == TOKEN_OPEN_BRACE;
}

/* fork = ( "together" | "race" ) block */
static void parse_fork(Parser *parser, AstStmt *statement) {
    statement->kind =
        token_is_word(parser_advance(parser), "race") ? AST_STMT_RACE : AST_STMT_TOGETHER;
    AstStmts written = parse_block(parser);
    for (uint32_t i = 0; i < written.count; i++) {
        const AstStmt *branch = written.items[i];
        if (branch->span.source->text[branch->span.offset] != ';') { /* a spare one is no branch */
            VEC_PUSH(parser->arena, statement->block, branch);
        }
    }
}

static bool takes_label(Parser *parser) {
    TokenKind kind = parser->current.kind;
    if (kind == TOKEN_PUSH) {
        return !parser->is_in_handler || parser_lacks_braces(parser);
    }
    return begins_loop(kind) || at_fork(parser) || kind == TOKEN_YIELD || kind == TOKEN_WAIT ||
           kind == TOKEN_AWAIT || kind == TOKEN_STAY || kind == TOKEN_AFTER;
}

/* Whether the statement that begins here takes the result of a push before anything else. */
static bool takes_result(const Parser *parser) {
    Lexer ahead = parser_look_ahead(parser);
    TokenKind kind = parser->current.kind;
    bool is_if = kind == TOKEN_IF && lexer_next(&ahead).kind == TOKEN_OPEN_PAREN;
    while (!is_if && (kind == TOKEN_NAME || kind == TOKEN_DOT || token_is_type(kind))) {
        kind = lexer_next(&ahead).kind;
    }
    if (!is_if && kind != TOKEN_ASSIGN) {
        return false;
    }
    kind = lexer_next(&ahead).kind;
    return (kind == TOKEN_NOT ? lexer_next(&ahead).kind : kind) == TOKEN_PUSH;
}

/* `pick: row = push Menu;` is `row = pick: push Menu;`. */
static void hand_label_to_push(AstStmt *statement) {
    const AstExpr *value =
        statement->kind == AST_STMT_IF          ? statement->branch.arms.items[0].condition
        : statement->kind == AST_STMT_ASSIGN    ? statement->assign.value
        : statement->kind == AST_STMT_VARIABLES ? statement->variables.items[0].value
                                                : NULL;
    AstExpr *push = (AstExpr *)ast_push_of(value);
    if (push) {
        push->push.label = statement->label;
    }
}

static void parse_unlabelled(Parser *parser, AstStmt *statement) {
    TokenKind kind = parser->current.kind;
    if (kind == TOKEN_OPEN_BRACE) {
        statement->block = parse_block(parser);
    } else if (kind == TOKEN_IF) {
        parse_if(parser, statement);
    } else if (at_fork(parser)) {
        parse_fork(parser, statement);
    } else if (begins_loop(kind)) {
        parse_loop(parser, statement);
    } else if (kind == TOKEN_ON || kind == TOKEN_WHEN || kind == TOKEN_AFTER) {
        statement->kind = AST_STMT_HANDLER;
        statement->handler = parse_handler(parser);
    } else {
        parse_simple_statement(parser, statement);
    }
}

/* statement = [ label ] ( block | if | loop | fork | handler
 *                       | [ simple | variables | assignment | call ] ";" )
 * Whether a handler may stand here is for the caller to say. */
AstStmt *parse_statement(Parser *parser) {
    AstStmt *statement = ARENA_NEW(parser->arena, AstStmt);
    statement->kind = AST_STMT_BLOCK;
    statement->label =
        parser->is_in_function && parser_at_word(parser, "return") ? NULL : parse_label(parser);
    if (statement->label && !takes_label(parser) && !takes_result(parser)) {
        Diagnostic *error =
            parser_fail(parser, statement->label->span, "misplaced-label",
                        "only a wait, a loop, an 'after' or a 'push' in a body can have a label");
        diag_note(error, (Span){0},
                  "a label names a place for saves; 'goto' takes a state, never a label");
    }
    Span start = parser->current.span;
    if (parser->nesting > AST_MAX_NESTING) {
        Diagnostic *error =
            parser_fail(parser, start, "too-deep",
                        "statements are nested deeper than the limit of %d", AST_MAX_NESTING);
        diag_help(error, "move the inner part to a state of its own");
        parser_give_up(parser);
    }
    if (!parser->has_failed) {
        parser->nesting++;
        parse_unlabelled(parser, statement);
        parser->nesting--;
    }
    if (statement->label && !parser->has_failed) {
        hand_label_to_push(statement);
    }
    statement->span = parser_span_from(parser, start);
    return statement;
}

/* substatement = statement, but not variables or a handler */
const AstStmt *parse_substatement(Parser *parser) {
    recover_at_brace(parser);
    if (parser_at(parser, TOKEN_COLON)) {
        Span colon = parser_advance(parser).span;
        diag_fix(parser_report(parser, colon, "syntax", "no ':' stands before a statement"), colon,
                 "", "leave it out, and put braces around several statements");
    }
    /* `if (c) { ... }` is one level, not two. */
    bool is_block = parser_at(parser, TOKEN_OPEN_BRACE);
    parser->nesting -= is_block;
    const AstStmt *statement = parse_statement(parser);
    parser->nesting += is_block;
    if (statement->kind == AST_STMT_VARIABLES) {
        Diagnostic *error = parser_report(parser, statement->span, "misplaced-variable",
                                          "a variable declared here would be gone at once");
        diag_help(error, "put braces around it and the statements that use it");
    } else if (statement->kind == AST_STMT_HANDLER) {
        reject_nested_handler(parser, statement->handler);
    }
    return statement;
}
