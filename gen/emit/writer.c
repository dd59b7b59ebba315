#include "emit/writer.h"

#include <string.h>

static void add_number(Text *text, int64_t number) {
    char digits[24];
    size_t at = sizeof digits;
    uint64_t left = (uint64_t)(number < 0 ? -number : number);
    do {
        digits[--at] = (char)('0' + left % 10);
        left /= 10;
    } while (left > 0);
    if (number < 0) {
        digits[--at] = '-';
    }
    text_add_bytes(text, digits + at, sizeof digits - at);
}

static void expand(Writer *writer, const char *format, va_list arguments) {
    Text *text = &writer->formatted;
    text_truncate(text, 0);
    for (const char *at = format;; at++) {
        size_t plain = strcspn(at, "$@%");
        text_add_bytes(text, at, plain);
        at += plain;
        if (*at == '\0') {
            return;
        }
        if (*at != '%') {
            text_add(text, *at == '$' ? writer->prefix : writer->macro_prefix);
            continue;
        }
        switch (*++at) {
        case 's': text_add(text, va_arg(arguments, const char *)); break;
        case 'd': add_number(text, va_arg(arguments, int)); break;
        case 'u': add_number(text, va_arg(arguments, unsigned)); break;
        default: text_add_char(text, *at); break;
        }
    }
}

static void end_line(Writer *writer) {
    text_add_char(&writer->text, '\n');
    writer->line_count++;
    writer->presumed_line++;
}

static void follow_origin(Writer *writer) {
    const Source *origin = writer->origin;
    if (origin == writer->presumed && (!origin || writer->origin_line == writer->presumed_line)) {
        return;
    }
    uint32_t line = origin ? writer->origin_line : writer->line_count + 2;
    text_add(&writer->text, "#line ");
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
    return strncmp(line, "case ", strlen("case ")) == 0 ||
           strncmp(line, "default:", strlen("default:")) == 0 ||
           (length > 2 && line[length - 2] == ':' && line[length - 1] == ';');
}

static void put_line(Writer *writer, const char *line, size_t length) {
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
        text_add(&writer->text, "    ");
    }
    text_add_bytes(&writer->text, line, length);
    end_line(writer);
    writer->indent += line[length - 1] == '{';
}

static void put_lines(Writer *writer, const char *format, va_list arguments) {
    expand(writer, format, arguments);
    for (const char *line = text_string(&writer->formatted);; line++) {
        size_t length = strcspn(line, "\n");
        put_line(writer, line, length);
        line += length;
        if (*line == '\0') {
            return;
        }
    }
}

void put(Writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_lines(writer, format, arguments);
    va_end(arguments);
}

void put_if(Writer *writer, bool is_wanted, const char *format, ...) {
    if (is_wanted) {
        va_list arguments;
        va_start(arguments, format);
        put_lines(writer, format, arguments);
        va_end(arguments);
    }
}

void put_gap(Writer *writer) {
    end_line(writer);
}

void put_origin(Writer *writer, Span span) {
    writer->origin = span.source;
    writer->origin_line = span.source && writer->path ? span_line(span) : 0;
}

const char *spell(Writer *writer, const char *format, ...) {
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
