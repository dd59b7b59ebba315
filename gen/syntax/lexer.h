/* The lexer hands out one token at a time, so no list of tokens is ever stored. To look ahead, the
 * parser runs a muted copy of it. It only finds a literal's extent; literal.h reads the value. */
#ifndef T2GEN_SYNTAX_LEXER_H
#define T2GEN_SYNTAX_LEXER_H

#include "diag/diagnostics.h"
#include "syntax/token.h"

/* Start one as `Lexer lexer = {.source = source, .diagnostics = diagnostics};`. */
typedef struct Lexer {
    const Source *source;
    Diagnostics *diagnostics; /* NULL mutes it */
    uint32_t offset;
    uint32_t line_start, indent;
    bool is_mid_line; /* this line has had a token */
    bool is_in_conflict;
    /* An error made it skip text that may have held braces or declarations. */
    bool has_lost_text;
} Lexer;

/* At the end it returns TOKEN_END again and again. */
Token lexer_next(Lexer *lexer);

/* ---- For lexer.re: text that is no token. Each of these but the first reports an error. ---- */

/* Acts on `// t2gen: allow NAME`, and ignores any other comment. */
void lexer_read_comment(const Lexer *lexer, Span comment);

/* These return the token that the text stands for, TOKEN_INVALID if that is not known, or TOKEN_END
 * if it counts as a space. They may move `offset` on. */
TokenKind lexer_reject_character(Lexer *lexer, uint32_t start);
TokenKind lexer_reject_directive(Lexer *lexer, Span line);
TokenKind lexer_reject_conflict(Lexer *lexer, Span line);
TokenKind lexer_reject_unclosed(Lexer *lexer, Span text);

#endif
