#include "script/reader.h"

#include "diag/lookalike.h"
#include "diag/unicode.h"

#include <string.h>

enum { LONGEST_QUOTED = 64, CONFLICT_MARKER_LENGTH = 7 };

const char *reader_peek(const ScriptReader *reader) {
    const char *text = reader->source->text + reader->at;
    while (*text == ' ' || *text == '\t') {
        text++;
    }
    return text;
}

Span reader_ahead(const ScriptReader *reader, size_t length) {
    uint32_t offset = (uint32_t)(reader_peek(reader) - reader->source->text);
    return (Span){reader->source, offset, (uint32_t)length};
}

Span reader_take(ScriptReader *reader, size_t length) {
    Span span = reader_ahead(reader, length);
    reader->at = span.offset + span.length;
    return span;
}

Span reader_since(const ScriptReader *reader, Span first) {
    return span_join(first, (Span){reader->source, reader->at, 0});
}

static bool is_word_byte(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '_';
}

size_t reader_word_length(const ScriptReader *reader) {
    const char *text = reader_peek(reader);
    size_t length = 0;
    while (is_word_byte(text[length])) {
        length++;
    }
    return length;
}

size_t reader_path_length(const ScriptReader *reader) {
    const char *text = reader_peek(reader);
    size_t length = reader_word_length(reader);
    while (length > 0 && (is_word_byte(text[length]) ||
                          (text[length] == '.' && is_word_byte(text[length + 1])))) {
        length++;
    }
    return length;
}

bool reader_at_line_end(const ScriptReader *reader) {
    char next = *reader_peek(reader);
    return next == '\0' || next == '\n' || next == '#';
}

bool reader_accept(ScriptReader *reader, const char *text) {
    const char *next = reader_peek(reader);
    size_t length = strlen(text);
    if (reader->has_failed || strncmp(next, text, length) != 0 ||
        (is_word_byte(text[0]) && is_word_byte(next[length]))) {
        return false;
    }
    reader_take(reader, length);
    return true;
}

void reader_expect(ScriptReader *reader, const char *text) {
    if (!reader_accept(reader, text)) {
        reader_fail_expecting(reader, arena_printf(reader->names->arena, "'%s'", text));
    }
}

Diagnostic *reader_fail(ScriptReader *reader, Span span, const char *name, const char *format,
                        ...) {
    if (reader->has_failed) {
        return &reader->ignored;
    }
    reader->has_failed = true;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *error = diag_verror(reader->diagnostics, span, name, format, arguments);
    va_end(arguments);
    return error;
}

static void reject_character(ScriptReader *reader, Character character) {
    Span span = reader_ahead(reader, character.size);
    Lookalike like = find_lookalike(character.code);
    Diagnostic *error =
        reader_fail(reader, span, "stray-character", "%s (U+%04X) cannot stand in a command",
                    like.name ? like.name : "this character", (unsigned)character.code);
    if (!like.name) {
        return;
    }
    if (like.meant[0] == '\0') {
        diag_fix(error, span, "", "delete it");
    } else {
        diag_fix(error, span, like.meant,
                 like.meant[0] == ' ' ? "type a plain space instead" : "type '%s' instead",
                 like.meant);
    }
}

Diagnostic *reader_fail_expecting(ScriptReader *reader, const char *wanted) {
    if (reader_at_line_end(reader)) {
        return reader_fail(reader, (Span){reader->source, reader->at, 0}, "expected",
                           "expected %s before the end of the line", wanted);
    }
    const char *text = reader_peek(reader);
    Span next = reader_ahead(reader, reader_word_length(reader));
    Character first = utf8_decode(text, reader->source->length - next.offset);
    if (first.code < ' ' || first.code > '~') {
        reject_character(reader, first);
    } else if (strspn(text, "<=>|") >= CONFLICT_MARKER_LENGTH) {
        reader_fail(reader, span_whole_line(next), "merge-conflict",
                    "this line is a marker of a merge conflict; finish the merge");
    }
    next.length += next.length == 0;
    return reader_fail(reader, next, "expected", "expected %s, not '%.*s'", wanted,
                       next.length < LONGEST_QUOTED ? (int)next.length : LONGEST_QUOTED, text);
}
