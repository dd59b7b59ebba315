/* Each source gets two rules. The empty one lets make go on when an import has been deleted:
 *
 *     player_fsm.c player_fsm.h: player.fsm
 *     player.fsm:
 *
 * The empty rule ends in a space, without which CMake before 3.23 takes the colon for part of the
 * name.
 *
 * ninja reads no comments here, so it is by this shape that t2gen knows a depfile of its own. */
#include "cli/depfile.h"

#include "cli/console.h"
#include "cli/system.h"

#include <string.h>

static bool is_depfile(const char *start, size_t size) {
    const char *colon = strstr(start, ": ");
    size_t first_length = strcspn(start, "\n");
    if (!colon || colon > start + first_length || first_length == size) {
        return false;
    }
    const char *source = colon + 2;
    size_t source_length = strcspn(source, "\n");
    const char *second = start + first_length + 1;
    return strncmp(second, source, source_length) == 0 &&
           (strncmp(second + source_length, ": \n", 3) == 0 ||
            strncmp(second + source_length, ":\n", 2) == 0);
}

static bool add_name(Text *out, const char *name, DepfileFormat format, bool is_target) {
    for (const char *at = name; *at; at++) {
        if (system_is_separator(*at)) {
            text_add_char(out, '/');
            continue;
        }
        /* At the end of a name, these four would join the rule's own syntax. */
        const char *unwritable = at[1] ? "\\;|" : "\\;| &):";
        if ((unsigned char)*at < ' ' || strchr(unwritable, *at)) {
            console_error(
                "a depfile cannot name '%s': make and ninja have no way to write its '%c'", name,
                *at);
            return false;
        }
        /* make would see an assignment, and no backslash hides a = in a target. */
        if (*at == '=' && format == DEPFILE_MAKE) {
            text_add(out, "$(strip =)");
            continue;
        }
        bool makes_pattern = *at == '%' && is_target && format == DEPFILE_MAKE;
        bool ends_drive = at == name + 1 && system_is_separator(at[1]);
        if (*at == ' ' || *at == '#' || (*at == ':' && !ends_drive) || makes_pattern) {
            text_add_char(out, '\\');
        } else if (*at == '$') {
            text_add_char(out, '$');
        }
        text_add_char(out, *at);
    }
    return true;
}

bool make_depfile(Arena *arena, const IrMachine *machine, const char *const *targets,
                  size_t target_count, const Options *options, Output *output) {
    DepfileFormat format = options->depfile_format;
    Text head = {.arena = arena};
    for (size_t i = 0; i < target_count; i++) {
        text_add(&head, i > 0 ? " " : "");
        if (!add_name(&head, targets[i], format, true)) {
            return false;
        }
    }
    Text rules = {.arena = arena};
    VEC_EACH (const Source *const, source, machine->sources) {
        Text name = {.arena = arena};
        if (!add_name(&name, (*source)->path, format, false)) {
            return false;
        }
        text_printf(&rules, "%s: %s\n%s: \n", head.bytes, name.bytes, name.bytes);
        /* ninja would refuse a \% here. So the empty rule stays a pattern, which matches its own
         * name but counts only if it has a recipe: to ninja, that is a blank line. */
        if (format == DEPFILE_MAKE && strchr(name.bytes, '%')) {
            text_add(&rules, "\t\n");
        }
    }
    *output = (Output){options->depfile, rules.bytes, rules.length, is_depfile};
    return true;
}
