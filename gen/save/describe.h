/* What a save would hold, in words. */
#ifndef T2GEN_SAVE_DESCRIBE_H
#define T2GEN_SAVE_DESCRIBE_H

#include "save/tables.h"
#include "sim/sim.h"

/* Appends an indented line for each frame, variable and timer. */
void sim_describe(Text *text, const SaveTables *tables, const Sim *sim);

#endif
