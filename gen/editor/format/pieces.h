/* A file as a list of its tokens and comments. pieces.c reads the list, shape.c takes from the
 * syntax tree what the tokens alone cannot tell, and print.c writes it out. */
#ifndef T2GEN_EDITOR_FORMAT_PIECES_H
#define T2GEN_EDITOR_FORMAT_PIECES_H

#include "base/text.h"
#include "syntax/ast.h"
#include "syntax/token.h"

enum { INDENT_WIDTH = 4 };

typedef struct Piece {
    Span span;
    TokenKind kind;       /* TOKEN_END for a comment */
    uint32_t breaks;      /* the line ends just before it */
    uint32_t column, gap; /* as it was written: where it stood, and the blank columns before it */
    /* An `allow` comment speaks of its line, which must therefore keep the same tokens. */
    bool is_pinned;

    bool has_level;    /* it begins a statement, or is an `else` or a brace of a block */
    uint16_t level;    /* its indentation, should it begin a line */
    bool is_binary;    /* an operator with two operands */
    bool is_grouping;  /* a '(' that begins no list of arguments or parameters */
    bool is_of_table;  /* one of a table's braces */
    bool begins_list;  /* the first state of a sequence, or the first name of a declaration */
    bool begins_value; /* the start of what is assigned, returned or waited for */
} Piece;

typedef VEC(Piece) Pieces;

static inline bool piece_is_comment(const Piece *piece) {
    return piece->kind == TOKEN_END;
}

static inline bool piece_is_line_comment(const Piece *piece) {
    return piece_is_comment(piece) && piece->span.source->text[piece->span.offset + 1] == '/';
}

/* The column that is reached by writing `length` bytes from `column`. Columns count from 0. */
uint32_t column_after(uint32_t column, const char *bytes, size_t length);

/* The file must have no syntax error. */
Pieces pieces_read(Arena *arena, const AstFile *file);
void pieces_shape(Pieces pieces, const AstFile *file);
/* Lines end in LF. Returns false if the text would be larger than INPUT_MAX_BYTES. */
bool pieces_print(Text *out, Pieces pieces);

#endif
