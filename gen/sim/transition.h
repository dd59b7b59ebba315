/* Changes to the stack: sequences, interrupts, signals and faults, with the hooks that they run,
 * and the loop that runs the top state until one waits. */
#ifndef T2GEN_SIM_TRANSITION_H
#define T2GEN_SIM_TRANSITION_H

#include "sim/engine.h"

void sim_run_hooks(Sim *sim, uint32_t level, IrTrigger trigger);
/* Top first, with their exit hooks. */
void sim_remove_above(Sim *sim, uint32_t level, Span cause);
/* Pushes the start sequence, and runs it. */
void sim_start(Sim *sim);
/* Runs the top state until one waits or the stack is empty. */
void sim_settle(Sim *sim);
/* The same, once the top state's wait is over. */
void sim_wake(Sim *sim);

/* Runs a handler that is no hook, and carries out what ends it. The stack is not yet settled. */
SimResponse sim_run_handler(Sim *sim, uint32_t level, const IrHandler *handler);
/* Offers an event or a signal to the handlers of one state. */
SimResponse sim_offer(Sim *sim, uint32_t level, const IrEvent *event);

/* ---- Branches ---- */

/* Takes a branch of the frame at `level` in hand, until sim_leave_branch. */
void sim_enter_branch(Sim *sim, uint32_t level, uint32_t index, SimPhase phase);
void sim_leave_branch(Sim *sim);

typedef void SimBranchTask(Sim *sim);

/* Does the task in each branch of the top frame, in order, until the statement is over. If it is,
 * the branches are stopped, and sim_settle will take the frame on. */
void sim_run_branches(Sim *sim, SimPhase phase, SimBranchTask *task);

#endif
