/* Edits on request: the fixes of the messages at a place, and the formatter's. */
#include "diag/unicode.h"
#include "editor/format/format.h"
#include "editor/lsp/positions.h"
#include "editor/lsp/request.h"

#include <ctype.h>
#include <string.h>

/* A fix is worded to follow its message, and a menu shows it alone. */
static json_t *title_of(Arena *arena, const json_t *fix) {
    const char *text = json_string_value(json_at(fix, "title"));
    char *title = arena_string(arena, text, strlen(text));
    title[0] = (char)toupper((unsigned char)title[0]);
    return json_string(title);
}

json_t *answer_code_action(Request *request) {
    json_t *actions = json_array();
    const json_t *only = json_at(request->params, "context.only");
    if (!request->workspace->client.takes_code_actions ||
        (json_array_size(only) > 0 && !json_lists(only, "quickfix") && !json_lists(only, ""))) {
        return actions;
    }
    judge_changes(request->publisher, request->arena);
    json_t *messages = messages_about(request->workspace, request->arena, request->file);
    for (size_t i = 0; i < json_array_size(messages); i++) {
        json_t *diagnostic = json_at(json_array_get(messages, i), "diagnostic");
        const json_t *fixes = json_at(json_array_get(messages, i), "fixes");
        bool is_here =
            ranges_touch(json_at(diagnostic, "range"), json_at(request->params, "range"));
        for (size_t j = 0; is_here && j < json_array_size(fixes); j++) {
            const json_t *fix = json_array_get(fixes, j);
            json_t *edit = workspace_edit_of(request->workspace, request->arena,
                                             json_incref(json_at(fix, "changes")));
            json_add_once(actions,
                          json_pack("{so ss s[O] so}", "title", title_of(request->arena, fix),
                                    "kind", "quickfix", "diagnostics", diagnostic, "edit", edit));
        }
    }
    json_decref(messages);
    return actions;
}

/* One edit, of all between the first and the last difference. */
json_t *answer_formatting(Request *request) {
    Arena *arena = request->arena;
    const File *file = request->file;
    Diagnostics errors = {.arena = arena};
    const char *formatted = format_spec(&errors, file->path, file->text, file->length);
    if (!formatted) {
        return NULL; /* the error is underlined already, and an editor may format at each save */
    }
    const Source *old = source_new(arena, file->path, file->text, file->length);
    const Source *new = source_new(arena, file->path, formatted, strlen(formatted));
    uint32_t shorter = old->length < new->length ? old->length : new->length;
    uint32_t head = 0;
    uint32_t tail = 0;
    while (head < shorter && old->text[head] == new->text[head]) {
        head++;
    }
    while (head + tail < shorter &&
           old->text[old->length - 1 - tail] == new->text[new->length - 1 - tail]) {
        tail++;
    }
    if (head == old->length && head == new->length) {
        return json_array();
    }
    while (head > 0 && utf8_continues(old->text[head])) {
        head--;
    }
    while (tail > 0 && utf8_continues(old->text[old->length - tail])) {
        tail--;
    }
    const char *replacement = span_text(arena, (Span){new, head, new->length - head - tail});
    return json_pack("[o]", edit_of(request->workspace, arena,
                                    (Span){old, head, old->length - head - tail}, replacement));
}
