/* After a rename, older saves need `NEW was OLD`. Only the author knows whether there are any, so
 * the server offers it as a note with a fix, until that is taken or the file is closed. */
#ifndef T2GEN_EDITOR_LSP_WAS_H
#define T2GEN_EDITOR_LSP_WAS_H

#include "editor/lsp/cursor.h"

/* `file` is the one in which the rename was asked for. */
void remember_rename(File *file, const Declared *declared, const char *new_name);
/* Adds to a list of a judgement's messages. */
void add_offers_of_was(Workspace *workspace, Arena *arena, File *file, json_t *messages);

#endif
