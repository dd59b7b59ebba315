/* The command line, and all that touches the system. main.c parses the options and calls one of
 * these commands, which hands a spec to the library and prints or writes what comes back:
 *
 *     t2gen check door.fsm      options_parse, command_check, check_spec, "door.fsm: safe, depth 2"
 */
#ifndef T2GEN_CLI_COMMANDS_H
#define T2GEN_CLI_COMMANDS_H

#include "cli/options.h"
#include "ir/ir.h"

/* In order of weight: a command that meets several exits with the highest. */
typedef enum ExitStatus {
    STATUS_OK = 0,
    STATUS_REJECTED = 1, /* a fault in the spec, a failed check, run or expectation */
    STATUS_TROUBLE = 2   /* a wrong call, a file that cannot be read or written, no more memory */
} ExitStatus;

/* They print with stdio; main turns a failed write to standard output into STATUS_TROUBLE. */
ExitStatus command_generate(Arena *arena, const Options *options);
ExitStatus command_check(Arena *arena, const Options *options);
ExitStatus command_run(Arena *arena, const Options *options);
ExitStatus command_test(Arena *arena, const Options *options);
ExitStatus command_graph(Arena *arena, const Options *options);
ExitStatus command_diff(Arena *arena, const Options *options);
ExitStatus command_fmt(Arena *arena, const Options *options);
ExitStatus command_lsp(Arena *arena, const Options *options);

/* Compiles a spec without checking it, and prints its messages. Sets `machine` if all is OK. */
ExitStatus load_spec(Arena *arena, const Options *options, const char *path,
                     const IrMachine **machine);

#endif
