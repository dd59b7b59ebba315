/* Warns of states, handlers and statements that never run. */
#ifndef T2GEN_CHECK_REPORT_DEAD_CODE_H
#define T2GEN_CHECK_REPORT_DEAD_CODE_H

#include "check/structure/flow.h"
#include "diag/diagnostics.h"

/* The flow is of `machine` with its functions written out. */
void warn_of_dead_code(Diagnostics *diagnostics, const IrMachine *machine, const Flow *flow);

#endif
