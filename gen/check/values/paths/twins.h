/* Ints wrap, so their sums and their multiples can be rearranged freely: `a - b - c` is `a - (c +
 * b)` and the negative of `c + b - a`, whatever the values. Two such spellings are *twins*. */
#ifndef T2GEN_CHECK_VALUES_PATHS_TWINS_H
#define T2GEN_CHECK_VALUES_PATHS_TWINS_H

#include "check/values/paths/symbols.h"

/* Whether it is a sum, a difference, a negative or a constant multiple of ints. */
bool twins_can_rearrange(const Symbols *symbols, Symbol symbol);
/* Its Symbol.print, if it is to be the next symbol. */
uint32_t twins_print(const Symbols *symbols, Symbol symbol);
/* The first symbol that is always equal to the int `symbol` or, with a `sign` of -1, to its
 * negative; or NONE. `symbol` needs its print, and must be one that can be rearranged. */
uint32_t twins_find(Symbols *symbols, Symbol symbol, int sign);

#endif
