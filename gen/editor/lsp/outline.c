/* A file's declarations, with the members of an enum and the handlers of a state under them. */
#include "editor/lsp/describe.h"
#include "editor/lsp/positions.h"
#include "editor/lsp/request.h"

enum { SYMBOL_METHOD = 6 };

typedef struct Entry {
    const char *name, *detail;
    int kind;
    Span whole, selection;
} Entry;

/* Returns the list for what is within it. */
static json_t *add_entry(const Request *request, json_t *list, Entry entry, const char *container) {
    const Workspace *workspace = request->workspace;
    Arena *arena = request->arena;
    json_t *symbol = json_pack("{so si}", "name", json_text(arena, entry.name), "kind", entry.kind);
    json_array_append_new(list, symbol);
    if (!workspace->client.nests_symbols) {
        json_merge(symbol,
                   json_pack("{so ss*}", "location", location_of(workspace, arena, entry.whole),
                             "containerName", container));
        return list;
    }
    json_merge(symbol, json_pack("{so so so s[]}", "detail", json_text(arena, entry.detail),
                                 "range", range_of(workspace, arena, entry.whole), "selectionRange",
                                 range_of(workspace, arena, entry.selection), "children"));
    return json_at(symbol, "children");
}

static void add_statement(const Request *request, json_t *list, const AstStmt *stmt,
                          const char *container) {
    if (stmt->kind == AST_STMT_HANDLER) {
        Span head = stmt->handler->head;
        Entry entry = {one_line(request->arena, head), "", SYMBOL_METHOD, stmt->span, head};
        add_entry(request, list, entry, container);
    }
    for (uint32_t i = 0; stmt->kind == AST_STMT_VARIABLES && i < stmt->variables.count; i++) {
        const AstVariable *variable = &stmt->variables.items[i];
        Entry entry = {variable->name.text, variable->type.text,
                       name_kinds[NAME_VARIABLE].symbol_kind, stmt->span, variable->name.span};
        add_entry(request, list, entry, container);
    }
}

static void add_declaration(const Request *request, json_t *outline, const Declared *declared) {
    const char *name = declared->name->text;
    Entry entry = {name, declaration_text(request->arena, declared),
                   name_kinds[declared->kind].symbol_kind, declared->decl->span,
                   declared->name->span};
    json_t *within = add_entry(request, outline, entry, NULL);
    if (declared->kind == NAME_ENUM) {
        VEC_EACH (const AstDeclaredName, member, declared->decl->members) {
            entry = (Entry){member->text, "", name_kinds[NAME_MEMBER].symbol_kind, member->span,
                            member->span};
            add_entry(request, within, entry, name);
        }
    } else if (KIND(declared->kind) & KINDS_WITH_BODIES) {
        AstStmts body = body_of(declared->decl->definition);
        VEC_EACH (const AstStmt *const, stmt, body) {
            add_statement(request, within, *stmt, name);
        }
    }
}

json_t *answer_outline(Request *request) {
    Cursor cursor = cursor_at(request->workspace, request->arena, request->file, NULL);
    json_t *outline = json_array();
    VEC_EACH (const Declared *const, declared, cursor.index->names) {
        if (!(*declared)->owner && (*declared)->name->span.source == cursor.place.source) {
            add_declaration(request, outline, *declared);
        }
    }
    return outline;
}
