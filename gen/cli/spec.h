/* A spec taken through the front end and the check, for the commands that need a verdict. */
#ifndef T2GEN_CLI_SPEC_H
#define T2GEN_CLI_SPEC_H

#include "check/check.h"
#include "cli/commands.h"

typedef struct CheckedSpec {
    const IrMachine *machine; /* NULL if the verdict is invalid */
    CheckResult result;
    Diagnostics *diagnostics; /* not yet printed */
    ExitStatus status;
} CheckedSpec;

CheckedSpec check_spec(Arena *arena, const Options *options, const char *path);

#endif
