/* The simulator as a target of the player, so that it can stand wherever compiled C can. */
#ifndef T2GEN_TESTS_SOAK_JUDGES_SIMULATED_H
#define T2GEN_TESTS_SOAK_JUDGES_SIMULATED_H

#include "save/tables.h"
#include "script/play.h"

typedef struct Simulated {
    PlayTarget target;
    Arena *arena;
    Sim *sim;
    const SaveTables *tables;
    bool has_halted; /* from then on it does nothing, and its trace means nothing */
} Simulated;

/* It halts where the stack would pass `capacity`, and once it has done `work`. */
Simulated *simulated_new(Arena *arena, const IrMachine *machine, uint32_t capacity, uint64_t work);

#endif
