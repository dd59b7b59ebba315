/* The values of numbers, characters and strings. They are C's, without octal numbers and without
 * suffixes but `f`. */
#include "syntax/parsing.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void reject_suffix(Parser *parser, const char *text, const char *suffix) {
    Span span = parser->current.span;
    uint32_t digits = (uint32_t)(suffix - text);
    Span suffix_span = {span.source, span.offset + digits, span.length - digits};
    Diagnostic *error = parser_fail(parser, span, "bad-number", "'%.64s' is not a number", text);
    if (strspn(suffix, "uUlL") == suffix_span.length) {
        diag_fix(error, suffix_span, "", "every number has 32 bits, so it needs no suffix");
    } else if (strcmp(suffix, "f") == 0 || strcmp(suffix, "F") == 0) {
        diag_fix(error, span_start(suffix_span), ".0", "a float needs a point");
    } else if (suffix[0] == 's') {
        diag_fix(error, suffix_span, " seconds", "a unit is a word of its own");
    } else if (suffix[0] == 't') {
        diag_fix(error, suffix_span, " ticks", "a unit is a word of its own");
    } else if (strcmp(suffix, "ms") == 0) {
        diag_fix(error, span, arena_printf(parser->arena, "%g seconds", strtod(text, NULL) / 1000),
                 "time is counted in seconds or in ticks");
    } else {
        diag_help(error,
                  "numbers are written as 12, 0xFF, 0.5 or 1e3, and no name begins with a digit");
    }
}

static float read_real(Parser *parser, const char *text) {
    char *suffix = NULL;
    float value = strtof(text, &suffix);
    if (suffix[0] && (tolower((unsigned char)suffix[0]) != 'f' || suffix[1])) {
        reject_suffix(parser, text, suffix);
    } else if (isinf(value)) {
        parser_report(parser, parser->current.span, "out-of-range",
                      "this number is too large for a 'float', which ends at about 3.4e38");
    }
    return value;
}

static void reject_octal(Parser *parser, const char *text) {
    Span span = parser->current.span;
    Diagnostic *error = parser_report(
        parser, span, "octal", "a number cannot begin with 0, since C would read it as octal");
    uint32_t zeros = (uint32_t)strspn(text, "0");
    span.length = zeros - (zeros == span.length);
    diag_fix(error, span, "", "for a decimal number, leave the zero out");
}

static int32_t read_integer(Parser *parser, const char *text, bool is_negated) {
    bool is_hex = text[0] == '0' && tolower((unsigned char)text[1]) == 'x';
    char *suffix = NULL;
    unsigned long long value = strtoull(text, &suffix, is_hex ? 16 : 10);
    if (suffix[0]) {
        reject_suffix(parser, text, suffix);
    } else if (!is_hex && text[0] == '0' && text[1]) {
        reject_octal(parser, text);
    } else if (value > (is_hex ? UINT32_MAX : (uint32_t)INT32_MAX + is_negated)) {
        Diagnostic *error = parser_report(
            parser, parser->current.span, "out-of-range",
            "this number does not fit an 'int', which goes from -2147483648 to 2147483647");
        if (!is_hex) {
            diag_fix(error, span_end(parser->current.span), ".0", "a 'float' can be larger");
        }
    }
    uint32_t bits = is_negated ? 0U - (uint32_t)value : (uint32_t)value;
    return bits <= INT32_MAX ? (int32_t)bits : -(int32_t)~bits - 1;
}

/* Only an integer is read with its minus sign. */
void parse_number(Parser *parser, AstExpr *literal, bool is_negated) {
    const char *text = parser_text(parser, parser->current.span);
    if (parser->current.kind == TOKEN_REAL) {
        literal->kind = AST_EXPR_FLOAT;
        literal->float_value = read_real(parser, text);
    } else {
        literal->kind = AST_EXPR_INT;
        literal->int_value = read_integer(parser, text, is_negated);
    }
    parser_advance(parser);
}

/* Reads up to `most` digits at `*at`. A value past any character's stops growing. */
static uint32_t read_digits(const char **at, uint32_t base, uint32_t most) {
    static const char digits[] = "0123456789abcdef";
    uint32_t value = 0;
    for (const char *digit;
         most > 0 && (digit = memchr(digits, tolower((unsigned char)**at), base)) != NULL; most--) {
        value = value > 0x10FFFF ? value : value * base + (uint32_t)(digit - digits);
        ++*at;
    }
    return value;
}

static void add_utf8(Text *bytes, uint32_t code) {
    static const unsigned char first_bits[] = {0x00, 0xC0, 0xE0, 0xF0};
    uint32_t following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text_add_char(bytes, (char)(first_bits[following] | code >> (6 * following)));
    while (following-- > 0) {
        text_add_char(bytes, (char)(0x80 | (code >> (6 * following) & 0x3F)));
    }
}

/* Adds the escape that follows a backslash at `*at`, and moves past it. Returns what is wrong with
 * it, or NULL. */
static const char *add_escape(Text *bytes, const char **at) {
    static const char letters[] = "abfnrtv\\'\"?";
    static const char meanings[] = "\a\b\f\n\r\t\v\\'\"?";
    char letter = *(*at)++;
    const char *digits = *at;
    const char *simple = strchr(letters, letter);
    if (simple) {
        text_add_char(bytes, meanings[simple - letters]);
    } else if (letter == 'u' || letter == 'U') {
        uint32_t length = letter == 'u' ? 4 : 8;
        uint32_t code = read_digits(at, 16, length);
        if (*at != digits + length || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
            return "this escape names no character: '\\u' takes four hex digits, and '\\U' eight";
        }
        add_utf8(bytes, code);
    } else if (letter == 'x' || (letter >= '0' && letter <= '7')) {
        *at -= letter != 'x';
        uint32_t value = letter == 'x' ? read_digits(at, 16, UINT32_MAX) : read_digits(at, 8, 3);
        if (value > 0xFF || (letter == 'x' && *at == digits)) {
            return "this escape names no byte: those go from '\\x00' to '\\xFF'";
        }
        text_add_char(bytes, (char)value);
    } else {
        *at -= (unsigned char)letter >= 0x80; /* so as not to mark half of a character */
        return "this is no escape of C's; a backslash itself is written '\\\\'";
    }
    return NULL;
}

/* Adds what stands between the current token's quotes. Returns false after an error. */
static bool add_quoted(Parser *parser, Text *bytes) {
    Span span = parser->current.span;
    const char *text = span.source->text;
    const char *end = text + span.offset + span.length - 1;
    for (const char *at = text + span.offset + 1; at < end;) {
        const char *start = at++;
        if (*start != '\\') {
            text_add_char(bytes, *start);
            continue;
        }
        const char *problem = add_escape(bytes, &at);
        if (!problem && *end == '"' && bytes->bytes[bytes->length - 1] == '\0') {
            problem = "a string cannot hold a NUL, since C would end it there";
        }
        if (problem) {
            Span escape = {span.source, (uint32_t)(start - text), (uint32_t)(at - start)};
            parser_report(parser, escape, "bad-escape", "%s", problem);
            return false;
        }
    }
    return true;
}

int32_t parse_character(Parser *parser) {
    Span span = parser->current.span;
    Text bytes = {.arena = parser->arena};
    if (add_quoted(parser, &bytes) &&
        (bytes.length != 1 || (unsigned char)bytes.bytes[0] >= 0x80)) {
        Diagnostic *error = parser_report(parser, span, "bad-character",
                                          "single quotes hold exactly one ASCII character");
        const char *quoted = arena_printf(parser->arena, "\"%.*s\"", (int)span.length - 2,
                                          span.source->text + span.offset + 1);
        diag_fix(error, span, quoted, "a string has double quotes");
    }
    parser_advance(parser);
    return text_string(&bytes)[0];
}

/* string = TEXT { TEXT } */
const char *parse_string(Parser *parser) {
    Span first = parser->current.span;
    Text bytes = {.arena = parser->arena};
    while (parser_at(parser, TOKEN_TEXT)) {
        add_quoted(parser, &bytes);
        parser_advance(parser);
    }
    if (bytes.length > AST_MAX_STRING_LENGTH) {
        parser_report(parser, first, "too-long", "this string is longer than the limit of %d bytes",
                      AST_MAX_STRING_LENGTH);
    }
    return text_string(&bytes);
}
