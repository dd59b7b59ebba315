/* A growing string in an arena. Start one as `Text text = {.arena = arena};`. */
#ifndef T2GEN_BASE_TEXT_H
#define T2GEN_BASE_TEXT_H

#include "base/arena.h"

#include <stdarg.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at)
#endif

typedef struct Text {
    Arena *arena;
    char *bytes; /* NULL until something is added; read it through text_string */
    size_t length, capacity;
} Text;

void text_add_bytes(Text *text, const void *bytes, size_t length);
void text_add(Text *text, const char *string);
void text_add_char(Text *text, char character);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* Keeps the first `length` bytes. */
void text_truncate(Text *text, size_t length);
/* NUL-terminated, and valid until the text next changes. */
const char *text_string(const Text *text);

/* A formatted string that lives as long as the arena. */
const char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
