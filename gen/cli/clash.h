/* The warning `output-clash`: two specs with one file name are generated into one folder.
 *
 *     t2gen a.fsm -o out
 *     t2gen other/a.fsm -o out      replaces out/a_fsm.c, which came from a.fsm */
#ifndef T2GEN_CLI_CLASH_H
#define T2GEN_CLI_CLASH_H

#include "diag/diagnostics.h"
#include "ir/ir.h"

/* Warns if the file at `c_path`, which is about to hold `new_c`, came from another spec. */
void warn_of_clash(Arena *arena, Diagnostics *diagnostics, const IrMachine *machine,
                   const char *c_path, const char *new_c);

#endif
