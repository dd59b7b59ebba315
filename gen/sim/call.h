/* For an outer call that is none of SimCall's, such as a load. */
#ifndef T2GEN_SIM_CALL_H
#define T2GEN_SIM_CALL_H

#include "sim/engine.h"

/* They stand around an outer call's own work. The second handles the queue, and returns `status`
 * unless the machine has faulted or is done. */
void sim_begin_call(Sim *sim);
t2_status sim_end_call(Sim *sim, t2_status status);

/* Runs `on draw` or `on loaded` for the stack in hand and its branches, in the order of drawing. */
void sim_run_all_hooks(Sim *sim, IrTrigger trigger);

#endif
