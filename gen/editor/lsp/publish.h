/* Keeps the client's diagnostics true. When a file changes, each root that reads it loses its
 * judgement, findings included, and the check of the old text is stopped. */
#ifndef T2GEN_EDITOR_LSP_PUBLISH_H
#define T2GEN_EDITOR_LSP_PUBLISH_H

#include "editor/lsp/workspace.h"

typedef struct Publisher {
    Workspace *workspace;
    File *checked; /* the root whose check is running, or NULL */
} Publisher;

/* Judges the roots of the open files where they have changed, and forgets all others. */
void judge_changes(Publisher *publisher, Arena *arena);
/* Starts the check that is most wanted, and tells the client of all that is new. */
void publish_changes(Publisher *publisher, Arena *arena);

void take_findings(Publisher *publisher, Arena *arena, const char *result);
void stop_checking(Publisher *publisher);

/* A judgement's messages (judge.h) about one file, from all roots. */
json_t *messages_about(Workspace *workspace, Arena *arena, File *file);

#endif
