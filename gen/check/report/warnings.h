/* The warnings that follow from what a machine can do: dead code, a state that is never reached, a
 * handler that never runs, a signal that no state handles and an `await` that can miss its event.
 */
#ifndef T2GEN_CHECK_REPORT_WARNINGS_H
#define T2GEN_CHECK_REPORT_WARNINGS_H

#include "check/structure/structure.h"
#include "diag/diagnostics.h"

/* For a spec that passes the check: what follows a hang is dead only because of the hang. */
void warn_about_flow(Diagnostics *diagnostics, const Structure *structure);

#endif
