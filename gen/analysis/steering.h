/* Which variables steer a machine: those whose value can reach a condition or the length of a wait
 * or a timer, directly or through assignments and states' arguments. As long as the game's answers
 * do not depend on what it is told, two runs that differ only in the others take the same path. */
#ifndef T2GEN_ANALYSIS_STEERING_H
#define T2GEN_ANALYSIS_STEERING_H

#include "ir/ir.h"

/* Returns a flag for each IrVar.id. Takes time in step with the machine. */
const bool *ir_find_steering(Arena *arena, const IrMachine *machine);

#endif
