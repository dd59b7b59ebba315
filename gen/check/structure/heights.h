/* How high the stack can get, given what a machine can do. */
#ifndef T2GEN_CHECK_STRUCTURE_HEIGHTS_H
#define T2GEN_CHECK_STRUCTURE_HEIGHTS_H

#include "check/structure/flow.h"

/* Returns Structure.depth, and adds to `growth` what makes it too great. It spends the flow's
 * budget, and the result is void if that runs out. */
uint32_t heights_measure(Flow *flow, Findings *growth);

/* Structure.depth, given that of the calls with `quota_of_call` i, no more than `quotas[i]` stand
 * on the stack together. For the others that is FLOW_NONE. */
uint32_t heights_within_quotas(const Flow *flow, const uint32_t *quota_of_call, Indices quotas);

#endif
