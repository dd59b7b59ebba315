/* Where a state can stand, and what can interrupt it there. Every condition may go either way, so
 * both are bounds: no run has more.
 *
 *     state Patrol { on hit push Hurt; loop push Walk; }      level 1; `on hit`
 *     state Walk { yield; }                                   level 2; Patrol's `on hit`
 *     modal state Hurt { wait 9 ticks; }                      level 3; nothing */
#ifndef T2GEN_EDITOR_LSP_STANDING_H
#define T2GEN_EDITOR_LSP_STANDING_H

#include "ir/ir.h"

typedef struct Interrupter {
    const IrState *owner;
    const IrHandler *handler;
} Interrupter;

typedef struct Standing {
    bool is_known;  /* false if the machine is too large to work it out at once */
    uint32_t level; /* its highest: 0 if it is never reached, and at most the `depth` given */
    VEC(Interrupter) interrupters;
} Standing;

/* `depth` is a bound on the stack, such as the one that the check has proved. */
Standing find_standing(Arena *arena, const IrMachine *machine, const IrState *state,
                       uint32_t depth);

#endif
