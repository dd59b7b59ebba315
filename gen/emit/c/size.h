/* The limit on the struct of a machine with branches, whose stacks multiply what its states hold.
 */
#ifndef T2GEN_EMIT_C_SIZE_H
#define T2GEN_EMIT_C_SIZE_H

#include "diag/diagnostics.h"
#include "ir/ir.h"

enum { EMIT_MAX_STACK_BYTES = 16 << 20 };

/* Reports an error, and returns false, if all stacks together may take more than that. The
 * arguments are those of emit_c. */
bool emit_c_fits(Diagnostics *diagnostics, const IrMachine *machine, uint32_t depth,
                 bool has_saves);

#endif
