/* A file is a list of declarations. The word that begins one is not reserved, so it is looked up by
 * its text, and any other name begins a variable. */
#include "syntax/parser.h"
#include "syntax/parsing.h"

#include <string.h>

/* Its span is set once the whole declaration has been read. */
static AstDecl *add_decl(Parser *parser, AstDeclKind kind) {
    AstDecl *decl = ARENA_NEW(parser->arena, AstDecl);
    decl->kind = kind;
    VEC_PUSH(parser->arena, parser->file->decls, decl);
    return decl;
}

static AstDecl *add_named(Parser *parser, AstDeclKind kind, const char *what) {
    AstDecl *decl = add_decl(parser, kind);
    decl->name = parse_declared_name(parser, what);
    return decl;
}

/* machine = "machine" declared_name ";" */
static void parse_machine(Parser *parser) {
    add_named(parser, AST_DECL_MACHINE, "the machine's name");
    if (parser_at(parser, TOKEN_OPEN_BRACE)) {
        Diagnostic *error = parser_fail(parser, parser->current.span, "syntax",
                                        "a machine has no braces: the whole file is its body");
        diag_fix(error, span_join(span_end(parser->previous.span), parser->current.span), ";",
                 "end the line with ';', and delete the closing '}'");
    }
    parser_expect_semicolon(parser);
}

static void parse_quoted(Parser *parser, AstDecl *decl, const char *what) {
    Span start = parser->current.span;
    if (!parser_at(parser, TOKEN_TEXT)) {
        parser_fail_expected(parser, what);
    }
    decl->text.value = parse_string(parser);
    decl->text.span = parser_span_from(parser, start);
}

/* import = "import" string ";" */
static void parse_import(Parser *parser) {
    parse_quoted(parser, add_decl(parser, AST_DECL_IMPORT), "a file's name in double quotes");
    parser_expect_semicolon(parser);
}

/* include = "include" ( TEXT | "<" PATH ">" ) ";" */
static void parse_include(Parser *parser) {
    AstDecl *decl = add_decl(parser, AST_DECL_INCLUDE);
    Span *span = &parser->current.span;
    const char *path = span->source->text + span->offset + 1;
    decl->text.is_system = parser_at(parser, TOKEN_LESS);
    if (decl->text.is_system && path[strcspn(path, ">\n")] == '>') {
        span->length = (uint32_t)strcspn(path, ">") + 2;
        parser->lexer.offset = span->offset + span->length;
    } else if (!parser_at(parser, TOKEN_TEXT)) {
        parser_fail_expected(parser, "a header's name, as \"body.h\" or <raylib.h>");
        return;
    }
    decl->text.value = arena_string(parser->arena, path, span->length - 2);
    decl->text.span = parser_advance(parser).span;
    parser_expect_semicolon(parser);
}

/* c_type = string, but `struct body` is understood and mended */
static void parse_c_type(Parser *parser, AstDecl *decl) {
    if (!parser_at(parser, TOKEN_NAME) && !token_is_type(parser->current.kind)) {
        parse_quoted(parser, decl, "a C type in double quotes");
        return;
    }
    Span start = parser->current.span;
    while (!parser->current.starts_line &&
           (parser_at(parser, TOKEN_NAME) || parser_at(parser, TOKEN_STAR) ||
            token_is_type(parser->current.kind))) {
        parser_advance(parser);
    }
    Span type = parser_span_from(parser, start);
    Diagnostic *error = parser_report(parser, type, "syntax", "this C type needs double quotes");
    diag_fix(error, type, arena_printf(parser->arena, "\"%s\"", parser_text(parser, type)),
             "add them");
}

/* context = "context" ( type | c_type ) ";" */
static void parse_context(Parser *parser) {
    AstDecl *decl = add_decl(parser, AST_DECL_CONTEXT);
    Token next = parser_peek(parser);
    if (parser_at(parser, TOKEN_TEXT) ||
        ((next.kind == TOKEN_NAME || token_is_type(next.kind)) && !next.starts_line)) {
        parse_c_type(parser, decl);
    } else {
        AstName type = parse_type(parser);
        decl->text.value = type.text;
        decl->text.span = type.span;
    }
    if (parser_at(parser, TOKEN_STAR)) {
        Span star = parser->current.span;
        Diagnostic *error =
            parser_fail(parser, star, "syntax", "the context is always passed as a pointer");
        diag_fix(error, span_join(span_end(parser->previous.span), star), "", "name only its type");
    }
    parser_expect_semicolon(parser);
}

/* values = type variable { "," variable } ";" */
static void parse_values(Parser *parser, AstDeclKind kind) {
    if (kind != AST_DECL_VARIABLE && parser_at(parser, TOKEN_NAME) &&
        may_follow_variable(parser_peek(parser))) {
        Span name = parser->current.span;
        diag_fix(parser_fail(parser, name, "syntax", "a type is missing before this name"),
                 span_start(name), "int ", "for instance");
    }
    AstName type = parse_type(parser);
    do {
        AstVariable variable = parse_variable(parser, type);
        if (variable.value && (kind == AST_DECL_FIELD || kind == AST_DECL_CONST_FIELD)) {
            parser_report(parser, variable.value->span, "syntax",
                          "a field has no first value: the game sets it");
        }
        AstDecl *decl = add_decl(parser, kind);
        decl->name = variable.name;
        decl->variable.type = type;
        decl->variable.value = variable.value;
    } while (parser_accept(parser, TOKEN_COMMA));
    parser_expect_semicolon(parser);
}

/* field = "field" values */
static void parse_field(Parser *parser) {
    if (parser_at_word(parser, "const")) {
        Span words = span_join(parser->previous.span, parser->current.span);
        diag_fix(parser_fail(parser, words, "syntax", "'const' comes before 'field'"), words,
                 "const field", "swap them");
    }
    parse_values(parser, AST_DECL_FIELD);
}

/* const = "const" [ "field" ] values */
static void parse_const(Parser *parser) {
    parse_values(parser,
                 parser_accept_word(parser, "field") ? AST_DECL_CONST_FIELD : AST_DECL_CONSTANT);
}

/* parameters = [ "(" [ type declared_name { "," type declared_name } ] ")" ]
 * A name that is only documentation may be left out. */
static AstVariables parse_parameters(Parser *parser, bool need_names) {
    AstVariables params = {0};
    if (!parser_accept(parser, TOKEN_OPEN_PAREN) || parser_accept(parser, TOKEN_CLOSE_PAREN)) {
        return params;
    }
    if (parser_at_word(parser, "void") && parser_peek(parser).kind == TOKEN_CLOSE_PAREN) {
        Span word = parser->current.span;
        diag_fix(parser_fail(parser, word, "foreign-word", "a spec has no 'void'"), word, "",
                 "leave it out");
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

/* functions = declared_name parameters { "," declared_name parameters } ";" */
static void parse_functions(Parser *parser, AstDeclKind kind, AstName result) {
    const char *what = kind == AST_DECL_ACTION ? "an action's name" : "a query's name";
    do {
        AstDecl *decl = add_named(parser, kind, what);
        if (parser_at(parser, TOKEN_SEMICOLON) || parser_at(parser, TOKEN_COMMA)) {
            Span place = span_end(parser->previous.span);
            Diagnostic *error =
                diag_error(parser->diagnostics, place, "missing-parentheses",
                           "%s is followed by its parameters, even if it has none", what);
            diag_fix(error, place, "()", "add the parentheses");
        }
        decl->signature.result = result;
        decl->signature.params = parse_parameters(parser, false);
    } while (parser_accept(parser, TOKEN_COMMA));
    if (parser_at(parser, TOKEN_OPEN_BRACE)) {
        Diagnostic *error =
            parser_fail(parser, parser->current.span, "syntax",
                        "an action or a query has no body in the spec: the game defines it in C");
        diag_help(error, "for statements that several states share, 'push' a state");
    }
    parser_expect_semicolon(parser);
}

/* action = "action" functions */
static void parse_action(Parser *parser) {
    if ((token_is_type(parser->current.kind) || parser_at_word(parser, "void")) &&
        parser_peek(parser).kind == TOKEN_NAME) {
        Span words = span_join(parser->previous.span, parser->current.span);
        Diagnostic *error =
            parser_fail(parser, parser->current.span, "syntax", "an action has no result");
        if (parser->current.kind == TOKEN_NAME) {
            diag_fix(error, words, "action", "leave 'void' out");
        } else {
            diag_fix(error, parser->previous.span, "query", "a query has one");
        }
    }
    parse_functions(parser, AST_DECL_ACTION, (AstName){0});
}

/* query = "query" type functions */
static void parse_query(Parser *parser) {
    if (parser_at(parser, TOKEN_NAME) && parser_peek(parser).kind == TOKEN_OPEN_PAREN) {
        Span name = parser->current.span;
        diag_fix(parser_fail(parser, name, "syntax", "a query needs the type of its result"),
                 span_start(name), "bool ", "for instance");
    }
    parse_functions(parser, AST_DECL_QUERY, parse_type(parser));
}

/* event = "event" declared_name parameters { "," declared_name parameters } ";" */
static void parse_event(Parser *parser) {
    do {
        AstDecl *decl = add_named(parser, AST_DECL_EVENT, "an event's name");
        decl->signature.params = parse_parameters(parser, false);
    } while (parser_accept(parser, TOKEN_COMMA));
    parser_expect_semicolon(parser);
}

/* signal = "signal" declared_name { "," declared_name } ";" */
static void parse_signal(Parser *parser) {
    do {
        add_named(parser, AST_DECL_SIGNAL, "a signal's name");
    } while (parser_accept(parser, TOKEN_COMMA));
    if (parser_at(parser, TOKEN_OPEN_PAREN)) {
        Diagnostic *error =
            parser_fail(parser, parser->current.span, "syntax", "a signal has no values");
        diag_help(error, "keep them in variables of the machine");
    }
    parser_expect_semicolon(parser);
}

/* enum = "enum" declared_name "{" declared_name { "," declared_name } [ "," ] "}" */
static void parse_enum(Parser *parser) {
    AstDecl *decl = add_named(parser, AST_DECL_ENUM, "an enum's name");
    parser_expect(parser, TOKEN_OPEN_BRACE, "and the members");
    do {
        AstDeclaredName member = parse_declared_name(parser, "a member's name");
        VEC_PUSH(parser->arena, decl->members, member);
    } while (parser_accept(parser, TOKEN_COMMA) && !parser_at(parser, TOKEN_CLOSE_BRACE));
    if (parser_at(parser, TOKEN_ASSIGN)) {
        Diagnostic *error = parser_fail(parser, parser->current.span, "syntax",
                                        "an enum's members take no values: they count from 0");
        diag_help(error, "for a number of your own, declare a 'const int'");
    }
    if (!parser_accept(parser, TOKEN_CLOSE_BRACE)) {
        parser_fail_expected(parser, "',' or '}'");
    }
}

/* c_types = "type" declared_name [ "=" c_type ] { "," declared_name [ "=" c_type ] } ";" */
static void parse_c_types(Parser *parser) {
    do {
        AstDecl *decl = add_named(parser, AST_DECL_TYPE, "a type's name");
        if (parser_accept(parser, TOKEN_ASSIGN)) {
            parse_c_type(parser, decl);
        }
    } while (parser_accept(parser, TOKEN_COMMA));
    parser_expect_semicolon(parser);
}

/* start = "start" calls ";" */
static void parse_start(Parser *parser) {
    AstDecl *decl = add_decl(parser, AST_DECL_START);
    decl->sequence = parse_calls(parser, "a state's name");
    parser_expect_semicolon(parser);
}

/* limit = "limit" ( "depth" | "steps" | "queue" ) expression ";" */
static void parse_limit(Parser *parser) {
    AstDecl *decl = add_decl(parser, AST_DECL_LIMIT_DEPTH);
    if (parser_accept_word(parser, "steps")) {
        decl->kind = AST_DECL_LIMIT_STEPS;
    } else if (parser_accept_word(parser, "queue")) {
        decl->kind = AST_DECL_LIMIT_QUEUE;
    } else if (!parser_accept_word(parser, "depth")) {
        parser_fail_expected(parser, "'depth', 'steps' or 'queue'");
    }
    decl->limit = parse_expression(parser);
    parser_expect_semicolon(parser);
}

/* definition = declared_name parameters [ "with" calls ] body */
static void parse_definition(Parser *parser, AstDeclKind kind, bool is_modal) {
    bool is_trait = kind == AST_DECL_TRAIT;
    parser->state_indent = parser->previous.indent;
    AstState *state = ARENA_NEW(parser->arena, AstState);
    AstDecl *decl = add_named(parser, kind, is_trait ? "a trait's name" : "a state's name");
    decl->state = state;
    state->is_modal = is_modal;
    state->params = parse_parameters(parser, true);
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
static void parse_state(Parser *parser) {
    parse_definition(parser, AST_DECL_STATE, false);
}

/* modal = "modal" "state" definition */
static void parse_modal(Parser *parser) {
    if (!parser_accept_word(parser, "state")) {
        parser_fail_expected(parser, "'state' after 'modal'");
    }
    parse_definition(parser, AST_DECL_STATE, true);
}

/* trait = "trait" definition */
static void parse_trait(Parser *parser) {
    parse_definition(parser, AST_DECL_TRAIT, false);
}

/* Each reads what follows its word. */
static void (*const rules[WORD_NONE])(Parser *parser) = {
    [WORD_STATE] = parse_state,     [WORD_MODAL] = parse_modal,     [WORD_TRAIT] = parse_trait,
    [WORD_EVENT] = parse_event,     [WORD_SIGNAL] = parse_signal,   [WORD_ACTION] = parse_action,
    [WORD_QUERY] = parse_query,     [WORD_FIELD] = parse_field,     [WORD_CONST] = parse_const,
    [WORD_ENUM] = parse_enum,       [WORD_TYPE] = parse_c_types,    [WORD_START] = parse_start,
    [WORD_LIMIT] = parse_limit,     [WORD_MACHINE] = parse_machine, [WORD_IMPORT] = parse_import,
    [WORD_INCLUDE] = parse_include, [WORD_CONTEXT] = parse_context};

/* declaration = ";" | values | one of `rules` */
void parse_declaration(Parser *parser) {
    Token first = parser->current;
    uint32_t first_added = parser->file->decls.count;
    DeclarationWord word = declaration_word(first);
    Lexer ahead = parser_look_ahead(parser);
    Token second = lexer_next(&ahead);
    Token third = next_after_renames(&ahead);
    /* `action next = action.Jump;` declares a variable, of an enum that is named `action`. */
    bool has_value = second.kind == TOKEN_NAME && third.kind == TOKEN_ASSIGN;
    if (word != WORD_NONE &&
        (!has_value || word == WORD_TYPE || word == WORD_CONST || word == WORD_LIMIT)) {
        parser->has_reported = false;
        parser_advance(parser);
        rules[word](parser);
    } else if (!parser_accept(parser, TOKEN_SEMICOLON)) {
        explain_stray_declaration(parser, second, third);
        parse_values(parser, AST_DECL_VARIABLE);
    }
    for (uint32_t i = first_added; i < parser->file->decls.count; i++) {
        ((AstDecl *)parser->file->decls.items[i])->span = parser_span_from(parser, first.span);
    }
    if (parser->has_failed) {
        parser->file->decls.count = first_added;
    }
}
