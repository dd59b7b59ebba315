#include "editor/lsp/publish.h"

#include "editor/lsp/judge.h"
#include "editor/lsp/uri.h"
#include "editor/lsp/was.h"
#include "editor/lsp/wire.h"

void stop_checking(Publisher *publisher) {
    const LspHost *host = publisher->workspace->host;
    if (publisher->checked) {
        host->stop_check(host->self);
        publisher->checked = NULL;
    }
}

static void set_judgement(Publisher *publisher, File *root, json_t *judgement) {
    if (publisher->checked == root) {
        stop_checking(publisher);
    }
    json_decref(root->judgement);
    root->judgement = judgement;
    root->judged_at = ++publisher->workspace->clock;
    root->check = json_at(judgement, "verdict") ? CHECK_DONE
                  : json_at(judgement, "name")  ? CHECK_DUE
                                                : CHECK_NEEDLESS;
}

static bool has_changed(Workspace *workspace, Arena *arena, File *root) {
    Files files = workspace_read_by(workspace, arena, root);
    bool is_newer = !root->judgement;
    VEC_EACH (File *const, file, files) {
        is_newer |= (*file)->changed_at > root->judged_at;
    }
    return is_newer;
}

void judge_changes(Publisher *publisher, Arena *arena) {
    Workspace *workspace = publisher->workspace;
    Files wanted = {0};
    for (uint32_t i = 0; i < workspace->files.count; i++) {
        File *file = workspace->files.items[i];
        Files roots = file->uri ? workspace_roots_of(workspace, arena, file) : (Files){0};
        VEC_EACH (File *const, root, roots) {
            VEC_PUSH(arena, wanted, *root);
        }
    }
    for (uint32_t i = 0; i < workspace->files.count; i++) {
        File *file = workspace->files.items[i];
        if (!files_have(wanted, file)) {
            set_judgement(publisher, file, NULL);
        } else if (has_changed(workspace, arena, file)) {
            Arena scratch = arena_scratch(arena);
            set_judgement(publisher, file, judge_root(workspace, &scratch, file));
            arena_free(&scratch);
        }
    }
}

/* Silence would read as a proof. */
static void report_no_verdict(Workspace *workspace, Arena *arena, File *root, const char *text) {
    root->check = CHECK_DONE;
    json_array_append_new(
        json_at(root->judgement, "messages"),
        json_pack("{ss s{sO si ss ss ss} s[]}", "uri", workspace_uri(workspace, arena, root->path),
                  "diagnostic", "range", json_at(root->judgement, "name"), "severity", 2, "code",
                  "unchecked", "source", "t2gen", "message", text, "fixes"));
}

void take_findings(Publisher *publisher, Arena *arena, const char *result) {
    File *root = publisher->checked;
    publisher->checked = NULL;
    if (!root || has_changed(publisher->workspace, arena, root)) {
        return;
    }
    json_t *judgement = json_loads(result, 0, NULL);
    if (json_is_array(json_at(judgement, "messages"))) {
        set_judgement(publisher, root, judgement);
    } else {
        json_decref(judgement);
        report_no_verdict(publisher->workspace, arena, root,
                          "the check ended with no verdict; 't2gen check' may tell why");
    }
}

/* The root that changed last goes first, so a slow check of another does not hold it up. */
static void start_next_check(Publisher *publisher, Arena *arena) {
    Workspace *workspace = publisher->workspace;
    for (;;) {
        File *next = NULL;
        VEC_EACH (File *const, root, workspace->files) {
            if ((*root)->check == CHECK_DUE && (!next || (*root)->judged_at > next->judged_at)) {
                next = *root;
            }
        }
        if (!next || next == publisher->checked) {
            return;
        }
        stop_checking(publisher);
        if (workspace->host->start_check(workspace->host->self,
                                         job_of_root(workspace, arena, next))) {
            publisher->checked = next;
            return;
        }
        report_no_verdict(workspace, arena, next, "the system would not start the check");
    }
}

json_t *messages_about(Workspace *workspace, Arena *arena, File *file) {
    json_t *about = json_array();
    VEC_EACH (File *const, root, workspace->files) {
        const json_t *messages = json_at((*root)->judgement, "messages");
        for (size_t i = 0; i < json_array_size(messages); i++) {
            json_t *message = json_array_get(messages, i);
            const char *path = path_of_uri(arena, json_string_value(json_at(message, "uri")));
            if (workspace_find(workspace, arena, path) == file) {
                json_add_once(about, json_incref(message));
            }
        }
    }
    add_offers_of_was(workspace, arena, file, about);
    return about;
}

static void publish_file(const Workspace *workspace, Arena *arena, File *file, json_t *messages) {
    json_t *diagnostics = json_array();
    for (size_t i = 0; i < json_array_size(messages); i++) {
        json_add_once(diagnostics, json_incref(json_at(json_array_get(messages, i), "diagnostic")));
    }
    bool is_silent = !file->uri && json_array_size(diagnostics) == 0;
    /* What was said under one spelling of a URI is taken back under the same. */
    const char *uri = is_silent && file->published
                          ? json_string_value(json_at(file->published, "uri"))
                          : workspace_uri(workspace, arena, file->path);
    json_t *params = json_pack("{ss so so*}", "uri", uri, "diagnostics", diagnostics, "version",
                               file->uri ? json_integer(file->version) : NULL);
    if (file->published ? !json_equal(params, file->published) : !is_silent) {
        wire_notify(arena, workspace->host, "textDocument/publishDiagnostics", json_incref(params));
    }
    json_decref(file->published);
    file->published = is_silent ? NULL : json_incref(params);
    json_decref(params);
}

void publish_changes(Publisher *publisher, Arena *arena) {
    Workspace *workspace = publisher->workspace;
    start_next_check(publisher, arena);
    Files concerned = {0};
    for (uint32_t i = 0; i < workspace->files.count; i++) {
        File *file = workspace->files.items[i];
        Files read = file->judgement ? workspace_read_by(workspace, arena, file) : (Files){0};
        VEC_EACH (File *const, other, read) {
            VEC_PUSH(arena, concerned, *other);
        }
    }
    for (uint32_t i = 0; i < workspace->files.count; i++) {
        File *file = workspace->files.items[i];
        if (file->published || files_have(concerned, file)) {
            json_t *messages = messages_about(workspace, arena, file);
            publish_file(workspace, arena, file, messages);
            json_decref(messages);
        }
    }
}
