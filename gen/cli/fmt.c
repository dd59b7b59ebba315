/* t2gen fmt: each file is formatted alone, so a fault in one does not hold up the others. */
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/files.h"
#include "cli/output.h"
#include "editor/format/format.h"

#include <string.h>

static ExitStatus report_change(Diagnostics *diagnostics, const char *path, FileContents old,
                                const char *formatted) {
    const Source *before = source_new(diagnostics->arena, path, old.bytes, old.length);
    const Source *after = source_new(diagnostics->arena, path, formatted, strlen(formatted));
    uint32_t same = 0;
    while (same < before->length && before->text[same] == after->text[same]) {
        same++;
    }
    if (same == before->length && same == after->length) {
        diag_file_error(diagnostics, path, "unformatted",
                        "the lines do not all end alike; 't2gen fmt' would change that");
    } else {
        diag_error(diagnostics, (Span){before, same, 0}, "unformatted",
                   "'t2gen fmt' would change the file, first of all here");
    }
    return STATUS_REJECTED;
}

static ExitStatus format_one(Diagnostics *diagnostics, const Options *options, const char *path) {
    Arena *arena = diagnostics->arena;
    bool is_filter = strcmp(path, "-") == 0;
    path = is_filter ? "<stdin>" : path;
    FileContents old =
        is_filter ? read_stream(arena, stdin) : file_reader.read(file_reader.context, arena, path);
    if (old.problem) {
        diag_file_error(diagnostics, path, "cannot-read", "cannot read the file: %s", old.problem);
        return STATUS_TROUBLE;
    }
    const char *formatted = format_spec(diagnostics, path, old.bytes, old.length);
    if (is_filter && !options->check_only) {
        /* An editor replaces its text with whatever a filter prints. */
        if (formatted) {
            fputs(formatted, stdout);
        } else if (old.length <= INPUT_MAX_BYTES) {
            fwrite(old.bytes, 1, old.length, stdout);
        }
    }
    if (!formatted) {
        return STATUS_REJECTED;
    }
    if (strcmp(formatted, old.bytes) == 0 || (is_filter && !options->check_only)) {
        return STATUS_OK;
    }
    if (options->check_only) {
        return report_change(diagnostics, path, old, formatted);
    }
    return rewrite_file(arena, path, formatted, strlen(formatted)) ? STATUS_OK : STATUS_TROUBLE;
}

ExitStatus command_fmt(Arena *arena, const Options *options) {
    ExitStatus worst = STATUS_OK;
    VEC_EACH (const char *const, path, options->operands) {
        Arena scratch = arena_scratch(arena);
        Diagnostics diagnostics = {.arena = &scratch};
        ExitStatus status = format_one(&diagnostics, options, *path);
        console_diagnostics(&scratch, &diagnostics);
        worst = status > worst ? status : worst;
        arena_free(&scratch);
    }
    return worst;
}
