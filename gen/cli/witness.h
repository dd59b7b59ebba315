/* Writing the script of `t2gen check --witness FILE`. */
#ifndef T2GEN_CLI_WITNESS_H
#define T2GEN_CLI_WITNESS_H

#include "cli/options.h"
#include "ir/ir.h"

/* An earlier witness that someone has edited is kept as FILE.edited. On failure it prints why, and
 * returns false. */
bool write_witness(Arena *arena, const Options *options, const IrMachine *machine,
                   const char *script);

#endif
