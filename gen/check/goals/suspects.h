/* A quick look at the text, so that most specs need no graph for their warnings. It can only cost a
 * warning, or some time. */
#ifndef T2GEN_CHECK_GOALS_SUSPECTS_H
#define T2GEN_CHECK_GOALS_SUSPECTS_H

#include "ir/ir.h"

/* A `push` or a `goto` that a test on the spec's own variables may rule out. */
typedef struct Entrance {
    const IrState *from, *to;
    Span span;
} Entrance;

typedef struct Suspects {
    VEC(Entrance) entrances; /* of the states that have no plainer way in */
    bool has_interrupt;      /* that has no plain way out */
} Suspects;

Suspects find_suspects(Arena *arena, const IrMachine *machine, int64_t *work);

#endif
