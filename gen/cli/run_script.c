#include "cli/run_script.h"

#include "cli/console.h"
#include "cli/files.h"
#include "script/play.h"

#include <string.h>

ExitStatus status_of_ending(PlayEnding ending) {
    switch (ending) {
    case PLAY_FINE:
    case PLAY_FOREVER_SPENT: return STATUS_OK;
    case PLAY_SCRIPT_ERROR: return STATUS_TROUBLE;
    case PLAY_HANG_REPEAT:
    case PLAY_HANG_BUDGET:
    case PLAY_OUTGROWN_IN_CALL:
    case PLAY_OUTGROWN:
    case PLAY_TOO_LONG: break;
    }
    return STATUS_REJECTED;
}

static FileContents read_standard_input(void *context, Arena *arena, const char *path) {
    (void)context;
    (void)path;
    return read_stream(arena, stdin);
}

ExitStatus run_script(Arena *arena, const IrMachine *machine, PlayOptions options,
                      const char *path) {
    Diagnostics diagnostics = {.arena = arena};
    FileReader reader = path ? file_reader : (FileReader){.read = read_standard_input};
    const Source *script =
        source_load(&diagnostics, &reader, path ? path : STANDARD_INPUT, (Span){0}, NULL);
    PlayResult result = script ? play_script(arena, &diagnostics, machine, script, options)
                               : (PlayResult){.ending = PLAY_SCRIPT_ERROR};
    /* A script may have any name, so only one that does not parse is taken for a spec. */
    const char *extension = path ? strrchr(path, '.') : NULL;
    if (script && result.ending == PLAY_SCRIPT_ERROR && extension &&
        strcmp(extension, ".fsm") == 0) {
        console_error("'%s' is a spec, but '%s' takes one spec and then %s; to join two "
                      "specs, 'import' one in the other",
                      path, options.reach ? "test" : "run", options.reach ? "scripts" : "a script");
    } else {
        console_diagnostics(arena, &diagnostics);
    }
    ExitStatus status = status_of_ending(result.ending);
    return status == STATUS_OK && result.failure_count > 0 ? STATUS_REJECTED : status;
}
