/* The instructions that generated code can do without: each proved assertion with its lead-in, and
 * the `on loaded` hooks. A machine that can be loaded needs them all. */
#ifndef T2GEN_ANALYSIS_OMISSIONS_H
#define T2GEN_ANALYSIS_OMISSIONS_H

#include "base/map.h"
#include "ir/ir.h"

/* All zero omits nothing. */
typedef struct Omissions {
    Map instrs; /* of their addresses */
} Omissions;

/* `is_proved` is by index in IrMachine.assertions, or NULL if none is. */
Omissions find_omissions(Arena *arena, const IrMachine *machine, const bool *is_proved);
bool is_omitted(const Omissions *omissions, const IrInstr *instr);

#endif
