/* URIs and paths. Clients spell one file in several ways, so a file is known by its plain path:
 *
 *     file:///C%3A/my%20game/a.fsm      file:///c:/my game/ai/../a.fsm      c:/my game/a.fsm
 *
 * A URI of another scheme, such as untitled:1, stands for itself. */
#ifndef T2GEN_EDITOR_LSP_URI_H
#define T2GEN_EDITOR_LSP_URI_H

#include "base/text.h"

#include <stdbool.h>

const char *path_of_uri(Arena *arena, const char *uri);
const char *uri_of_path(Arena *arena, const char *path);

/* With forward slashes, a small drive letter, and no "." or "..". */
const char *path_made_plain(Arena *arena, const char *path);
/* What is equal for two plain paths of one file. */
const char *path_key(Arena *arena, const char *path);
bool path_is_on_disk(const char *path);
/* Without its last part. */
const char *path_folder(Arena *arena, const char *path);

#endif
