/* A rename is tried before it is handed out: each machine that it touches is compiled with the new
 * name, and must get no new error and no name that changes its meaning. */
#include "editor/lsp/positions.h"
#include "editor/lsp/request.h"
#include "editor/lsp/was.h"
#include "sema/compile.h"
#include "syntax/lexer.h"

#include <string.h>

typedef struct Renaming {
    Workspace *workspace;
    Sites sites;
    const char *name;
    const char *declared_as; /* with its `was`, if the user has typed that too */
} Renaming;

static const char *text_for(const Renaming *renaming, const Site *site) {
    return site->declares ? renaming->declared_as : renaming->name;
}

static FileContents read_renamed(void *context, Arena *arena, const char *path) {
    const Renaming *renaming = context;
    const File *file = workspace_find(renaming->workspace, arena, path);
    const Source *source = NULL;
    Text text = {.arena = arena};
    uint32_t done = 0;
    VEC_EACH (const Site, site, renaming->sites.list) {
        if (site->file == file) {
            source = site->span.source;
            text_add_bytes(&text, source->text + done, site->span.offset - done);
            text_add(&text, text_for(renaming, site));
            done = span_end(site->span).offset;
        }
    }
    if (!source) {
        const FileReader *reader = &renaming->workspace->reader;
        return reader->read(reader->context, arena, path);
    }
    text_add(&text, source->text + done);
    return (FileContents){.bytes = text_string(&text), .length = text.length};
}

static uint32_t count_errors_named(const Diagnostics *list, const char *name) {
    uint32_t count = 0;
    VEC_EACH (Diagnostic *const, message, list->items) {
        count += (*message)->severity == SEVERITY_ERROR && strcmp((*message)->name, name) == 0;
    }
    return count;
}

/* NULL if there is none. */
static const char *find_harm(Renaming *renaming, Arena *arena, const File *root) {
    const FileReader *present = &renaming->workspace->reader;
    const FileReader renamed = {read_renamed, renaming};
    Diagnostics before = {.arena = arena};
    Diagnostics after = {.arena = arena};
    compile_spec(arena, &before, present, root->path);
    compile_spec(arena, &after, &renamed, root->path);
    VEC_EACH (Diagnostic *const, message, after.items) {
        const char *name = (*message)->name;
        if (count_errors_named(&after, name) > count_errors_named(&before, name)) {
            return arena_printf(arena, "the new name would be an error: %s", (*message)->text);
        }
    }
    if (before.error_count == 0 && index_spec(arena, present, root->path)->mentions.count !=
                                       index_spec(arena, &renamed, root->path)->mentions.count) {
        return arena_printf(arena, "'%s' already means something else in the spec", renaming->name);
    }
    return NULL;
}

/* new_name = NAME { "." NAME } [ "was" NAME ], with dots only for a field */
static bool read_new_name(Renaming *renaming, Arena *arena, const char *typed, NameKind kind) {
    Lexer lexer = {.source = source_new(arena, "", typed, strlen(typed))};
    Text name = {.arena = arena};
    Token token;
    do {
        token = lexer_next(&lexer);
        if (token.kind != TOKEN_NAME) {
            return false;
        }
        text_printf(&name, "%s%s", name.length > 0 ? "." : "", span_text(arena, token.span));
        token = lexer_next(&lexer);
    } while (token.kind == TOKEN_DOT && (KIND(kind) & KINDS_OF_FIELDS));
    renaming->name = renaming->declared_as = text_string(&name);
    if (token_is_word(token, "was")) {
        token = lexer_next(&lexer);
        renaming->declared_as =
            arena_printf(arena, "%s was %s", renaming->name, span_text(arena, token.span));
        return token.kind == TOKEN_NAME && lexer_next(&lexer).kind == TOKEN_END;
    }
    return token.kind == TOKEN_END;
}

json_t *answer_prepare_rename(Request *request) {
    Cursor cursor = request_cursor(request);
    const Mention *mention = index_mention_at(cursor.index, cursor.place);
    return mention ? range_of(request->workspace, request->arena, mention->span) : NULL;
}

static json_t *edits_of(const Renaming *renaming, Arena *arena) {
    json_t *changes = json_object();
    VEC_EACH (const Site, site, renaming->sites.list) {
        const char *uri = workspace_uri(renaming->workspace, arena, site->file->path);
        if (!json_object_get(changes, uri)) {
            json_object_set_new(changes, uri, json_array());
        }
        json_array_append_new(
            json_object_get(changes, uri),
            edit_of(renaming->workspace, arena, site->span, text_for(renaming, site)));
    }
    return workspace_edit_of(renaming->workspace, arena, changes);
}

json_t *answer_rename(Request *request) {
    Arena *arena = request->arena;
    const char *typed = json_string_value(json_at(request->params, "newName"));
    Cursor cursor = request_cursor(request);
    const Mention *mention = index_mention_at(cursor.index, cursor.place);
    Renaming renaming = {.workspace = request->workspace};
    if (!typed) {
        return request_fail(request, INVALID_PARAMS, "the request needs a 'newName'");
    }
    if (!mention) {
        return request_fail(request, REQUEST_FAILED, "no name that the spec declares is here");
    }
    if (!read_new_name(&renaming, arena, typed, mention->of->kind)) {
        return request_fail(request, REQUEST_FAILED,
                            arena_printf(arena, "'%s' cannot be a name", typed));
    }
    renaming.sites = find_sites(request->workspace, arena, cursor, mention->of);
    if (!renaming.sites.is_whole) {
        return request_fail(request, REQUEST_FAILED,
                            "a syntax error or a missing import could hide a use; mend it first");
    }
    VEC_EACH (File *const, root, renaming.sites.roots) {
        const char *harm = find_harm(&renaming, arena, *root);
        if (harm) {
            return request_fail(request, REQUEST_FAILED, harm);
        }
    }
    remember_rename(request->file, mention->of, renaming.name);
    return edits_of(&renaming, arena);
}
