/* Cycle detection: halts a call that has come back to where it was, and names what it went round.
 */
#ifndef T2GEN_SIM_CYCLE_H
#define T2GEN_SIM_CYCLE_H

#include "sim/engine.h"

/* Forgets what was seen: the call goes on to other work. */
void sim_restart_cycle_search(Sim *sim);
/* The frame at `level` is about to run. `site` tells one kind of place from another, and `code` is
 * given if its temporaries are alive. It halts a call that has been here before. */
void sim_checkpoint(Sim *sim, uint32_t level, const void *site, const IrCode *code);
void sim_record_jump(Sim *sim, uint32_t level, const IrInstr *instr);

#endif
