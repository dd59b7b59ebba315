/* The list of a spec's files, in the part of Make's syntax that ninja and CMake read too. */
#ifndef T2GEN_CLI_DEPFILE_H
#define T2GEN_CLI_DEPFILE_H

#include "cli/output.h"

/* If a name cannot be written in that syntax it prints why, and returns false. */
bool make_depfile(Arena *arena, const IrMachine *machine, const char *const *targets,
                  size_t target_count, const char *path, Output *output);

#endif
