/* The life of a session, and which function gets each message. */
#include "editor/lsp/server.h"

#include "base/version.h"
#include "editor/lsp/positions.h"
#include "editor/lsp/request.h"
#include "editor/lsp/sync.h"

#include <string.h>

typedef enum Phase { PHASE_NEW, PHASE_RUNNING, PHASE_SHUT_DOWN } Phase;

struct LspServer {
    Arena arena;
    LspHost host;
    Inbox inbox;
    Workspace workspace;
    Publisher publisher;
    Phase phase;
    LspStatus status;
    bool has_news; /* for the publisher */
};

typedef enum Needs { NEEDS_FILE, NEEDS_POSITION, NEEDS_RANGE } Needs;

static const struct {
    const char *method;
    Needs needs;
    json_t *(*answer)(Request *request);
} REQUESTS[] = {
    {"textDocument/codeAction", NEEDS_RANGE, answer_code_action},
    {"textDocument/completion", NEEDS_POSITION, answer_completion},
    {"textDocument/definition", NEEDS_POSITION, answer_definition},
    {"textDocument/documentHighlight", NEEDS_POSITION, answer_highlight},
    {"textDocument/documentSymbol", NEEDS_FILE, answer_outline},
    {"textDocument/formatting", NEEDS_FILE, answer_formatting},
    {"textDocument/hover", NEEDS_POSITION, answer_hover},
    {"textDocument/prepareRename", NEEDS_POSITION, answer_prepare_rename},
    {"textDocument/references", NEEDS_POSITION, answer_references},
    {"textDocument/rename", NEEDS_POSITION, answer_rename},
    {"textDocument/signatureHelp", NEEDS_POSITION, answer_signature_help},
};

static const struct {
    const char *method;
    void (*take)(Workspace *workspace, Arena *arena, const json_t *params);
} NOTIFICATIONS[] = {
    {"textDocument/didOpen", on_open},
    {"textDocument/didChange", on_change},
    {"textDocument/didSave", on_save},
    {"textDocument/didClose", on_close},
    {"workspace/didChangeWatchedFiles", on_disk_change},
    {"workspace/didChangeWorkspaceFolders", on_folders_change},
};

static const char CAPABILITIES[] =
    "{\"textDocumentSync\": {\"openClose\": true, \"change\": 2, \"save\": true},"
    " \"completionProvider\": {\"triggerCharacters\": [\".\", \" \"]},"
    " \"signatureHelpProvider\": {\"triggerCharacters\": [\"(\", \",\"]},"
    " \"codeActionProvider\": true, \"definitionProvider\": true, \"hoverProvider\": true,"
    " \"documentFormattingProvider\": true, \"documentHighlightProvider\": true,"
    " \"documentSymbolProvider\": true, \"referencesProvider\": true, \"renameProvider\": true,"
    " \"workspace\": {\"workspaceFolders\": {\"supported\": true, \"changeNotifications\": true}}}";

static const char *const ENCODING_NAMES[ENCODING_COUNT] = {
    [ENCODING_UTF16] = "utf-16", [ENCODING_UTF8] = "utf-8", [ENCODING_UTF32] = "utf-32"};

LspServer *lsp_new(Arena *arena, const LspHost *host) {
    LspServer *server = ARENA_NEW(arena, LspServer);
    server->arena = arena_scratch(arena);
    server->host = *host;
    server->inbox.arena = arena_scratch(arena);
    server->inbox.bytes.arena = &server->inbox.arena;
    workspace_init(&server->workspace, &server->arena, &server->host);
    server->publisher.workspace = &server->workspace;
    return server;
}

void lsp_free(LspServer *server) {
    stop_checking(&server->publisher);
    workspace_free(&server->workspace);
    arena_free(&server->inbox.arena);
    arena_free(&server->arena);
}

/* The client lists them with its favourite first. */
static Encoding choose_encoding(const json_t *offered) {
    for (size_t i = 0; i < json_array_size(offered); i++) {
        const char *name = json_string_value(json_array_get(offered, i));
        for (Encoding encoding = 0; name && encoding < ENCODING_COUNT; encoding++) {
            if (strcmp(name, ENCODING_NAMES[encoding]) == 0) {
                return encoding;
            }
        }
    }
    return ENCODING_UTF16;
}

static Client client_of(const json_t *capabilities) {
    const json_t *document = json_at(capabilities, "textDocument");
    const json_t *workspace = json_at(capabilities, "workspace");
    return (Client){
        .encoding = choose_encoding(json_at(capabilities, "general.positionEncodings")),
        .shows_related = json_is_true(json_at(document, "publishDiagnostics.relatedInformation")),
        .shows_markdown = json_lists(json_at(document, "hover.contentFormat"), "markdown"),
        .nests_symbols =
            json_is_true(json_at(document, "documentSymbol.hierarchicalDocumentSymbolSupport")),
        .takes_versioned_edits = json_is_true(json_at(workspace, "workspaceEdit.documentChanges")),
        .takes_code_actions =
            json_is_object(json_at(document, "codeAction.codeActionLiteralSupport")),
        .takes_label_offsets = json_is_true(
            json_at(document,
                    "signatureHelp.signatureInformation.parameterInformation.labelOffsetSupport")),
        .watches_files =
            json_is_true(json_at(workspace, "didChangeWatchedFiles.dynamicRegistration"))};
}

static json_t *initialize(LspServer *server, const json_t *params) {
    Workspace *workspace = &server->workspace;
    server->phase = PHASE_RUNNING;
    workspace->client = client_of(json_at(params, "capabilities"));
    add_folders(workspace, json_at(params, "workspaceFolders"));
    if (json_array_size(workspace->folders) == 0 && json_is_string(json_at(params, "rootUri"))) {
        json_array_append(workspace->folders, json_at(params, "rootUri"));
    }
    json_t *capabilities = json_loads(CAPABILITIES, 0, NULL);
    json_object_set_new(capabilities, "positionEncoding",
                        json_string(ENCODING_NAMES[workspace->client.encoding]));
    if (json_is_true(json_at(params, "capabilities.textDocument.rename.prepareSupport"))) {
        json_object_set_new(capabilities, "renameProvider",
                            json_pack("{sb}", "prepareProvider", 1));
    }
    return json_pack("{so s{ss ss}}", "capabilities", capabilities, "serverInfo", "name", "t2gen",
                     "version", T2GEN_VERSION);
}

static void ask_to_watch_files(LspServer *server, Arena *arena) {
    wire_send(arena, &server->host,
              json_pack("{ss ss s{s[{ss ss s{s[{ss}]}}]}}", "id", "watch", "method",
                        "client/registerCapability", "params", "registrations", "id", "specs",
                        "method", "workspace/didChangeWatchedFiles", "registerOptions", "watchers",
                        "globPattern", "**/*.fsm"));
}

static json_t *answer_about_file(Request *request, const char *method) {
    size_t row = 0;
    while (row < COUNT_OF(REQUESTS) && strcmp(REQUESTS[row].method, method) != 0) {
        row++;
    }
    if (row == COUNT_OF(REQUESTS)) {
        return request_fail(request, METHOD_NOT_FOUND,
                            arena_printf(request->arena, "unknown method '%s'", method));
    }
    if (!json_is_string(json_at(request->params, "textDocument.uri"))) {
        return request_fail(request, INVALID_PARAMS, "the request needs a 'textDocument'");
    }
    if (REQUESTS[row].needs == NEEDS_POSITION &&
        !is_position(json_at(request->params, "position"))) {
        return request_fail(request, INVALID_PARAMS, "the request needs a 'position'");
    }
    if (REQUESTS[row].needs == NEEDS_RANGE && !is_range(json_at(request->params, "range"))) {
        return request_fail(request, INVALID_PARAMS, "the request needs a 'range'");
    }
    request->file = open_file_of(request->workspace, request->arena, request->params);
    return request->file ? REQUESTS[row].answer(request)
                         : request_fail(request, REQUEST_FAILED, "the file is not open");
}

static json_t *answer(LspServer *server, Request *request, const char *method) {
    if (strcmp(method, "initialize") == 0 && server->phase != PHASE_SHUT_DOWN) {
        return server->phase == PHASE_NEW
                   ? initialize(server, request->params)
                   : request_fail(request, INVALID_REQUEST, "'initialize' may come only once");
    }
    if (server->phase == PHASE_NEW) {
        return request_fail(request, SERVER_NOT_INITIALIZED, "'initialize' must come first");
    }
    if (server->phase == PHASE_SHUT_DOWN) {
        return request_fail(request, INVALID_REQUEST, "only 'exit' may follow 'shutdown'");
    }
    if (strcmp(method, "shutdown") == 0) {
        stop_checking(&server->publisher);
        server->phase = PHASE_SHUT_DOWN;
        return NULL;
    }
    return answer_about_file(request, method);
}

static void take_notification(LspServer *server, Arena *arena, const char *method,
                              const json_t *params) {
    if (strcmp(method, "exit") == 0) {
        server->status = lsp_hang_up(server);
    }
    if (server->phase != PHASE_RUNNING) {
        return;
    }
    if (strcmp(method, "initialized") == 0 && server->workspace.client.watches_files) {
        ask_to_watch_files(server, arena);
    }
    for (size_t row = 0; row < COUNT_OF(NOTIFICATIONS); row++) {
        if (strcmp(NOTIFICATIONS[row].method, method) == 0) {
            NOTIFICATIONS[row].take(&server->workspace, arena, params);
            server->has_news = true;
        }
    }
}

/* `cancelled` has the spelling of each id whose cancellation has arrived with its request. */
static void take_message(LspServer *server, Arena *arena, Incoming incoming, const Map *cancelled) {
    const json_t *message = incoming.message;
    const char *method = json_string_value(json_at(message, "method"));
    json_t *id = json_at(message, "id");
    bool has_id = json_is_number(id) || json_is_string(id);
    const char *key = has_id ? json_spell(arena, json_incref(id)) : "";
    Request request = {.arena = arena,
                       .workspace = &server->workspace,
                       .publisher = &server->publisher,
                       .params = json_at(message, "params")};
    json_t *result = NULL;
    if (!message) {
        request_fail(&request, PARSE_ERROR, incoming.problem);
    } else if (!method && (json_at(message, "result") || json_at(message, "error"))) {
        return;
    } else if (!method || (id && !has_id)) {
        request_fail(&request, INVALID_REQUEST, "this is no request, reply or notification");
    } else if (!id) {
        take_notification(server, arena, method, request.params);
        return;
    } else if (map_find(cancelled, key, strlen(key)) != MAP_ABSENT) {
        request_fail(&request, REQUEST_CANCELLED, "the request was cancelled");
    } else {
        result = answer(server, &request, method);
    }
    id = has_id ? id : json_null();
    wire_send(arena, &server->host,
              request.failure
                  ? json_pack("{sO s{si so}}", "id", id, "error", "code", (int)request.failure,
                              "message", json_text(arena, request.reason))
                  : json_pack("{sO so?}", "id", id, "result", result));
}

static Map find_cancelled(Arena *arena, Incomings incomings) {
    Map cancelled = {0};
    VEC_EACH (const Incoming, incoming, incomings) {
        const char *method = json_string_value(json_at(incoming->message, "method"));
        json_t *id = json_at(incoming->message, "params.id");
        if (method && id && strcmp(method, "$/cancelRequest") == 0) {
            const char *key = json_spell(arena, json_incref(id));
            map_add(arena, &cancelled, key, strlen(key), NULL);
        }
    }
    return cancelled;
}

void lsp_receive(LspServer *server, const char *bytes, size_t size) {
    text_add_bytes(&server->inbox.bytes, bytes, size);
}

/* A burst of changes is judged once, and after the requests that came with it. */
LspStatus lsp_work(LspServer *server) {
    Arena batch = arena_scratch(&server->arena);
    Incomings incomings = wire_take(&batch, &server->inbox);
    Map cancelled = find_cancelled(&batch, incomings);
    VEC_EACH (const Incoming, incoming, incomings) {
        if (server->status == LSP_SERVING) {
            Arena scratch = arena_scratch(&batch);
            take_message(server, &scratch, *incoming, &cancelled);
            arena_free(&scratch);
        }
        json_decref(incoming->message);
    }
    if (server->has_news && server->phase == PHASE_RUNNING && server->status == LSP_SERVING) {
        server->has_news = false;
        judge_changes(&server->publisher, &batch);
        publish_changes(&server->publisher, &batch);
    }
    arena_free(&batch);
    return server->status;
}

LspStatus lsp_hang_up(const LspServer *server) {
    return server->phase == PHASE_SHUT_DOWN ? LSP_EXITED : LSP_ABANDONED;
}

void lsp_finish_check(LspServer *server, const char *result) {
    Arena scratch = arena_scratch(&server->arena);
    take_findings(&server->publisher, &scratch, result);
    server->has_news = true;
    arena_free(&scratch);
}
