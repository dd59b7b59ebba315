/* The command line, parsed. */
#ifndef T2GEN_CLI_OPTIONS_H
#define T2GEN_CLI_OPTIONS_H

#include "diag/diagnostics.h"
#include "emit/diagram/diagram.h"

typedef enum Command {
    COMMAND_GENERATE,
    COMMAND_CHECK,
    COMMAND_RUN,
    COMMAND_TEST,
    COMMAND_GRAPH,
    COMMAND_DIFF,
    COMMAND_FMT,
    COMMAND_LSP,
    COMMAND_COUNT
} Command;

/* They differ only for paths that hold = or %. CMake reads ninja's. */
typedef enum DepfileFormat { DEPFILE_MAKE, DEPFILE_NINJA } DepfileFormat;

typedef struct Options {
    Command command;
    VEC(const char *) operands; /* as many as the command takes; for run: SPEC [SCRIPT] */
    bool help, version;
    bool verbose;
    WarningOptions warnings;
    const char *folder; /* -o */
    const char *depfile, *depfile_target;
    DepfileFormat depfile_format;
    bool no_line;
    bool save;
    bool json;
    bool dump_ir;
    const char *witness;
    DiagramFormat format;
    const char *from;
    bool no_labels;
    uint32_t save_format;
    bool check_only; /* fmt --check */
    bool is_worker;  /* lsp --worker */
} Options;

/* On a wrong call it prints what is wrong, and returns false. */
bool options_parse(Arena *arena, int count, char **arguments, Options *options);

/* The help of COMMAND_GENERATE also lists the other commands. */
void options_print_help(Command command);

#endif
