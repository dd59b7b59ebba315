/* Warns of an `await` whose event can be lost while an interrupt keeps it frozen. */
#ifndef T2GEN_CHECK_REPORT_MISSED_EVENTS_H
#define T2GEN_CHECK_REPORT_MISSED_EVENTS_H

#include "check/structure/flow.h"
#include "diag/diagnostics.h"

void warn_of_missed_events(Diagnostics *diagnostics, const Flow *flow);

#endif
