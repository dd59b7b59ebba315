/* Imports are followed depth first, and each file is read once. Standard C cannot tell whether two
 * paths lead to one file, so they are taken to if they are equal without their "." and "..", or,
 * for links and absolute paths, if the files hold the same declarations byte for byte. */
#include "sema/imports.h"

#include "sema/limits.h"
#include "syntax/parser.h"

#include <string.h>

typedef struct LoadedFile {
    const Source *source;
    const AstDecl *following; /* the import that is being loaded from it, or NULL */
    bool declares;            /* it holds more than imports */
} LoadedFile;

typedef struct ImportLoader {
    Arena *arena;
    Diagnostics *diagnostics;
    const FileReader *reader;
    SpecFiles loaded;
    Map paths;       /* in plain form */
    Indices file_of; /* by path; MAP_ABSENT if it could not be read */
    VEC(LoadedFile) files;
    size_t bytes;
    uint32_t tokens;
    bool has_given_up;
} ImportLoader;

static bool is_separator(char character) {
#ifdef _WIN32
    return character == '/' || character == '\\';
#else
    return character == '/';
#endif
}

static bool is_absolute(const char *path) {
#ifdef _WIN32
    return is_separator(path[0]) || (path[0] != '\0' && path[1] == ':');
#else
    return is_separator(path[0]);
#endif
}

const char *imported_path(Arena *arena, const AstDecl *import) {
    const char *file = import->span.source->path;
    const char *path = import->text.value;
    size_t folder_length = is_absolute(path) ? 0 : strlen(file);
    while (folder_length > 0 && !is_separator(file[folder_length - 1])) {
        folder_length--;
    }
    while (path[0] == '.' && is_separator(path[1]) && !is_separator(path[2])) {
        path += 2;
    }
    return arena_printf(arena, "%.*s%s", (int)folder_length, file, path);
}

/* Each part that is left is followed by a slash. */
static Text plain_path(Arena *arena, const char *path) {
    Text plain = {.arena = arena};
    Indices removable = {0}; /* where each part that ".." can cancel begins */
    text_add(&plain, is_separator(path[0]) ? "/" : "");
    while (*path) {
        size_t length = 0;
        while (path[length] && !is_separator(path[length])) {
            length++;
        }
        bool is_parent = length == 2 && memcmp(path, "..", 2) == 0;
        if (is_parent && removable.count > 0) {
            text_truncate(&plain, removable.items[--removable.count]);
        } else if (length > 1 || (length == 1 && path[0] != '.')) {
            if (!is_parent) {
                VEC_PUSH(arena, removable, (uint32_t)plain.length);
            }
            text_add_bytes(&plain, path, length);
            text_add_char(&plain, '/');
        }
        path += path[length] ? length + 1 : length;
    }
    return plain;
}

static uint32_t number_path(ImportLoader *loader, const char *path, bool *is_new) {
    Text plain = plain_path(loader->arena, path);
    uint32_t number =
        map_add(loader->arena, &loader->paths, text_string(&plain), plain.length, is_new);
    if (*is_new) {
        VEC_PUSH(loader->arena, loader->file_of, MAP_ABSENT);
    }
    return number;
}

static uint32_t find_twin(const ImportLoader *loader, const Source *source) {
    for (uint32_t i = 0; i < loader->files.count; i++) {
        const LoadedFile *file = &loader->files.items[i];
        if (file->declares && file->source->length == source->length &&
            memcmp(file->source->text, source->text, source->length) == 0) {
            return i;
        }
    }
    return MAP_ABSENT;
}

static void report_cycle(ImportLoader *loader, const AstDecl *import, uint32_t first) {
    Diagnostic *error = diag_error(loader->diagnostics, import->text.span, "import-cycle",
                                   "'%s' imports itself", loader->files.items[first].source->path);
    for (uint32_t i = first; i < loader->files.count; i++) {
        const AstDecl *step = loader->files.items[i].following;
        if (step && step != import) {
            diag_note(error, step->text.span, "through this import");
        }
    }
    diag_help(error, "remove this import: every file of a spec sees the declarations of all");
}

/* NULL after an error. */
static const Source *read_import(ImportLoader *loader, const AstDecl *import, const char *path) {
    Span span = import->text.span;
    if (loader->paths.keys.count - 1 > SEMA_MAX_IMPORTS) {
        diag_error(loader->diagnostics, span, "too-large", "a spec may import at most %d files",
                   SEMA_MAX_IMPORTS);
        loader->has_given_up = true;
        return NULL;
    }
    const Source *source = source_load(loader->diagnostics, loader->reader, path, span, NULL);
    loader->bytes += source ? source->length : 0;
    if (loader->bytes > INPUT_MAX_BYTES) {
        diag_error(loader->diagnostics, span, "too-large",
                   "a spec and its imports may hold at most %d bytes in all", INPUT_MAX_BYTES);
        loader->has_given_up = true;
        return NULL;
    }
    return source;
}

static const AstFile *load_file(ImportLoader *loader, const Source *source, uint32_t path_number);

/* Recurses once a file, so at most SEMA_MAX_IMPORTS deep. */
static void follow_import(ImportLoader *loader, const AstDecl *import) {
    const char *path = imported_path(loader->arena, import);
    bool is_new = false;
    uint32_t number = number_path(loader, path, &is_new);
    if (is_new) {
        const Source *source = read_import(loader, import, path);
        if (!source) {
            loader->loaded.is_incomplete = true;
            return;
        }
        VEC_PUSH(loader->arena, loader->loaded.sources, source);
        loader->file_of.items[number] = find_twin(loader, source);
        if (loader->file_of.items[number] == MAP_ABSENT) {
            load_file(loader, source, number);
        }
    }
    uint32_t file = loader->file_of.items[number];
    if (file != MAP_ABSENT && loader->files.items[file].following) {
        report_cycle(loader, import, file);
    }
}

static const AstFile *load_file(ImportLoader *loader, const Source *source, uint32_t path_number) {
    const AstFile *tree = parse_file(loader->arena, source, loader->diagnostics, &loader->tokens);
    loader->loaded.is_incomplete |= tree->is_damaged;
    VEC_PUSH(loader->arena, loader->loaded.trees, tree);
    uint32_t file = loader->files.count;
    loader->file_of.items[path_number] = file;
    VEC_PUSH(loader->arena, loader->files, (LoadedFile){.source = source});
    for (uint32_t i = 0; i < tree->decls.count; i++) {
        loader->files.items[file].declares |= tree->decls.items[i]->kind != AST_DECL_IMPORT;
    }
    for (uint32_t i = 0; i < tree->decls.count && !loader->has_given_up; i++) {
        const AstDecl *decl = tree->decls.items[i];
        if (decl->kind == AST_DECL_IMPORT) {
            loader->files.items[file].following = decl;
            follow_import(loader, decl);
        } else {
            VEC_PUSH(loader->arena, loader->loaded.decls, decl);
        }
    }
    loader->files.items[file].following = NULL;
    return tree;
}

SpecFiles load_spec_files(Arena *arena, Diagnostics *diagnostics, const FileReader *reader,
                          const Source *spec) {
    ImportLoader loader = {
        .arena = arena, .diagnostics = diagnostics, .reader = reader, .bytes = spec->length};
    bool is_new = false;
    VEC_PUSH(arena, loader.loaded.sources, spec);
    const AstFile *tree = load_file(&loader, spec, number_path(&loader, spec->path, &is_new));
    loader.loaded.spec = tree;
    return loader.loaded;
}
