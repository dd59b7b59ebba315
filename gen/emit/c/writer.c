#include "emit/c/writer.h"

#include <string.h>

static void grow(Text *text, size_t room) {
    text->capacity = 2 * text->length + room + 1;
    text->bytes =
        memcpy(arena_alloc(text->arena, text->capacity, 1), text_string(text), text->length);
}

/* A large machine has millions of pieces, so each is copied straight to its place. */
static inline char *room_for(Text *text, size_t length) {
    if (text->length + length >= text->capacity) {
        grow(text, length);
    }
    return text->bytes + text->length;
}

static inline void add_bytes(Text *text, const char *bytes, size_t length) {
    memcpy(room_for(text, length), bytes, length);
    text->length += length;
}

static void add_number(Text *text, int64_t number) {
    uint64_t magnitude = (uint64_t)(number < 0 ? -number : number);
    size_t length = number < 0 ? 2 : 1;
    for (uint64_t left = magnitude; left >= 10; left /= 10) {
        length++;
    }
    char *digits = room_for(text, length);
    text->length += length;
    digits[0] = '-';
    do {
        digits[--length] = (char)('0' + magnitude % 10);
        magnitude /= 10;
    } while (magnitude > 0);
}

static void expand(CWriter *writer, const char *format, va_list arguments) {
    Text *text = &writer->formatted;
    text->length = 0;
    for (const char *at = format;; at++) {
        const char *plain = at;
        while (*at != '\0' && *at != '$' && *at != '%' && *at != '@' && *at != '^') {
            at++;
        }
        add_bytes(text, plain, (size_t)(at - plain));
        if (*at == '\0') {
            text->bytes[text->length] = '\0';
            return;
        }
        if (*at == '^') {
            add_bytes(text, writer->top, strlen(writer->top));
        } else if (*at != '%') {
            add_bytes(text, *at == '$' ? writer->prefix : writer->macro_prefix,
                      writer->prefix_length);
        } else if (*++at == 's') {
            const char *string = va_arg(arguments, const char *);
            add_bytes(text, string, strlen(string));
        } else if (*at == 'd') {
            int number = va_arg(arguments, int);
            add_number(text, number);
        } else {
            add_number(text, va_arg(arguments, unsigned));
        }
    }
}

static void put_line(CWriter *writer, const char *text, size_t length) {
    writer->depth -= length > 0 && text[0] == '}';
    VEC_PUSH(writer->arena, writer->lines,
             (CLine){.text = arena_string(writer->arena, text, length),
                     .origin = writer->origin,
                     .origin_line = writer->origin_line,
                     .depth = writer->depth});
    writer->depth += length > 0 && text[length - 1] == '{';
}

static void put_lines(CWriter *writer, const char *format, va_list arguments) {
    expand(writer, format, arguments);
    const char *end = writer->formatted.bytes + writer->formatted.length;
    for (const char *line = writer->formatted.bytes; line <= end;) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        size_t length = (size_t)((newline ? newline : end) - line);
        put_line(writer, line, length);
        line += length + 1;
    }
}

void put(CWriter *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_lines(writer, format, arguments);
    va_end(arguments);
}

void put_if(CWriter *writer, bool is_wanted, const char *format, ...) {
    if (is_wanted) {
        va_list arguments;
        va_start(arguments, format);
        put_lines(writer, format, arguments);
        va_end(arguments);
    }
}

void put_gap(CWriter *writer) {
    put_line(writer, "", 0);
}

void put_verbatim(CWriter *writer, const char *text) {
    put_line(writer, text, strlen(text));
}

void move_lines_back(CWriter *writer, uint32_t first, uint32_t to) {
    CLine *lines = writer->lines.items;
    size_t count = writer->lines.count - first;
    const CLine *moved = arena_copy(writer->arena, lines + first, count, sizeof *lines);
    memmove(lines + to + count, lines + to, (first - to) * sizeof *lines);
    memcpy(lines + to, moved, count * sizeof *lines);
}

void put_origin(CWriter *writer, Span span) {
    writer->origin = span.source;
    writer->origin_line = span.source ? line_of(writer, span) : 0;
}

uint32_t line_of(CWriter *writer, Span span) {
    Indices starts = span.source->line_starts;
    uint32_t line = writer->recent_line;
    bool is_recent = line > 0 && line < starts.count && starts.items[line - 1] <= span.offset &&
                     span.offset < starts.items[line];
    writer->recent_line = is_recent ? line : span_line(span);
    return writer->recent_line;
}

const char *spell(CWriter *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    expand(writer, format, arguments);
    va_end(arguments);
    return arena_string(writer->arena, text_string(&writer->formatted), writer->formatted.length);
}

const char *c_literal(Arena *arena, const char *text) {
    Text literal = {.arena = arena};
    text_add_char(&literal, '"');
    unsigned char previous = 0;
    for (const unsigned char *at = (const unsigned char *)text; *at; previous = *at++) {
        bool is_comment_mark = (previous == '*' && *at == '/') || (previous == '/' && *at == '*');
        if (*at == '"' || *at == '\\' || (*at == '?' && previous == '?')) {
            text_printf(&literal, "\\%c", *at);
        } else if (*at == '\n') {
            text_add(&literal, "\\n");
        } else if (*at < ' ' || *at > '~' || is_comment_mark) {
            text_printf(&literal, "\\%03o", *at);
        } else {
            text_add_char(&literal, (char)*at);
        }
    }
    text_add_char(&literal, '"');
    return text_string(&literal);
}
