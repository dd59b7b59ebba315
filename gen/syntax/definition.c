/* The declarations that have a body: states, traits and functions. */
#include "syntax/parsing.h"

/* parameters = [ "(" [ type declared_name { "," type declared_name } ] ")" ]
 * A name that is only documentation may be left out. */
AstVariables parse_parameters(Parser *parser, bool need_names) {
    AstVariables params = {0};
    if (!parser_accept(parser, TOKEN_OPEN_PAREN) || parser_accept(parser, TOKEN_CLOSE_PAREN)) {
        return params;
    }
    if (parser_at_word(parser, "void") && parser_peek(parser).kind == TOKEN_CLOSE_PAREN) {
        Span word = parser->current.span;
        diag_fix(
            parser_fail(parser, word, "foreign-word", "an empty list of parameters has no 'void'"),
            word, "", "leave it out");
    }
    do {
        parser_limit_list(parser, params.count);
        AstVariable param = {.type = parse_type(parser)};
        if (need_names ||
            !(parser_at(parser, TOKEN_COMMA) || parser_at(parser, TOKEN_CLOSE_PAREN))) {
            param.name = parse_declared_name(parser, "a parameter's name");
        }
        if (parser_at(parser, TOKEN_ASSIGN)) {
            parser_fail(parser, parser->current.span, "syntax", "a parameter has no default value");
        }
        VEC_PUSH(parser->arena, params, param);
    } while (parser_accept(parser, TOKEN_COMMA));
    parser_expect(parser, TOKEN_CLOSE_PAREN, "after the parameters");
    return params;
}

/* Whether a ';' comes before any '{'. */
static bool is_in_statement(Lexer ahead) {
    TokenKind kind = lexer_next(&ahead).kind;
    while (kind != TOKEN_SEMICOLON && kind != TOKEN_OPEN_BRACE && kind != TOKEN_END) {
        kind = lexer_next(&ahead).kind;
    }
    return kind == TOKEN_SEMICOLON;
}

/* Whether a type stands before a state's name. `state A with B` and `state A was B` have none. */
static bool at_result(const Parser *parser) {
    Lexer ahead = parser_look_ahead(parser);
    Token second = lexer_next(&ahead);
    if (parser->has_failed || second.kind != TOKEN_NAME) {
        return false;
    }
    if (second.starts_line && is_in_statement(ahead)) {
        return false; /* the state's '{' is missing */
    }
    bool joins_names = token_is_word(second, "with") || token_is_word(second, "was") ||
                       token_is_word(second, "extends");
    return token_is_type(parser->current.kind) ||
           (parser_at(parser, TOKEN_NAME) &&
            !(joins_names && lexer_next(&ahead).kind == TOKEN_NAME));
}

/* `state Menu(int rows) -> int` and `state Menu: int`. */
static void reject_late_result(Parser *parser, Span name) {
    Token type = parser_peek(parser);
    if (parser_at(parser, TOKEN_ARROW)
            ? type.kind != TOKEN_NAME && !token_is_type(type.kind)
            : !parser_at(parser, TOKEN_COLON) || !token_is_type(type.kind)) {
        return;
    }
    Span head = parser_span_from(parser, name);
    Diagnostic *error = parser_fail(parser, span_join(parser->current.span, type.span), "syntax",
                                    "the type of a state's result stands before its name");
    diag_fix(error, span_join(head, type.span),
             arena_printf(parser->arena, "%s %s", parser_text(parser, type.span),
                          parser_text(parser, head)),
             "the state then leaves with 'pop VALUE;'");
}

/* definition = [ type ] declared_name parameters [ "with" calls ] body */
static void parse_definition(Parser *parser, AstDeclKind kind, bool is_modal) {
    bool is_trait = kind == AST_DECL_TRAIT;
    parser->state_indent = parser->previous.indent;
    AstDefinition *state = ARENA_NEW(parser->arena, AstDefinition);
    if (!is_trait && at_result(parser)) {
        state->result = parse_type(parser);
    }
    AstDecl *decl = parser_add_decl(parser, kind);
    decl->name = parse_declared_name(parser, is_trait ? "a trait's name" : "a state's name");
    decl->definition = state;
    state->is_modal = is_modal;
    state->params = parse_parameters(parser, true);
    if (!is_trait) {
        reject_late_result(parser, decl->name.span);
    }
    if (is_trait && parser_at_word(parser, "with")) {
        Diagnostic *error =
            parser_fail(parser, parser->current.span, "syntax", "a trait cannot have traits");
        diag_help(error, "give the state both: 'state Name with First, Second'");
    }
    if (parser_accept_word(parser, "with")) {
        state->traits = parse_calls(parser, "a trait's name");
    }
    if (!parser_at(parser, TOKEN_OPEN_BRACE)) {
        Token next = parser_peek(parser);
        bool is_colon = parser_at(parser, TOKEN_COLON);
        bool is_inheritance = (is_colon || parser_at_word(parser, "extends")) &&
                              next.kind == TOKEN_NAME && !next.starts_line;
        Diagnostic *error = parser_fail_expected(parser, "'{'");
        if (is_inheritance) {
            diag_fix(error, parser->current.span, "with", "states share handlers through a trait");
        } else if (is_colon) {
            diag_help(error, "a state's body stands in braces: 'state Name { ... }'");
        } else if (parser->current.kind == TOKEN_SEMICOLON) {
            diag_help(error, "declarations stand in any order, so none needs announcing");
        }
        recover_at_brace(parser);
    }
    if (!parser->has_failed) {
        parse_state_body(parser, state, is_trait);
    }
}

/* state = "state" definition */
void parse_state(Parser *parser) {
    parse_definition(parser, AST_DECL_STATE, false);
}

/* modal = "modal" "state" definition */
void parse_modal(Parser *parser) {
    if (!parser_accept_word(parser, "state")) {
        parser_fail_expected(parser, "'state' after 'modal'");
    }
    parse_definition(parser, AST_DECL_STATE, true);
}

/* trait = "trait" definition */
void parse_trait(Parser *parser) {
    parse_definition(parser, AST_DECL_TRAIT, false);
}

/* function = ( type | "void" ) declared_name parameters block */
void parse_function(Parser *parser) {
    Token first = parser->current;
    parser->state_indent = first.indent;
    AstDefinition *function = ARENA_NEW(parser->arena, AstDefinition);
    bool is_void = parser_accept_word(parser, "void");
    function->result = is_void ? (AstName){0} : parse_type(parser);
    AstDecl *decl = parser_add_decl(parser, AST_DECL_FUNCTION);
    decl->name = parse_declared_name(parser, "a function's name");
    decl->definition = function;
    function->params = parse_parameters(parser, true);
    if (parser_at(parser, TOKEN_SEMICOLON)) {
        Diagnostic *error =
            parser_fail(parser, decl->name.span, "syntax", "'%s' has no body", decl->name.text);
        diag_fix(error, is_void ? first.span : span_start(first.span),
                 is_void ? "action" : "query ",
                 "if the game defines it, say so; a function of the spec needs no announcing");
    } else if (!parser_at(parser, TOKEN_OPEN_BRACE)) {
        parser_fail_expected(parser, "'{'");
    }
    if (!parser->has_failed) {
        parse_function_body(parser, function);
    }
}
