/* The formatter. It changes only the white space between tokens and comments:
 *
 *     state Idle                      state Idle {
 *     { on hit pop ; stay;      ->        on hit pop;
 *     }                                   stay;
 *                                     }
 *
 * It gives each declaration a line, and each statement of a block that has several lines. Within a
 * statement the author chooses where lines break. pieces.h has the steps. */
#ifndef T2GEN_EDITOR_FORMAT_FORMAT_H
#define T2GEN_EDITOR_FORMAT_FORMAT_H

#include "diag/diagnostics.h"

/* The whole new file, in the list's arena and ended by a NUL; or NULL, after an error, if the bytes
 * are no text or have a syntax error. A byte order mark is kept, and every line ends as the first
 * one did. No import is read: `path` is only for messages. */
const char *format_spec(Diagnostics *list, const char *path, const char *bytes, size_t length);

#endif
