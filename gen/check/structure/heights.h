/* How high the stack can get, given what a machine can do. */
#ifndef T2GEN_CHECK_STRUCTURE_HEIGHTS_H
#define T2GEN_CHECK_STRUCTURE_HEIGHTS_H

#include "check/structure/flow.h"

/* Returns Structure.depth, and adds to `growth` what makes it too great. It spends the flow's
 * budget, and the result is void if that runs out. */
uint32_t heights_measure(Flow *flow, Findings *growth);

#endif
