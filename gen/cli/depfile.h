/* The list of a spec's files, as rules for make, ninja or CMake. */
#ifndef T2GEN_CLI_DEPFILE_H
#define T2GEN_CLI_DEPFILE_H

#include "cli/options.h"
#include "cli/output.h"

/* If a name cannot be written in that syntax it prints why, and returns false. */
bool make_depfile(Arena *arena, const IrMachine *machine, const char *const *targets,
                  size_t target_count, const Options *options, Output *output);

#endif
