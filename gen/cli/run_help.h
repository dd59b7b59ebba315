/* What `help` prints at the simulator's prompt. */
#ifndef T2GEN_CLI_RUN_HELP_H
#define T2GEN_CLI_RUN_HELP_H

#include "ir/ir.h"

/* The commands, then the names of this machine that they take. */
void run_print_help(const IrMachine *machine);

#endif
