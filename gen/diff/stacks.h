/* Which states a save can hold, and above which, if any condition may go either way. A branch
 * counts as a state that its statement pushes. */
#ifndef T2GEN_DIFF_STACKS_H
#define T2GEN_DIFF_STACKS_H

#include "ir/ir.h"

/* A set of the ways in which one state leads to another. */
enum {
    LINK_PUSH = 1 << 0,
    LINK_INTERRUPT = 1 << 1, /* any push in a handler */
    LINK_GOTO = 1 << 2,
    LINK_LAST_GOTO = 1 << 3, /* to the last of a sequence, which takes the state's spot */
    LINK_ANY = LINK_PUSH | LINK_INTERRUPT | LINK_GOTO
};

typedef struct Link {
    uint32_t state;
    uint32_t ways;
    uint32_t point; /* of a LINK_PUSH, in the state that pushes */
} Link;

typedef VEC(Link) Links;

/* Each array is by IrState.index. */
typedef struct Stacks {
    uint32_t count;
    Links *from, *to;
    bool *is_reached;
    bool *is_saved; /* it is reached, and can be on the stack between calls */
} Stacks;

Stacks stacks_of(Arena *arena, const IrMachine *machine);

/* Adds to the marked states all that they lead to by those links, in any of those ways. */
void stacks_spread(Arena *arena, const Stacks *stacks, const Links *links, uint32_t ways,
                   bool *marks);

#endif
