/* Reading back what a generated source says of where it came from. It may be an older release's. */
#ifndef T2GEN_EMIT_C_ORIGIN_H
#define T2GEN_EMIT_C_ORIGIN_H

#include "base/arena.h"

#include <stdbool.h>

/* The paths are as they were given to that run. */
typedef struct Origin {
    const char *machine;
    const char *spec_path;
    const char *c_path; /* the source's own; NULL if it has no #line directives */
} Origin;

/* False if the text is no machine's generated source. */
bool origin_read(Arena *arena, const char *c, Origin *origin);

/* Whether two sources are the same but for their #line directives and the paths in their traces. */
bool differs_only_in_paths(const char *c, const char *other_c);
/* Whether a line of generated C has a path. It is never wrapped, so that it can be read back. */
bool holds_path(const char *line);

#endif
