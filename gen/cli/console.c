#include "cli/console.h"

#include "cli/system.h"
#include "diag/render.h"

#include <stdlib.h>

bool console_is_terminal(FILE *stream) {
    return system_is_terminal(stream);
}

/* By no-color.org, a NO_COLOR that is empty counts as not set. */
static bool uses_colour(void) {
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && system_shows_colour(stderr);
}

/* One write keeps a message whole when several runs share a terminal. */
static void print(const Text *text) {
    fflush(stdout);
    fputs(text_string(text), stderr);
    fflush(stderr);
}

void console_error(const char *format, ...) {
    Arena arena = {0};
    Text message = {.arena = &arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);

    Text line = {.arena = &arena};
    text_add(&line, uses_colour() ? "t2gen: \033[1;31merror:\033[0m " : "t2gen: error: ");
    text_add_printable(&line, message.bytes, message.length);
    text_add_char(&line, '\n');
    print(&line);
    arena_free(&arena);
}

void console_diagnostics(Arena *arena, const Diagnostics *diagnostics) {
    Text text = {.arena = arena};
    diag_render_text(&text, diagnostics, uses_colour());
    print(&text);
}
