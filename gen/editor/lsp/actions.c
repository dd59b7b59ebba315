/* The fixes of the messages at a place, as code actions. */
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
