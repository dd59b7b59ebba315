/* Expressions, and the instructions that leave the stack alone. */
#ifndef T2GEN_SIM_EXECUTE_H
#define T2GEN_SIM_EXECUTE_H

#include "sim/engine.h"

/* A value from the game, with a bool made 0 or 1, and an enum out of range made its first member.
 */
IrValue sim_sanitize(const IrType *type, IrValue value);
/* The same for a field or a constant of C, which may be narrow too. */
IrValue sim_read_external(Sim *sim, const IrVar *external);
IrValue sim_evaluate(Sim *sim, uint32_t level, const IrExpr *expr);

/* These run code up to the first instruction that needs the stack's attention, and return it: a
 * point, one that ends the code, a GUARD or an ASSERT that failed or a TURN past its limit, in a
 * function too. NULL is a halt. */
const IrInstr *sim_execute_body(Sim *sim, uint32_t at);
const IrInstr *sim_execute_handler(Sim *sim, uint32_t level, const IrHandler *handler);
/* The instruction of that body or handler that ran last: for one in a function, its INVOKE. */
const IrInstr *sim_outermost_instr(const Sim *sim);

/* For a wait or a timer whose length, in ticks or seconds by its type, is `length`. */
SimCountdown sim_start_countdown(Sim *sim, uint32_t level, const IrExpr *length);

#endif
