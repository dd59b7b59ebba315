/* Each rule says how two symbols compare if neither is NaN, and then no operand of theirs is NaN
 * either. Whether one may be NaN is left to their ranges. */
#include "check/values/paths/order.h"

#include "check/values/graph/size_change.h"
#include "check/values/paths/sums.h"

enum {
    NUMBERS = ORDER_LESS | ORDER_EQUAL | ORDER_GREATER,
    DEEPEST_FORM = 2,
    LONGEST_CHAIN = 2, /* of relations */
    DEEPEST_MASK = 4
};

/* How a stands to c, given how a stands to b and b to c. */
static Orders through(Orders first, Orders second) {
    return first == ORDER_EQUAL    ? second
           : second == ORDER_EQUAL ? first
                                   : orders_chained(first, second) & NUMBERS;
}

static bool is_settled(Orders orders) {
    return (orders & (orders - 1)) == 0;
}

static Orders sign_of(const Symbols *symbols, uint32_t symbol) {
    return range_compare(symbol_range(symbols, symbol), (ValueRange){0}) & NUMBERS;
}

static ValueRange numbers_of(const Symbols *symbols, uint32_t symbol) {
    ValueRange range = symbol_range(symbols, symbol);
    range.has_nan = false;
    return range;
}

/* How `x * p` stands to `x * q`, given the sign of x and how p stands to q. Rounding keeps the
 * order of two products, but may make them equal. */
static Orders scaled(Orders sign, Orders orders) {
    return ORDER_EQUAL | (sign & ORDER_GREATER ? orders : 0) |
           (sign & ORDER_LESS ? orders_mirrored(orders) : 0);
}

static int64_t magnitude_of(const Symbols *symbols, uint32_t symbol) {
    ValueRange range = symbol_range(symbols, symbol);
    return -(int64_t)range.low > range.high ? -(int64_t)range.low : range.high;
}

static bool product_fits(const Symbols *symbols, Symbol symbol) {
    return symbol.is_float ||
           magnitude_of(symbols, symbol.a) * magnitude_of(symbols, symbol.b) <= INT32_MAX;
}

/* How a symbol stands to one of its operands. */
static Orders to_operand(const Symbols *symbols, Symbol symbol, uint32_t own, uint32_t other) {
    const IrType *type = symbol.is_float ? &ir_float : &ir_int;
    ValueRange a = numbers_of(symbols, own);
    ValueRange b = numbers_of(symbols, other);
    bool is_first = own == symbol.a;
    if (range_is_empty(a) || range_is_empty(b)) {
        return NUMBERS;
    }
    if (symbol.op == IR_ADD || (symbol.op == IR_SUBTRACT && is_first)) {
        ValueRange step = symbol.op == IR_ADD ? b : range_operate(IR_NEGATE, type, b, b);
        Orders orders = orders_of_sum(type, a, step);
        /* Opposite infinities give NaN, and any other sum is on the side of its step. */
        return symbol.is_float && orders == ORDER_ANY
                   ? range_compare(step, (ValueRange){0}) | ORDER_EQUAL
                   : orders & NUMBERS;
    }
    if (symbol.op == IR_MULTIPLY && product_fits(symbols, symbol)) {
        IrValue one = symbol.is_float ? (IrValue){.f = 1} : (IrValue){.i = 1};
        return scaled(sign_of(symbols, own), range_compare(b, range_of_value(type, one)));
    }
    if (symbol.is_float || a.low < 0) {
        return NUMBERS;
    }
    if (symbol.op == IR_REMAINDER && !is_first && a.low > 0) {
        return ORDER_LESS;
    }
    bool divides = is_first && ((symbol.op == IR_DIVIDE && b.low > 1) ||
                                (symbol.op == IR_SHIFT_RIGHT && b.low > 0 && b.high < 32));
    if (divides) {
        return orders_mirrored(sign_of(symbols, own));
    }
    return symbol.op == IR_BIT_AND ? ORDER_LESS | ORDER_EQUAL : NUMBERS;
}

static Orders by_form(Symbols *symbols, uint32_t a, uint32_t b, uint32_t depth);

static Orders through_operands(Symbols *symbols, uint32_t a, uint32_t b, uint32_t depth) {
    Symbol symbol = symbol_at(symbols, a);
    Orders orders = NUMBERS;
    for (int side = 0; side < 2 && ir_operand_count(symbol.op) == 2; side++) {
        uint32_t own = side == 0 ? symbol.a : symbol.b;
        Orders step = to_operand(symbols, symbol, own, side == 0 ? symbol.b : symbol.a);
        if (step != NUMBERS && symbol_at(symbols, own).op != IR_CONSTANT) {
            orders &= through(step, by_form(symbols, own, b, depth));
        }
    }
    return orders;
}

/* For two symbols with one operator, whose operands are paired as given. */
static Orders side_by_side(Symbols *symbols, Symbol a, Symbol b, uint32_t depth) {
    Orders first = by_form(symbols, a.a, b.a, depth);
    if (a.op == IR_NEGATE && a.is_float) {
        return orders_mirrored(first);
    }
    Orders second = by_form(symbols, a.b, b.b, depth);
    if (first == ORDER_EQUAL && second == ORDER_EQUAL) {
        return a.op == IR_DIVIDE && a.is_float && sign_of(symbols, a.b) & ORDER_EQUAL ? NUMBERS
                                                                                      : ORDER_EQUAL;
    }
    if (a.is_float && (a.op == IR_ADD || a.op == IR_SUBTRACT)) {
        return through(first, a.op == IR_ADD ? second : orders_mirrored(second)) | ORDER_EQUAL;
    }
    /* From `a` to `b` in two moves: the first operand changes, and then the second. */
    Orders sign_between =
        sign_of(symbols, b.a) & (first == ORDER_EQUAL ? sign_of(symbols, a.a) : NUMBERS);
    if (a.op == IR_MULTIPLY && product_fits(symbols, a) && product_fits(symbols, b)) {
        return through(scaled(sign_of(symbols, a.b), first), scaled(sign_between, second));
    }
    if (a.op == IR_DIVIDE && (sign_of(symbols, a.b) | sign_of(symbols, b.b)) == ORDER_GREATER) {
        return through(first | ORDER_EQUAL, scaled(sign_between, orders_mirrored(second)));
    }
    return NUMBERS;
}

static Orders by_bits(const Symbols *symbols, uint32_t a, uint32_t b) {
    Known first = symbol_at(symbols, a).known;
    Known second = symbol_at(symbols, b).known;
    SymbolOffset of_a = symbol_offset(symbols, a);
    SymbolOffset of_b = symbol_offset(symbols, b);
    bool differ = (first.zeros & second.ones) || (first.ones & second.zeros) ||
                  (of_a.base == of_b.base && of_a.by != of_b.by);
    return differ ? ORDER_LESS | ORDER_GREATER : NUMBERS;
}

/* By the sign of their difference, if the code has worked that out. */
static Orders by_difference(Symbols *symbols, uint32_t a, uint32_t b) {
    Orders orders = NUMBERS;
    symbols->work += symbols->symbols.count / 16;
    VEC_EACH (const Symbol, symbol, symbols->symbols) {
        if (symbol->op != IR_SUBTRACT || symbol->known.range.has_nan) {
            continue;
        }
        Orders sign = range_compare(symbol->known.range, (ValueRange){0});
        /* One of ints may have wrapped, but is zero only if they are equal. */
        if (!symbol->is_float && sign != ORDER_EQUAL) {
            sign |= ORDER_LESS | ORDER_GREATER;
        }
        orders &= symbol->a == a && symbol->b == b   ? sign
                  : symbol->a == b && symbol->b == a ? orders_mirrored(sign)
                                                     : NUMBERS;
    }
    return orders;
}

static Orders by_form(Symbols *symbols, uint32_t a, uint32_t b, uint32_t depth) {
    Symbol first = symbol_at(symbols, a);
    Symbol second = symbol_at(symbols, b);
    symbols->work++;
    Orders orders =
        a == b ? ORDER_EQUAL : range_compare(first.known.range, second.known.range) & NUMBERS;
    orders &= first.is_float ? NUMBERS : by_bits(symbols, a, b);
    VEC_EACH (const Relation, relation, symbols->relations) {
        orders &= relation->a == a && relation->b == b   ? relation->orders
                  : relation->a == b && relation->b == a ? orders_mirrored(relation->orders)
                                                         : NUMBERS;
    }
    if (is_settled(orders) || depth == 0) {
        return orders;
    }
    /* Only a conversion to int can make a number of NaN. */
    if (first.op == second.op && ir_operand_count(first.op) > 0 && first.op != IR_TO_INT) {
        orders &= side_by_side(symbols, first, second, depth - 1);
    }
    return orders & through_operands(symbols, a, b, depth - 1) &
           orders_mirrored(through_operands(symbols, b, a, depth - 1));
}

static Orders by_relations(Symbols *symbols, uint32_t a, uint32_t b, uint32_t chain) {
    Orders orders = by_form(symbols, a, b, DEEPEST_FORM);
    for (uint32_t i = 0; i < 2 * symbols->relations.count && chain > 0 && !is_settled(orders);
         i++) {
        Relation link = symbols->relations.items[i / 2];
        link = i % 2 ? (Relation){link.b, link.a, orders_mirrored(link.orders)} : link;
        Symbol from = symbol_at(symbols, link.a);
        Symbol to = symbol_at(symbols, link.b);
        if (from.is_float != symbol_at(symbols, a).is_float || from.op == IR_CONSTANT ||
            to.op == IR_CONSTANT || (from.known.range.has_nan && link.a != a) ||
            (to.known.range.has_nan && link.b != b)) {
            continue;
        }
        Orders so_far = through(by_form(symbols, a, link.a, DEEPEST_FORM), link.orders & NUMBERS);
        if (so_far != NUMBERS) {
            orders &=
                through(so_far, by_relations(symbols, link.b, b, link.a == a ? chain - 1 : 0));
        }
    }
    return orders;
}

/* That the bits of `part` are among those of `whole`. */
typedef struct Inclusion {
    uint32_t part, whole;
} Inclusion;

/* What `a == b` says, if it is `(p & w) == p`, `(p | w) == w` or `(p & ~w) == 0`; else NONE. */
static Inclusion inclusion_of(const Symbols *symbols, uint32_t a, uint32_t b) {
    for (int way = 0; way < 4; way++) {
        Symbol both = symbol_at(symbols, way & 1 ? a : b);
        uint32_t other = way & 1 ? b : a;
        uint32_t first = way & 2 ? both.a : both.b;
        uint32_t second = way & 2 ? both.b : both.a;
        if ((both.op == IR_BIT_AND || both.op == IR_BIT_OR) && first == other) {
            return both.op == IR_BIT_AND ? (Inclusion){first, second} : (Inclusion){second, first};
        }
        if (both.op == IR_BIT_AND && symbol_at(symbols, second).op == IR_COMPLEMENT &&
            symbol_at(symbols, other).known.zeros == UINT32_MAX) {
            return (Inclusion){first, symbol_at(symbols, second).a};
        }
    }
    return (Inclusion){NONE, NONE};
}

/* By a test that has asked the same in other words. */
static Orders by_inclusion(const Symbols *symbols, uint32_t a, uint32_t b) {
    Inclusion asked = inclusion_of(symbols, a, b);
    Orders orders = NUMBERS;
    for (uint32_t i = 0; i < symbols->relations.count && asked.part != NONE; i++) {
        Relation relation = symbols->relations.items[i];
        Inclusion known = inclusion_of(symbols, relation.a, relation.b);
        if (known.part == asked.part && known.whole == asked.whole) {
            orders &= (relation.orders & ORDER_EQUAL) |
                      (relation.orders & ~(Orders)ORDER_EQUAL ? ORDER_LESS | ORDER_GREATER : 0);
        }
    }
    return orders;
}

Orders order_of_symbols(Symbols *symbols, uint32_t a, uint32_t b) {
    Orders orders = range_compare(symbol_range(symbols, a), symbol_range(symbols, b));
    Orders numbers = orders & NUMBERS;
    numbers &= is_settled(numbers) ? NUMBERS : by_relations(symbols, a, b, LONGEST_CHAIN);
    numbers &= is_settled(numbers) ? NUMBERS : by_difference(symbols, a, b);
    numbers &= is_settled(numbers) ? NUMBERS : by_inclusion(symbols, a, b);
    numbers &= is_settled(numbers) ? NUMBERS : sums_compare(symbols, a, b);
    return numbers | (orders & ORDER_NAN);
}

bool order_is_possible(Symbols *symbols) {
    for (uint32_t i = 0; i < symbols->relations.count && !symbols->is_impossible; i++) {
        /* It is put aside meanwhile, so that a settled answer does not come from itself. */
        Relation *relation = &symbols->relations.items[i];
        Orders assumed = relation->orders;
        relation->orders = ORDER_ANY;
        symbols->is_impossible = !(order_of_symbols(symbols, relation->a, relation->b) & assumed);
        relation->orders = assumed;
    }
    return !symbols->is_impossible;
}

/* ---- Sets of bits ---- */

static bool is_subset(const Symbols *symbols, uint32_t a, uint32_t b, uint32_t depth) {
    Symbol part = symbol_at(symbols, a);
    Symbol whole = symbol_at(symbols, b);
    if (a == b || (part.known.zeros | whole.known.ones) == UINT32_MAX) {
        return true;
    }
    return depth > 0 && ((part.op == IR_BIT_AND && (is_subset(symbols, part.a, b, depth - 1) ||
                                                    is_subset(symbols, part.b, b, depth - 1))) ||
                         (whole.op == IR_BIT_OR && (is_subset(symbols, a, whole.a, depth - 1) ||
                                                    is_subset(symbols, a, whole.b, depth - 1))));
}

/* `x & (x - 1)` lacks the lowest bit of x, if that has any. */
static bool lacks_lowest_bit(Symbols *symbols, uint32_t a, uint32_t b) {
    Symbol both = symbol_at(symbols, a);
    if (both.op != IR_BIT_AND || (both.a != b && both.b != b)) {
        return false;
    }
    SymbolOffset less = symbol_offset(symbols, both.a == b ? both.b : both.a);
    SymbolOffset whole = symbol_offset(symbols, b);
    return less.base == whole.base && less.by == whole.by - 1 &&
           !(order_of_symbols(symbols, b, symbol_int(symbols, 0)) & ORDER_EQUAL);
}

Orders order_of_bits(Symbols *symbols, uint32_t a, uint32_t b) {
    bool is_within = is_subset(symbols, a, b, DEEPEST_MASK);
    bool is_around = is_subset(symbols, b, a, DEEPEST_MASK);
    if (is_within == is_around) {
        return is_within ? ORDER_EQUAL : ORDER_ANY;
    }
    Orders equal =
        lacks_lowest_bit(symbols, a, b) ? 0 : order_of_symbols(symbols, a, b) & ORDER_EQUAL;
    return (is_within ? ORDER_LESS : ORDER_GREATER) | equal;
}
