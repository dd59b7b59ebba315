/* What the parser's files share. It is a recursive descent, and each function has its rule above
 * it.
 *
 * An error that leaves the parser lost sets `has_failed`. From then on no token matches and no
 * error is reported, so every function runs to its end with no test of its own, and returns a node
 * that is never looked at. The nearest list of statements or declarations then skips to a safe
 * place (recovery.c). An error whose mend is plain, such as a missing ';', is only reported. */
#ifndef T2GEN_SYNTAX_PARSING_H
#define T2GEN_SYNTAX_PARSING_H

#include "syntax/lexer.h"
#include "syntax/words.h"

typedef struct Parser {
    Arena *arena;
    Diagnostics *diagnostics;
    AstFile *file;
    Lexer lexer; /* just past `current` */
    Token current, previous;
    uint32_t token_count; /* with those of the spec's earlier files */

    bool has_failed;
    bool has_given_up; /* it has skipped the rest of the file */
    bool has_reported; /* since the last word that began a declaration */
    bool *is_damaged;  /* the flag of the state being read, or else the file's */
    Diagnostic muted;  /* stands in for a follow-on error */

    uint32_t nesting, expression_depth;
    bool is_in_handler, is_in_function;

    /* To tell where a brace is missing. */
    bool has_counted_braces;
    int32_t brace_balance;
    uint32_t state_indent; /* of the state being read */
    Span suspect_brace;    /* its first '{' that is closed by a '}' with less indent */
    bool is_state_unclosed;
} Parser;

/* ---- Tokens and errors: parsing.c ---- */

static inline bool parser_at(const Parser *parser, TokenKind kind) {
    return parser->current.kind == kind && !parser->has_failed;
}

/* Returns the token that it passes. */
Token parser_advance(Parser *parser);
bool parser_accept(Parser *parser, TokenKind kind);
bool parser_at_word(const Parser *parser, const char *word);
bool parser_accept_word(Parser *parser, const char *word);

/* A muted lexer whose first token is the one after `current`. */
Lexer parser_look_ahead(const Parser *parser);
Token parser_peek(const Parser *parser);
/* The next token of `ahead` that is not part of a `was OLD`. */
Token next_after_renames(Lexer *ahead);

/* From `first` to the last token passed. */
Span parser_span_from(const Parser *parser, Span first);
const char *parser_text(const Parser *parser, Span span);

/* An error after which the parser knows its place. What it is reading counts as damaged. */
Diagnostic *parser_report(Parser *parser, Span span, const char *name, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* An error after which it is lost. */
Diagnostic *parser_fail(Parser *parser, Span span, const char *name, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* Fails if a list that has `count` items may not have another. */
void parser_limit_list(Parser *parser, uint32_t count);

/* Its span is set once the whole declaration has been read. */
AstDecl *parser_add_decl(Parser *parser, AstDeclKind kind);
/* Skips the rest of the file. */
void parser_give_up(Parser *parser);
/* How many more of '{' than of '}' the file has. */
int32_t parser_brace_balance(Parser *parser);

/* ---- What must come next: expect.c ---- */

/* `where` ends the message "expected ')' ...". */
void parser_expect(Parser *parser, TokenKind kind, const char *where);
void parser_expect_semicolon(Parser *parser);
/* Fails with "expected WHAT, but found ...", or with the habit that explains what it found. */
Diagnostic *parser_fail_expected(Parser *parser, const char *what);

/* `what` is for the message: "a state's name". */
AstName parse_name(Parser *parser, const char *what);
AstDeclaredName parse_declared_name(Parser *parser, const char *what);
/* `first`, which has been passed, with the members that follow it: "speed.x". */
AstName parse_path(Parser *parser, AstName first, AstName *last);
/* NULL if there is none. */
const AstDeclaredName *parse_label(Parser *parser);
AstName parse_type(Parser *parser);

/* ---- The grammar ---- */

/* literal.c. Each reads the current token. */
void parse_number(Parser *parser, AstExpr *literal, bool is_negated);
int32_t parse_character(Parser *parser);
const char *parse_string(Parser *parser);

/* expression.c */
const AstExpr *parse_expression(Parser *parser);
/* An expression or, where the result of one can be taken, a `push`. */
const AstExpr *parse_value(Parser *parser);
/* An expression in parentheses, after the keyword just passed. */
const AstExpr *parse_condition(Parser *parser);
void reject_missing_parentheses(Parser *parser, TokenKind keyword, Span bare);
AstCall parse_call(Parser *parser, const char *what);
AstCalls parse_calls(Parser *parser, const char *what);
/* Of `+=` and its kin. */
AstOperator assignment_operator(TokenKind kind);

/* statement.c */
AstStmt *parse_statement(Parser *parser);
/* The statement that an `if`, a loop or a handler governs. */
const AstStmt *parse_substatement(Parser *parser);
AstVariable parse_variable(Parser *parser, AstName type);

/* loop.c */
void parse_loop(Parser *parser, AstStmt *statement);

/* handler.c */
const AstHandler *parse_handler(Parser *parser);
AstPattern parse_pattern(Parser *parser);
/* After `wait`. */
void parse_wait(Parser *parser, AstStmt *statement);

/* block.c */
AstStmts parse_block(Parser *parser);
void reject_nested_handler(Parser *parser, const AstHandler *handler);
void parse_state_body(Parser *parser, AstDefinition *state, bool is_trait);
void parse_function_body(Parser *parser, AstDefinition *function);

/* definition.c. Each of the first three reads what follows its word. */
void parse_state(Parser *parser);
void parse_modal(Parser *parser);
void parse_trait(Parser *parser);
void parse_function(Parser *parser);
AstVariables parse_parameters(Parser *parser, bool need_names);

/* values.c. Each of the first two reads what follows its word. */
void parse_field(Parser *parser);
void parse_const(Parser *parser);
void parse_values(Parser *parser, AstDeclKind kind);

/* declaration.c */
void parse_declaration(Parser *parser);

/* ---- Finding a place to go on from: recovery.c ---- */

/* Whether a '}' is missing somewhere. */
bool parser_lacks_braces(Parser *parser);
/* Whether a type, a name and a '(' stand here. */
bool parser_at_function(const Parser *parser);
/* Whether a declaration begins here, where a statement should. */
bool parser_at_misplaced_declaration(const Parser *parser);
/* Whether the state being read must have ended by now, although it has had no '}'. */
bool parser_is_past_state(Parser *parser);
/* After a failure in the head of something, goes on at its '{' if one is near. */
void recover_at_brace(Parser *parser);
/* `start` is the first token of what failed. */
void recover_in_block(Parser *parser, Token start);
void recover_in_file(Parser *parser, Token start);

/* ---- What people bring from other languages: habits.c. Each may fail the parser. ---- */

/* A fix that moves something repeats the text that it passes, so that must be this short. */
enum { LONGEST_MOVE = 600 };

/* What to put between two statements that stand where `place` begins. */
const char *gap_before(Arena *arena, Span place);
/* `char *` or `const char *`, if that begins here. */
void explain_c_string(Parser *parser);
/* A name that may be a keyword, misspelt or of another language. */
void explain_foreign_word(Parser *parser, Token word);

/* ---- Tokens out of place: stray_token.c, stray_declaration.c. Each may fail the parser. ---- */

/* The current token, where the grammar has no place for it. */
void explain_stray_token(Parser *parser);
/* The current token and the two after it, unless they begin a variable of the machine. */
void explain_stray_declaration(Parser *parser, Token second, Token third);

#endif
