/* Expressions, with C's operators and precedence.
 *
 * Depth is capped twice: on the way down, which bounds the parser's own recursion, and as nodes are
 * built, since `a + b + c + ...` makes a deep tree with no recursion at all. */
#include "syntax/parser.h"
#include "syntax/parsing.h"

typedef struct Operator {
    TokenKind token, assignment;
    uint32_t precedence; /* 0 for a unary one; a higher one binds tighter */
} Operator;

static const Operator operators[] = {
    [AST_OP_NONE] = {TOKEN_ASSIGN, TOKEN_ASSIGN, 0},
    [AST_OP_NOT] = {TOKEN_NOT, TOKEN_END, 0},
    [AST_OP_NEGATE] = {TOKEN_MINUS, TOKEN_END, 0},
    [AST_OP_PLUS] = {TOKEN_PLUS, TOKEN_END, 0},
    [AST_OP_COMPLEMENT] = {TOKEN_TILDE, TOKEN_END, 0},
    [AST_OP_ADD] = {TOKEN_PLUS, TOKEN_PLUS_ASSIGN, 9},
    [AST_OP_SUBTRACT] = {TOKEN_MINUS, TOKEN_MINUS_ASSIGN, 9},
    [AST_OP_MULTIPLY] = {TOKEN_STAR, TOKEN_STAR_ASSIGN, 10},
    [AST_OP_DIVIDE] = {TOKEN_SLASH, TOKEN_SLASH_ASSIGN, 10},
    [AST_OP_REMAINDER] = {TOKEN_PERCENT, TOKEN_PERCENT_ASSIGN, 10},
    [AST_OP_SHIFT_LEFT] = {TOKEN_SHIFT_LEFT, TOKEN_SHIFT_LEFT_ASSIGN, 8},
    [AST_OP_SHIFT_RIGHT] = {TOKEN_SHIFT_RIGHT, TOKEN_SHIFT_RIGHT_ASSIGN, 8},
    [AST_OP_BIT_AND] = {TOKEN_AMPERSAND, TOKEN_AMPERSAND_ASSIGN, 5},
    [AST_OP_BIT_OR] = {TOKEN_BAR, TOKEN_BAR_ASSIGN, 3},
    [AST_OP_BIT_XOR] = {TOKEN_CARET, TOKEN_CARET_ASSIGN, 4},
    [AST_OP_EQUAL] = {TOKEN_EQUAL, TOKEN_END, 6},
    [AST_OP_NOT_EQUAL] = {TOKEN_NOT_EQUAL, TOKEN_END, 6},
    [AST_OP_LESS] = {TOKEN_LESS, TOKEN_END, 7},
    [AST_OP_LESS_EQUAL] = {TOKEN_LESS_EQUAL, TOKEN_END, 7},
    [AST_OP_GREATER] = {TOKEN_GREATER, TOKEN_END, 7},
    [AST_OP_GREATER_EQUAL] = {TOKEN_GREATER_EQUAL, TOKEN_END, 7},
    [AST_OP_AND] = {TOKEN_AND, TOKEN_END, 2},
    [AST_OP_OR] = {TOKEN_OR, TOKEN_END, 1},
};

const char *ast_operator_spelling(AstOperator op) {
    return token_spellings[operators[op].token];
}

AstOperator assignment_operator(TokenKind kind) {
    AstOperator op = AST_OP_NONE;
    while (operators[op].assignment != kind) {
        op++;
    }
    return op;
}

/* The operator from `first` to `last` that the current token is, or AST_OP_NONE. */
static AstOperator current_operator(const Parser *parser, AstOperator first, AstOperator last) {
    TokenKind kind = parser->current.kind;
    for (AstOperator op = first; kind >= TOKEN_PLUS && kind <= TOKEN_OR && op <= last; op++) {
        if (parser_at(parser, operators[op].token)) {
            return op;
        }
    }
    return AST_OP_NONE;
}

static void limit_depth(Parser *parser, uint32_t depth, Span span) {
    if (depth > AST_MAX_EXPRESSION_DEPTH) {
        Diagnostic *error = parser_fail(parser, span, "too-deep",
                                        "this expression is deeper than the limit of %d operations",
                                        AST_MAX_EXPRESSION_DEPTH);
        diag_help(error, "put a part of it in a variable");
    }
}

/* Parses a part of an expression that lies one level down. */
static AstExpr *descend(Parser *parser, AstExpr *(*parse)(Parser *)) {
    limit_depth(parser, ++parser->expression_depth, parser->previous.span);
    AstExpr *part = parse(parser);
    parser->expression_depth--;
    return part;
}

static void enclose(Parser *parser, AstExpr *outer, const AstExpr *inner, Span place) {
    if (inner->depth >= outer->depth) {
        outer->depth = inner->depth + 1;
        limit_depth(parser, outer->depth, place);
    }
}

static AstExpr *new_operation(Parser *parser, AstExpr operation, Span start) {
    AstExpr *node = arena_copy(parser->arena, &operation, 1, sizeof operation);
    node->span = parser_span_from(parser, start);
    for (size_t i = 0; i < COUNT_OF(node->operands) && node->operands[i]; i++) {
        enclose(parser, node, node->operands[i], node->op_span);
    }
    return node;
}

static AstExpr *parse_conditional(Parser *parser);
static AstExpr *parse_unary(Parser *parser);

static void expect_closing(Parser *parser, const char *what) {
    if (parser_accept(parser, TOKEN_CLOSE_PAREN)) {
        return;
    }
    Diagnostic *error = parser_fail_expected(parser, what);
    TokenKind kind = parser->current.kind;
    if (kind == TOKEN_SEMICOLON || kind == TOKEN_OPEN_BRACE || token_begins_statement(kind)) {
        diag_fix(error, span_end(parser->previous.span), ")", "close the parenthesis");
    }
}

/* arguments = [ "(" [ expression { "," expression } ] ")" ] */
static AstCall parse_arguments(Parser *parser, AstName name, bool is_in_expression) {
    AstCall call = {.name = name};
    if (parser_accept(parser, TOKEN_OPEN_PAREN) && !parser_accept(parser, TOKEN_CLOSE_PAREN)) {
        do {
            parser_limit_list(parser, call.arguments.count);
            const AstExpr *argument =
                is_in_expression ? descend(parser, parse_conditional) : parse_conditional(parser);
            VEC_PUSH(parser->arena, call.arguments, argument);
        } while (parser_accept(parser, TOKEN_COMMA));
        expect_closing(parser, "',' or ')'");
    }
    call.span = parser_span_from(parser, name.span);
    return call;
}

/* call = name arguments */
AstCall parse_call(Parser *parser, const char *what) {
    return parse_arguments(parser, parse_name(parser, what), false);
}

/* A name that hangs under a sequence, further in than its keyword, is its next state. */
static bool reject_missing_comma(Parser *parser, Token keyword) {
    if (!parser_at(parser, TOKEN_NAME) || !parser->current.starts_line ||
        parser->current.indent <= keyword.indent || token_is_word(keyword, "with")) {
        return false;
    }
    Span place = span_end(parser->previous.span);
    diag_fix(parser_report(parser, place, "syntax", "a ',' is missing here"), place, ",", "add it");
    return true;
}

/* calls = call { "," call } */
AstCalls parse_calls(Parser *parser, const char *what) {
    Token keyword = parser->previous;
    AstCalls calls = {0};
    do {
        AstCall call = parse_call(parser, what);
        VEC_PUSH(parser->arena, calls, call);
    } while (parser_accept(parser, TOKEN_COMMA) || reject_missing_comma(parser, keyword));
    return calls;
}

/* named = path | name [ arguments | "[" expression "]" ] */
static void parse_named(Parser *parser, AstExpr *node, AstName name) {
    if (parser_at(parser, TOKEN_OPEN_PAREN)) {
        AstCall call = parse_arguments(parser, name, true);
        node->kind = AST_EXPR_CALL;
        node->call = arena_copy(parser->arena, &call, 1, sizeof call);
        for (uint32_t i = 0; i < call.arguments.count; i++) {
            enclose(parser, node, call.arguments.items[i], name.span);
        }
    } else if (parser_at(parser, TOKEN_DOT)) {
        node->kind = AST_EXPR_MEMBER;
        node->member.first = name;
        node->member.path = parse_path(parser, name, &node->member.last).text;
    } else if (parser_accept(parser, TOKEN_OPEN_BRACKET)) {
        node->kind = AST_EXPR_ITEM;
        node->item.table = name;
        node->item.index = descend(parser, parse_conditional);
        enclose(parser, node, node->item.index, name.span);
        parser_expect(parser, TOKEN_CLOSE_BRACKET, "after the index");
    } else {
        node->kind = AST_EXPR_NAME;
        node->name = name;
    }
}

/* After the '(' of `(int)x`. */
static AstExpr *reject_cast(Parser *parser) {
    Span open = parser->previous.span;
    const char *type = parser_text(parser, parser_advance(parser).span);
    Span cast = span_join(open, parser_advance(parser).span);
    AstExpr *operand = descend(parser, parse_unary);
    const char *text = parser_text(parser, operand->span);
    const char *mended =
        arena_printf(parser->arena, text[0] == '(' ? "%s%s" : "%s(%s)", type, text);
    Diagnostic *error = parser_report(parser, cast, "c-cast", "a spec has no casts");
    diag_fix(error, parser_span_from(parser, open), mended, "a conversion is written like a call");
    return operand;
}

/* After a '('. `(Level)n` is left alone, as `wait (n) ticks` has the same form. */
static bool at_cast(const Parser *parser) {
    Lexer ahead = parser_look_ahead(parser);
    if (parser->has_failed || lexer_next(&ahead).kind != TOKEN_CLOSE_PAREN) {
        return false;
    }
    if (parser_at(parser, TOKEN_INT) || parser_at(parser, TOKEN_FLOAT)) {
        return true;
    }
    Token operand = lexer_next(&ahead);
    return parser_at(parser, TOKEN_NAME) && !operand.starts_line &&
           (operand.kind == TOKEN_INTEGER || operand.kind == TOKEN_OPEN_PAREN);
}

/* parenthesized = "(" expression ")" */
static AstExpr *parse_parenthesized(Parser *parser) {
    Span open = parser->previous.span;
    if (at_cast(parser)) {
        return reject_cast(parser);
    }
    AstExpr *inner = descend(parser, parse_conditional);
    expect_closing(parser, "')'");
    inner->span = parser_span_from(parser, open);
    return inner;
}

static void reject_push_as_operand(Parser *parser, Span keyword) {
    Diagnostic *error =
        parser_fail(parser, keyword, "misplaced", "the result of a 'push' cannot be taken here");
    diag_help(error, "put it in a variable first, in a body: 'int row = push Menu;'");
}

/* primary = literal | "dt" | named | ( "int" | "float" ) arguments | parenthesized */
static AstExpr *parse_primary(Parser *parser) {
    if (parser_accept(parser, TOKEN_OPEN_PAREN)) {
        return parse_parenthesized(parser);
    }
    Span start = parser->current.span;
    AstExpr *node = ARENA_NEW(parser->arena, AstExpr);
    if (parser_at(parser, TOKEN_NAME)) {
        parse_named(parser, node, parse_name(parser, "a name"));
    } else if (parser_at(parser, TOKEN_INTEGER) || parser_at(parser, TOKEN_REAL)) {
        parse_number(parser, node, false);
    } else if (parser_accept(parser, TOKEN_TRUE) || parser_accept(parser, TOKEN_FALSE)) {
        node->kind = AST_EXPR_BOOL;
        node->bool_value = parser->previous.kind == TOKEN_TRUE;
    } else if (parser_accept(parser, TOKEN_DT)) {
        node->kind = AST_EXPR_DT;
    } else if (parser_at(parser, TOKEN_CHARACTER)) {
        node->kind = AST_EXPR_INT;
        node->int_value = parse_character(parser);
    } else if (parser_at(parser, TOKEN_TEXT)) {
        node->kind = AST_EXPR_STRING;
        node->string = parse_string(parser);
    } else if ((parser_at(parser, TOKEN_INT) || parser_at(parser, TOKEN_FLOAT)) &&
               parser_peek(parser).kind == TOKEN_OPEN_PAREN) {
        parse_named(parser, node, parse_type(parser));
    } else if (parser_at(parser, TOKEN_PUSH) && !parser->current.starts_line) {
        reject_push_as_operand(parser, start);
    } else {
        parser_fail_expected(parser, "a value");
    }
    node->span = parser_span_from(parser, start);
    return node;
}

/* unary = ( "!" | "-" | "+" | "~" ) unary | primary */
static AstExpr *parse_unary(Parser *parser) {
    AstOperator op = current_operator(parser, AST_OP_NOT, AST_OP_COMPLEMENT);
    if (op == AST_OP_NONE) {
        return parse_primary(parser);
    }
    Span start = parser_advance(parser).span;
    if (op == AST_OP_NEGATE && parser_at(parser, TOKEN_INTEGER)) {
        AstExpr *literal = ARENA_NEW(parser->arena, AstExpr);
        parse_number(parser, literal, true);
        literal->span = parser_span_from(parser, start);
        return literal;
    }
    const AstExpr *operand = descend(parser, parse_unary);
    return new_operation(
        parser,
        (AstExpr){.kind = AST_EXPR_UNARY, .op = op, .op_span = start, .operands = {operand}},
        start);
}

/* binary = unary { OPERATOR unary }, with no operator that binds less tightly than `lowest` */
static AstExpr *parse_binary(Parser *parser, uint32_t lowest) {
    AstExpr *left = parse_unary(parser);
    for (;;) {
        AstOperator op = current_operator(parser, AST_OP_ADD, AST_OP_OR);
        if (operators[op].precedence < lowest) {
            return left;
        }
        Span op_span = parser_advance(parser).span;
        const AstExpr *right = parse_binary(parser, operators[op].precedence + 1);
        left = new_operation(
            parser,
            (AstExpr){
                .kind = AST_EXPR_BINARY, .op = op, .op_span = op_span, .operands = {left, right}},
            left->span);
    }
}

/* expression = binary [ "?" expression ":" expression ] */
static AstExpr *parse_conditional(Parser *parser) {
    AstExpr *condition = parse_binary(parser, 1);
    if (!parser_accept(parser, TOKEN_QUESTION)) {
        return condition;
    }
    Span op_span = parser->previous.span;
    const AstExpr *if_true = descend(parser, parse_conditional);
    parser_expect(parser, TOKEN_COLON, "to go with '?'");
    const AstExpr *if_false = descend(parser, parse_conditional);
    return new_operation(parser,
                         (AstExpr){.kind = AST_EXPR_CONDITIONAL,
                                   .op_span = op_span,
                                   .operands = {condition, if_true, if_false}},
                         condition->span);
}

const AstExpr *parse_expression(Parser *parser) {
    return parse_conditional(parser);
}

static bool at_push(const Parser *parser) {
    Lexer ahead = parser_look_ahead(parser);
    Token token = parser_at(parser, TOKEN_NOT) ? lexer_next(&ahead) : parser->current;
    if (token.kind == TOKEN_NAME && next_after_renames(&ahead).kind == TOKEN_COLON) {
        token = lexer_next(&ahead);
    }
    return token.kind == TOKEN_PUSH && !parser->has_failed;
}

/* value = [ "!" ] [ label ] "push" calls | expression */
const AstExpr *parse_value(Parser *parser) {
    if (!at_push(parser)) {
        return parse_conditional(parser);
    }
    Span start = parser->current.span;
    bool is_negated = parser_accept(parser, TOKEN_NOT);
    AstExpr *push = ARENA_NEW(parser->arena, AstExpr);
    push->kind = AST_EXPR_PUSH;
    push->push.label = parse_label(parser);
    Span keyword = parser_advance(parser).span;
    push->push.sequence = parse_calls(parser, "a state's name");
    push->span = parser_span_from(parser, keyword);
    if (current_operator(parser, AST_OP_ADD, AST_OP_OR) != AST_OP_NONE ||
        parser_at(parser, TOKEN_QUESTION)) {
        reject_push_as_operand(parser, keyword);
    }
    AstExpr negation = {
        .kind = AST_EXPR_UNARY, .op = AST_OP_NOT, .op_span = start, .operands = {push}};
    return is_negated ? new_operation(parser, negation, start) : push;
}

void reject_missing_parentheses(Parser *parser, TokenKind keyword, Span bare) {
    if (parser_accept(parser, TOKEN_CLOSE_PAREN)) {
        diag_fix(parser_report(parser, span_start(bare), "missing-parentheses",
                               "a '(' is missing after '%s'", token_spellings[keyword]),
                 span_start(bare), "(", "add it");
        return;
    }
    Diagnostic *error =
        parser_report(parser, bare, "missing-parentheses",
                      "what follows '%s' stands in parentheses", token_spellings[keyword]);
    diag_fix(error, bare, arena_printf(parser->arena, "(%s)", parser_text(parser, bare)),
             "add them");
}

/* condition = "(" expression ")", or "(" value ")" after "if" and "while" */
const AstExpr *parse_condition(Parser *parser) {
    TokenKind keyword = parser->previous.kind;
    if (!parser_accept(parser, TOKEN_OPEN_PAREN)) {
        const AstExpr *bare = parse_conditional(parser);
        reject_missing_parentheses(parser, keyword, bare->span);
        return bare;
    }
    bool may_push = keyword == TOKEN_IF || keyword == TOKEN_WHILE;
    const AstExpr *condition = may_push ? parse_value(parser) : parse_conditional(parser);
    if (parser_at(parser, TOKEN_ASSIGN)) {
        Span assign = parser->current.span;
        Diagnostic *error =
            parser_fail(parser, assign, "assignment-as-value",
                        "an assignment is a statement, so it cannot be a condition");
        diag_fix(error, assign, "==", "to compare, write '=='");
    }
    expect_closing(parser, "')'");
    return condition;
}
