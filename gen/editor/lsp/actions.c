/* Edits on request: the fixes of the messages at a place, and the formatter's. */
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

static Span space_at(const Source *source, uint32_t offset) {
    return (Span){source, offset, (uint32_t)strspn(source->text + offset, " \t\f\v\n")};
}

/* The formatter changes only white space. An edit for each gap keeps the cursor and marks in place.
 */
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
    json_t *edits = json_array();
    for (uint32_t old_at = 0, new_at = 0; old_at <= old->length; old_at++, new_at++) {
        Span gap = space_at(old, old_at);
        Span wanted = space_at(new, new_at);
        if (gap.length != wanted.length ||
            memcmp(old->text + old_at, new->text + new_at, gap.length) != 0) {
            json_array_append_new(
                edits, edit_of(request->workspace, arena, gap, span_text(arena, wanted)));
        }
        old_at += gap.length;
        new_at += wanted.length;
        if (old->text[old_at] != new->text[new_at]) {
            json_decref(edits);
            return request_fail(request, REQUEST_FAILED, "the formatter would change a token");
        }
    }
    return edits;
}
