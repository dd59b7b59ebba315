/* What passes between a context and its caller: the listeners and the globals. */
#ifndef T2GEN_CHECK_VALUES_GRAPH_CALL_H
#define T2GEN_CHECK_VALUES_GRAPH_CALL_H

#include "check/values/graph/step.h"

/* Both take the stepper from STAGE_CALL, and leave it as the functions of dispatch.h do. */
void call_enter(Stepper *stepper);
void call_return(Stepper *stepper, const Config *exit);

#endif
