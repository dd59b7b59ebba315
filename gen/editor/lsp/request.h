/* The requests about an open file. Each function returns the result, or NULL for null. */
#ifndef T2GEN_EDITOR_LSP_REQUEST_H
#define T2GEN_EDITOR_LSP_REQUEST_H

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

json_t *answer_code_action(Request *request);

#endif
