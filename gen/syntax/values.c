/* The declarations of values: fields, constants, tables and the machine's variables. */
#include "syntax/parsing.h"

/* table = "[" [ expression ] "]" "=" "{" expression { "," expression } [ "," ] "}" */
static const AstTable *parse_table(Parser *parser, AstName type) {
    AstTable *table = ARENA_NEW(parser->arena, AstTable);
    table->type = type;
    if (!parser_at(parser, TOKEN_CLOSE_BRACKET)) {
        table->size = parse_expression(parser);
    }
    parser_expect(parser, TOKEN_CLOSE_BRACKET, "after the table's size");
    if (parser_at(parser, TOKEN_OPEN_BRACKET)) {
        diag_help(parser_fail(parser, parser->current.span, "syntax", "a table has one index"),
                  "put the rows one after the other, and read 'T[row * COLUMNS + column]'");
    }
    if (parser_at(parser, TOKEN_SEMICOLON)) {
        diag_help(parser_fail(parser, parser->current.span, "syntax", "this table has no items"),
                  "list them, as in '= {1, 2}'; read an array of C with a query");
    }
    parser_expect(parser, TOKEN_ASSIGN, "and the table's items");
    if (parser_at(parser, TOKEN_OPEN_BRACKET)) {
        diag_help(
            parser_fail(parser, parser->current.span, "syntax", "a table's items stand in braces"),
            "write 'const int T[] = {1, 2};'");
    }
    parser_expect(parser, TOKEN_OPEN_BRACE, "before the table's items");
    if (parser_at(parser, TOKEN_CLOSE_BRACE)) {
        parser_fail(parser, parser->current.span, "syntax", "a table needs at least one item");
    }
    do {
        if (table->items.count == AST_MAX_ITEMS) {
            parser_fail(parser, parser->current.span, "too-many",
                        "this table is longer than the limit of %d items", AST_MAX_ITEMS);
        }
        const AstExpr *item = parse_expression(parser);
        VEC_PUSH(parser->arena, table->items, item);
    } while (parser_accept(parser, TOKEN_COMMA) && !parser_at(parser, TOKEN_CLOSE_BRACE));
    if (!parser_accept(parser, TOKEN_CLOSE_BRACE)) {
        parser_fail_expected(parser, "',' or '}'");
    }
    return table;
}

/* `const int[] T = {1, 2}` and `const int T = {1, 2}`. */
static void reject_misplaced_brackets(Parser *parser) {
    Token first = parser->current;
    Lexer ahead = parser_look_ahead(parser);
    TokenKind second = lexer_next(&ahead).kind;
    Token third = lexer_next(&ahead);
    if (first.kind == TOKEN_OPEN_BRACKET && second == TOKEN_CLOSE_BRACKET &&
        third.kind == TOKEN_NAME) {
        diag_fix(parser_fail(parser, first.span, "syntax", "a table's brackets follow its name"),
                 span_join(span_end(parser->previous.span), third.span),
                 arena_printf(parser->arena, " %s[]", parser_text(parser, third.span)),
                 "write it as in C");
    } else if (first.kind == TOKEN_NAME && second == TOKEN_ASSIGN &&
               third.kind == TOKEN_OPEN_BRACE) {
        diag_fix(parser_fail(parser, third.span, "syntax", "only a table has items in braces"),
                 span_end(first.span), "[]", "if this is a table, say so");
    }
}

/* declarator = declared_name [ "=" expression | table ], and for a field also a path */
static void parse_declarator(Parser *parser, AstDeclKind kind, AstName type) {
    bool is_field = kind == AST_DECL_FIELD || kind == AST_DECL_CONST_FIELD;
    if (kind == AST_DECL_CONSTANT) {
        reject_misplaced_brackets(parser);
    }
    AstVariable variable = parse_variable(parser, type);
    AstDecl *decl = parser_add_decl(parser, kind);
    decl->name = variable.name;
    decl->variable.type = type;
    decl->variable.value = variable.value;
    if (variable.value && is_field) {
        parser_report(parser, variable.value->span, "syntax",
                      "a field has no first value: the game sets it");
    } else if (is_field && decl->name.former.count == 0) {
        AstName last = {0};
        AstName path = parse_path(parser, (AstName){decl->name.text, decl->name.span}, &last);
        decl->name = (AstDeclaredName){.text = path.text, .span = path.span};
    } else if (!variable.value && kind == AST_DECL_CONSTANT &&
               parser_accept(parser, TOKEN_OPEN_BRACKET)) {
        decl->kind = AST_DECL_TABLE;
        decl->table = parse_table(parser, type);
    }
}

/* values = type declarator { "," declarator } ";" */
void parse_values(Parser *parser, AstDeclKind kind) {
    if (kind != AST_DECL_VARIABLE && parser_at(parser, TOKEN_NAME) &&
        (may_follow_variable(parser_peek(parser)) || parser_peek(parser).kind == TOKEN_DOT)) {
        Span name = parser->current.span;
        diag_fix(parser_fail(parser, name, "syntax", "a type is missing before this name"),
                 span_start(name), "int ", "for instance");
    }
    AstName type = parse_type(parser);
    do {
        parse_declarator(parser, kind, type);
    } while (parser_accept(parser, TOKEN_COMMA));
    parser_expect_semicolon(parser);
}

/* field = "field" values */
void parse_field(Parser *parser) {
    if (parser_at_word(parser, "const")) {
        Span words = span_join(parser->previous.span, parser->current.span);
        diag_fix(parser_fail(parser, words, "syntax", "'const' comes before 'field'"), words,
                 "const field", "swap them");
    }
    parse_values(parser, AST_DECL_FIELD);
}

/* const = "const" [ "field" ] values */
void parse_const(Parser *parser) {
    parse_values(parser,
                 parser_accept_word(parser, "field") ? AST_DECL_CONST_FIELD : AST_DECL_CONSTANT);
}
