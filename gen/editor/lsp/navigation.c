/* From a name to its declaration, and to its other mentions. */
#include "editor/lsp/positions.h"
#include "editor/lsp/request.h"

/* The start of the file whose import stands at the cursor, or NULL. */
static json_t *imported_file(const Request *request, Cursor cursor) {
    VEC_EACH (const AstFile *const, tree, cursor.index->files.trees) {
        for (uint32_t i = 0; (*tree)->source == cursor.place.source && i < (*tree)->decls.count;
             i++) {
            const AstDecl *decl = (*tree)->decls.items[i];
            if (decl->kind != AST_DECL_IMPORT || cursor.place.offset < decl->span.offset ||
                cursor.place.offset >= span_end(decl->span).offset) {
                continue;
            }
            const char *path = imported_path(request->arena, decl);
            Span start = {.source = source_new(request->arena, path, "", 0)};
            return workspace_find(request->workspace, request->arena, path)
                       ? location_of(request->workspace, request->arena, start)
                       : NULL;
        }
    }
    return NULL;
}

json_t *answer_definition(Request *request) {
    Cursor cursor = request_cursor(request);
    const Mention *mention = index_mention_at(cursor.index, cursor.place);
    if (!mention) {
        workspace_read_by(request->workspace, request->arena, request->file);
        return imported_file(request, cursor);
    }
    return location_of(request->workspace, request->arena, mention->of->name->span);
}

json_t *answer_references(Request *request) {
    Cursor cursor = request_cursor(request);
    const Mention *mention = index_mention_at(cursor.index, cursor.place);
    if (!mention) {
        return NULL;
    }
    bool wants_declaration = json_is_true(json_at(request->params, "context.includeDeclaration"));
    json_t *locations = json_array();
    Sites sites = find_sites(request->workspace, request->arena, cursor, mention->of);
    VEC_EACH (const Site, site, sites.list) {
        if (wants_declaration || !site->declares) {
            json_array_append_new(locations,
                                  location_of(request->workspace, request->arena, site->span));
        }
    }
    return locations;
}

json_t *answer_highlight(Request *request) {
    Cursor cursor = request_cursor(request);
    const Mention *mention = index_mention_at(cursor.index, cursor.place);
    json_t *highlights = json_array();
    VEC_EACH (const Mention, other, cursor.index->mentions) {
        if (mention && other->of == mention->of && other->span.source == cursor.place.source) {
            json_t *range = range_of(request->workspace, request->arena, other->span);
            json_array_append_new(highlights, json_pack("{so}", "range", range));
        }
    }
    return highlights;
}
