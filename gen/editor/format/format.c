#include "editor/format/format.h"

#include "diag/input.h"
#include "editor/format/pieces.h"
#include "syntax/parser.h"

#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

static const char *first_line_end(const char *bytes, size_t length) {
    size_t at = 0;
    while (at < length && bytes[at] != '\n' && bytes[at] != '\r') {
        at++;
    }
    if (at == length || bytes[at] == '\n') {
        return "\n";
    }
    return at + 1 < length && bytes[at + 1] == '\n' ? "\r\n" : "\r";
}

/* Adds `text` with the byte order mark and the line ends of the original. */
static void add_encoded(Text *out, const Text *text, const char *original, size_t length) {
    size_t mark_length = strlen(BYTE_ORDER_MARK);
    if (length >= mark_length && memcmp(original, BYTE_ORDER_MARK, mark_length) == 0) {
        text_add(out, BYTE_ORDER_MARK);
    }
    const char *line_end = first_line_end(original, length);
    for (const char *line = text_string(text); *line;) {
        size_t line_length = strcspn(line, "\n");
        text_add_bytes(out, line, line_length);
        text_add(out, line_end);
        line += line_length + 1;
    }
}

const char *format_spec(Diagnostics *list, const char *path, const char *bytes, size_t length) {
    uint32_t earlier_errors = list->error_count;
    const Source *source = source_from_bytes(list, path, bytes, length);
    if (!source) {
        return NULL;
    }
    Arena scratch = arena_scratch(list->arena);
    uint32_t token_count = 0;
    const AstFile *file = parse_file(&scratch, source, list, &token_count);
    Text out = {.arena = list->arena};
    if (list->error_count == earlier_errors) {
        Pieces pieces = pieces_read(&scratch, file);
        pieces_shape(pieces, file);
        Text text = {.arena = &scratch};
        bool fits = pieces_print(&text, pieces);
        if (fits) {
            add_encoded(&out, &text, bytes, length);
        }
        if (!fits || out.length > INPUT_MAX_BYTES) {
            diag_file_error(list, path, "too-large",
                            "once formatted, the file would be larger than the limit of %d MiB",
                            INPUT_MAX_BYTES / (1024 * 1024));
        }
    }
    arena_free(&scratch);
    return list->error_count == earlier_errors ? text_string(&out) : NULL;
}
