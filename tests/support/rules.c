#include "support/rules.h"

#include "diag/input.h"

#include <string.h>

static bool begins_with(const char *line, const char *start) {
    return strncmp(line, start, strlen(start)) == 0;
}

static bool is_for_the_game(const char *line) {
    return begins_with(line, "set ") || begins_with(line, "answer ") ||
           begins_with(line, "change ") || begins_with(line, "during ") ||
           begins_with(line, "repeat ");
}

static void add_line(Rule *rule, const char *line, size_t length) {
    if (is_for_the_game(line)) {
        text_add_bytes(&rule->script, line, length);
    } else if (begins_with(line, "> ")) {
        text_add_bytes(&rule->script, line + 2, length - 2);
        text_add_bytes(&rule->trace, line, length);
    } else if (length > 1) {
        rule->has_start |= begins_with(line, "start ");
        text_add_bytes(rule->trace.length > 0 ? &rule->trace : &rule->spec, line, length);
    }
}

void read_rules(Arena *arena, Rules *rules, const char *path) {
    const char *text = disk_reader.read(NULL, arena, path).bytes;
    for (const char *line = strstr(text, "\n=== ") + 1; *line;) {
        size_t length = strcspn(line, "\n");
        if (begins_with(line, "=== ")) {
            const char *title = arena_printf(arena, "%s: %.*s", path, (int)length - 4, line + 4);
            VEC_PUSH(
                arena, *rules,
                (Rule){title, .spec.arena = arena, .script.arena = arena, .trace.arena = arena});
        } else {
            add_line(&VEC_LAST(*rules), line, length + 1);
        }
        line += length + (line[length] == '\n');
    }
}

const char *rule_spec(const Rule *rule) {
    return arena_printf(rule->spec.arena, RULE_PRELUDE "%s\n%s",
                        rule->has_start ? "" : " start Main;", text_string(&rule->spec));
}
