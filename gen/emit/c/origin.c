#include "emit/c/origin.h"

#include "base/text.h"
#include "emit/c/emit.h"

#include <string.h>

static const char BEFORE_MACHINE[] = " for the machine ";
/* How the lines that hold a path begin, after their indentation. */
static const char DIRECTIVE[] = "#line ";
static const char SPEC_IN_TRACE[] = "t2_trace trace = ";
static const char IMPORT_IN_TRACE[] = "trace.file = ";

static bool begins(const char *line, const char *start) {
    return strncmp(line + strspn(line, " "), start, strlen(start)) == 0;
}

static const char *next_line(const char *line) {
    const char *end = line + strcspn(line, "\n");
    return *end ? end + 1 : end;
}

/* The line's first string literal, with the escapes of c_literal undone; or NULL. */
static const char *literal_in(Arena *arena, const char *line) {
    const char *at = line + strcspn(line, "\"\n");
    if (*at != '"') {
        return NULL;
    }
    Text text = {.arena = arena};
    for (at++; *at && *at != '"' && *at != '\n'; at++) {
        if (*at != '\\' || !at[1]) {
            text_add_char(&text, *at);
        } else if (strspn(at + 1, "01234567") >= 3) {
            text_add_char(&text, (char)((at[1] - '0') * 64 + (at[2] - '0') * 8 + (at[3] - '0')));
            at += 3;
        } else {
            at++;
            text_add_bytes(&text, *at == 'n' ? "\n" : at, 1);
        }
    }
    return text_string(&text);
}

bool origin_read(Arena *arena, const char *c, Origin *origin) {
    const char *name = begins(c, EMIT_MARK) ? strstr(c, BEFORE_MACHINE) : NULL;
    if (!name) {
        return false;
    }
    name += strlen(BEFORE_MACHINE);
    *origin = (Origin){.machine = arena_string(arena, name, strcspn(name, ". \n"))};
    const char *last_directive = "";
    for (const char *line = c; *line; line = next_line(line)) {
        if (!origin->spec_path && begins(line, SPEC_IN_TRACE)) {
            origin->spec_path = literal_in(arena, line);
        } else if (begins(line, DIRECTIVE)) {
            last_directive = line;
        }
    }
    /* The last directive returns to the C file. */
    origin->c_path = literal_in(arena, last_directive);
    return origin->spec_path != NULL;
}

bool holds_path(const char *line) {
    return begins(line, DIRECTIVE) || begins(line, SPEC_IN_TRACE) || begins(line, IMPORT_IN_TRACE);
}

static const char *skip_paths(const char *line) {
    while (holds_path(line)) {
        line = next_line(line);
    }
    return line;
}

bool differs_only_in_paths(const char *c, const char *other_c) {
    while (*c) {
        size_t length = (size_t)(next_line(c) - c);
        if (strncmp(c, other_c, length) != 0) {
            return false;
        }
        c = skip_paths(c + length);
        other_c = skip_paths(other_c + length);
    }
    return !*other_c;
}
