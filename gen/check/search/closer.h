/* What is tried on a spec that ranges alone have neither passed nor refuted. It follows single
 * paths through the code (values/paths/), and so knows how values relate. */
#ifndef T2GEN_CHECK_SEARCH_CLOSER_H
#define T2GEN_CHECK_SEARCH_CLOSER_H

#include "check/structure/structure.h"
#include "check/values/graph/suspects.h"

/* Those of the suspects that may still be passed for ever. */
Suspects closer_suspects(Arena *arena, const FlatProgram *program, Suspects suspects);

/* As Structure.depth, but knowing the interrupts that flags let stand only so often. */
uint32_t closer_depth(Arena *arena, const FlatProgram *program, const Structure *structure);

#endif
