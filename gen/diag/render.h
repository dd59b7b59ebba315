/* Messages as text for people and as JSON for tools. Whatever bytes a spec or a path holds, both
 * are valid UTF-8 with no raw control character from it. */
#ifndef T2GEN_DIAG_RENDER_H
#define T2GEN_DIAG_RENDER_H

#include "diag/diagnostics.h"

/* Every message as `file:line:column: error: text [name]` with its excerpt and details, then a line
 * that says if some were past the cap. */
void diag_render_text(Text *out, const Diagnostics *list, bool use_colour);

/* An array, on one line, of
 *     {"severity", "name", "file", "line", "column", "end_line", "end_column", "message", "notes"}
 * Each of "notes" has "kind" (note, line or help), the same place members, "message" and, for a
 * fix, "replacement". The members of a place that is not known are null. */
void diag_render_json(Text *out, const Diagnostics *list);

/* A JSON string with its quotes. */
void json_add_string(Text *out, const char *string);

/* Adds text that is safe for a terminal: a control character or a bad byte shows as its code. */
void text_add_printable(Text *out, const char *bytes, size_t length);

#endif
