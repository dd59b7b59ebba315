#include "editor/lsp/was.h"

#include "editor/lsp/judge.h"

#include <string.h>

enum { MOST_RENAMES = 32 };

static bool is_text(const json_t *rename, const char *key, const char *text) {
    return strcmp(json_string_value(json_at(rename, key)), text) == 0;
}

static const char *owner_name(const Declared *declared) {
    return declared->owner ? declared->owner->name->text : "";
}

static bool led_to(const json_t *rename, const Declared *declared) {
    return is_text(rename, "new", declared->name->text) &&
           is_text(rename, "owner", owner_name(declared)) &&
           json_integer_value(json_at(rename, "kind")) == declared->kind;
}

static bool is_settled(const json_t *rename, const Declared *declared) {
    bool is_known = is_text(rename, "old", declared->name->text);
    VEC_EACH (const AstName, former, declared->name->former) {
        is_known |= is_text(rename, "old", former->text);
    }
    return is_known;
}

/* After two renames in a row, it is still the first name that saves know. */
void remember_rename(File *file, const Declared *declared, const char *new_name) {
    const char *old_name = declared->name->text;
    if (strchr(old_name, '.') || strchr(new_name, '.')) {
        return; /* a path has no `was` */
    }
    file->renames = file->renames ? file->renames : json_array();
    for (size_t i = 0; i < json_array_size(file->renames); i++) {
        json_t *earlier = json_array_get(file->renames, i);
        if (led_to(earlier, declared) && !is_settled(earlier, declared)) {
            json_object_set_new(earlier, "new", json_string(new_name));
            return;
        }
    }
    json_array_append_new(file->renames,
                          json_pack("{si ss ss ss}", "kind", (int)declared->kind, "owner",
                                    owner_name(declared), "old", old_name, "new", new_name));
    if (json_array_size(file->renames) > MOST_RENAMES) {
        json_array_remove(file->renames, 0);
    }
}

void add_offers_of_was(Workspace *workspace, Arena *arena, File *file, json_t *messages) {
    if (!file->renames) {
        return;
    }
    Cursor cursor = cursor_at(workspace, arena, file, NULL);
    Diagnostics notes = {.arena = arena};
    for (size_t i = 0; i < json_array_size(file->renames); i++) {
        const json_t *rename = json_array_get(file->renames, i);
        const char *old_name = json_string_value(json_at(rename, "old"));
        /* A name's declaration is its first mention. */
        VEC_EACH (const Mention, mention, cursor.index->mentions) {
            if (mention->span.source != cursor.place.source || !led_to(rename, mention->of) ||
                is_settled(rename, mention->of)) {
                continue;
            }
            const AstDeclaredName *name = mention->of->name;
            Diagnostic *note = diag_remark(&notes, mention->span, "renamed",
                                           "older saves know '%s' as '%s'", name->text, old_name);
            diag_fix(note, span_end(name->span), arena_printf(arena, " was %s", old_name),
                     "to keep older saves working, add 'was %s'", old_name);
            break;
        }
    }
    VEC_EACH (Diagnostic *const, note, notes.items) {
        json_array_append_new(messages, judged_message(workspace, arena, *note, file->path));
    }
}
