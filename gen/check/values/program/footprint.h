/* What some code may do, itself or through the states and branches that it leads to. That is all
 * that one branch knows of its neighbours while it is explored alone, and the holder of either. */
#ifndef T2GEN_CHECK_VALUES_PROGRAM_FOOTPRINT_H
#define T2GEN_CHECK_VALUES_PROGRAM_FOOTPRINT_H

#include "check/values/program/builder.h"

/* Each but the last is about one thing, by its index. */
typedef enum Deed {
    DEED_WRITE,      /* a global */
    DEED_HOOK_WRITE, /* the same, in a hook or an await's condition */
    DEED_HEAR,       /* an event */
    DEED_KEEP,       /* an event */
    DEED_THROW,      /* a signal */
    DEED_TRAIT,      /* a FootprintTrait */
    DEED_COUNT
} Deed;

typedef enum FootprintTrait {
    HAS_EXIT_HOOK,  /* or any other that a sweep runs */
    MINDS_FREEZING, /* with a hook, or by awaiting a kept event */
    KEEPS_EVENTS,
    HAS_INTERRUPT,
    HAS_FORK,
    FOOTPRINT_TRAIT_COUNT
} FootprintTrait;

struct Footprint {
    const uint32_t *first_bit; /* by Deed, and last the end */
    uint64_t *bits;
};

/* Gives each state and each fork theirs, once all are translated. Without forks it does nothing. */
void footprints_find(FlatBuilder *builder);

bool footprint_has(const Footprint *footprint, Deed deed, uint32_t index);
bool footprint_is(const Footprint *footprint, FootprintTrait trait);

#endif
