#include "editor/lsp/workspace.h"

#include "editor/lsp/uri.h"
#include "sema/imports.h"
#include "syntax/parser.h"

#include <string.h>

enum { DEEPEST_FOLDER = 32 };

static FileContents read_file(void *context, Arena *arena, const char *path) {
    const Workspace *workspace = context;
    const File *file = workspace_find(workspace, arena, path);
    if (file && file->uri) {
        return (FileContents){.bytes = file->text, .length = file->length};
    }
    if (!path_is_on_disk(path)) {
        return (FileContents){.problem = "the file that imports it is in no folder; save that"};
    }
    const FileReader *disk = workspace->host->reader;
    return disk->read(disk->context, arena, path);
}

void workspace_init(Workspace *workspace, Arena *arena, const LspHost *host) {
    *workspace = (Workspace){
        .arena = arena, .host = host, .reader = {read_file, workspace}, .folders = json_array()};
}

void workspace_free(Workspace *workspace) {
    VEC_EACH (File *, file, workspace->files) {
        arena_free(&(*file)->arena);
        json_decref((*file)->judgement);
        json_decref((*file)->published);
        json_decref((*file)->renames);
    }
    json_decref(workspace->folders);
}

File *workspace_find(const Workspace *workspace, Arena *arena, const char *path) {
    const char *key = path_key(arena, path_made_plain(arena, path));
    uint32_t number = map_find(&workspace->paths, key, strlen(key));
    return number == MAP_ABSENT ? NULL : workspace->files.items[number];
}

File *workspace_add(Workspace *workspace, Arena *arena, const char *path) {
    File *file = workspace_find(workspace, arena, path);
    if (!file) {
        path = path_made_plain(arena, path);
        const char *key = path_key(arena, path);
        map_add(workspace->arena, &workspace->paths, key, strlen(key), NULL);
        file = ARENA_NEW(workspace->arena, File);
        *file = (File){.path = arena_string(workspace->arena, path, strlen(path)),
                       .arena = arena_scratch(arena),
                       .changed_at = ++workspace->clock};
        VEC_PUSH(workspace->arena, workspace->files, file);
    }
    return file;
}

const char *workspace_uri(const Workspace *workspace, Arena *arena, const char *path) {
    const File *file = workspace_find(workspace, arena, path);
    return file && file->uri ? file->uri : uri_of_path(arena, path_made_plain(arena, path));
}

void workspace_set_text(Workspace *workspace, File *file, const char *uri, const char *text,
                        size_t length) {
    Arena renewed = arena_scratch(&file->arena);
    file->uri = uri ? arena_string(&renewed, uri, strlen(uri)) : NULL;
    file->text = uri ? arena_string(&renewed, text, length) : NULL;
    file->length = length;
    arena_free(&file->arena);
    file->arena = renewed;
    file->is_surveyed = file->is_machine = file->has_start = false;
    memset(&file->imports, 0, sizeof file->imports);
    file->changed_at = ++workspace->clock;
}

void workspace_forget_disk(Workspace *workspace) {
    VEC_EACH (File *const, file, workspace->files) {
        (*file)->has_looked_around = false;
        if (!(*file)->uri) {
            workspace_set_text(workspace, *file, NULL, NULL, 0);
        }
    }
}

static void survey(Workspace *workspace, File *file) {
    if (file->is_surveyed) {
        return;
    }
    file->is_surveyed = true;
    Arena scratch = arena_scratch(&file->arena);
    Diagnostics ignored = {.arena = &scratch};
    uint32_t token_count = 0;
    const Source *source = source_load(&ignored, &workspace->reader, file->path, (Span){0}, NULL);
    const AstFile *tree = source ? parse_file(&scratch, source, &ignored, &token_count) : NULL;
    for (uint32_t i = 0; tree && i < tree->decls.count; i++) {
        const AstDecl *decl = tree->decls.items[i];
        file->is_machine |= decl->kind == AST_DECL_MACHINE;
        file->has_start |= decl->kind == AST_DECL_START;
        if (decl->kind == AST_DECL_IMPORT) {
            const char *path = imported_path(&file->arena, decl);
            VEC_PUSH(&file->arena, file->imports, path);
        }
    }
    arena_free(&scratch);
}

static void add_specs(Workspace *workspace, Arena *arena, const char *folder, uint32_t depth) {
    if (path_is_on_disk(folder)) {
        SpecPaths paths = workspace->host->list_specs(workspace->host->self, arena, folder, depth);
        VEC_EACH (const char *, path, paths) {
            workspace_add(workspace, arena, *path);
        }
    }
}

/* Makes known the specs that may import the file. */
static void look_around(Workspace *workspace, Arena *arena, const File *file) {
    for (size_t i = 0; !workspace->has_listed_folders && i < json_array_size(workspace->folders);
         i++) {
        const char *uri = json_string_value(json_array_get(workspace->folders, i));
        add_specs(workspace, arena, path_of_uri(arena, uri), DEEPEST_FOLDER);
    }
    workspace->has_listed_folders = true;
    const char *folder = path_folder(arena, file->path);
    add_specs(workspace, arena, folder, 0);
    add_specs(workspace, arena, path_folder(arena, folder), 0);
}

/* A path that is being typed names no file, and must leave no record. */
static File *find_import(Workspace *workspace, Arena *arena, const char *path) {
    File *file = workspace_find(workspace, arena, path);
    if (file || read_file(workspace, arena, path).problem) {
        return file;
    }
    return workspace_add(workspace, arena, path);
}

Files workspace_read_by(Workspace *workspace, Arena *arena, File *root) {
    Files read = {0};
    uint64_t visit = root->visited_at = ++workspace->clock;
    VEC_PUSH(arena, read, root);
    for (uint32_t i = 0; i < read.count; i++) {
        File *file = read.items[i];
        survey(workspace, file);
        VEC_EACH (const char *, path, file->imports) {
            File *imported = find_import(workspace, arena, *path);
            if (imported && imported->visited_at != visit) {
                imported->visited_at = visit;
                VEC_PUSH(arena, read, imported);
            }
        }
    }
    return read;
}

bool files_have(Files files, const File *file) {
    VEC_EACH (File *const, other, files) {
        if (*other == file) {
            return true;
        }
    }
    return false;
}

static void add_importers(Workspace *workspace, Arena *arena, const File *file, bool are_open,
                          Files *roots) {
    for (uint32_t i = 0; i < workspace->files.count; i++) {
        File *other = workspace->files.items[i];
        survey(workspace, other);
        if (other->is_machine && (other->uri != NULL) == are_open &&
            files_have(workspace_read_by(workspace, arena, other), file)) {
            VEC_PUSH(arena, *roots, other);
        }
    }
}

Files workspace_roots_of(Workspace *workspace, Arena *arena, File *file) {
    Files roots = {0};
    survey(workspace, file);
    if (!file->is_machine) {
        if (!workspace->has_listed_folders || !file->has_looked_around) {
            look_around(workspace, arena, file);
            file->has_looked_around = true;
        }
        add_importers(workspace, arena, file, true, &roots);
        add_importers(workspace, arena, file, false, &roots);
    }
    if (roots.count == 0) {
        VEC_PUSH(arena, roots, file);
    }
    return roots;
}
