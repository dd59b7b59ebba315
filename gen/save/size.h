/* A bound on the size of a save. */
#ifndef T2GEN_SAVE_SIZE_H
#define T2GEN_SAVE_SIZE_H

#include "save/tables.h"

/* No save has more than `bytes`, and the game's own bytes for `c_values` values of C types. */
typedef struct SaveSize {
    uint64_t bytes, c_values;
} SaveSize;

/* `frame_count` is of all stacks. */
SaveSize save_greatest_size(const SaveTables *tables, uint32_t frame_count);

#endif
