/* A file is a list of declarations. The word that begins one is not reserved, so it is looked up by
 * its text, and any other name begins a variable. */
#include "syntax/parser.h"
#include "syntax/parsing.h"

#include <string.h>

static AstDecl *add_named(Parser *parser, AstDeclKind kind, const char *what) {
    AstDecl *decl = parser_add_decl(parser, kind);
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
    parse_quoted(parser, parser_add_decl(parser, AST_DECL_IMPORT),
                 "a file's name in double quotes");
    parser_expect_semicolon(parser);
}

/* include = "include" ( TEXT | "<" PATH ">" ) ";" */
static void parse_include(Parser *parser) {
    AstDecl *decl = parser_add_decl(parser, AST_DECL_INCLUDE);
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
    AstDecl *decl = parser_add_decl(parser, AST_DECL_CONTEXT);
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

/* game_functions = declared_name parameters { "," declared_name parameters } ";" */
static void parse_game_functions(Parser *parser, AstDeclKind kind, AstName result) {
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
        diag_help(
            error,
            "for a function of the spec, write its result's type, or 'void', and then its name");
    }
    parser_expect_semicolon(parser);
}

/* action = "action" game_functions */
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
    parse_game_functions(parser, AST_DECL_ACTION, (AstName){0});
}

/* query = "query" type game_functions */
static void parse_query(Parser *parser) {
    if (parser_at(parser, TOKEN_NAME) && parser_peek(parser).kind == TOKEN_OPEN_PAREN) {
        Span name = parser->current.span;
        diag_fix(parser_fail(parser, name, "syntax", "a query needs the type of its result"),
                 span_start(name), "bool ", "for instance");
    }
    parse_game_functions(parser, AST_DECL_QUERY, parse_type(parser));
}

/* events = declared_name parameters { "," declared_name parameters } ";" */
static void parse_events(Parser *parser, bool is_kept) {
    do {
        AstDecl *decl = add_named(parser, AST_DECL_EVENT, "an event's name");
        decl->signature.is_kept = is_kept;
        decl->signature.params = parse_parameters(parser, false);
    } while (parser_accept(parser, TOKEN_COMMA));
    parser_expect_semicolon(parser);
}

/* event = [ "kept" ] "event" events */
static void parse_event(Parser *parser) {
    Token next = parser_peek(parser);
    if (parser_at_word(parser, "kept") && next.kind == TOKEN_NAME && !token_is_word(next, "was")) {
        Span words = span_join(parser->previous.span, parser->current.span);
        diag_fix(parser_fail(parser, words, "syntax", "'kept' comes before 'event'"), words,
                 "kept event", "swap them");
    }
    parse_events(parser, false);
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
    AstDecl *decl = parser_add_decl(parser, AST_DECL_START);
    decl->sequence = parse_calls(parser, "a state's name");
    parser_expect_semicolon(parser);
}

/* limit = "limit" ( "depth" | "steps" | "queue" ) expression ";" */
static void parse_limit(Parser *parser) {
    AstDecl *decl = parser_add_decl(parser, AST_DECL_LIMIT_DEPTH);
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

/* reserve = "reserve" "depth" expression ";" */
static void parse_reserve(Parser *parser) {
    parser->has_reported = false;
    parser_advance(parser);
    parser_advance(parser);
    AstDecl *decl = parser_add_decl(parser, AST_DECL_RESERVE);
    decl->limit = parse_expression(parser);
    parser_expect_semicolon(parser);
}

/* `goal Level(3);`, and not a function that gives a type named `goal`. */
static bool at_goal_with_arguments(const Parser *parser) {
    enum { MOST_TOKENS = 32 };
    Lexer ahead = parser_look_ahead(parser);
    bool is_goal = parser_at_word(parser, "goal");
    for (uint32_t seen = 0; is_goal && seen < MOST_TOKENS; seen++) {
        TokenKind kind = lexer_next(&ahead).kind;
        if (kind == TOKEN_SEMICOLON || kind == TOKEN_OPEN_BRACE) {
            return kind == TOKEN_SEMICOLON;
        }
    }
    return false;
}

/* Each reads what follows its word. */
static void (*const rules[WORD_NONE])(Parser *parser) = {
    [WORD_STATE] = parse_state,     [WORD_MODAL] = parse_modal,     [WORD_TRAIT] = parse_trait,
    [WORD_EVENT] = parse_event,     [WORD_SIGNAL] = parse_signal,   [WORD_ACTION] = parse_action,
    [WORD_QUERY] = parse_query,     [WORD_FIELD] = parse_field,     [WORD_CONST] = parse_const,
    [WORD_ENUM] = parse_enum,       [WORD_TYPE] = parse_c_types,    [WORD_START] = parse_start,
    [WORD_LIMIT] = parse_limit,     [WORD_MACHINE] = parse_machine, [WORD_IMPORT] = parse_import,
    [WORD_INCLUDE] = parse_include, [WORD_CONTEXT] = parse_context};

/* declaration = ";" | function | values | one of `rules` */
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
    } else if (token_is_word(first, "kept") && token_is_word(second, "event") &&
               third.kind == TOKEN_NAME) { /* `kept event;` is a variable */
        parser->has_reported = false;
        parser_advance(parser);
        parser_advance(parser);
        parse_events(parser, true);
    } else if (token_is_word(first, "reserve") && token_is_word(second, "depth") &&
               !may_follow_variable(third)) {
        parse_reserve(parser);
    } else if (parser_at_function(parser) && !at_goal_with_arguments(parser)) {
        parser->has_reported = false;
        parse_function(parser);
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
