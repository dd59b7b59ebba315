/* How two symbols of a path can compare, by their ranges, their forms and the tests so far. */
#ifndef T2GEN_CHECK_VALUES_PATHS_ORDER_H
#define T2GEN_CHECK_VALUES_PATHS_ORDER_H

#include "check/values/paths/symbols.h"

Orders order_of_symbols(Symbols *symbols, uint32_t a, uint32_t b);
/* For ints as sets of bits: ORDER_LESS if `a` has only some of those of `b`, and so on. ORDER_ANY
 * if neither is known to hold the other. */
Orders order_of_bits(Symbols *symbols, uint32_t a, uint32_t b);

/* Tries the earlier relations again with all that is known now. Returns false if one fails. */
bool order_is_possible(Symbols *symbols);

#endif
