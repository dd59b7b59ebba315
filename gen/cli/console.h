/* Messages on standard error. */
#ifndef T2GEN_CLI_CONSOLE_H
#define T2GEN_CLI_CONSOLE_H

#include "base/text.h"
#include "diag/diagnostics.h"

#include <stdbool.h>
#include <stdio.h>

bool console_is_terminal(FILE *stream);

/* Prints "t2gen: error: TEXT" and a line break, for what has no place in a source. */
void console_error(const char *format, ...) PRINTF_LIKE(1, 2);

/* Flushes standard output first, so that the two streams keep their order. */
void console_diagnostics(Arena *arena, const Diagnostics *diagnostics);

#endif
