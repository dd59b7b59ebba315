/* A machine as the tables of runtime/t2save.h. The simulator uses them as they are, and the C back
 * end prints them.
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
    t2_save_spec spec;                 /* enough to write a save: see save_spec_within */
    VEC(SaveInitializer) initializers; /* number 1 is the first */
    VEC(t2_save_range) ranges;
    uint32_t *range_of;        /* by the IrVar.id of an index */
    uint64_t *function_hashes; /* by IrFunction.index; 0 until save_hash_workings needs one */
    bool *is_stored;           /* by IrType.index: some variable has the type */
    bool stores_strings;
    uint32_t *row_of; /* in t2_save_spec.branches, by the IrState.index of a branch */
    uint32_t branch_count;
} SaveTables;

const SaveTables *save_tables_new(Arena *arena, const IrMachine *machine);

/* The spec to load with: it has the room of a generated machine whose MAX_DEPTH is `depth`. */
t2_save_spec save_spec_within(Arena *arena, const SaveTables *tables, uint32_t depth);

/* What a row stands for, among the variables of its state or of the machine. */
const IrVar *save_variable_of(IrVars variables, const t2_save_variable *row);

/* ---- Among the files that make them ---- */

/* The number of an initializer for an IrVar.initializer or an IrHandler.arming. */
uint32_t save_add_initializer(SaveTables *tables, const IrState *state, IrRange range);

/* Fills in the variables of the machine and of each state. */
void save_list_variables(SaveTables *tables, t2_save_state *states);

typedef struct SaveOutlines {
    t2_save_outline body[T2_SAVE_FORMAT], timers[T2_SAVE_FORMAT], traits;
} SaveOutlines;

/* Each fills in the outlines of one format, and each point's item. The first adds the ranges. */
void save_outline_state(SaveTables *tables, const IrState *state, SaveOutlines *outlines,
                        t2_save_point *points);
void save_outline_format_1(const SaveTables *tables, const IrState *state, SaveOutlines *outlines,
                           t2_save_point *points);

#endif
