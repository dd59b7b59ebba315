/* A machine as the tables of runtime/t2save.h. The simulator uses them as they are, and the C back
 * end prints them. They are made by:
 *
 *     save_tables.c      names, states, points and timers
 *     save_variables.c   where each variable is in scope, and its first value
 *     save_outline.c     the hashes by which a place is found after an edit
 *     save_strings.c     the clues by which a text is
 *     save_size.c        how large a save can be
 *
 * The offsets are those of the simulator: an IrValue for each slot, then a double for each timer.
 */
#ifndef T2GEN_SAVE_TABLES_H
#define T2GEN_SAVE_TABLES_H

#include "ir/ir.h"
#include "t2save.h"

/* The part of a body that gives a new variable its first value or arms a new timer, as a hook. */
typedef struct SaveInitializer {
    const IrState *state;
    IrHandler handler;
} SaveInitializer;

typedef struct SaveTables {
    Arena *arena;
    const IrMachine *machine;
    t2_save_spec spec;
    VEC(SaveInitializer) initializers; /* number 1 is the first */
    bool *is_stored;                   /* by IrType.index: some variable has the type */
    bool stores_strings;
} SaveTables;

const SaveTables *save_tables_new(Arena *arena, const IrMachine *machine);

/* What a row stands for, among the variables of its state or of the machine. */
const IrVar *save_variable_of(IrVars variables, const t2_save_variable *row);

/* No save has more than `bytes`, and the game's own bytes for `c_values` values of C types. */
typedef struct SaveSize {
    uint64_t bytes, c_values;
} SaveSize;

SaveSize save_greatest_size(const SaveTables *tables, uint32_t depth);

/* ---- Among the files that make them ---- */

/* The name and its former ones; "" for a label that was left out. */
const char *save_names(Arena *arena, const IrName *name);
/* Of the oldest name, so that a rename leaves it as it was. */
uint64_t save_name_hash(const IrName *name);
/* Unlike t2_save_mix, it does not cancel two equal hashes. */
uint64_t save_combine(uint64_t first, uint64_t second);
uint32_t save_text_hash(const char *text);
/* The number of an initializer for the ASSIGN or ARM at `last`, with the queries that it needs. */
uint32_t save_add_initializer(SaveTables *tables, const IrState *state, uint32_t last);
/* By hash, and then by index. */
void save_sort_pairs(t2_save_pair *pairs, uint32_t count);

/* Fills in the variables of the machine and of each state. */
void save_list_variables(SaveTables *tables, t2_save_state *states);
/* Fills in both outlines, and each point's statement. */
void save_outline_state(const SaveTables *tables, const IrState *state, t2_save_state *row,
                        t2_save_point *points);
void save_list_strings(SaveTables *tables);

#endif
