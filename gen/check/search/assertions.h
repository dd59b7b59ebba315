/* Proves assertions, or finds a run that breaks one.
 *
 * An assertion is a test whose false side leads to an OP_FAIL. It is proved if a whole graph has no
 * node there, for any copy of it. There are two kinds of graph:
 *
 *   - Each piece of code is entered with every value unknown. That settles
 *     `if (n > 0) { n--; assert(n >= 0); }`, however the machine came there. Single paths
 *     through it (values/paths/approach.h) also settle `hp = min(hp, most); assert(hp <= most);`.
 *   - The machine is explored from `start`, as in search.h: a way to an OP_FAIL is replayed, and if
 *     no run takes it, the next graph looks more closely.
 *
 * What they leave open is tried by induction (values/paths/invariants.h).
 *
 * That and the second leave out what happens after a fault, which is that the exit hooks run,
 * perhaps in the middle of any statement. So if there can be a fault, only the first counts for
 * those hooks.
 */
#ifndef T2GEN_CHECK_SEARCH_ASSERTIONS_H
#define T2GEN_CHECK_SEARCH_ASSERTIONS_H

#include "analysis/inlining.h"
#include "check/finding.h"

typedef struct Assertions {
    Finding broken; /* if it has a witness, all else is void */
    /* By index. */
    bool *proved;
    const char **doubts; /* for the others: why not, as a sentence */
} Assertions;

Assertions assertions_check(Arena *arena, const Inlined *inlined, bool may_reach_limit);

#endif
