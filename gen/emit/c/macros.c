#include "emit/c/macros.h"

#include "base/map.h"
#include "cnames/text.h"

#include <ctype.h>
#include <string.h>

/* Elsewhere an #undef would take the macro from the game for good. */
#define IF_CAN_RESTORE "#if defined(__GNUC__) || defined(_MSC_VER) || defined(__TINYC__)\n"

/* Every name without a prefix that the back end writes, itself or through a macro of the runtime.
 * The list is the same for all machines, as they share one t2fsm.h. tests/emit/builds.sh fails on a
 * name that is missing. */
/* clang-format off */
static const char *const own_names[] = {
    "always_inline", "answer", "as", "at", "beginnings_left", "beneath", "best", "block",
    "block_contexts", "bookmark", "bottom", "branch", "branch_count", "budget", "busy_mark",
    "bytes", "call", "capacity", "chapter", "cold", "context_stride", "contexts", "count", "ctx",
    "depth", "detail", "disable", "dt", "due", "end", "end_level", "end_stack", "ending", "entry",
    "event", "failure", "fault", "fault_line", "file", "first", "flags", "forks", "frame", "frames",
    "free_level", "free_stack", "frozen", "has_ended", "has_turned", "has_yielded", "headroom",
    "height", "holder", "i", "idle", "index", "is_idle", "is_in_call", "is_pending", "is_stopping",
    "is_taken", "key", "kind", "lag", "last", "left", "left_by", "length", "level", "line", "loan",
    "m", "machine_stride", "machines", "may_restart", "mode", "must_restart", "name", "names",
    "next", "noinline", "number", "on", "order", "outer", "overshoot", "owner", "owners", "place",
    "places", "point", "points", "pop", "precise", "push", "queue", "queued", "reached", "reading",
    "saved", "seconds", "self", "size", "soonest", "span", "spare", "stack", "stacks", "start",
    "state", "status", "step", "stopped", "text", "thrown", "thrown_line", "ticks", "top", "trace",
    "type", "untaken", "value", "wait", "warning", "was_passed", "work",
};
/* clang-format on */

typedef VEC(const char *) MacroNames;

bool is_own_name(const char *name, size_t length) {
    for (size_t i = 0; i < COUNT_OF(own_names); i++) {
        if (strncmp(own_names[i], name, length) == 0 && own_names[i][length] == '\0') {
            return true;
        }
    }
    return false;
}

void put_hide_macros(CWriter *out) {
    put(out,
        "#define T2_HIDE_MACROS /* the game's, from the names below */\n#include \"t2fsm.h\"\n");
}

void put_restore_macros(CWriter *out) {
    put(out, "#define T2_RESTORE_MACROS\n#include \"t2fsm.h\"");
}

/* ---- The names in a runtime header ---- */

/* The runtime's own names are in lower case. The rest are C's, the compiler's, or prefixed. */
static bool needs_hiding(const char *word) {
    size_t length = strlen(word);
    return islower((unsigned char)word[0]) && strncmp(word, "t2_", strlen("t2_")) != 0 &&
           !(length > 2 && strcmp(word + length - 2, "_t") == 0) && strcmp(word, "defined") != 0 &&
           strcmp(word, "offsetof") != 0 && c_meaning(word) != C_KEYWORD;
}

/* Of a comment, a literal, an #include, a directive's name, a word or a number. Otherwise 1. */
static size_t token_length(const char *at) {
    if (strncmp(at, "/*", 2) == 0) {
        return (size_t)(strstr(at, "*/") + 2 - at);
    }
    if (strncmp(at, "#include", strlen("#include")) == 0) {
        return strcspn(at, "\n");
    }
    size_t length = 1;
    if (*at == '"' || *at == '\'') {
        while (at[length] != *at) {
            length += at[length] == '\\' ? 2 : 1;
        }
        return length + 1;
    }
    while ((*at == '#' || is_in_word(*at)) && is_in_word(at[length])) {
        length++;
    }
    return length;
}

static MacroNames names_in(Arena *arena, const char *text) {
    MacroNames names = {0};
    Map seen = {0};
    while (*text) {
        size_t length = token_length(text);
        bool is_new = false;
        if (is_in_word(*text)) {
            map_add(arena, &seen, text, length, &is_new);
        }
        const char *word = is_new ? arena_string(arena, text, length) : NULL;
        if (word && needs_hiding(word)) {
            VEC_PUSH(arena, names, word);
        }
        text += length;
    }
    return names;
}

/* ---- The runtime's copy ---- */

static void add_hiding(Text *copy, const char *const *names, size_t count) {
    text_add(copy, IF_CAN_RESTORE);
    for (size_t i = 0; i < count; i++) {
        text_printf(copy, "#pragma push_macro(\"%s\")\n#undef %s\n", names[i], names[i]);
    }
    text_add(copy, "#endif\n");
}

static void add_restoring(Text *copy, const char *const *names, size_t count) {
    text_add(copy, IF_CAN_RESTORE);
    for (size_t i = 0; i < count; i++) {
        text_printf(copy, "#pragma pop_macro(\"%s\")\n", names[i]);
    }
    text_add(copy, "#endif\n");
}

/* The file includes itself, so that what a person reads comes first, and the lists last. */
void add_shielded_runtime(Text *copy, const char *name, const char *guard, const char *or_else,
                          const char *text) {
    /* clang expands macros in the text of its float_control pragma. */
    MacroNames names =
        names_in(copy->arena, arena_printf(copy->arena, "precise on push pop %s", text));
    text_printf(
        copy,
        "#ifdef %s_SHIELDED /* see the end */\n%s\n#elif !defined(%s)%s\n\n"
        "/* ---- Reads the text above with the game's macros of its names hidden ---- */\n\n",
        guard, text, guard, or_else);
    add_hiding(copy, names.items, names.count);
    text_printf(copy, "#define %s_SHIELDED\n#include \"%s\"\n#undef %s_SHIELDED\n", guard, name,
                guard);
    add_restoring(copy, names.items, names.count);
    text_add(copy, "#endif\n");
}

static void add_request(Text *copy, const char *what, const char *const *names, size_t count) {
    text_printf(copy, "\n#ifdef T2_HIDE_%s\n#undef T2_HIDE_%s\n", what, what);
    add_hiding(copy, names, count);
    text_printf(copy, "#endif\n\n#ifdef T2_RESTORE_%s\n#undef T2_RESTORE_%s\n", what, what);
    add_restoring(copy, names, count);
    text_add(copy, "#endif\n");
}

void add_macro_requests(Text *copy, const char *parts) {
    MacroNames names = names_in(copy->arena, parts);
    text_add(copy, "\n/* ---- The same for the names of generated code, when that asks ---- */\n");
    add_request(copy, "MACROS", own_names, COUNT_OF(own_names));
    add_request(copy, "PART_MACROS", names.items, names.count);
}
