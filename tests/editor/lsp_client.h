/* An editor for tests, with the server in its own process space. A check runs only when the test
 * says so. All JSON that these functions return lasts until client_free; all that they are given,
 * they take. */
#ifndef T2GEN_TESTS_EDITOR_LSP_CLIENT_H
#define T2GEN_TESTS_EDITOR_LSP_CLIENT_H

#include "editor/lsp/json.h"
#include "editor/lsp/server.h"

typedef struct TestClient {
    Arena arena;
    LspServer *server;
    LspStatus status;
    const char *folder; /* a scratch folder, which is the workspace */
    json_t *received;   /* every message, in order */
    json_t *job;        /* the check that has been started, as a string; or NULL */
    bool refuses_checks;
    int last_id;
    json_t *uri, *position; /* of the file opened last, and of its cursor */
} TestClient;

/* All that the server can use. */
extern const char FULL_CAPABILITIES[];

/* With no `capabilities` it does not send `initialize`. */
TestClient *client_new(const char *capabilities);
void client_free(TestClient *client);

/* With ' for each ". */
json_t *json_of(const char *text);
/* The other way: its members are sorted. */
const char *shown(const json_t *value);

/* Frames the text, but does not let the server work. */
void client_post(TestClient *client, const char *body);
/* Lets it work, and returns the last message so far. */
json_t *client_flush(TestClient *client);
void client_notify(TestClient *client, const char *method, json_t *params);
/* The whole reply. */
json_t *client_request(TestClient *client, const char *method, json_t *params);
/* Asks "textDocument/METHOD" at the cursor, with `more` parameters or NULL. Returns the result, or
 * the error. */
json_t *client_ask(TestClient *client, const char *method, const char *more);
/* Runs checks until the server starts no more. */
void client_check(TestClient *client);

const char *client_uri(const TestClient *client, const char *name);
void client_write(const TestClient *client, const char *name, const char *text);
/* A '$' in the text is the cursor. */
void client_open(TestClient *client, const char *name, const char *text);
void client_open_uri(TestClient *client, const char *uri, const char *text);
void client_close(TestClient *client, const char *name);
/* Replaces a range, or with NULL the whole text, of the file opened last. */
void client_change(TestClient *client, int version, const char *range, const char *text);

/* The last that were published for it, or NULL. */
json_t *client_diagnostics(const TestClient *client, const char *uri);
/* Those as "LINE:COLUMN code", with commas between. */
const char *client_marks(const TestClient *client, const char *name);
/* One string of each item, with spaces between. */
const char *joined(const json_t *array, const char *path);

/* With columns in UTF-16. */
json_t *position_in(const char *text, size_t offset);
const char *with_edits(const char *text, const json_t *edits);
/* Those of a WorkspaceEdit for one file, or NULL. */
json_t *edits_for(const json_t *workspace_edit, const char *uri);

#endif
