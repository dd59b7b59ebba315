/* What `run` and `test` share: playing a script from a file, and what its ending means. */
#ifndef T2GEN_CLI_RUN_SCRIPT_H
#define T2GEN_CLI_RUN_SCRIPT_H

#include "cli/commands.h"
#include "script/options.h"

#define STANDARD_INPUT "<stdin>"

ExitStatus status_of_ending(PlayEnding ending);

/* Plays a whole script, and prints its messages. `path` is NULL for standard input. */
ExitStatus run_script(Arena *arena, const IrMachine *machine, PlayOptions options,
                      const char *path);

#endif
