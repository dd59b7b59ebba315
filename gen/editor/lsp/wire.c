#include "editor/lsp/wire.h"

#include "diag/unicode.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_HEADER = 4096, LONGEST_MESSAGE = 4 * INPUT_MAX_BYTES, KEPT_INBOX_BYTES = 1 << 20 };

static bool begins_with(const char *text, const char *lower_case) {
    while (*lower_case && tolower((unsigned char)*text) == *lower_case) {
        text++;
        lower_case++;
    }
    return !*lower_case;
}

/* The size of the header with its empty line, or 0 if more must arrive. */
static size_t header_size(const char *bytes, size_t size) {
    for (size_t at = 0; at < size && at < LONGEST_HEADER; at++) {
        if (begins_with(bytes + at, "\r\n\r\n")) {
            return at + 4;
        }
    }
    return size < LONGEST_HEADER ? 0 : LONGEST_HEADER;
}

/* The field need not begin a line, so that the stream is found again after a wrong length. */
static bool find_length(const char *header, size_t size, uint64_t *length) {
    static const char field[] = "content-length:";
    for (size_t at = 0; at + sizeof field < size; at++) {
        if (begins_with(header + at, field)) {
            const char *digits = header + at + sizeof field - 1;
            digits += strspn(digits, " \t");
            *length = strtoull(digits, NULL, 10);
            return isdigit((unsigned char)*digits);
        }
    }
    return false;
}

/* Whether the escape of a surrogate stands here, with one of these as its second digit. */
static bool is_surrogate(const char *text, size_t size, const char *seconds) {
    return size >= 6 && text[1] == 'u' && begins_with(text, "\\ud") && text[3] &&
           strchr(seconds, text[3]);
}

/* A buffer may hold half a surrogate pair, or bytes that are no UTF-8. Jansson would refuse the
 * message, and the server would lose track of the text. So each becomes a NUL, which takes one
 * column as they do, and which the front end reports as a fault of encoding. */
static Text without_broken_characters(Arena *arena, const char *bytes, size_t size) {
    Text text = {.arena = arena};
    for (size_t at = 0; at < size;) {
        const char *here = bytes + at;
        Character character = utf8_decode(here, size - at);
        if (is_surrogate(here, size - at, "89abAB") &&
            is_surrogate(here + 6, size - at - 6, "cdefCDEF")) {
            character.size = 12;
        } else if (is_surrogate(here, size - at, "89abcdefABCDEF")) {
            character = (Character){.size = 6};
        } else if (size - at > 1 && begins_with(here, "\\\\")) {
            character.size = 2;
        }
        text_add_bytes(&text, character.is_valid ? here : "\\u0000",
                       character.is_valid ? character.size : 6);
        at += character.size;
    }
    return text;
}

static Incoming decode(Arena *arena, const char *bytes, size_t size) {
    const size_t flags = JSON_DECODE_ANY | JSON_ALLOW_NUL;
    json_error_t error;
    json_t *message = json_loadb(bytes, size, flags, &error);
    if (!message) {
        Text mended = without_broken_characters(arena, bytes, size);
        message = json_loadb(text_string(&mended), mended.length, flags, NULL);
    }
    return (Incoming){message, message ? NULL : arena_printf(arena, "bad JSON: %s", error.text)};
}

/* Returns the bytes that it has used, or 0 if more must arrive. */
static size_t take_one(Arena *arena, Inbox *inbox, size_t at, Incomings *taken) {
    const char *bytes = text_string(&inbox->bytes) + at;
    size_t size = inbox->bytes.length - at;
    if (inbox->to_skip > 0) {
        size_t skipped = inbox->to_skip < size ? (size_t)inbox->to_skip : size;
        inbox->to_skip -= skipped;
        return skipped;
    }
    size_t header = header_size(bytes, size);
    uint64_t length = 0;
    if (header == 0) {
        return 0;
    }
    if (!find_length(bytes, header, &length)) {
        VEC_PUSH(arena, *taken, (Incoming){.problem = "the header has no Content-Length"});
        return header;
    }
    if (length > LONGEST_MESSAGE) {
        VEC_PUSH(arena, *taken, (Incoming){.problem = "the message is longer than 128 MiB"});
        inbox->to_skip = length;
        return header;
    }
    if (size - header < length) {
        return 0;
    }
    VEC_PUSH(arena, *taken, decode(arena, bytes + header, (size_t)length));
    return header + (size_t)length;
}

Incomings wire_take(Arena *arena, Inbox *inbox) {
    Incomings taken = {0};
    size_t at = 0;
    for (size_t used; (used = take_one(arena, inbox, at, &taken)) > 0;) {
        at += used;
    }
    size_t left = inbox->bytes.length - at;
    if (left == 0 && inbox->arena.size > KEPT_INBOX_BYTES) {
        arena_free(&inbox->arena);
        inbox->arena = arena_scratch(arena);
        inbox->bytes = (Text){.arena = &inbox->arena};
    } else if (at > 0) {
        memmove(inbox->bytes.bytes, inbox->bytes.bytes + at, left);
        text_truncate(&inbox->bytes, left);
    }
    return taken;
}

void wire_send(Arena *arena, const LspHost *host, json_t *message) {
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    const char *body = json_spell(arena, message);
    const char *framed =
        arena_printf(arena, "Content-Length: %lu\r\n\r\n%s", (unsigned long)strlen(body), body);
    host->send(host->self, framed, strlen(framed));
}

void wire_notify(Arena *arena, const LspHost *host, const char *method, json_t *params) {
    wire_send(arena, host, json_pack("{ss so}", "method", method, "params", params));
}
