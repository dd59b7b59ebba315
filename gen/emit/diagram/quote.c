#include "emit/diagram/quote.h"

#include "diag/render.h"
#include "diag/unicode.h"

#include <string.h>

static bool is_blank(char character) {
    return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

/* The length of the comment or the blank at `at`, or 0. */
static size_t gap_length(const char *at) {
    if (at[0] == '/' && at[1] == '/') {
        return strcspn(at, "\n");
    }
    if (at[0] == '/' && at[1] == '*') {
        return (size_t)(strstr(at + 2, "*/") + 2 - at);
    }
    return is_blank(*at);
}

/* The length of the literal or the character at `at`. */
static size_t piece_length(const char *at) {
    size_t length = 1;
    if (*at == '"' || *at == '\'') {
        while (at[length] != *at) {
            length += at[length] == '\\' ? 2 : 1;
        }
        length++;
    }
    return length;
}

static void shorten(Text *text) {
    size_t characters = 0;
    for (size_t at = 0; at < text->length; at++) {
        bool begins_character = !utf8_continues(text->bytes[at]);
        if (begins_character && ++characters > DIAGRAM_MAX_LINE_CHARACTERS) {
            text_truncate(text, at);
            text_add(text, "...");
            return;
        }
    }
}

const char *diagram_quote(Arena *arena, Span span) {
    enum { ENOUGH_BYTES = 4 * (DIAGRAM_MAX_LINE_CHARACTERS + 1) };
    Text line = {.arena = arena};
    const char *at = span.source->text + span.offset;
    bool follows_gap = false;
    for (const char *end = at + span.length; at < end && line.length < ENOUGH_BYTES;) {
        size_t gap = gap_length(at);
        size_t length = gap ? gap : piece_length(at);
        if (!gap && (*at != ';' || at + 1 < end)) {
            text_add(&line, follows_gap ? " " : "");
            text_add_printable(&line, at, length < ENOUGH_BYTES ? length : ENOUGH_BYTES);
        }
        follows_gap = gap > 0;
        at += length;
    }
    shorten(&line);
    return text_string(&line);
}
