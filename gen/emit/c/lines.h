/* Generated C as a list of lines, and the little that must be known to read one. */
#ifndef T2GEN_EMIT_C_LINES_H
#define T2GEN_EMIT_C_LINES_H

#include "diag/source.h"

#include <stdbool.h>

/* One statement, or the head or the end of a block, however long. */
typedef struct CLine {
    char *text;           /* without its indentation; NULL once it is dropped */
    const char *sequel;   /* lines that follow it, each with its newline; or NULL */
    const Source *origin; /* NULL for the C file itself */
    uint32_t origin_line;
    uint32_t depth; /* the blocks that it is in */
} CLine;

typedef VEC(CLine) CLines;

typedef struct CWord {
    const char *start; /* NULL for none */
    const char *end;
} CWord;

static inline bool is_in_word(char c) {
    return (c >= 'a' && c <= 'z') || c == '_' || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

bool starts_with(const char *text, const char *start);
bool ends_with(const char *text, const char *end);
bool is_comment(const char *line);
/* Past the comment, the literal, the word or the number at `at`, or else past one character. */
const char *skip_token(const char *at);
/* The first name from `at` on that is not a member's. */
CWord next_name(const char *at);
/* The comma or the closing bracket that ends the item of a list at `at`, or the end of the text. */
const char *end_of_item(const char *at);

#endif
