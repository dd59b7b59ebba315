#include "editor/lsp/sync.h"

#include "editor/lsp/positions.h"
#include "editor/lsp/uri.h"

File *open_file_of(const Workspace *workspace, Arena *arena, const json_t *params) {
    const char *uri = json_string_value(json_at(params, "textDocument.uri"));
    File *file = uri ? workspace_find(workspace, arena, path_of_uri(arena, uri)) : NULL;
    return file && file->uri ? file : NULL;
}

void on_open(Workspace *workspace, Arena *arena, const json_t *params) {
    const char *uri = json_string_value(json_at(params, "textDocument.uri"));
    const json_t *text = json_at(params, "textDocument.text");
    if (uri && json_is_string(text)) {
        File *file = workspace_add(workspace, arena, path_of_uri(arena, uri));
        workspace_set_text(workspace, file, uri, json_string_value(text), json_string_length(text));
        file->version = json_integer_value(json_at(params, "textDocument.version"));
        file->has_looked_around = false;
    }
}

static void apply_change(Workspace *workspace, File *file, const json_t *change) {
    const json_t *range = json_at(change, "range");
    const json_t *inserted = json_at(change, "text");
    size_t from = 0;
    size_t to = file->length;
    if (!json_is_string(inserted) || (range && !json_is_null(range) && !is_range(range))) {
        return;
    }
    if (is_range(range)) {
        Encoding encoding = workspace->client.encoding;
        from = offset_in_text(encoding, file->text, file->length, json_at(range, "start"));
        to = offset_in_text(encoding, file->text, file->length, json_at(range, "end"));
        to = to < from ? from : to;
    }
    Arena scratch = arena_scratch(&file->arena);
    Text text = {.arena = &scratch};
    text_add_bytes(&text, file->text, from);
    text_add_bytes(&text, json_string_value(inserted), json_string_length(inserted));
    text_add_bytes(&text, file->text + to, file->length - to);
    workspace_set_text(workspace, file, file->uri, text_string(&text), text.length);
    arena_free(&scratch);
}

void on_change(Workspace *workspace, Arena *arena, const json_t *params) {
    File *file = open_file_of(workspace, arena, params);
    const json_t *changes = json_at(params, "contentChanges");
    if (!file) {
        return;
    }
    for (size_t i = 0; i < json_array_size(changes); i++) {
        apply_change(workspace, file, json_array_get(changes, i));
    }
    file->version = json_integer_value(json_at(params, "textDocument.version"));
}

/* For a client that watches no files, this is when the server looks at the disk again. */
void on_save(Workspace *workspace, Arena *arena, const json_t *params) {
    File *file = open_file_of(workspace, arena, params);
    if (file && !workspace->client.watches_files) {
        workspace_forget_disk(workspace);
    }
}

void on_close(Workspace *workspace, Arena *arena, const json_t *params) {
    File *file = open_file_of(workspace, arena, params);
    if (file) {
        workspace_set_text(workspace, file, NULL, NULL, 0);
        json_decref(file->renames);
        file->renames = NULL;
    }
}

void on_disk_change(Workspace *workspace, Arena *arena, const json_t *params) {
    const json_t *changes = json_at(params, "changes");
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const char *uri = json_string_value(json_at(json_array_get(changes, i), "uri"));
        File *file = uri ? workspace_add(workspace, arena, path_of_uri(arena, uri)) : NULL;
        if (file && !file->uri) {
            workspace_set_text(workspace, file, NULL, NULL, 0);
        }
    }
}

void add_folders(Workspace *workspace, const json_t *folders) {
    for (size_t i = 0; i < json_array_size(folders); i++) {
        json_t *uri = json_at(json_array_get(folders, i), "uri");
        if (json_is_string(uri)) {
            json_add_once(workspace->folders, json_incref(uri));
            workspace->has_listed_folders = false;
        }
    }
}

/* A machine in a folder that has been removed still imports what it did, so it stays known. */
void on_folders_change(Workspace *workspace, Arena *arena, const json_t *params) {
    (void)arena;
    add_folders(workspace, json_at(params, "event.added"));
}
