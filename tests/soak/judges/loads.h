/* Loads that the check never saw: of another version's saves, or of forged ones. */
#ifndef T2GEN_TESTS_SOAK_JUDGES_LOADS_H
#define T2GEN_TESTS_SOAK_JUDGES_LOADS_H

#include "soak/judges/compile.h"

typedef VEC(Text) Saves;

/* The simulator's save after each call of the script, as far as it gets. */
Saves saves_along(Arena *arena, const IrMachine *machine, const char *script);

/* Plays the entrant's script in C and on the simulator, with a load of the next save in place of
 * each init. The two must agree; where the simulator halts, the C need only return. Returns how
 * many of the saves were refused. */
uint32_t compare_loads(Arena *arena, const Entrant *entrant, Saves saves);

#endif
