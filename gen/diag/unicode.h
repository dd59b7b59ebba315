/* As much of UTF-8 and Unicode as it takes to check a file and to put a caret under a character. */
#ifndef T2GEN_DIAG_UNICODE_H
#define T2GEN_DIAG_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Character {
    uint32_t code; /* the byte itself if it is not valid */
    uint32_t size; /* in bytes, at least 1 */
    bool is_valid;
} Character;

/* The first character of `length` bytes, at least one. */
Character utf8_decode(const char *text, size_t length);
/* Whether the byte is inside a character, rather than its first. */
bool utf8_continues(char byte);

bool unicode_is_printable(uint32_t code);
/* The columns that a printable character takes on a terminal. */
uint32_t unicode_width(uint32_t code);

#endif
