#include "check/values/paths/twins.h"

enum { MOST_TERMS = 12, MOST_VISITS = 64 };

typedef struct Term {
    uint32_t symbol, times;
} Term;

/* A sum of multiples of symbols, and a constant. All of it wraps. */
typedef struct Terms {
    Term items[MOST_TERMS];
    uint32_t count, constant;
    uint32_t visits;
    bool is_too_long;
} Terms;

bool twins_can_rearrange(const Symbols *symbols, Symbol symbol) {
    return !symbol.is_float &&
           (symbol.op == IR_ADD || symbol.op == IR_SUBTRACT || symbol.op == IR_NEGATE ||
            (symbol.op == IR_MULTIPLY && symbol_at(symbols, symbol.b).op == IR_CONSTANT));
}

/* How many times such a symbol holds its first operand, and its second. */
static uint32_t times_first(const Symbols *symbols, Symbol symbol) {
    return symbol.op == IR_MULTIPLY ? symbol_at(symbols, symbol.b).a
           : symbol.op == IR_NEGATE ? UINT32_MAX
                                    : 1;
}

static uint32_t times_second(Symbol symbol) {
    return symbol.op == IR_ADD ? 1 : symbol.op == IR_SUBTRACT ? UINT32_MAX : 0;
}

uint32_t twins_print(const Symbols *symbols, Symbol symbol) {
    if (twins_can_rearrange(symbols, symbol)) {
        return times_first(symbols, symbol) * symbol_at(symbols, symbol.a).print +
               times_second(symbol) * symbol_at(symbols, symbol.b).print;
    }
    uint32_t mixed = (symbols->symbols.count + 1) * 0x9E3779B1U;
    return symbol.op == IR_CONSTANT ? symbol.a : (mixed ^ mixed >> 15) * 0x85EBCA6BU;
}

static void add_term(const Symbols *symbols, Terms *terms, Term term);

static void add_operands(const Symbols *symbols, Terms *terms, Symbol symbol, uint32_t times) {
    add_term(symbols, terms, (Term){symbol.a, times * times_first(symbols, symbol)});
    add_term(symbols, terms, (Term){symbol.b, times * times_second(symbol)});
}

static void add_term(const Symbols *symbols, Terms *terms, Term term) {
    Symbol symbol = symbol_at(symbols, term.symbol);
    terms->is_too_long |= ++terms->visits > MOST_VISITS || terms->count == MOST_TERMS;
    if (terms->is_too_long || term.times == 0) {
        return;
    }
    if (symbol.op == IR_CONSTANT) {
        terms->constant += term.times * symbol.a;
    } else if (twins_can_rearrange(symbols, symbol)) {
        add_operands(symbols, terms, symbol, term.times);
    } else {
        uint32_t at = 0;
        while (at < terms->count && terms->items[at].symbol != term.symbol) {
            at++;
        }
        terms->items[at] = (Term){term.symbol, terms->items[at].times + term.times};
        terms->count += at == terms->count;
    }
}

static bool cancel(Symbols *symbols, Symbol symbol, Term other) {
    Terms terms = {0};
    add_operands(symbols, &terms, symbol, 1);
    add_term(symbols, &terms, other);
    symbols->work += terms.visits / 4;
    bool is_zero = !terms.is_too_long && terms.constant == 0;
    for (uint32_t i = 0; i < terms.count; i++) {
        is_zero = is_zero && terms.items[i].times == 0;
    }
    return is_zero;
}

uint32_t twins_find(Symbols *symbols, Symbol symbol, int sign) {
    uint32_t print = symbol.print * (uint32_t)sign;
    symbols->work += symbols->symbols.count / 32;
    for (uint32_t i = 0; i < symbols->symbols.count; i++) {
        const Symbol *other = &symbols->symbols.items[i];
        if (other->print == print && !other->is_float &&
            cancel(symbols, symbol, (Term){i, (uint32_t)-sign})) {
            return i;
        }
    }
    return NONE;
}
