/* Proves that a call never returns, where a replay cannot: `while (i <= end) i++;` with the
 * greatest `end` comes back to where it was only after 2^32 turns.
 *
 * It begins with the values of a real run. At each cutpoint it keeps what is known of every
 * variable, and widens that until it holds again after every path from there. If no path from that
 * knowledge waits, leaves or can fault, the run never does. */
#ifndef T2GEN_CHECK_VALUES_PATHS_ENDLESS_H
#define T2GEN_CHECK_VALUES_PATHS_ENDLESS_H

#include "check/values/program/program.h"

/* A moment of a run. From then on the game leaves the fields alone, and repeats its answers. */
typedef struct Snapshot {
    uint32_t at;      /* the next operation; NONE if there is no snapshot */
    IrValue *values;  /* by variable: the globals, and the locals of the code that runs */
    IrValue *answers; /* by operation */
} Snapshot;

bool endless_is_certain(Arena *arena, const FlatProgram *program, Snapshot snapshot);

#endif
