/* Parses the call, runs its command, and makes sure that what was printed arrived. */
#include "base/version.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* It allocates nothing. */
static _Noreturn void run_out_of_memory(void) {
    fputs("t2gen: error: out of memory\n", stderr);
    exit(STATUS_TROUBLE);
}

static ExitStatus run_command(Arena *arena, const Options *options) {
    static ExitStatus (*const commands[COMMAND_COUNT])(Arena *, const Options *) = {
        [COMMAND_GENERATE] = command_generate, [COMMAND_CHECK] = command_check,
        [COMMAND_RUN] = command_run,           [COMMAND_GRAPH] = command_graph,
        [COMMAND_FMT] = command_fmt,           [COMMAND_LSP] = command_lsp,
        [COMMAND_TEST] = command_test,         [COMMAND_DIFF] = command_diff,
    };
    if (options->help) {
        options_print_help(options->command);
        return STATUS_OK;
    }
    if (options->version) {
        puts("t2gen " T2GEN_VERSION);
        return STATUS_OK;
    }
    return commands[options->command](arena, options);
}

int main(int count, char **arguments) {
    system_start();
    Arena arena = {.on_exhausted = run_out_of_memory};
    Options options;
    ExitStatus status = options_parse(&arena, count - 1, arguments + 1, &options)
                            ? run_command(&arena, &options)
                            : STATUS_TROUBLE;
    arena_free(&arena);

    /* If only an earlier write failed, its cause is no longer known. */
    errno = EIO;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        console_error("cannot write to standard output: %s", strerror(errno));
        status = STATUS_TROUBLE;
    }
    return (int)status;
}
