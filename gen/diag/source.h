/* Source files, and places in them. */
#ifndef T2GEN_DIAG_SOURCE_H
#define T2GEN_DIAG_SOURCE_H

#include "base/vec.h"

typedef struct Source {
    const char *path; /* as messages show it */
    const char *text; /* NUL-terminated, without a byte order mark; lines end in LF alone */
    uint32_t length;
    Indices line_starts; /* the offset of each line */
} Source;

/* A run of bytes in a source. All zero is no place. */
typedef struct Span {
    const Source *source;
    uint32_t offset, length;
} Span;

/* Copies `bytes`. */
const Source *source_new(Arena *arena, const char *path, const char *bytes, size_t length);

/* Both count from 1; a column counts characters. */
uint32_t span_line(Span span);
uint32_t span_column(Span span);

/* From the start of `first` to the end of `last`, in one source. */
Span span_join(Span first, Span last);
/* The empty spans just before and just after `span`. */
Span span_start(Span span);
Span span_end(Span span);
/* The line on which `span` begins, without its newline. */
Span span_whole_line(Span span);
/* The spaces and tabs with which that line begins. */
Span span_indent(Span span);
/* A NUL-terminated copy of its bytes. */
const char *span_text(Arena *arena, Span span);

#endif
