/* The tokens, as re2c rules. A source holds no NUL but the one that ends it, so that is the only
 * test for the end. What is wrong with a piece of text is worked out in stray_text.c. */
#include "syntax/lexer.h"

/* Reads one token or one gap from `offset`. A gap (a space, a comment) gives TOKEN_END. */
static TokenKind scan(Lexer *lexer) {
    const unsigned char *text = (const unsigned char *)lexer->source->text;
    const uint32_t start = lexer->offset;
    uint32_t marker = start;
#define MATCH ((Span){lexer->source, start, lexer->offset - start})

    /*!re2c
        re2c:api = custom;
        re2c:api:style = free-form;
        re2c:yyfill:enable = 0;
        re2c:define:YYCTYPE = "unsigned char";
        re2c:define:YYPEEK = "text[lexer->offset]";
        re2c:define:YYSKIP = "lexer->offset++;";
        re2c:define:YYBACKUP = "marker = lexer->offset;";
        re2c:define:YYRESTORE = "lexer->offset = marker;";
        re2c:define:YYSHIFT = "lexer->offset -= -(@@{shift});";

        line     = [^\x00\n]*;
        digit    = [0-9];
        hex      = [0-9a-fA-F];
        word     = [a-zA-Z0-9_];
        exponent = [eE] [+-]? digit+;
        real     = (digit+ "." digit* | "." digit+) exponent? | digit+ exponent
                 | '0x' (hex+ "."? hex* | "." hex+) [pP] [+-]? digit+;
        escape   = "\\" [^\x00\n];
        comment  = "/*" ([^\x00*] | "*"+ [^\x00*/])* "*"*;
        conflict = ("<<<<<<<" | "|||||||" | "=======" | ">>>>>>>") line;

        [ \t\f\v]+ { return TOKEN_END; }
        "\n" {
            lexer->line_start = lexer->offset;
            lexer->is_mid_line = false;
            return TOKEN_END;
        }
        comment "*/" { return TOKEN_END; }
        "//" line {
            lexer_read_comment(lexer, MATCH);
            return TOKEN_END;
        }

        "after"    { return TOKEN_AFTER; }
        "await"    { return TOKEN_AWAIT; }
        "break"    { return TOKEN_BREAK; }
        "continue" { return TOKEN_CONTINUE; }
        "for"      { return TOKEN_FOR; }
        "goto"     { return TOKEN_GOTO; }
        "if"       { return TOKEN_IF; }
        "loop"     { return TOKEN_LOOP; }
        "on"       { return TOKEN_ON; }
        "pass"     { return TOKEN_PASS; }
        "pop"      { return TOKEN_POP; }
        "push"     { return TOKEN_PUSH; }
        "repeat"   { return TOKEN_REPEAT; }
        "stay"     { return TOKEN_STAY; }
        "throw"    { return TOKEN_THROW; }
        "wait"     { return TOKEN_WAIT; }
        "when"     { return TOKEN_WHEN; }
        "while"    { return TOKEN_WHILE; }
        "yield"    { return TOKEN_YIELD; }
        "bool"     { return TOKEN_BOOL; }
        "int"      { return TOKEN_INT; }
        "float"    { return TOKEN_FLOAT; }
        "string"   { return TOKEN_STRING; }
        "else"     { return TOKEN_ELSE; }
        "true"     { return TOKEN_TRUE; }
        "false"    { return TOKEN_FALSE; }
        "dt"       { return TOKEN_DT; }
        "="        { return TOKEN_ASSIGN; }
        "+="       { return TOKEN_PLUS_ASSIGN; }
        "-="       { return TOKEN_MINUS_ASSIGN; }
        "*="       { return TOKEN_STAR_ASSIGN; }
        "/="       { return TOKEN_SLASH_ASSIGN; }
        "%="       { return TOKEN_PERCENT_ASSIGN; }
        "<<="      { return TOKEN_SHIFT_LEFT_ASSIGN; }
        ">>="      { return TOKEN_SHIFT_RIGHT_ASSIGN; }
        "&="       { return TOKEN_AMPERSAND_ASSIGN; }
        "|="       { return TOKEN_BAR_ASSIGN; }
        "^="       { return TOKEN_CARET_ASSIGN; }
        "++"       { return TOKEN_INCREMENT; }
        "--"       { return TOKEN_DECREMENT; }
        "+"        { return TOKEN_PLUS; }
        "-"        { return TOKEN_MINUS; }
        "*"        { return TOKEN_STAR; }
        "/"        { return TOKEN_SLASH; }
        "%"        { return TOKEN_PERCENT; }
        "<<"       { return TOKEN_SHIFT_LEFT; }
        ">>"       { return TOKEN_SHIFT_RIGHT; }
        "&"        { return TOKEN_AMPERSAND; }
        "|"        { return TOKEN_BAR; }
        "^"        { return TOKEN_CARET; }
        "~"        { return TOKEN_TILDE; }
        "!"        { return TOKEN_NOT; }
        "=="       { return TOKEN_EQUAL; }
        "!="       { return TOKEN_NOT_EQUAL; }
        "<"        { return TOKEN_LESS; }
        "<="       { return TOKEN_LESS_EQUAL; }
        ">"        { return TOKEN_GREATER; }
        ">="       { return TOKEN_GREATER_EQUAL; }
        "&&"       { return TOKEN_AND; }
        "||"       { return TOKEN_OR; }
        "?"        { return TOKEN_QUESTION; }
        ":"        { return TOKEN_COLON; }
        ";"        { return TOKEN_SEMICOLON; }
        ","        { return TOKEN_COMMA; }
        "."        { return TOKEN_DOT; }
        ".."       { return TOKEN_RANGE; }
        "("        { return TOKEN_OPEN_PAREN; }
        ")"        { return TOKEN_CLOSE_PAREN; }
        "{"        { return TOKEN_OPEN_BRACE; }
        "}"        { return TOKEN_CLOSE_BRACE; }
        "["        { return TOKEN_OPEN_BRACKET; }
        "]"        { return TOKEN_CLOSE_BRACKET; }
        "->"       { return TOKEN_ARROW; }
        "::"       { return TOKEN_SCOPE; }

        [a-zA-Z_] word* { return TOKEN_NAME; }
        // A number takes the letters after it along, so that `2s` is one mistake.
        digit+ / ".." { return TOKEN_INTEGER; }
        real word*    { return TOKEN_REAL; }
        digit word*   { return TOKEN_INTEGER; }
        ["] ([^\x00\n"\\] | escape)* ["] { return TOKEN_TEXT; }
        ['] ([^\x00\n'\\] | escape)* ['] { return TOKEN_CHARACTER; }

        comment | ["] ([^\x00\n"\\] | escape)* | ['] ([^\x00\n'\\] | escape)* {
            return lexer_reject_unclosed(lexer, MATCH);
        }
        "#" line { return lexer_reject_directive(lexer, MATCH); }
        conflict { return lexer_reject_conflict(lexer, MATCH); }
        *        { return lexer_reject_character(lexer, start); }
    */
#undef MATCH
}

Token lexer_next(Lexer *lexer) {
    TokenKind kind = TOKEN_END;
    uint32_t start = lexer->offset;
    while (kind == TOKEN_END && lexer->offset < lexer->source->length) {
        start = lexer->offset;
        kind = scan(lexer);
    }
    if (kind == TOKEN_END) {
        start = lexer->offset;
    }
    bool starts_line = !lexer->is_mid_line;
    if (starts_line) {
        lexer->is_mid_line = true;
        lexer->indent = start - lexer->line_start;
    }
    return (Token){kind, starts_line, lexer->indent, {lexer->source, start, lexer->offset - start}};
}
