#include "editor/lsp/cursor.h"

#include "editor/lsp/positions.h"

#include <stdlib.h>
#include <string.h>

static const Source *source_in(const Workspace *workspace, Arena *arena, const Index *index,
                               const File *file) {
    VEC_EACH (const AstFile *const, tree, index->files.trees) {
        if (workspace_find(workspace, arena, (*tree)->source->path) == file) {
            return (*tree)->source;
        }
    }
    return NULL;
}

Cursor cursor_at(Workspace *workspace, Arena *arena, File *file, const json_t *position) {
    Files roots = workspace_roots_of(workspace, arena, file);
    VEC_PUSH(arena, roots, file);
    Cursor cursor = {0};
    for (uint32_t i = 0; i < roots.count && !cursor.place.source; i++) {
        cursor.root = roots.items[i];
        cursor.index = index_spec(arena, &workspace->reader, cursor.root->path);
        cursor.place.source = source_in(workspace, arena, cursor.index, file);
    }
    if (cursor.place.source && position) {
        cursor.place.offset = offset_in_source(workspace, arena, cursor.place.source, position);
    }
    return cursor;
}

/* Two machines may each declare a name that a shared file uses. To a rename, those are one. */
typedef struct SiteSearch {
    Workspace *workspace;
    Arena *arena;
    Sites sites;
    Map seen;
    Files files, roots;
    VEC(const Index *) indexes; /* by root */
} SiteSearch;

static void add_sites(SiteSearch *search, uint32_t root, const Declared *declared) {
    Arena *arena = search->arena;
    const Index *index = search->indexes.items[root];
    if (!files_have(search->sites.roots, search->roots.items[root])) {
        VEC_PUSH(arena, search->sites.roots, search->roots.items[root]);
    }
    VEC_EACH (const Mention, mention, index->mentions) {
        if (mention->of != declared) {
            continue;
        }
        Span span = mention->span;
        File *file = workspace_add(search->workspace, arena, span.source->path);
        uintptr_t key[] = {(uintptr_t)file, span.offset};
        bool is_new = false;
        map_add(arena, &search->seen, key, sizeof key, &is_new);
        bool declares = span.source == declared->name->span.source &&
                        span.offset == declared->name->span.offset;
        if (is_new) {
            VEC_PUSH(arena, search->sites.list, (Site){file, span, declares});
        }
    }
}

static void add_roots_of(SiteSearch *search, File *file) {
    if (files_have(search->files, file)) {
        return;
    }
    VEC_PUSH(search->arena, search->files, file);
    Files roots = workspace_roots_of(search->workspace, search->arena, file);
    VEC_EACH (File *const, root, roots) {
        if (!files_have(search->roots, *root)) {
            const Index *index =
                index_spec(search->arena, &search->workspace->reader, (*root)->path);
            VEC_PUSH(search->arena, search->roots, *root);
            VEC_PUSH(search->arena, search->indexes, index);
            search->sites.is_whole &= index->is_whole;
        }
    }
}

static int compare_sites(const void *one, const void *other) {
    const Site *first = one;
    const Site *second = other;
    return first->file != second->file ? strcmp(first->file->path, second->file->path)
                                       : (first->span.offset > second->span.offset) -
                                             (first->span.offset < second->span.offset);
}

Sites find_sites(Workspace *workspace, Arena *arena, Cursor cursor, const Declared *declared) {
    SiteSearch search = {workspace, arena, .sites.is_whole = cursor.index->is_whole};
    VEC_PUSH(arena, search.roots, cursor.root);
    VEC_PUSH(arena, search.indexes, cursor.index);
    add_sites(&search, 0, declared);
    Map followed = {0};
    for (uint32_t i = 0; i < search.sites.list.count; i++) {
        Site site = search.sites.list.items[i];
        add_roots_of(&search, site.file);
        for (uint32_t root = 0; root < search.roots.count && search.roots.count > 1; root++) {
            const Index *index = search.indexes.items[root];
            Span place = {source_in(workspace, arena, index, site.file), site.span.offset, 0};
            const Mention *mention = index_mention_at(index, place);
            bool is_new = false;
            if (mention) {
                map_add(arena, &followed, &mention->of, sizeof mention->of, &is_new);
            }
            if (is_new) {
                add_sites(&search, root, mention->of);
            }
        }
    }
    if (search.sites.list.count > 1) {
        qsort(search.sites.list.items, search.sites.list.count, sizeof(Site), compare_sites);
    }
    return search.sites;
}
