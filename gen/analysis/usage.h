/* What the code of the reachable states, and of the functions that they invoke, reads, writes,
 * calls and is made of. */
#ifndef T2GEN_ANALYSIS_USAGE_H
#define T2GEN_ANALYSIS_USAGE_H

#include "analysis/omissions.h"

typedef struct Usage {
    Omissions omissions; /* these count for nothing */
    /* By IrVar.id. A write is by an instruction: parameters and an event's bindings have none. */
    bool *is_read, *is_written;
    bool *is_called;    /* by IrGameFunction.index */
    bool *is_invoked;   /* by IrFunction.index */
    bool *is_looked_up; /* by IrTable.index */
    bool ops[IR_OP_COUNT];
    bool expr_ops[IR_EXPR_OP_COUNT];
    bool triggers[IR_TRIGGER_COUNT]; /* of IrState.handlers */
    bool has_floats;                 /* some expression is a float */
} Usage;

/* `levels` are those of analysis/levels.h. */
Usage find_usage(Arena *arena, const IrMachine *machine, const uint32_t *levels,
                 Omissions omissions);

#endif
