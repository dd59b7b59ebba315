/* Warns of a kept event whose `await` is in a state that is still pending. */
#ifndef T2GEN_CHECK_REPORT_EARLY_EVENTS_H
#define T2GEN_CHECK_REPORT_EARLY_EVENTS_H

#include "check/structure/flow.h"
#include "diag/diagnostics.h"

void warn_of_early_events(Diagnostics *diagnostics, const Flow *flow);

#endif
