/* The requests about an open file. Each function returns the result, or NULL for null. */
#ifndef T2GEN_EDITOR_LSP_REQUEST_H
#define T2GEN_EDITOR_LSP_REQUEST_H

#include "editor/lsp/cursor.h"
#include "editor/lsp/publish.h"
#include "editor/lsp/wire.h"

typedef struct Request {
    Arena *arena; /* it lasts until the reply is sent */
    Workspace *workspace;
    Publisher *publisher;
    const json_t *params; /* with a valid position or range, if the request needs one */
    File *file;
    ErrorCode failure;
    const char *reason;
} Request;

/* Returns NULL. */
static inline json_t *request_fail(Request *request, ErrorCode failure, const char *reason) {
    request->failure = failure;
    request->reason = reason;
    return NULL;
}

static inline Cursor request_cursor(const Request *request) {
    return cursor_at(request->workspace, request->arena, request->file,
                     json_at(request->params, "position"));
}

json_t *answer_code_action(Request *request); /* actions.c */
json_t *answer_formatting(Request *request);
json_t *answer_completion(Request *request); /* completion.c */
json_t *answer_signature_help(Request *request);
json_t *answer_definition(Request *request); /* navigation.c */
json_t *answer_references(Request *request);
json_t *answer_highlight(Request *request);
json_t *answer_hover(Request *request);          /* hover.c */
json_t *answer_outline(Request *request);        /* outline.c */
json_t *answer_prepare_rename(Request *request); /* rename.c */
json_t *answer_rename(Request *request);

#endif
