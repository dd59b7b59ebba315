#include "editor/lsp_client.h"

#include "support/files.h"
#include "support/suite.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

const char FULL_CAPABILITIES[] =
    "{'workspace': {'workspaceEdit': {'documentChanges': true},"
    "               'didChangeWatchedFiles': {'dynamicRegistration': true}},"
    " 'textDocument': {'publishDiagnostics': {'relatedInformation': true},"
    "   'hover': {'contentFormat': ['markdown']}, 'rename': {'prepareSupport': true},"
    "   'codeAction': {'codeActionLiteralSupport': {}},"
    "   'documentSymbol': {'hierarchicalDocumentSymbolSupport': true},"
    "   'signatureHelp': {'signatureInformation': {'parameterInformation':"
    "       {'labelOffsetSupport': true}}}}}";

static const char *swapped(const char *text, char from, char to) {
    char *copy = arena_string(test_arena(), text, strlen(text));
    for (char *at = copy; (at = strchr(at, from)) != NULL;) {
        *at = to;
    }
    return copy;
}

json_t *json_of(const char *text) {
    json_t *value = json_loads(swapped(text, '\'', '"'), JSON_DECODE_ANY, NULL);
    ck_assert_msg(value != NULL, "no JSON: %s", text);
    return value;
}

const char *shown(const json_t *value) {
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_SORT_KEYS);
    const char *kept = swapped(text ? text : "(nothing)", '"', '\'');
    free(text);
    return kept;
}

/* ---- The host ---- */

static void receive(void *self, const char *bytes, size_t size) {
    char *body = NULL;
    size_t length = strtoul(bytes + strlen("Content-Length: "), &body, 10);
    json_t *message = json_loadb(body + 4, length, 0, NULL);
    if (!message || body + 4 + length != bytes + size || !json_at(message, "jsonrpc")) {
        ck_abort_msg("a bad message: %.200s", bytes);
    }
    json_array_append_new(((TestClient *)self)->received, message);
}

static SpecPaths list_specs(void *self, Arena *arena, const char *folder, uint32_t depth) {
    (void)self;
    SpecPaths specs = {0};
    for (uint32_t level = 0; level <= depth && level < 3;
         level++, folder = arena_printf(arena, "%s/*", folder)) {
        glob_t found = {0};
        glob(arena_printf(arena, "%s/*.fsm", folder), 0, NULL, &found);
        for (size_t i = 0; i < found.gl_pathc; i++) {
            const char *path = arena_printf(arena, "%s", found.gl_pathv[i]);
            VEC_PUSH(arena, specs, path);
        }
        globfree(&found);
    }
    return specs;
}

static bool start_check(void *self, const char *job) {
    TestClient *client = self;
    if (client->job) {
        ck_abort_msg("a second check was started");
    }
    client->job = client->refuses_checks ? NULL : json_string(job);
    return client->job != NULL;
}

static void stop_check(void *self) {
    TestClient *client = self;
    if (!client->job) {
        ck_abort_msg("no check is running");
    }
    json_decref(client->job);
    client->job = NULL;
}

TestClient *client_new(const char *capabilities) {
    TestClient *client = ARENA_NEW(test_arena(), TestClient);
    client->folder = scratch_folder();
    client->received = json_array();
    LspHost host = {.self = client,
                    .reader = &disk_reader,
                    .send = receive,
                    .list_specs = list_specs,
                    .start_check = start_check,
                    .stop_check = stop_check};
    client->server = lsp_new(&client->arena, &host);
    if (capabilities) {
        client_request(client, "initialize",
                       json_pack("{ss so}", "rootUri", client_uri(client, ""), "capabilities",
                                 json_of(capabilities)));
        client_notify(client, "initialized", json_object());
    }
    return client;
}

void client_free(TestClient *client) {
    lsp_free(client->server);
    arena_free(&client->arena);
    json_decref(client->received);
    json_decref(client->uri);
    json_decref(client->position);
}

/* ---- Messages ---- */

void client_post(TestClient *client, const char *body) {
    char header[64];
    int size = snprintf(header, sizeof header, "Content-Length: %zu\r\n\r\n", strlen(body));
    lsp_receive(client->server, header, (size_t)size);
    lsp_receive(client->server, body, strlen(body));
}

json_t *client_flush(TestClient *client) {
    client->status = lsp_work(client->server);
    return json_array_get(client->received, json_array_size(client->received) - 1);
}

static void send_message(TestClient *client, json_t *id, const char *method, json_t *params) {
    Arena scratch = {0};
    client_post(client, json_spell(&scratch, json_pack("{ss so* ss so*}", "jsonrpc", "2.0", "id",
                                                       id, "method", method, "params", params)));
    arena_free(&scratch);
    client_flush(client);
}

void client_notify(TestClient *client, const char *method, json_t *params) {
    send_message(client, NULL, method, params);
}

json_t *client_request(TestClient *client, const char *method, json_t *params) {
    size_t first = json_array_size(client->received);
    send_message(client, json_integer(++client->last_id), method, params);
    json_t *reply = json_array_get(client->received, first);
    if (json_integer_value(json_at(reply, "id")) != client->last_id ||
        !json_at(reply, "result") == !json_at(reply, "error")) {
        ck_abort_msg("%s got the reply %.300s", method, shown(reply));
    }
    return reply;
}

json_t *client_ask(TestClient *client, const char *method, const char *more) {
    json_t *params =
        json_pack("{s{sO} sO s{sO sO}}", "textDocument", "uri", client->uri, "position",
                  client->position, "range", "start", client->position, "end", client->position);
    if (more) {
        json_merge(params, json_of(more));
    }
    char name[64];
    snprintf(name, sizeof name, "textDocument/%s", method);
    json_t *reply = client_request(client, name, params);
    return json_at(reply, json_at(reply, "error") ? "error" : "result");
}

void client_check(TestClient *client) {
    while (client->job) {
        Arena scratch = {0};
        const char *result = lsp_run_check(&scratch, &disk_reader, json_string_value(client->job));
        stop_check(client);
        lsp_finish_check(client->server, result);
        arena_free(&scratch);
        client_flush(client);
    }
}

/* ---- Files ---- */

const char *client_uri(const TestClient *client, const char *name) {
    Text uri = {.arena = test_arena()};
    text_add(&uri, "file://");
    for (const char *at = arena_printf(test_arena(), "%s/%s", client->folder, name); *at; at++) {
        bool is_plain = (*at >= '-' && *at <= ':') || (*at >= 'A' && *at <= 'Z') ||
                        (*at >= 'a' && *at <= 'z') || *at == '_' || *at == '~';
        text_printf(&uri, is_plain ? "%c" : "%%%02X", (unsigned char)*at);
    }
    return text_string(&uri);
}

void client_write(const TestClient *client, const char *name, const char *text) {
    const char *path = arena_printf(test_arena(), "%s/%s", client->folder, name);
    if (strchr(name, '/')) {
        run_shell("mkdir -p \"$(dirname '%s')\"", path);
    }
    write_text(path, text);
}

json_t *position_in(const char *text, size_t offset) {
    int line = 0;
    int column = 0;
    for (const unsigned char *at = (const unsigned char *)text; offset > 0; at++, offset--) {
        line += *at == '\n';
        column = *at == '\n' ? 0 : column + ((*at & 0xC0) != 0x80) + (*at >= 0xF0);
    }
    return json_pack("{si si}", "line", line, "character", column);
}

void client_open_uri(TestClient *client, const char *uri, const char *text) {
    size_t cursor = strcspn(text, "$");
    json_decref(client->uri);
    json_decref(client->position);
    client->uri = json_string(uri);
    client->position = position_in(text, cursor);
    client_notify(client, "textDocument/didOpen",
                  json_pack("{s{ss ss si ss%+}}", "textDocument", "uri", uri, "languageId", "fsm",
                            "version", 1, "text", text, cursor,
                            text + cursor + (text[cursor] != '\0')));
}

void client_open(TestClient *client, const char *name, const char *text) {
    client_open_uri(client, client_uri(client, name), text);
}

void client_close(TestClient *client, const char *name) {
    client_notify(client, "textDocument/didClose",
                  json_pack("{s{ss}}", "textDocument", "uri", client_uri(client, name)));
}

void client_change(TestClient *client, int version, const char *range, const char *text) {
    json_t *change = json_pack("{ss}", "text", text);
    if (range) {
        long numbers[4];
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            char *end = NULL;
            numbers[i] = strtol(range, &end, 10);
            range = end + 1;
        }
        json_object_set_new(change, "range",
                            json_pack("{s{si si} s{si si}}", "start", "line", (int)numbers[0],
                                      "character", (int)numbers[1], "end", "line", (int)numbers[2],
                                      "character", (int)numbers[3]));
    }
    client_notify(client, "textDocument/didChange",
                  json_pack("{s{sO si} s[o]}", "textDocument", "uri", client->uri, "version",
                            version, "contentChanges", change));
}

json_t *client_diagnostics(const TestClient *client, const char *uri) {
    for (size_t i = json_array_size(client->received); i-- > 0;) {
        json_t *params = json_at(json_array_get(client->received, i), "params");
        if (json_at(params, "diagnostics") &&
            strcmp(json_string_value(json_at(params, "uri")), uri) == 0) {
            return json_at(params, "diagnostics");
        }
    }
    return NULL;
}

const char *client_marks(const TestClient *client, const char *name) {
    json_t *diagnostics = client_diagnostics(client, client_uri(client, name));
    Text marks = {.arena = test_arena()};
    for (size_t i = 0; i < json_array_size(diagnostics); i++) {
        json_t *item = json_array_get(diagnostics, i);
        text_printf(&marks, "%s%s:%s %s", i > 0 ? ", " : "",
                    shown(json_at(item, "range.start.line")),
                    shown(json_at(item, "range.start.character")),
                    json_string_value(json_at(item, "code")));
    }
    return diagnostics ? text_string(&marks) : "(none published)";
}

const char *joined(const json_t *array, const char *path) {
    Text text = {.arena = test_arena()};
    for (size_t i = 0; i < json_array_size(array); i++) {
        json_t *value = json_at(json_array_get(array, i), path);
        text_printf(&text, "%s%s", i > 0 ? " " : "",
                    json_is_string(value) ? json_string_value(value) : shown(value));
    }
    return json_is_array(array) ? text_string(&text) : shown(array);
}

/* ---- Edits ---- */

static const char *find_position(const char *text, const json_t *position) {
    for (json_int_t line = json_integer_value(json_at(position, "line")); line > 0; line--) {
        text = strchr(text, '\n') + 1;
    }
    for (json_int_t left = json_integer_value(json_at(position, "character")); left > 0;) {
        left -= 1 + ((unsigned char)*text >= 0xF0);
        do {
            text++;
        } while ((*text & 0xC0) == 0x80);
    }
    return text;
}

const char *with_edits(const char *text, const json_t *edits) {
    Text edited = {.arena = test_arena()};
    const char *done = text;
    for (size_t i = 0; i < json_array_size(edits); i++) {
        json_t *edit = json_array_get(edits, i);
        const char *start = find_position(text, json_at(edit, "range.start"));
        if (start < done) {
            ck_abort_msg("edits overlap, or are out of order");
        }
        text_add_bytes(&edited, done, (size_t)(start - done));
        text_add(&edited, json_string_value(json_at(edit, "newText")));
        done = find_position(text, json_at(edit, "range.end"));
    }
    text_add(&edited, done);
    return text_string(&edited);
}

json_t *edits_for(const json_t *workspace_edit, const char *uri) {
    json_t *documents = json_at(workspace_edit, "documentChanges");
    for (size_t i = 0; i < json_array_size(documents); i++) {
        json_t *document = json_array_get(documents, i);
        if (strcmp(json_string_value(json_at(document, "textDocument.uri")), uri) == 0) {
            return json_at(document, "edits");
        }
    }
    return json_object_get(json_at(workspace_edit, "changes"), uri);
}
