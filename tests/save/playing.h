/* Scripts that save to memory and load from it, on the simulator or on compiled C. */
#ifndef T2GEN_TESTS_SAVES_PLAYING_H
#define T2GEN_TESTS_SAVES_PLAYING_H

#include "support/compiled.h"

/* A machine, and the depth that the check has proved. */
CompiledSpec checked(const IrMachine *machine);
CompiledUnit *build_with_saves(const CompiledSpec *specs, uint32_t count, CompiledOptions options);

/* Sanitizers triple the time to compile, so only the tests of bad saves have them. */
#define PLAIN_BUILD ((CompiledOptions){.flags = "-O0"})

/* Returns the trace. Whatever file the script names is `save`. `target` is NULL for the simulator.
 */
const char *play_with_save(CompiledSpec spec, const PlayTarget *target, const char *script,
                           Text *save);

/* A trace without the lines that only the simulator has: the report of a migration. */
const char *without_report(const char *trace);

#endif
