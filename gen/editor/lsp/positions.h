/* Between offsets and the protocol's positions, which count lines from 0, and columns in units of
 * the agreed encoding. A column past the end of its line means that end. */
#ifndef T2GEN_EDITOR_LSP_POSITIONS_H
#define T2GEN_EDITOR_LSP_POSITIONS_H

#include "editor/lsp/workspace.h"

bool is_position(const json_t *position);
bool is_range(const json_t *range);
/* Whether they overlap or meet. */
bool ranges_touch(const json_t *range, const json_t *other);

/* In a text as the client has it, with any kind of line end. */
size_t offset_in_text(Encoding encoding, const char *text, size_t length, const json_t *position);
uint32_t offset_in_source(const Workspace *workspace, Arena *arena, const Source *source,
                          const json_t *position);

json_t *range_of(const Workspace *workspace, Arena *arena, Span span);
json_t *location_of(const Workspace *workspace, Arena *arena, Span span);
/* A TextEdit. Its newlines become those of the file. */
json_t *edit_of(const Workspace *workspace, Arena *arena, Span span, const char *replacement);
/* A WorkspaceEdit from an object with a list of TextEdits for each URI. It takes the reference. */
json_t *workspace_edit_of(const Workspace *workspace, Arena *arena, json_t *changes);

#endif
