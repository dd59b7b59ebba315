/* Warns of a `together` that can never be over, and that nothing else leads out of. */
#ifndef T2GEN_CHECK_REPORT_ENDLESS_BRANCHES_H
#define T2GEN_CHECK_REPORT_ENDLESS_BRANCHES_H

#include "check/structure/flow.h"
#include "diag/diagnostics.h"

void warn_of_endless_branches(Diagnostics *diagnostics, const Flow *flow);

#endif
