#include "diag/source.h"

#include <stdbool.h>
#include <string.h>

const Source *source_new(Arena *arena, const char *path, const char *bytes, size_t length) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    size_t mark_length = sizeof byte_order_mark - 1;
    if (length >= mark_length && memcmp(bytes, byte_order_mark, mark_length) == 0) {
        bytes += mark_length;
        length -= mark_length;
    }
    Source *source = ARENA_NEW(arena, Source);
    source->path = arena_string(arena, path, strlen(path));
    char *text = ARENA_ARRAY(arena, char, length + 1);
    uint32_t kept = 0;
    uint32_t line_count = 1;
    for (size_t at = 0; at < length; at++) {
        if (bytes[at] != '\n' && bytes[at] != '\r') {
            text[kept++] = bytes[at];
        } else if (bytes[at] == '\n' || at + 1 == length || bytes[at + 1] != '\n') {
            text[kept++] = '\n';
            line_count++;
        }
    }
    uint32_t *starts = ARENA_ARRAY(arena, uint32_t, line_count);
    for (uint32_t at = 0, line = 1; at < kept; at++) {
        if (text[at] == '\n') {
            starts[line++] = at + 1;
        }
    }
    source->line_starts = (Indices){starts, line_count, line_count};
    source->text = text;
    source->length = kept;
    return source;
}

uint32_t span_line(Span span) {
    const Indices *starts = &span.source->line_starts;
    uint32_t low = 0;
    uint32_t high = starts->count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (starts->items[middle] <= span.offset) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low + 1;
}

uint32_t span_column(Span span) {
    uint32_t column = 1;
    uint32_t line_start = span.source->line_starts.items[span_line(span) - 1];
    for (uint32_t at = line_start; at < span.offset; at++) {
        column += ((unsigned char)span.source->text[at] & 0xC0) != 0x80;
    }
    return column;
}

Span span_join(Span first, Span last) {
    return (Span){first.source, first.offset, last.offset + last.length - first.offset};
}

Span span_start(Span span) {
    return (Span){span.source, span.offset, 0};
}

Span span_end(Span span) {
    return (Span){span.source, span.offset + span.length, 0};
}

const char *span_text(Arena *arena, Span span) {
    return arena_string(arena, span.source->text + span.offset, span.length);
}

Span span_whole_line(Span span) {
    const Source *source = span.source;
    uint32_t line = span_line(span);
    uint32_t start = source->line_starts.items[line - 1];
    bool is_last = line == source->line_starts.count;
    uint32_t end = is_last ? source->length : source->line_starts.items[line] - 1;
    return (Span){source, start, end - start};
}

Span span_indent(Span span) {
    Span line = span_whole_line(span);
    line.length = (uint32_t)strspn(line.source->text + line.offset, " \t");
    return line;
}
