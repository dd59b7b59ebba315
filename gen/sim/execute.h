/* Expressions, and the instructions that leave the stack alone. */
#ifndef T2GEN_SIM_EXECUTE_H
#define T2GEN_SIM_EXECUTE_H

#include "sim/engine.h"

/* A value from the game, with a bool made 0 or 1, and an enum out of range made its first member.
 */
IrValue sim_sanitize(const IrType *type, IrValue value);
IrValue sim_evaluate(Sim *sim, uint32_t level, const IrExpr *expr);

/* These run code up to the first instruction that needs the stack's attention, and return it: a
 * point, one that ends the code, a GUARD that failed or a TURN past its limit. NULL is a halt. */
const IrInstr *sim_execute_body(Sim *sim, uint32_t at);
const IrInstr *sim_execute_handler(Sim *sim, uint32_t level, const IrHandler *handler);

/* For a wait or a timer whose length, in ticks or seconds by its type, is `length`. */
SimCountdown sim_start_countdown(Sim *sim, uint32_t level, const IrExpr *length);

#endif
