#include "diag/render.h"

#include "diag/unicode.h"

#include <string.h>

void json_add_string(Text *out, const char *string) {
    size_t length = strlen(string);
    text_add_char(out, '"');
    for (size_t at = 0; at < length;) {
        Character character = utf8_decode(string + at, length - at);
        if (!character.is_valid) {
            text_add(out, "\\ufffd");
        } else if (character.code == '"' || character.code == '\\') {
            text_printf(out, "\\%c", string[at]);
        } else if (character.code == '\n') {
            text_add(out, "\\n");
        } else if (!unicode_is_printable(character.code)) {
            text_printf(out, "\\u%04x", (unsigned)character.code);
        } else {
            text_add_bytes(out, string + at, character.size);
        }
        at += character.size;
    }
    text_add_char(out, '"');
}

static void add_place_and_text(Text *out, const char *path, Span span, const char *text) {
    text_add(out, ",\"file\":");
    if (path) {
        json_add_string(out, path);
    } else {
        text_add(out, "null");
    }
    if (span.source) {
        Span end = span_end(span);
        text_printf(out, ",\"line\":%u,\"column\":%u,\"end_line\":%u,\"end_column\":%u",
                    (unsigned)span_line(span), (unsigned)span_column(span),
                    (unsigned)span_line(end), (unsigned)span_column(end));
    } else {
        text_add(out, ",\"line\":null,\"column\":null,\"end_line\":null,\"end_column\":null");
    }
    text_add(out, ",\"message\":");
    json_add_string(out, text);
}

static void add_detail(Text *out, const Detail *detail) {
    static const char *const kinds[] = {
        [DETAIL_NOTE] = "note", [DETAIL_LINE] = "line", [DETAIL_HELP] = "help"};
    const Source *source = detail->span.source;
    text_printf(out, "{\"kind\":\"%s\"", kinds[detail->kind]);
    add_place_and_text(out, source ? source->path : NULL, detail->span, detail->text);
    if (detail->replacement) {
        text_add(out, ",\"replacement\":");
        json_add_string(out, detail->replacement);
    }
    text_add_char(out, '}');
}

void diag_render_json(Text *out, const Diagnostics *list) {
    text_add_char(out, '[');
    for (uint32_t i = 0; i < list->items.count; i++) {
        const Diagnostic *message = list->items.items[i];
        text_printf(out, "%s{\"severity\":\"%s\",\"name\":\"%s\"", i > 0 ? "," : "",
                    severity_name(message->severity), message->name);
        add_place_and_text(out, message->path, message->span, message->text);
        text_add(out, ",\"notes\":[");
        for (uint32_t j = 0; j < message->details.count; j++) {
            text_add(out, j > 0 ? "," : "");
            add_detail(out, &message->details.items[j]);
        }
        text_add(out, "]}");
    }
    text_add_char(out, ']');
}
