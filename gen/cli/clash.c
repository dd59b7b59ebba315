/* The earlier C names its machine and its spec. That path may be relative to the folder in which
 * t2gen then ran, which is worked out from the path that the C gives for itself. Paths are compared
 * by the files that they lead to today, so a moved checkout is no clash. Where the paths cannot
 * tell, the machine's name decides. */
#include "cli/clash.h"

#include "cli/system.h"
#include "diag/input.h"
#include "emit/c/origin.h"

#include <string.h>

static bool is_absolute(const char *path) {
    return system_is_separator(path[0]) || (path[0] && path[1] == ':');
}

/* The folder, with a closing slash, from which `spelling` leads down to `file`; or NULL. */
static const char *folder_above(Arena *arena, const char *file, const char *spelling) {
    if (!spelling || is_absolute(spelling)) {
        return NULL;
    }
    Text folder = {.arena = arena};
    text_add_bytes(&folder, file, (size_t)(system_file_name(file) - file));
    const char *part = spelling;
    for (const char *at = spelling; *at; at++) {
        if (system_is_separator(*at)) {
            size_t length = (size_t)(at - part);
            if (length == 2 && strncmp(part, "..", 2) == 0) {
                return NULL;
            }
            text_add(&folder, length == 0 || (length == 1 && *part == '.') ? "" : "../");
            part = at + 1;
        }
    }
    const char *guess = text_string(&folder);
    return system_is_same_file(arena_printf(arena, "%s%s", guess, spelling), file) ? guess : NULL;
}

typedef struct EarlierSpec {
    const char *path; /* from the current folder; NULL if it cannot be told */
    bool is_guess;    /* it assumes that the earlier run was in the current folder */
} EarlierSpec;

static EarlierSpec find_earlier_spec(Arena *arena, const Origin *origin, const char *c_path) {
    const char *folder = folder_above(arena, c_path, origin->c_path);
    if (!folder && origin->c_path && !system_is_same_file(origin->c_path, c_path)) {
        return (EarlierSpec){0}; /* the C was copied here, or written from an unknown folder */
    }
    if (is_absolute(origin->spec_path)) {
        return (EarlierSpec){origin->spec_path, false};
    }
    return (EarlierSpec){arena_printf(arena, "%s%s", folder ? folder : "", origin->spec_path),
                         !folder};
}

static bool is_another_spec(Arena *arena, const IrMachine *machine, const Origin *origin,
                            const char *c_path) {
    bool has_another_name = strcmp(origin->machine, machine->name.text) != 0;
    EarlierSpec earlier = find_earlier_spec(arena, origin, c_path);
    if (!earlier.path || system_file_kind(earlier.path) != FILE_REGULAR) {
        return has_another_name;
    }
    if (system_is_same_file(earlier.path, machine->sources.items[0]->path)) {
        return earlier.is_guess && has_another_name;
    }
    return true;
}

static const char *read_earlier_c(Arena *arena, const char *c_path) {
    if (system_file_kind(c_path) != FILE_REGULAR) {
        return "";
    }
    FileContents file = disk_reader.read(disk_reader.context, arena, c_path);
    return file.problem || file.length == 0 ? "" : arena_string(arena, file.bytes, file.length);
}

void warn_of_clash(Arena *arena, Diagnostics *diagnostics, const IrMachine *machine,
                   const char *c_path, const char *new_c) {
    const char *old_c = read_earlier_c(arena, c_path);
    Origin origin;
    if (!origin_read(arena, old_c, &origin) || differs_only_in_paths(old_c, new_c) ||
        !is_another_spec(arena, machine, &origin, c_path)) {
        return;
    }
    Diagnostic *warning =
        diag_warning(diagnostics, machine->name.span, WARNING_OUTPUT_CLASH,
                     "this machine's files replace those of the machine '%s' from '%s'",
                     origin.machine, origin.spec_path);
    diag_note(warning, (Span){0}, "both specs give '%s' and its header", c_path);
    diag_help(warning, "to keep both, rename one spec's file, or give each its own folder with -o");
}
