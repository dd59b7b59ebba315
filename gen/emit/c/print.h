/* Lines of C as the text of a file: indented, wrapped, and with #line directives. */
#ifndef T2GEN_EMIT_C_PRINT_H
#define T2GEN_EMIT_C_PRINT_H

#include "base/text.h"
#include "emit/c/lines.h"

/* `path` is the file's own, or NULL for no #line. With one, a line of the spec stays one line. */
Text print_lines(Arena *arena, CLines lines, const char *path);

#endif
