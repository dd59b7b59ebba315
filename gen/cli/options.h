/* The command line, parsed. */
#ifndef T2GEN_CLI_OPTIONS_H
#define T2GEN_CLI_OPTIONS_H

#include "base/vec.h"

#include <stdbool.h>

typedef enum Command {
    COMMAND_GENERATE,
    COMMAND_CHECK,
    COMMAND_RUN,
    COMMAND_GRAPH,
    COMMAND_COUNT
} Command;

typedef struct Options {
    Command command;
    VEC(const char *) operands; /* as many as the command takes; for run: SPEC [SCRIPT] */
    bool help, version;
    bool verbose;
    bool warnings_are_errors;
    VEC(const char *) silenced; /* the warnings named by -Wno-NAME */
    const char *folder;         /* -o */
    const char *depfile;
    bool no_line;
    bool save;
    bool json;
    const char *witness;
    const char *format;
} Options;

/* On a wrong call it prints what is wrong, and returns false. */
bool options_parse(Arena *arena, int count, char **arguments, Options *options);

void options_print_help(Command command);

#endif
