/* Compares two symbols by writing their difference as a sum, in which parts cancel. From
 * `target - place > 4` it sees that `place + 4 < target`. */
#ifndef T2GEN_CHECK_VALUES_PATHS_SUMS_H
#define T2GEN_CHECK_VALUES_PATHS_SUMS_H

#include "check/values/paths/symbols.h"

/* The orders in which `a` can stand to `b`, if neither is NaN. */
Orders sums_compare(Symbols *symbols, uint32_t a, uint32_t b);

#endif
