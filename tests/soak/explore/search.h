/* What the explorer's parts share. A *node* is a configuration between calls. A *pick* is one of
 * the game's choices within a call; a call is run again from its node for each path of picks. */
#ifndef T2GEN_TESTS_SOAK_EXPLORE_SEARCH_H
#define T2GEN_TESTS_SOAK_EXPLORE_SEARCH_H

#include "soak/explore/choices.h"

/* With neither a query nor an external, it is about a call back: 0 for none, else an input plus 1.
 */
typedef struct Pick {
    const IrGameFunction *query;
    const IrVar *external;
    uint32_t index, count;
    uint32_t moment; /* the number of the whole state at which it is made */
} Pick;

typedef VEC(Pick) Picks;

/* A call and its picks, with the way to the node that it began in. */
typedef struct Way Way;
struct Way {
    const Way *before; /* NULL for init */
    const SimCall *call;
    Picks picks;
    uint32_t cycle_at; /* the picks from here on go round for ever; picks.count if none do */
};

/* NULL gives "". */
const char *way_text(Arena *arena, const IrMachine *machine, const Choices *choices,
                     const Way *way);

#endif
