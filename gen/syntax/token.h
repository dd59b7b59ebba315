/* One table gives each token's kind and its spelling. Only reserved words are tokens: a contextual
 * one, such as `state` or `seconds`, is a name that the parser tests by its text. */
#ifndef T2GEN_SYNTAX_TOKEN_H
#define T2GEN_SYNTAX_TOKEN_H

#include "diag/source.h"

#include <stdbool.h>

/* clang-format off */
#define TOKEN_TABLE(X) \
    X(END, "") X(INVALID, "") /* already reported */ \
    X(NAME, "") X(INTEGER, "") X(REAL, "") X(CHARACTER, "") X(TEXT, "") \
    /* the words that begin a statement or a handler */ \
    X(AFTER, "after") X(AWAIT, "await") X(BREAK, "break") X(CONTINUE, "continue") X(FOR, "for") \
    X(GOTO, "goto") X(IF, "if") X(LOOP, "loop") X(ON, "on") X(PASS, "pass") X(POP, "pop") \
    X(PUSH, "push") X(REPEAT, "repeat") X(STAY, "stay") X(THROW, "throw") X(WAIT, "wait") \
    X(WHEN, "when") X(WHILE, "while") X(YIELD, "yield") \
    /* types */ \
    X(BOOL, "bool") X(INT, "int") X(FLOAT, "float") X(STRING, "string") \
    /* the other reserved words */ \
    X(ELSE, "else") X(TRUE, "true") X(FALSE, "false") X(DT, "dt") \
    /* assignments */ \
    X(ASSIGN, "=") X(PLUS_ASSIGN, "+=") X(MINUS_ASSIGN, "-=") X(STAR_ASSIGN, "*=") \
    X(SLASH_ASSIGN, "/=") X(PERCENT_ASSIGN, "%=") X(SHIFT_LEFT_ASSIGN, "<<=") \
    X(SHIFT_RIGHT_ASSIGN, ">>=") X(AMPERSAND_ASSIGN, "&=") X(BAR_ASSIGN, "|=") \
    X(CARET_ASSIGN, "^=") X(INCREMENT, "++") X(DECREMENT, "--") \
    /* the other punctuation */ \
    X(PLUS, "+") X(MINUS, "-") X(STAR, "*") X(SLASH, "/") X(PERCENT, "%") X(SHIFT_LEFT, "<<") \
    X(SHIFT_RIGHT, ">>") X(AMPERSAND, "&") X(BAR, "|") X(CARET, "^") X(TILDE, "~") X(NOT, "!") \
    X(EQUAL, "==") X(NOT_EQUAL, "!=") X(LESS, "<") X(LESS_EQUAL, "<=") X(GREATER, ">") \
    X(GREATER_EQUAL, ">=") X(AND, "&&") X(OR, "||") X(QUESTION, "?") X(COLON, ":") \
    X(SEMICOLON, ";") X(COMMA, ",") X(DOT, ".") X(RANGE, "..") X(OPEN_PAREN, "(") \
    X(CLOSE_PAREN, ")") X(OPEN_BRACE, "{") X(CLOSE_BRACE, "}") X(OPEN_BRACKET, "[") \
    X(CLOSE_BRACKET, "]") \
    /* in no rule of the grammar, but known so that a message can explain them */ \
    X(ARROW, "->") X(SCOPE, "::")

#define TOKEN_ENUMERATOR(name, spelling) TOKEN_##name,
typedef enum TokenKind { TOKEN_TABLE(TOKEN_ENUMERATOR) TOKEN_KIND_COUNT } TokenKind;
/* clang-format on */

/* Empty for a kind whose text varies. */
extern const char *const token_spellings[TOKEN_KIND_COUNT];

typedef struct Token {
    TokenKind kind;
    bool starts_line;
    uint32_t indent; /* the bytes before the first token of its line */
    Span span;
} Token;

static inline bool token_begins_statement(TokenKind kind) {
    return kind >= TOKEN_AFTER && kind <= TOKEN_YIELD;
}

static inline bool token_is_type(TokenKind kind) {
    return kind >= TOKEN_BOOL && kind <= TOKEN_STRING;
}

static inline bool token_is_reserved(TokenKind kind) {
    return kind >= TOKEN_AFTER && kind <= TOKEN_DT;
}

static inline bool token_is_assignment(TokenKind kind) {
    return kind >= TOKEN_ASSIGN && kind <= TOKEN_DECREMENT;
}

/* Whether it can follow the name in a variable's declaration. */
static inline bool may_follow_variable(Token token) {
    return token.kind == TOKEN_ASSIGN || token.kind == TOKEN_SEMICOLON || token.kind == TOKEN_COMMA;
}

/* Whether it is a name with that text. */
bool token_is_word(Token token, const char *word);

#endif
