/* The notifications that tell of files. One that is malformed is ignored, as it can get no reply.
 */
#ifndef T2GEN_EDITOR_LSP_SYNC_H
#define T2GEN_EDITOR_LSP_SYNC_H

#include "editor/lsp/workspace.h"

/* The file that `textDocument` names, or NULL if that is not open. */
File *open_file_of(const Workspace *workspace, Arena *arena, const json_t *params);
/* From a list of WorkspaceFolders. */
void add_folders(Workspace *workspace, const json_t *folders);

void on_open(Workspace *workspace, Arena *arena, const json_t *params);
void on_change(Workspace *workspace, Arena *arena, const json_t *params);
void on_save(Workspace *workspace, Arena *arena, const json_t *params);
void on_close(Workspace *workspace, Arena *arena, const json_t *params);
void on_disk_change(Workspace *workspace, Arena *arena, const json_t *params);
void on_folders_change(Workspace *workspace, Arena *arena, const json_t *params);

#endif
