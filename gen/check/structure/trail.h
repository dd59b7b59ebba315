/* Spells out ways through a flow as steps. */
#ifndef T2GEN_CHECK_STRUCTURE_TRAIL_H
#define T2GEN_CHECK_STRUCTURE_TRAIL_H

#include "check/structure/flow.h"

/* Each of these adds to `steps`, in the flow's arena. What a called state does before it returns
 * is spelt out too, as long as the steps are few. */

void trail_add_edge(CycleSteps *steps, const Flow *flow, uint32_t edge);
/* From the beginning of the fact's state. */
void trail_add_way(CycleSteps *steps, const Flow *flow, uint32_t fact);
/* From the input that sets off the interrupt, to a wait above it at which `input` escapes it. */
void trail_add_interrupt(CycleSteps *steps, const Flow *flow, const FlowCall *call, uint32_t input);

#endif
