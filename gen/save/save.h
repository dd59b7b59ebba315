/* Saves. The format, and the migration of a save to an edited spec, are runtime/t2save.h, which is
 * driven by tables. This folder makes those tables from a machine. The C back end prints them, and
 * the simulator uses them as they are, so both write the same bytes.
 *
 *     const SaveTables *tables = save_tables_new(arena, sim->machine);
 *     Text bytes = sim_save(arena, tables, sim);
 *     sim_load(tables, sim, bytes.bytes, bytes.length, NULL);  // T2_OK, or T2_MIGRATED if edited
 *
 *     save.c               lets the runtime read and write a simulated machine
 *     describe.c           what a save would hold, in words
 *     size.c               how large a save can be
 *     tables.c             the tables of states, points and timers
 *     variables.c          where each variable is in scope, and its first value
 *     initializers.c       the code that works out a first value in a load
 *     outline.c            the items by which a place or a timer is found after an edit
 *     outline_format_1.c   the same, as older saves have them
 *     hashes.c             the hashes of expressions
 *     strings.c            the clues by which a text is found
 *     names.c              names and their hashes
 *
 * No function here is for use inside a call. In the simulator, the value of a C type is its
 * integer, as four bytes with the lowest first. */
#ifndef T2GEN_SAVE_SAVE_H
#define T2GEN_SAVE_SAVE_H

#include "save/tables.h"
#include "sim/sim.h"

Text sim_save(Arena *arena, const SaveTables *tables, const Sim *sim);

/* An outer call, which may halt. Frames past Sim.capacity or `limit depth` do not fit. After
 * T2_BAD_SAVE, `report` holds why; after a migration, an indented line for each thing that was
 * kept, begun again or dropped. It may be NULL. */
t2_status sim_load(const SaveTables *tables, Sim *sim, const void *bytes, size_t size,
                   Text *report);
/* The same, but those past `depth` do not fit either. */
t2_status sim_load_within(const SaveTables *tables, Sim *sim, uint32_t depth, const void *bytes,
                          size_t size, Text *report);

#endif
