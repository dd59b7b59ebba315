/* A set of files is written in three rounds, so that a failure changes none of them: look at what
 * is there, write each new text to a draft beside its file, and rename the drafts into place. Only
 * a kill that cannot be held off, between two renames, leaves some files new and others old, and
 * even then each is whole. No two runs share a draft, so several can write into one folder at once.
 */
#include "cli/output.h"

#include "cli/console.h"
#include "cli/system.h"

#include <errno.h>
#include <string.h>

typedef struct Change {
    const Output *output;
    const char *target; /* its real path, so that a link is written through and stays a link */
    bool is_needed;
    bool had_file;
    bool keeps_permissions;
    Text old;          /* what the file held */
    const char *draft; /* NULL unless one is on disk */
} Change;

static bool refuse(const Change *change, const char *reason) {
    console_error("cannot write '%s': %s", change->output->path, reason);
    return false;
}

static const char *folder_of(Arena *arena, const char *path) {
    return arena_string(arena, path, (size_t)(system_file_name(path) - path));
}

/* ---- Looking ---- */

/* Reads the old file, but stops after its first part if that shows it to be someone else's. */
static bool read_old_file(Change *change) {
    FILE *file = system_open_file(change->output->path);
    if (!file) {
        return refuse(change, strerror(errno));
    }
    Text *old = &change->old;
    char part[OUTPUT_START_BYTES];
    text_add_bytes(old, part, fread(part, 1, sizeof part, file));
    bool is_ours = old->length == 0 || change->output->is_replaceable(old->bytes, old->length);
    for (size_t size; is_ours && (size = fread(part, 1, sizeof part, file)) > 0;) {
        text_add_bytes(old, part, size);
    }
    const char *failure = ferror(file) ? strerror(errno) : NULL;
    fclose(file);
    if (!is_ours) {
        failure = "t2gen did not generate the file there for this use; move or delete it";
    }
    return failure ? refuse(change, failure) : true;
}

static bool look(const IrMachine *machine, Change *change) {
    const Output *output = change->output;
    switch (system_file_kind(output->path)) {
    case FILE_ABSENT: change->is_needed = true; return true;
    case FILE_FOLDER: return refuse(change, "it is a folder");
    case FILE_SPECIAL: return refuse(change, "it is not an ordinary file");
    case FILE_UNKNOWN: return refuse(change, strerror(errno));
    case FILE_REGULAR: break;
    }
    VEC_EACH (const Source *const, source, machine->sources) {
        if (system_is_same_file(output->path, (*source)->path)) {
            return refuse(change, "it is one of the inputs");
        }
    }
    if (!read_old_file(change)) {
        return false;
    }
    change->had_file = true;
    change->is_needed = change->old.length != output->size ||
                        memcmp(text_string(&change->old), output->bytes, output->size) != 0;
    return true;
}

/* The length of the longest start of `path` that names an existing folder. A shorter one, such as
 * the server of a network share, may be none. */
static size_t existing_length(Arena *arena, const char *path) {
    size_t length = strlen(path);
    while (length > 0 && !(system_is_separator(path[length - 1]) &&
                           system_file_kind(arena_string(arena, path, length)) == FILE_FOLDER)) {
        length--;
    }
    return length;
}

static bool make_folders(Arena *arena, const char *path) {
    char *part = arena_string(arena, path, strlen(path));
    for (size_t i = existing_length(arena, path) + 1; part[i - 1] && part[i]; i++) {
        if (system_is_separator(part[i]) && part[i - 1] != ':') {
            part[i] = '\0';
            if (!system_make_folder(part)) {
                return false;
            }
            part[i] = path[i];
        }
    }
    return true;
}

static bool find_target(Arena *arena, Change *change) {
    const char *path = change->output->path;
    if (change->had_file) {
        change->target = system_real_path(arena, path);
    } else if (make_folders(arena, path)) {
        const char *folder = arena_printf(arena, "%s.", folder_of(arena, path));
        folder = system_real_path(arena, folder);
        change->target =
            folder ? arena_printf(arena, "%s/%s", folder, system_file_name(path)) : NULL;
    }
    return change->target ? true : refuse(change, strerror(errno));
}

static bool plan(Arena *arena, const IrMachine *machine, Change *changes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!look(machine, &changes[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!find_target(arena, &changes[i])) {
            return false;
        }
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (strcmp(changes[earlier].target, changes[i].target) == 0) {
                return refuse(&changes[i], "two outputs would go to that one file");
            }
        }
    }
    return true;
}

/* ---- Writing ---- */

static bool write_draft(Arena *arena, Change *change, const char *bytes, size_t size) {
    const char *folder = folder_of(arena, change->target);
    FILE *file = NULL;
    for (unsigned number = 0; !file; number++) {
        const char *draft = arena_printf(arena, "%s.t2gen-%u.tmp", folder, number);
        file = system_create_file(draft);
        if (file) {
            change->draft = draft;
        } else if (errno != EEXIST) {
            return false;
        }
    }
    bool is_written =
        (!change->keeps_permissions || system_copy_permissions(change->target, file)) &&
        fwrite(bytes, 1, size, file) == size;
    int cause = errno;
    if (fclose(file) != 0) {
        return false;
    }
    errno = cause;
    return is_written;
}

static bool put_in_place(Change *change) {
    if (!system_replace_file(change->draft, change->target)) {
        return false;
    }
    change->draft = NULL;
    return true;
}

static void take_back(Arena *arena, Change *change) {
    if (!change->had_file) {
        remove(change->target);
    } else if (write_draft(arena, change, text_string(&change->old), change->old.length)) {
        put_in_place(change);
    }
}

static bool carry_out(Arena *arena, Change *changes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Output *output = changes[i].output;
        if (changes[i].is_needed && !write_draft(arena, &changes[i], output->bytes, output->size)) {
            return refuse(&changes[i], strerror(errno));
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (changes[i].is_needed && !put_in_place(&changes[i])) {
            refuse(&changes[i], strerror(errno));
            while (i-- > 0) {
                if (changes[i].is_needed) {
                    take_back(arena, &changes[i]);
                }
            }
            return false;
        }
    }
    return true;
}

/* Leaves no draft behind. */
static bool commit(Arena *arena, Change *changes, size_t count) {
    system_hold_signals(true);
    bool is_done = carry_out(arena, changes, count);
    for (size_t i = 0; i < count; i++) {
        if (changes[i].draft) {
            remove(changes[i].draft);
        }
    }
    system_hold_signals(false);
    return is_done;
}

bool write_outputs(Arena *arena, const IrMachine *machine, const Output *outputs, size_t count) {
    Arena scratch = arena_scratch(arena);
    Change *changes = ARENA_ARRAY(&scratch, Change, count);
    for (size_t i = 0; i < count; i++) {
        changes[i] = (Change){.output = &outputs[i], .old = {.arena = &scratch}};
    }
    bool is_done = plan(&scratch, machine, changes, count) && commit(&scratch, changes, count);
    arena_free(&scratch);
    return is_done;
}

bool rewrite_file(Arena *arena, const char *path, const char *bytes, size_t size) {
    Output output = {.path = path, .bytes = bytes, .size = size};
    Change change = {
        .output = &output, .is_needed = true, .had_file = true, .keeps_permissions = true};
    if (system_file_kind(path) != FILE_REGULAR) {
        return refuse(&change, "it is not an ordinary file");
    }
    if (system_is_read_only(path)) {
        return refuse(&change, "it is read-only");
    }
    return find_target(arena, &change) && commit(arena, &change, 1);
}
