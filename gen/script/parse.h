/* A script's commands and blocks, from its text. */
#ifndef T2GEN_SCRIPT_PARSE_H
#define T2GEN_SCRIPT_PARSE_H

#include "diag/diagnostics.h"
#include "script/script.h"

/* The script lives in the arena of `names`. Returns false after reporting each faulty line. */
bool script_parse(ScriptNames *names, Diagnostics *diagnostics, const Source *source,
                  Script *script);

/* How many more blocks the first line of `text` opens than it closes. */
int32_t script_blocks_opened(const char *text);

#endif
