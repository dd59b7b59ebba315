#include "check/values/paths/symbols.h"

#include "check/values/paths/twins.h"
#include "ir/operate.h"

#include <math.h>

enum { MOST_PASSES = 4 }; /* over all symbols, after something new is known */

void symbols_clear(Symbols *symbols) {
    symbols->symbols.count = symbols->relations.count = 0;
    symbols->is_impossible = false;
}

/* ---- What follows from what ---- */

/* Returns whether that was news. */
static bool meet(Symbols *symbols, uint32_t index, Known known) {
    Symbol *symbol = &symbols->symbols.items[index];
    known = known_meet(symbol->is_float, symbol->known, known);
    if (range_is_empty(known.range)) {
        symbols->is_impossible = true;
        return false;
    }
    bool is_news = !known_equals(known, symbol->known);
    symbol->known = known;
    return is_news;
}

static bool has_operands(Symbol symbol) {
    return symbol.op != IR_READ && symbol.op != IR_CONSTANT;
}

/* With subnormals, a difference of floats is zero only if they are equal, so it has their order. */
static ValueRange with_sign_of_difference(Symbols *symbols, Symbol symbol, ValueRange range) {
    VEC_EACH (const Relation, relation, symbols->relations) {
        bool is_mirrored = relation->a == symbol.b && relation->b == symbol.a;
        if (is_mirrored || (relation->a == symbol.a && relation->b == symbol.b)) {
            Orders orders = is_mirrored ? orders_mirrored(relation->orders) : relation->orders;
            range = range_narrow(range, orders | ORDER_NAN, (ValueRange){0});
        }
    }
    return range;
}

static bool is_finite(ValueRange range) {
    return !range.has_nan && isfinite(float_of_rank(range.low)) &&
           isfinite(float_of_rank(range.high));
}

static bool is_negative_of(const Symbols *symbols, uint32_t a, uint32_t b) {
    return symbol_at(symbols, a).op == IR_NEGATE && symbol_at(symbols, a).a == b;
}

/* Of `x / x` or, with a `sign` of -1, `x / -x`: which is what `x / abs(x)` comes to. */
static ValueRange quotient_by_itself(Symbol x, int sign) {
    ValueRange range = x.known.range;
    bool may_be_zero = range_compare(range, (ValueRange){0}) & ORDER_EQUAL;
    if (x.is_float) {
        int32_t rank = rank_of_float((float)sign);
        return (ValueRange){rank, rank, may_be_zero || !is_finite(range)};
    }
    /* The least int is its own negative. */
    ValueRange quotient = {sign, range.low == INT32_MIN ? 1 : sign, false};
    return may_be_zero ? range_join(quotient, (ValueRange){0}) : quotient;
}

static Known compute(Symbols *symbols, Symbol symbol) {
    Symbol a = symbol_at(symbols, symbol.a);
    Known known = known_result(symbol.op, a.is_float, a.known, symbol_at(symbols, symbol.b).known);
    symbols->work += 2;
    if (a.is_float && symbol.op == IR_MULTIPLY && symbol.a == symbol.b) {
        known.range = range_meet(known.range, (ValueRange){0, INT32_MAX, true});
    } else if (a.is_float && symbol.op == IR_SUBTRACT) {
        known.range = with_sign_of_difference(symbols, symbol, known.range);
    } else if (symbol.op == IR_DIVIDE &&
               (symbol.a == symbol.b || is_negative_of(symbols, symbol.a, symbol.b) ||
                is_negative_of(symbols, symbol.b, symbol.a))) {
        known.range = range_meet(known.range, quotient_by_itself(a, symbol.a == symbol.b ? 1 : -1));
    }
    return known;
}

static bool narrow_operands(Symbols *symbols, Symbol symbol) {
    Symbol a = symbol_at(symbols, symbol.a);
    Known b = symbol_at(symbols, symbol.b).known;
    /* An earlier pass may have left the result out of date. */
    Known result = known_meet(symbol.is_float, symbol.known, compute(symbols, symbol));
    if (range_is_empty(result.range)) {
        symbols->is_impossible = true;
        return false;
    }
    bool is_news =
        meet(symbols, symbol.a, known_operand(symbol.op, a.is_float, false, result, a.known, b));
    if (ir_operand_count(symbol.op) == 2) {
        is_news |=
            meet(symbols, symbol.b, known_operand(symbol.op, a.is_float, true, result, b, a.known));
    }
    return is_news;
}

static bool narrow_sides(Symbols *symbols, Relation relation) {
    Known a = symbol_at(symbols, relation.a).known;
    Known b = symbol_at(symbols, relation.b).known;
    if (relation.orders == ORDER_EQUAL) {
        bool is_news = meet(symbols, relation.a, b);
        is_news |= meet(symbols, relation.b, a);
        if (is_news) {
            return true;
        }
    }
    symbols->work += 2;
    ValueRange of_a = range_narrow(a.range, relation.orders, b.range);
    ValueRange of_b = range_narrow(b.range, orders_mirrored(relation.orders), a.range);
    bool is_news = meet(symbols, relation.a, known_of_range(of_a));
    return meet(symbols, relation.b, known_of_range(of_b)) || is_news;
}

static void propagate(Symbols *symbols) {
    bool is_news = true;
    for (int pass = 0; pass < MOST_PASSES && is_news && !symbols->is_impossible; pass++) {
        is_news = false;
        for (uint32_t i = symbols->symbols.count; i-- > 0;) {
            is_news |= has_operands(symbol_at(symbols, i)) &&
                       narrow_operands(symbols, symbol_at(symbols, i));
        }
        for (uint32_t i = 0; i < symbols->symbols.count; i++) {
            is_news |= has_operands(symbol_at(symbols, i)) &&
                       meet(symbols, i, compute(symbols, symbol_at(symbols, i)));
        }
        VEC_EACH (const Relation, relation, symbols->relations) {
            is_news |= narrow_sides(symbols, *relation);
        }
    }
}

void symbols_narrow(Symbols *symbols, uint32_t symbol, Known known) {
    if (meet(symbols, symbol, known)) {
        propagate(symbols);
    }
}

void symbols_assume(Symbols *symbols, Relation relation) {
    VEC_PUSH(symbols->arena, symbols->relations, relation);
    if (narrow_sides(symbols, relation) || symbol_at(symbols, relation.a).is_float) {
        propagate(symbols);
    }
}

/* ---- New symbols ---- */

static uint32_t add(Symbols *symbols, Symbol symbol) {
    symbol.known = known_meet(symbol.is_float, symbol.known, symbol.known);
    if (range_is_empty(symbol.known.range)) {
        symbols->is_impossible = true;
        symbol.known = known_of_range((ValueRange){0});
    }
    symbol.print = twins_print(symbols, symbol);
    VEC_PUSH(symbols->arena, symbols->symbols, symbol);
    symbols->work++;
    return symbols->symbols.count - 1;
}

static uint32_t intern(Symbols *symbols, Symbol symbol) {
    symbols->work += symbols->symbols.count / 16;
    for (uint32_t i = 0; i < symbols->symbols.count; i++) {
        const Symbol *other = &symbols->symbols.items[i];
        if (other->op == symbol.op && other->a == symbol.a && other->b == symbol.b &&
            other->is_float == symbol.is_float) {
            return i;
        }
    }
    symbol.known = has_operands(symbol) ? compute(symbols, symbol) : symbol.known;
    return add(symbols, symbol);
}

uint32_t symbol_unknown(Symbols *symbols, bool is_float, Known known) {
    return add(symbols, (Symbol){IR_READ, is_float, NONE, NONE, known, 0});
}

uint32_t symbol_constant(Symbols *symbols, bool is_float, IrValue value) {
    Known known = known_of_range(range_of_value(is_float ? &ir_float : &ir_int, value));
    return intern(symbols, (Symbol){IR_CONSTANT, is_float, (uint32_t)value.i, 0, known, 0});
}

uint32_t symbol_int(Symbols *symbols, int32_t value) {
    return symbol_constant(symbols, false, (IrValue){.i = value});
}

/* A sum of ints that the path has met in other words is that symbol, or its negative. */
static uint32_t intern_sum(Symbols *symbols, Symbol sum) {
    sum.print = twins_print(symbols, sum);
    uint32_t twin = twins_find(symbols, sum, 1);
    if (twin == NONE) {
        uint32_t opposite = sum.op == IR_NEGATE ? NONE : twins_find(symbols, sum, -1);
        twin = intern(symbols, opposite == NONE
                                   ? sum
                                   : (Symbol){.op = IR_NEGATE, .a = opposite, .b = opposite});
    }
    /* One spelling may wrap on the way where another does not. */
    Symbol found = symbol_at(symbols, twin);
    if (found.op != sum.op || found.a != sum.a || found.b != sum.b) {
        symbols_narrow(symbols, twin, compute(symbols, sum));
    }
    return twin;
}

static uint32_t plain(Symbols *symbols, IrExprOp op, uint32_t a, uint32_t b) {
    bool commutes = op == IR_ADD || op == IR_MULTIPLY || op == IR_BIT_AND || op == IR_BIT_OR ||
                    op == IR_BIT_XOR;
    bool is_a_constant = symbol_at(symbols, a).op == IR_CONSTANT;
    bool is_turned =
        commutes && symbol_at(symbols, b).op != IR_CONSTANT && (is_a_constant || a > b);
    bool is_float = op == IR_TO_FLOAT || (op != IR_TO_INT && symbol_at(symbols, a).is_float);
    Symbol symbol = {
        .op = op, .is_float = is_float, .a = is_turned ? b : a, .b = is_turned ? a : b};
    return (twins_can_rearrange(symbols, symbol) ? intern_sum : intern)(symbols, symbol);
}

SymbolOffset symbol_offset(const Symbols *symbols, uint32_t symbol) {
    Symbol whole = symbol_at(symbols, symbol);
    if (range_is_single(whole.known.range)) {
        return (SymbolOffset){NONE, (uint32_t)whole.known.range.low};
    }
    if (whole.op == IR_ADD && symbol_at(symbols, whole.b).op == IR_CONSTANT) {
        return (SymbolOffset){whole.a, symbol_at(symbols, whole.b).a};
    }
    return (SymbolOffset){symbol, 0};
}

/* `x & -x` is the lowest bit of x. */
static bool is_lowest_bit(const Symbols *symbols, uint32_t bit, uint32_t of) {
    Symbol both = symbol_at(symbols, bit);
    return both.op == IR_BIT_AND && both.a == of && symbol_at(symbols, both.b).op == IR_NEGATE &&
           symbol_at(symbols, both.b).a == of;
}

static uint32_t without_lowest_bit(Symbols *symbols, uint32_t of) {
    return plain(symbols, IR_BIT_AND, of,
                 symbol_apply(symbols, IR_ADD, of, symbol_int(symbols, -1)));
}

/* The sum or the difference of two bases, either of which may be NONE for zero; so may it be. */
static uint32_t combine_bases(Symbols *symbols, IrExprOp op, uint32_t a, uint32_t b) {
    if (b == NONE || (a == NONE && op == IR_ADD)) {
        return b == NONE ? a : b;
    }
    if (a == NONE) {
        return symbol_apply(symbols, IR_NEGATE, b, b);
    }
    Symbol first = symbol_at(symbols, a);
    Symbol second = symbol_at(symbols, b);
    if (op == IR_SUBTRACT && a == b) {
        return NONE;
    }
    if (op == IR_SUBTRACT && is_lowest_bit(symbols, b, a)) {
        return without_lowest_bit(symbols, a);
    }
    if (op == IR_SUBTRACT && first.op == IR_ADD && (first.a == b || first.b == b)) {
        return first.a == b ? first.b : first.a;
    }
    if (second.op == IR_SUBTRACT && (op == IR_ADD ? second.b : second.a) == a) {
        return op == IR_ADD ? second.a : second.b;
    }
    if (op == IR_ADD && first.op == IR_SUBTRACT && first.b == b) {
        return first.a;
    }
    return plain(symbols, op, a, b);
}

/* Ints wrap, so their sums can be rearranged freely. The constant goes last. */
static uint32_t add_ints(Symbols *symbols, IrExprOp op, uint32_t a, uint32_t b) {
    SymbolOffset first = symbol_offset(symbols, a);
    SymbolOffset second = symbol_offset(symbols, b);
    uint32_t base = combine_bases(symbols, op, first.base, second.base);
    SymbolOffset sum = base == NONE ? (SymbolOffset){NONE, 0} : symbol_offset(symbols, base);
    sum.by += op == IR_ADD ? first.by + second.by : first.by - second.by;
    if (sum.base != NONE && sum.by == 0) {
        return sum.base;
    }
    uint32_t by = symbol_int(symbols, (int32_t)sum.by);
    return sum.base == NONE ? by : plain(symbols, IR_ADD, sum.base, by);
}

static uint32_t apply_to_ints(Symbols *symbols, IrExprOp op, uint32_t a, uint32_t b) {
    if (op == IR_ADD || op == IR_SUBTRACT) {
        uint32_t sum = add_ints(symbols, op, a, b);
        /* What is lost in rearranging: a part of the new sum may wrap where none of the old did. */
        symbols_narrow(
            symbols, sum,
            known_result(op, false, symbol_at(symbols, a).known, symbol_at(symbols, b).known));
        return sum;
    }
    Symbol second = symbol_at(symbols, b);
    if ((op == IR_BIT_XOR && is_lowest_bit(symbols, b, a)) ||
        (op == IR_BIT_AND && second.op == IR_COMPLEMENT && is_lowest_bit(symbols, second.a, a))) {
        return without_lowest_bit(symbols, a);
    }
    /* To turn over bits that are known is to clear them, or to set them. */
    if (op == IR_BIT_XOR && range_is_single(second.known.range)) {
        if ((second.known.ones & ~symbol_at(symbols, a).known.ones) == 0) {
            return plain(symbols, IR_BIT_AND, a, symbol_int(symbols, ~second.known.range.low));
        }
        op = (second.known.ones & ~symbol_at(symbols, a).known.zeros) == 0 ? IR_BIT_OR : op;
    }
    return plain(symbols, op, a, b);
}

/* Rounding is the same on both sides of zero, so a sign can be moved out of an operation. */
static uint32_t apply_to_floats(Symbols *symbols, IrExprOp op, uint32_t a, uint32_t b) {
    Symbol first = symbol_at(symbols, a);
    Symbol second = symbol_at(symbols, b);
    if (op == IR_SUBTRACT && a == b && is_finite(first.known.range)) {
        return symbol_constant(symbols, true, (IrValue){0});
    }
    if (op == IR_SUBTRACT && a > b && second.op != IR_CONSTANT && first.op == IR_READ &&
        !symbols->tells_zeros_apart) {
        uint32_t turned = plain(symbols, op, b, a);
        return plain(symbols, IR_NEGATE, turned, turned);
    }
    return plain(symbols, op, a, b);
}

static bool is_exactly(Symbol symbol, int32_t number) {
    int32_t rank = symbol.is_float ? rank_of_float((float)number) : number;
    ValueRange range = symbol.known.range;
    return range.low == rank && range.high == rank && !range.has_nan;
}

uint32_t symbol_apply(Symbols *symbols, IrExprOp op, uint32_t a, uint32_t b) {
    Symbol first = symbol_at(symbols, a);
    Symbol second = symbol_at(symbols, b);
    if (op == IR_NEGATE && first.op == IR_NEGATE) {
        return first.a;
    }
    if (op == IR_MULTIPLY && first.op == IR_NEGATE && second.op == IR_NEGATE) {
        return plain(symbols, op, first.a, second.a);
    }
    if (first.op == IR_CONSTANT && second.op == IR_CONSTANT) {
        IrValue value =
            ir_operate(op, first.is_float ? &ir_float : &ir_int, (IrValue){.i = (int32_t)first.a},
                       (IrValue){.i = (int32_t)second.a});
        return symbol_constant(symbols, op == IR_TO_FLOAT || (op != IR_TO_INT && first.is_float),
                               value);
    }
    /* A product with a direction, as in `while (left * sign > 0)`. */
    for (int side = 0; side < 2 && op == IR_MULTIPLY; side++) {
        Symbol factor = side == 0 ? second : first;
        uint32_t other = side == 0 ? a : b;
        if (is_exactly(factor, 1) || is_exactly(factor, -1)) {
            return is_exactly(factor, 1) ? other : symbol_apply(symbols, IR_NEGATE, other, other);
        }
    }
    return first.is_float ? apply_to_floats(symbols, op, a, b) : apply_to_ints(symbols, op, a, b);
}
