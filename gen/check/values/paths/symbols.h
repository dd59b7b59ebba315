/* The values on one path through the code, as symbols over what the path began with and what the
 * game has given since. The same operator on the same symbols is the same symbol, so what one test
 * has learnt of `abs(px - ex)` holds for the next, under whatever names. */
#ifndef T2GEN_CHECK_VALUES_PATHS_SYMBOLS_H
#define T2GEN_CHECK_VALUES_PATHS_SYMBOLS_H

#include "check/values/paths/known.h"
#include "check/values/program/program.h"

typedef struct Symbol {
    IrExprOp op; /* IR_READ for an unknown, IR_CONSTANT, or arithmetic with no choice in it */
    bool is_float;
    uint32_t a, b; /* earlier symbols, of which `b` is `a` for one operand; or a constant's bits */
    Known known;
    uint32_t print; /* a hash that twins share: see twins.h */
} Symbol;

/* That the symbol `a` stands to `b` in one of `orders`. */
typedef struct Relation {
    uint32_t a, b;
    Orders orders;
} Relation;

typedef struct Symbols {
    Arena *arena;
    /* Only a division can tell 0 from -0. Without one, a symbol may stand for either. */
    bool tells_zeros_apart;
    VEC(Symbol) symbols;
    VEC(Relation) relations;
    bool is_impossible; /* no run takes this path, and what else is known is void */
    uint64_t work;
} Symbols;

void symbols_clear(Symbols *symbols);

uint32_t symbol_unknown(Symbols *symbols, bool is_float, Known known);
uint32_t symbol_constant(Symbols *symbols, bool is_float, IrValue value);
uint32_t symbol_int(Symbols *symbols, int32_t value);
/* For one operand, pass it twice. */
uint32_t symbol_apply(Symbols *symbols, IrExprOp op, uint32_t a, uint32_t b);

static inline Symbol symbol_at(const Symbols *symbols, uint32_t symbol) {
    return symbols->symbols.items[symbol];
}

static inline ValueRange symbol_range(const Symbols *symbols, uint32_t symbol) {
    return symbols->symbols.items[symbol].known.range;
}

/* An int as another plus a constant, with wrap-around; `base` is NONE for a constant. */
typedef struct SymbolOffset {
    uint32_t base, by;
} SymbolOffset;

SymbolOffset symbol_offset(const Symbols *symbols, uint32_t symbol);

/* These add to what is known, and draw the conclusions for all other symbols. */
void symbols_narrow(Symbols *symbols, uint32_t symbol, Known known);
void symbols_assume(Symbols *symbols, Relation relation);

#endif
