#include "script/values.h"

#include "script/names.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

/* What comes next, past its minus sign. */
static const char *peek_magnitude(const ScriptReader *reader) {
    const char *text = reader_peek(reader);
    return text + (text[0] == '-');
}

/* Takes a number that ends at `end`, with any letters that cling to it: those make it wrong. */
static Span take_number(ScriptReader *reader, const char *end, const char *wanted) {
    const char *text = reader_peek(reader);
    size_t clinging =
        strspn(end, "0123456789._/abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    Span span = reader_take(reader, (size_t)(end - text) + clinging);
    if (clinging > 0) {
        reader_fail(reader, span, "bad-number", "'%.64s' is not %s",
                    span_text(reader->names->arena, span), wanted);
    }
    return span;
}

static int32_t read_character(ScriptReader *reader) {
    const char *text = reader_peek(reader);
    if (text[1] >= ' ' && text[1] <= '~' && text[1] != '\\' && text[2] == '\'') {
        reader_take(reader, 3);
        return text[1];
    }
    reader_fail(reader, reader_ahead(reader, 1), "bad-character",
                "single quotes hold one printable ASCII character; give any other as a number");
    return 0;
}

static int32_t read_integer(ScriptReader *reader) {
    const char *digits = peek_magnitude(reader);
    if (!is_digit(digits[0])) {
        reader_fail_expecting(reader, "a whole number");
        return 0;
    }
    bool is_hex = digits[0] == '0' && (digits[1] == 'x' || digits[1] == 'X');
    char *end = NULL;
    long long value = strtoll(reader_peek(reader), &end, is_hex ? 16 : 10);
    Span span = take_number(reader, end, "a whole number");
    if (digits[0] == '0' && is_digit(digits[1])) {
        reader_fail(reader, span, "octal",
                    "a number cannot begin with 0, since C would read it as octal");
    }
    if (value < INT32_MIN || value > (is_hex ? (long long)UINT32_MAX : INT32_MAX)) {
        reader_fail(reader, span, "out-of-range",
                    "this number does not fit an 'int', which goes from -2147483648 to 2147483647");
        return 0;
    }
    return (int32_t)(value > INT32_MAX ? value - UINT32_MAX - 1 : value);
}

static float read_float(ScriptReader *reader) {
    const char *digits = peek_magnitude(reader);
    bool is_named = strncmp(digits, "nan", 3) == 0 || strncmp(digits, "inf", 3) == 0;
    if (!is_named && !is_digit(digits[digits[0] == '.'])) {
        reader_fail_expecting(reader, "a number");
        return 0;
    }
    char *end = NULL;
    float value = strtof(reader_peek(reader), &end);
    Span span = take_number(reader, is_named ? digits + 3 : end + (*end == 'f'), "a number");
    if (isinf(value) && !is_named) {
        reader_fail(reader, span, "out-of-range",
                    "this number is too large for a 'float', which ends at about 3.4e38");
    }
    return value;
}

static bool read_bool(ScriptReader *reader) {
    if (reader_accept(reader, "true")) {
        return true;
    }
    if (!reader_accept(reader, "false")) {
        reader_fail_expecting(reader, "'true' or 'false'");
    }
    return false;
}

IrValue reader_value(ScriptReader *reader, const IrType *type) {
    switch (type->kind) {
    case IR_TYPE_FLOAT: return (IrValue){.f = read_float(reader)};
    case IR_TYPE_BOOL: return (IrValue){.i = read_bool(reader)};
    case IR_TYPE_ENUM:
        /* A number lets a script give a value that is out of range, as a game can. */
        if (!is_digit(*peek_magnitude(reader))) {
            return (IrValue){.i = reader_member(reader, type)};
        }
        break;
    case IR_TYPE_INT:
    case IR_TYPE_STRING:
    case IR_TYPE_FOREIGN: break;
    }
    return (IrValue){.i = *reader_peek(reader) == '\'' ? read_character(reader)
                                                       : read_integer(reader)};
}

/* Adds what the escape at `text` stands for. Returns its length, or 0 if it is none. */
static size_t add_escape(Text *bytes, const char *text) {
    static const char letters[] = "nrt\\\"'";
    static const char meanings[] = "\n\r\t\\\"'";
    const char *simple = memchr(letters, text[1], strlen(letters));
    if (simple) {
        text_add_char(bytes, meanings[simple - letters]);
        return 2;
    }
    if (text[1] != 'x' || !isxdigit((unsigned char)text[2]) || !isxdigit((unsigned char)text[3])) {
        return 0;
    }
    long byte = strtol((char[]){text[2], text[3], '\0'}, NULL, 16);
    text_add_char(bytes, (char)byte);
    return byte == 0 ? 0 : 4;
}

const char *reader_string(ScriptReader *reader) {
    Text bytes = {.arena = reader->names->arena};
    Span quote = reader_ahead(reader, 1);
    if (!reader_accept(reader, "\"")) {
        reader_fail_expecting(reader, "a string in double quotes");
    }
    while (!reader->has_failed && reader->source->text[reader->at] != '"') {
        const char *next = reader->source->text + reader->at;
        size_t length = *next == '\\' ? add_escape(&bytes, next) : strcspn(next, "\"\\\n");
        if (*next != '\\' && length > 0) {
            text_add_bytes(&bytes, next, length);
        } else if (*next != '\\') {
            reader_fail(reader, quote, "unclosed-string", "this string has no closing quote");
        } else if (length == 0) {
            reader_fail(reader, (Span){reader->source, reader->at, 1}, "bad-escape",
                        "a script's escapes are \\n, \\r, \\t, \\\", \\\\ and \\x01 to \\xFF");
        }
        reader->at += (uint32_t)length;
    }
    reader_accept(reader, "\"");
    return text_string(&bytes);
}

uint32_t reader_count(ScriptReader *reader, int32_t least) {
    Span start = reader_ahead(reader, 0);
    int32_t count = read_integer(reader);
    if (count < least) {
        reader_fail(reader, reader_since(reader, start), "out-of-range",
                    "this number must be at least %d", (int)least);
    }
    return (uint32_t)count;
}

ScriptList reader_list(ScriptReader *reader, const IrType *type, bool may_have_gaps) {
    Arena *arena = reader->names->arena;
    ScriptList list = {0};
    bool repeats = false;
    do {
        if (!repeats && reader_accept(reader, "repeat")) {
            reader_expect(reader, "(");
            repeats = true;
            list.repeat_at = list.items.count;
        }
        ScriptItem item = {.is_gap = may_have_gaps && reader_accept(reader, "_")};
        if (!item.is_gap) {
            item.value = reader_value(reader, type);
        }
        VEC_PUSH(arena, list.items, item);
    } while (reader_accept(reader, ","));

    if (repeats) {
        reader_expect(reader, ")");
        return list;
    }
    if (may_have_gaps) {
        VEC_PUSH(arena, list.items, (ScriptItem){.is_gap = true});
    }
    list.repeat_at = list.items.count - 1;
    return list;
}
