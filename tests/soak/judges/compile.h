/* What the judges of compiled C share: all of a trial's machines are built as one unit. */
#ifndef T2GEN_TESTS_SOAK_JUDGES_COMPILE_H
#define T2GEN_TESTS_SOAK_JUDGES_COMPILE_H

#include "soak/judges/judge.h"
#include "support/compiled.h"

typedef struct Entrant {
    const Case *test;
    CompiledSpec spec;
    const char *script; /* the simulator finishes it */
    CompiledUnit *unit;
    uint32_t index; /* in the unit */
    Ruling *ruling;
} Entrant;

/* Calls `hear` for each case that compiles and whose init returns. */
void compile_and_hear(const Trial *trial, Ruling *rulings,
                      void (*hear)(Arena *arena, const Entrant *entrant));

/* Flags for units of up to `count` machines, which cut the budget of a call under --save to what
 * no finishing script needs. A call that would hang then costs little. */
const char *small_budget_flags(Arena *arena, uint32_t count);

#endif
