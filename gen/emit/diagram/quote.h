/* Quotations from a spec, for the labels of a diagram. */
#ifndef T2GEN_EMIT_DIAGRAM_QUOTE_H
#define T2GEN_EMIT_DIAGRAM_QUOTE_H

#include "diag/source.h"

/* A longer quotation ends in "...". */
enum { DIAGRAM_MAX_LINE_CHARACTERS = 48 };

/* A span of whole tokens as one short line, without comments or a last semicolon. */
const char *diagram_quote(Arena *arena, Span span);

#endif
