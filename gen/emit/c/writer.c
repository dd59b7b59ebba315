#include "emit/c/writer.h"

#include <string.h>

static void grow(Text *text, size_t room) {
    text->capacity = 2 * text->length + room + 1;
    text->bytes =
        memcpy(arena_alloc(text->arena, text->capacity, 1), text_string(text), text->length);
}

void expect_bytes(CWriter *writer, size_t count) {
    grow(&writer->text, count);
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

static void end_line(CWriter *writer) {
    add_bytes(&writer->text, "\n", 1);
    writer->text.bytes[writer->text.length] = '\0';
    writer->line_count++;
    writer->presumed_line++;
}

static void follow_origin(CWriter *writer) {
    const Source *origin = writer->origin;
    if (origin == writer->presumed && (!origin || writer->origin_line == writer->presumed_line)) {
        return;
    }
    uint32_t line = origin ? writer->origin_line : writer->line_count + 2;
    add_bytes(&writer->text, "#line ", strlen("#line "));
    add_number(&writer->text, line);
    if (origin != writer->presumed) {
        text_add_char(&writer->text, ' ');
        text_add(&writer->text,
                 c_literal(writer->text.arena, origin ? origin->path : writer->path));
    }
    end_line(writer);
    writer->presumed = origin;
    writer->presumed_line = line;
}

static bool is_label(const char *line, size_t length) {
    return (line[0] == 'c' && strncmp(line, "case ", strlen("case ")) == 0) ||
           (line[0] == 'd' && strncmp(line, "default:", strlen("default:")) == 0) ||
           (length > 2 && line[length - 2] == ':' && line[length - 1] == ';');
}

static void put_line(CWriter *writer, const char *line, size_t length) {
    if (length == 0) {
        end_line(writer);
        return;
    }
    writer->indent -= line[0] == '}';
    /* A brace within a function has no code, and so needs no place. */
    if (writer->path && (length > 1 || writer->indent == 0)) {
        follow_origin(writer);
    }
    for (uint32_t i = is_label(line, length); i < writer->indent && line[0] != '#'; i++) {
        add_bytes(&writer->text, "    ", 4);
    }
    add_bytes(&writer->text, line, length);
    end_line(writer);
    writer->indent += line[length - 1] == '{';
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
    end_line(writer);
}

void put_origin(CWriter *writer, Span span) {
    writer->origin = span.source;
    writer->origin_line = span.source && writer->path ? line_of(writer, span) : 0;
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
    return arena_string(writer->text.arena, text_string(&writer->formatted),
                        writer->formatted.length);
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
