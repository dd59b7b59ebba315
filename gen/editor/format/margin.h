/* The comments at the ends of lines. Each keeps its distance from the code, and those that stood in
 * one column stay in one. That column is known only once all their lines are written, so the spaces
 * before them are put in afterwards. */
#ifndef T2GEN_EDITOR_FORMAT_MARGIN_H
#define T2GEN_EDITOR_FORMAT_MARGIN_H

#include "editor/format/pieces.h"

typedef struct MarginNote {
    const Piece *comment;
    size_t offset;     /* in the text that lacks those spaces */
    uint32_t code_end; /* the column at that offset; 0 if the comment continues the one above */
} MarginNote;

typedef VEC(MarginNote) MarginNotes;

/* Adds `text` with the spaces put in. Returns false if `out` grows past INPUT_MAX_BYTES. */
bool margin_align(Text *out, const Text *text, MarginNotes notes);

#endif
