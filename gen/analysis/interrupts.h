/* Who can interrupt whom. An *interrupt* is a push by an `on EVENT`, a `when` or an `after`. It
 * freezes the wait of the top state until what it pushed has left. */
#ifndef T2GEN_ANALYSIS_INTERRUPTS_H
#define T2GEN_ANALYSIS_INTERRUPTS_H

#include "ir/ir.h"

/* Whether the handler may make an interrupt. */
bool handler_interrupts(const IrHandler *handler);
/* False only if an interrupt can never come while another is on the stack. `levels` are those of
 * analysis/levels.h: a state that is not reached does not count. */
bool interrupts_can_nest(Arena *arena, const IrMachine *machine, const uint32_t *levels);

#endif
