/* Writes C a line at a time. It indents by the braces, and keeps the #line directives right.
 *
 * A format knows %s, %d and %u. In it, `$` stands for the prefix of the machine's names
 * (player_fsm) and `@` for that of its macros (PLAYER_FSM). `^` stands for the level of the top
 * frame of the stack in hand (m->depth). In an argument they are plain text. */
#ifndef T2GEN_EMIT_C_WRITER_H
#define T2GEN_EMIT_C_WRITER_H

#include "base/text.h"
#include "diag/source.h"

#include <stdbool.h>

typedef struct CWriter {
    Text text;
    Text formatted; /* scratch */
    const char *prefix, *macro_prefix;
    size_t prefix_length; /* of either */
    const char *top;
    const char *path; /* of the file being written; NULL for no #line */
    uint32_t indent;
    uint32_t line_count;
    /* Where the next lines come from, and where the C compiler takes the next line to be. A NULL
     * source is the file itself. */
    const Source *origin, *presumed;
    uint32_t origin_line, presumed_line;
    uint32_t recent_line; /* see line_of */
} CWriter;

/* Saves copying the text as it grows by about so much. */
void expect_bytes(CWriter *writer, size_t count);

/* Writes one or more lines; the last newline is implied. */
void put(CWriter *writer, const char *format, ...) PRINTF_LIKE(2, 3);
void put_if(CWriter *writer, bool is_wanted, const char *format, ...) PRINTF_LIKE(3, 4);
void put_gap(CWriter *writer);
/* The lines that follow belong to this place in the spec or, for no place, to the file itself. */
void put_origin(CWriter *writer, Span span);

/* Like span_line, but quick if it is asked about one line many times. */
uint32_t line_of(CWriter *writer, Span span);

/* A formatted string that lives as long as the writer's text. */
const char *spell(CWriter *writer, const char *format, ...) PRINTF_LIKE(2, 3);

/* A C string literal in ASCII, with no trigraph. It can also stand in a comment. */
const char *c_literal(Arena *arena, const char *text);

#endif
