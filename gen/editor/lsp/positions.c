#include "editor/lsp/positions.h"

#include "diag/unicode.h"
#include "editor/lsp/uri.h"

#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

static json_int_t line_of(const json_t *position) {
    return json_integer_value(json_object_get(position, "line"));
}

static json_int_t column_of(const json_t *position) {
    return json_integer_value(json_object_get(position, "character"));
}

bool is_position(const json_t *position) {
    return json_is_integer(json_object_get(position, "line")) && line_of(position) >= 0 &&
           json_is_integer(json_object_get(position, "character")) && column_of(position) >= 0;
}

bool is_range(const json_t *range) {
    return is_position(json_at(range, "start")) && is_position(json_at(range, "end"));
}

static bool is_before(const json_t *position, const json_t *other) {
    return line_of(position) != line_of(other) ? line_of(position) < line_of(other)
                                               : column_of(position) < column_of(other);
}

bool ranges_touch(const json_t *range, const json_t *other) {
    return !is_before(json_at(range, "end"), json_at(other, "start")) &&
           !is_before(json_at(other, "end"), json_at(range, "start"));
}

static uint32_t units_of(Encoding encoding, Character character) {
    return encoding == ENCODING_UTF8 ? character.size
                                     : 1U + (encoding == ENCODING_UTF16 && character.size == 4);
}

/* A column within a character means its start. */
static size_t advance(Encoding encoding, const char *text, size_t length, size_t at,
                      json_int_t columns) {
    while (at < length && text[at] != '\n' && text[at] != '\r') {
        Character character = utf8_decode(text + at, length - at);
        columns -= units_of(encoding, character);
        if (columns < 0) {
            break;
        }
        at += character.size;
    }
    return at;
}

size_t offset_in_text(Encoding encoding, const char *text, size_t length, const json_t *position) {
    size_t at = 0;
    for (json_int_t lines = line_of(position); lines > 0 && at < length; at++) {
        lines -= text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n');
    }
    return advance(encoding, text, length, at, column_of(position));
}

/* The columns before the first byte of a Source: a client may send the mark that it leaves out. */
static uint32_t margin_of(const Workspace *workspace, Arena *arena, const Source *source) {
    const File *file = workspace_find(workspace, arena, source->path);
    size_t size = sizeof BYTE_ORDER_MARK - 1;
    bool has_mark = file && file->uri && strncmp(file->text, BYTE_ORDER_MARK, size) == 0;
    return has_mark ? units_of(workspace->client.encoding, utf8_decode(BYTE_ORDER_MARK, size)) : 0;
}

uint32_t offset_in_source(const Workspace *workspace, Arena *arena, const Source *source,
                          const json_t *position) {
    json_int_t line = line_of(position);
    if (line >= source->line_starts.count) {
        return source->length;
    }
    json_int_t columns = column_of(position) - (line ? 0 : margin_of(workspace, arena, source));
    return (uint32_t)advance(workspace->client.encoding, source->text, source->length,
                             source->line_starts.items[line], columns);
}

static json_t *position_of(const Workspace *workspace, Arena *arena, Span place) {
    const Source *source = place.source;
    uint32_t line = span_line(place) - 1;
    uint32_t column = line ? 0 : margin_of(workspace, arena, source);
    for (uint32_t at = source->line_starts.items[line]; at < place.offset && at < source->length;) {
        Character character = utf8_decode(source->text + at, source->length - at);
        column += units_of(workspace->client.encoding, character);
        at += character.size;
    }
    return json_pack("{sI sI}", "line", (json_int_t)line, "character", (json_int_t)column);
}

json_t *range_of(const Workspace *workspace, Arena *arena, Span span) {
    return json_pack("{so so}", "start", position_of(workspace, arena, span), "end",
                     position_of(workspace, arena, span_end(span)));
}

json_t *location_of(const Workspace *workspace, Arena *arena, Span span) {
    return json_pack("{so so}", "uri",
                     json_text(arena, workspace_uri(workspace, arena, span.source->path)), "range",
                     range_of(workspace, arena, span));
}

static const char *line_end_of(const Workspace *workspace, Arena *arena, const Source *source) {
    FileContents file = workspace->reader.read(workspace->reader.context, arena, source->path);
    const char *end = file.problem ? NULL : strpbrk(file.bytes, "\r\n");
    return !end || *end == '\n' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
}

json_t *edit_of(const Workspace *workspace, Arena *arena, Span span, const char *replacement) {
    const char *end = strchr(replacement, '\n') ? line_end_of(workspace, arena, span.source) : "";
    Text text = {.arena = arena};
    for (const char *at = replacement; *at; at++) {
        if (*at == '\n') {
            text_add(&text, end);
        } else {
            text_add_char(&text, *at);
        }
    }
    return json_pack("{so so}", "range", range_of(workspace, arena, span), "newText",
                     json_text(arena, text_string(&text)));
}

json_t *workspace_edit_of(const Workspace *workspace, Arena *arena, json_t *changes) {
    if (!workspace->client.takes_versioned_edits) {
        return json_pack("{so}", "changes", changes);
    }
    json_t *documents = json_array();
    const char *uri = NULL;
    json_t *edits = NULL;
    json_object_foreach(changes, uri, edits) {
        const File *file = workspace_find(workspace, arena, path_of_uri(arena, uri));
        json_t *version = file && file->uri ? json_integer(file->version) : json_null();
        json_array_append_new(documents, json_pack("{s{ss so} sO}", "textDocument", "uri", uri,
                                                   "version", version, "edits", edits));
    }
    json_decref(changes);
    return json_pack("{so}", "documentChanges", documents);
}
