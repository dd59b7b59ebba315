#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* Makes room for `extra` bytes and a NUL. */
static void reserve(Text *text, size_t extra) {
    size_t wanted = text->length + extra + 1;
    if (wanted <= text->capacity) {
        return;
    }
    size_t doubled = text->capacity ? text->capacity * 2 : 48;
    text->capacity = wanted > doubled ? wanted : doubled;
    char *grown = arena_alloc(text->arena, text->capacity, 1);
    text->bytes = text->length ? memcpy(grown, text->bytes, text->length) : grown;
}

void text_add_bytes(Text *text, const void *bytes, size_t length) {
    if (length == 0) {
        return;
    }
    reserve(text, length);
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_add(Text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

void text_add_char(Text *text, char character) {
    text_add_bytes(text, &character, 1);
}

void text_vprintf(Text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    reserve(text, 0);
    size_t room = text->capacity - text->length;
    size_t length = (size_t)vsnprintf(text->bytes + text->length, room, format, arguments);
    if (length >= room) {
        reserve(text, length);
        vsnprintf(text->bytes + text->length, length + 1, format, again);
    }
    text->length += length;
    va_end(again);
}

void text_printf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_truncate(Text *text, size_t length) {
    if (length < text->length) {
        text->length = length;
        text->bytes[length] = '\0';
    }
}

const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

const char *arena_printf(Arena *arena, const char *format, ...) {
    Text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text_string(&text);
}
