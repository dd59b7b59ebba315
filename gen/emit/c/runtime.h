/* The runtime as a game gets it. t2fsm.h has what every machine needs, and is the same for all.
 * What only some need is in runtime/parts/, and goes to the end of the headers of those. */
#ifndef T2GEN_EMIT_C_RUNTIME_H
#define T2GEN_EMIT_C_RUNTIME_H

#include "emit/c/writer.h"

Text t2fsm_copy(Arena *arena);
Text t2save_copy(Arena *arena);

/* Writes each part that has a name which the header or the source uses, unless t2save.h has it. */
void put_runtime_parts(CWriter *header, const CWriter *source, bool has_saves);

#endif
