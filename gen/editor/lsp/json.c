#include "editor/lsp/json.h"

#include "diag/unicode.h"

#include <string.h>

enum { LONGEST_KEY = 47 };

json_t *json_at(const json_t *value, const char *path) {
    for (;;) {
        char key[LONGEST_KEY + 1] = "";
        size_t length = strcspn(path, ".");
        memcpy(key, path, length < LONGEST_KEY ? length : LONGEST_KEY);
        json_t *member = json_object_get(value, key);
        if (!path[length]) {
            return member;
        }
        value = member;
        path += length + 1;
    }
}

bool json_lists(const json_t *array, const char *string) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *item = json_string_value(json_array_get(array, i));
        if (item && strcmp(item, string) == 0) {
            return true;
        }
    }
    return false;
}

json_t *json_text(Arena *arena, const char *text) {
    json_t *string = json_string(text);
    if (string) {
        return string;
    }
    Text valid = {.arena = arena};
    for (size_t at = 0, length = strlen(text); at < length;) {
        Character character = utf8_decode(text + at, length - at);
        if (character.is_valid) {
            text_add_bytes(&valid, text + at, character.size);
        } else {
            text_add(&valid, "\xEF\xBF\xBD");
        }
        at += character.size;
    }
    return json_string(text_string(&valid));
}

void json_add_once(json_t *array, json_t *item) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (json_equal(json_array_get(array, i), item)) {
            json_decref(item);
            return;
        }
    }
    json_array_append_new(array, item);
}

void json_merge(json_t *object, json_t *more) {
    json_object_update(object, more);
    json_decref(more);
}

static int add_piece(const char *bytes, size_t size, void *text) {
    text_add_bytes(text, bytes, size);
    return 0;
}

const char *json_spell(Arena *arena, json_t *value) {
    Text text = {.arena = arena};
    json_dump_callback(value, add_piece, &text, JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(value);
    return text_string(&text);
}
