/* Help with what is being typed: the names and words that fit, and the parameters of a call. */
#include "editor/lsp/describe.h"
#include "editor/lsp/place.h"
#include "editor/lsp/request.h"

#include <string.h>

enum { COMPLETION_KEYWORD = 14 };

/* A list shows locals first, then the spec's other names, then keywords. */
static void add_name(Arena *arena, json_t *items, const char *label, const Declared *declared) {
    bool is_local = KIND(declared->kind) & KINDS_OF_LOCALS;
    const char *comment = comment_of(arena, declared);
    json_array_append_new(items,
                          json_pack("{ss si so ss so*}", "label", label, "kind",
                                    name_kinds[declared->kind].completion_kind, "detail",
                                    json_text(arena, declaration_text(arena, declared)), "sortText",
                                    arena_printf(arena, "%d%s", !is_local, label), "documentation",
                                    *comment ? json_text(arena, comment) : NULL));
}

static void add_words(Arena *arena, json_t *items, const char *words) {
    for (size_t length = 0; words && *words; words += length + 1) {
        length = strcspn(words, " ");
        const char *word = arena_string(arena, words, length);
        json_array_append_new(items,
                              json_pack("{ss si ss}", "label", word, "kind", COMPLETION_KEYWORD,
                                        "sortText", arena_printf(arena, "2%s", word)));
    }
}

static bool fits(Cursor cursor, const Declared *owner, Fit fit, const Declared *declared) {
    uint32_t kind = KIND(declared->kind);
    if (!(fit.kinds & kind) ||
        (fit.needs_result && kind == KIND(NAME_FUNCTION) && !declared->type)) {
        return false;
    }
    if (!(kind & KINDS_OF_LOCALS)) {
        return true;
    }
    return (declared->owner == owner || declared->is_shared) &&
           index_find_value(cursor.index, owner, cursor.place.offset, declared->name->text) ==
               declared;
}

json_t *answer_completion(Request *request) {
    Arena *arena = request->arena;
    Cursor cursor = request_cursor(request);
    json_t *items = json_array();
    if (!cursor.place.source) {
        return items;
    }
    const Declared *owner = index_owner_at(cursor.index, cursor.place);
    Fit fit = fit_at(arena, cursor.place, owner);
    const char *trigger = json_string_value(json_at(request->params, "context.triggerCharacter"));
    if (trigger && (*trigger == ' ' ? !fit.is_narrow : !fit.path)) {
        return items;
    }
    size_t typed = fit.path ? strlen(fit.path) : 0;
    VEC_EACH (const Declared *const, name, cursor.index->names) {
        const Declared *declared = *name;
        if (!fits(cursor, owner, fit, declared)) {
            continue;
        }
        const char *label = declared->kind == NAME_MEMBER ? declaration_text(arena, declared)
                                                          : declared->name->text;
        if (!fit.path || strncmp(label, fit.path, typed) == 0) {
            add_name(arena, items, label + typed, declared);
        }
    }
    add_words(arena, items, fit.words);
    add_words(arena, items, fit.more_words);
    return items;
}

json_t *answer_signature_help(Request *request) {
    Arena *arena = request->arena;
    Cursor cursor = request_cursor(request);
    OpenCall call = cursor.place.source ? open_call_at(arena, cursor.place) : (OpenCall){0};
    uint32_t kinds = call.kinds & KINDS_OF_CALLEES
                         ? KINDS_OF_CALLEES
                         : call.kinds & (KINDS_WITH_BODIES | KIND(NAME_EVENT));
    const Declared *callee = call.name ? index_find(cursor.index, NULL, kinds, call.name) : NULL;
    if (!callee) {
        return NULL;
    }
    /* Offsets, since two parameters with no names may read alike. Up to the last, all is ASCII. */
    const char *label = declaration_text(arena, callee);
    json_t *parameters = json_array();
    size_t at = strcspn(label, "(") + 1;
    VEC_EACH (const AstVariable, parameter, *parameters_of(callee)) {
        const char *text = parameter_text(arena, parameter);
        json_t *place = request->workspace->client.takes_label_offsets
                            ? json_pack("[ii]", (int)at, (int)(at + strlen(text)))
                            : json_string(text);
        json_array_append_new(parameters, json_pack("{so}", "label", place));
        at += strlen(text) + strlen(", ");
    }
    const char *comment = comment_of(arena, callee);
    return json_pack("{s[{so so so*}] si si}", "signatures", "label", json_text(arena, label),
                     "parameters", parameters, "documentation",
                     *comment ? json_text(arena, comment) : NULL, "activeSignature", 0,
                     "activeParameter", (int)call.argument);
}
