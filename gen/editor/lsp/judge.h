/* What t2gen has to say of one root, in the protocol's terms. A *judgement* is JSON, so that it can
 * come from another process:
 *
 *     {"messages": [{"uri": ..., "diagnostic": ..., "fixes": [{"title": ..., "changes": ...}]}],
 *      "name": the range of the machine's name, if it compiles,
 *      "verdict": "safe", "depth": 3}      after the check; only a verdict that passes has a depth
 */
#ifndef T2GEN_EDITOR_LSP_JUDGE_H
#define T2GEN_EDITOR_LSP_JUDGE_H

#include "editor/lsp/workspace.h"

/* By the front end alone. */
json_t *judge_root(const Workspace *workspace, Arena *arena, const File *root);

/* For lsp_run_check: all that it needs to know of the workspace. */
const char *job_of_root(Workspace *workspace, Arena *arena, File *root);

/* One of a judgement's messages. `path` is for one that has no place. */
json_t *judged_message(const Workspace *workspace, Arena *arena, const Diagnostic *message,
                       const char *path);

#endif
