/* Saves of a simulated machine, in the format of the generated C. Neither is for use inside a call.
 * The value of a C type is its integer, as four bytes with the lowest first. */
#ifndef T2GEN_SAVE_SAVE_H
#define T2GEN_SAVE_SAVE_H

#include "sim/sim.h"

Text sim_save(Arena *arena, const Sim *sim);

/* An outer call, which may halt. Frames past Sim.capacity or `limit depth` do not fit. After
 * T2_BAD_SAVE, `report` holds why; after a migration, an indented line for each thing that was
 * kept, begun again or dropped. It may be NULL. */
t2_status sim_load(Sim *sim, const void *bytes, size_t size, Text *report);
/* The same, but those past `depth` do not fit either. */
t2_status sim_load_within(Sim *sim, uint32_t depth, const void *bytes, size_t size, Text *report);

/* Appends indented lines with all that a save of the machine would hold. */
void sim_describe(Text *text, const Sim *sim);

#endif
