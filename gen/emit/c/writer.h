/* Writes C a line at a time. It notes how deep each is in braces, and its place in the spec.
 *
 * A format knows %s, %d and %u. In it, `$` stands for the prefix of the machine's names
 * (player_fsm) and `@` for that of its macros (PLAYER_FSM). `^` stands for the level of the top
 * frame of the stack in hand (m->depth). In an argument they are plain text. */
#ifndef T2GEN_EMIT_C_WRITER_H
#define T2GEN_EMIT_C_WRITER_H

#include "base/text.h"
#include "emit/c/lines.h"

typedef struct CWriter {
    Arena *arena;
    CLines lines;
    Text formatted; /* scratch */
    const char *prefix, *macro_prefix;
    size_t prefix_length; /* of either */
    const char *top;
    uint32_t depth;
    const Source *origin; /* of the next lines; NULL for the file itself */
    uint32_t origin_line;
    uint32_t recent_line; /* see line_of */
} CWriter;

/* Writes one or more lines; the last newline is implied. */
void put(CWriter *writer, const char *format, ...) PRINTF_LIKE(2, 3);
void put_if(CWriter *writer, bool is_wanted, const char *format, ...) PRINTF_LIKE(3, 4);
void put_gap(CWriter *writer);
/* Text that is laid out already, and begins with a comment. Only for a file with no #line. */
void put_verbatim(CWriter *writer, const char *text);
/* Moves the lines from the index `first` on, so that they begin at the index `to`. */
void move_lines_back(CWriter *writer, uint32_t first, uint32_t to);
/* The lines that follow belong to this place in the spec or, for no place, to the file itself. */
void put_origin(CWriter *writer, Span span);

/* Like span_line, but quick if it is asked about one line many times. */
uint32_t line_of(CWriter *writer, Span span);

/* A formatted string that lives as long as the writer's text. */
const char *spell(CWriter *writer, const char *format, ...) PRINTF_LIKE(2, 3);

/* A C string literal in ASCII, with no trigraph. It can also stand in a comment. */
const char *c_literal(Arena *arena, const char *text);

#endif
