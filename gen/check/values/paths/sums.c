/* All here is arithmetic on real numbers. An int's `+` is written out only where it cannot wrap. A
 * float's is written out only where all is finite, and then with its greatest rounding error. */
#include "check/values/paths/sums.h"

#include <float.h>
#include <math.h>

enum {
    MOST_PARTS = 6,
    DEEPEST_PART = 4,
    MOST_ZEROS = 24, /* the latest are kept */
    MOST_ZEROS_ADDED = 2
};

typedef struct SumPart {
    uint32_t symbol;
    int32_t times;
} SumPart;

/* Its parts, and some number from `low` to `high`. */
typedef struct Sum {
    SumPart parts[MOST_PARTS];
    uint32_t count;
    double low, high;
} Sum;

typedef struct Summing {
    Symbols *symbols;
    bool is_float;
    bool is_void;          /* a part may be infinite or NaN, and so would not cancel */
    Sum zeros[MOST_ZEROS]; /* sums that are known to be zero */
    uint32_t zero_count;
} Summing;

/* A double holds the sums of ints exactly. Those of floats are rounded outwards. */
static void add_bounds(const Summing *summing, Sum *sum, double times, double low, double high) {
    sum->low += times * (times > 0 ? low : high);
    sum->high += times * (times > 0 ? high : low);
    if (summing->is_float) {
        sum->low -= fabs(sum->low) * 4 * DBL_EPSILON;
        sum->high += fabs(sum->high) * 4 * DBL_EPSILON;
    }
}

static double bound_of(const Summing *summing, int32_t rank) {
    return summing->is_float ? (double)float_of_rank(rank) : (double)rank;
}

static void add_range(const Summing *summing, Sum *sum, SumPart part) {
    ValueRange range = symbol_range(summing->symbols, part.symbol);
    add_bounds(summing, sum, part.times, bound_of(summing, range.low),
               bound_of(summing, range.high));
}

static void add_part(const Summing *summing, Sum *sum, SumPart part) {
    for (uint32_t i = 0; i < sum->count; i++) {
        if (sum->parts[i].symbol == part.symbol) {
            sum->parts[i].times += part.times;
            if (sum->parts[i].times == 0) {
                sum->parts[i] = sum->parts[--sum->count];
            }
            return;
        }
    }
    if (sum->count == MOST_PARTS || range_is_single(symbol_range(summing->symbols, part.symbol))) {
        add_range(summing, sum, part);
    } else {
        sum->parts[sum->count++] = part;
    }
}

static double magnitude_of(const Summing *summing, uint32_t symbol) {
    ValueRange range = symbol_range(summing->symbols, symbol);
    return range.has_nan ? (double)INFINITY
                         : fmax(-bound_of(summing, range.low), bound_of(summing, range.high));
}

static bool can_write_out(const Summing *summing, Symbol symbol) {
    if (symbol.op != IR_ADD && symbol.op != IR_SUBTRACT && symbol.op != IR_NEGATE) {
        return false;
    }
    Known a = symbol_at(summing->symbols, symbol.a).known;
    Known b = symbol_at(summing->symbols, symbol.b).known;
    return summing->is_float ||
           (symbol.op == IR_NEGATE ? a.range.low > INT32_MIN
                                   : known_sum_fits(a, symbol.op == IR_ADD ? 1 : -1, b));
}

static void add_symbol(Summing *summing, Sum *sum, SumPart part, uint32_t depth) {
    Symbol symbol = symbol_at(summing->symbols, part.symbol);
    double magnitude = magnitude_of(summing, part.symbol);
    summing->symbols->work++;
    if (isinf(magnitude)) {
        summing->is_void = true;
    } else if (depth == DEEPEST_PART || !can_write_out(summing, symbol)) {
        add_part(summing, sum, part);
    } else if (symbol.op == IR_NEGATE) {
        add_symbol(summing, sum, (SumPart){symbol.a, -part.times}, depth + 1);
    } else {
        add_symbol(summing, sum, (SumPart){symbol.a, part.times}, depth + 1);
        add_symbol(summing, sum,
                   (SumPart){symbol.b, symbol.op == IR_ADD ? part.times : -part.times}, depth + 1);
        double error = summing->is_float ? magnitude * (double)FLT_EPSILON : 0;
        add_bounds(summing, sum, 1, -error, error);
    }
}

static Sum difference(Summing *summing, uint32_t a, uint32_t b) {
    Sum sum = {0};
    summing->is_void = false;
    add_symbol(summing, &sum, (SumPart){a, 1}, 0);
    add_symbol(summing, &sum, (SumPart){b, -1}, 0);
    return sum;
}

static void keep_zero(Summing *summing, const Sum *zero) {
    if (!summing->is_void && zero->count > 1 && summing->zero_count < MOST_ZEROS) {
        summing->zeros[summing->zero_count++] = *zero;
    }
}

/* Each relation is a sum that is zero; and so is each written-out symbol, less its own range. */
static void find_zeros(Summing *summing) {
    const Symbols *symbols = summing->symbols;
    double least_gap = summing->is_float ? 0 : 1;
    for (uint32_t i = symbols->relations.count; i-- > 0;) {
        Relation relation = symbols->relations.items[i];
        Orders orders = relation.orders;
        double gap = orders & ORDER_EQUAL ? 0 : least_gap;
        if (symbol_at(symbols, relation.a).is_float == summing->is_float &&
            !(orders & ORDER_LESS && orders & ORDER_GREATER)) {
            Sum zero = difference(summing, relation.a, relation.b);
            add_bounds(summing, &zero, -1, orders & ORDER_LESS ? -(double)INFINITY : gap,
                       orders & ORDER_GREATER ? (double)INFINITY : -gap);
            keep_zero(summing, &zero);
        }
    }
    for (uint32_t i = symbols->symbols.count; i-- > 0;) {
        Symbol symbol = symbol_at(symbols, i);
        if (symbol.is_float == summing->is_float && can_write_out(summing, symbol) &&
            symbol.op != IR_NEGATE && symbol_at(symbols, symbol.b).op != IR_CONSTANT) {
            Sum zero = {0};
            summing->is_void = false;
            add_symbol(summing, &zero, (SumPart){i, 1}, 0);
            add_range(summing, &zero, (SumPart){i, -1});
            keep_zero(summing, &zero);
        }
    }
}

/* The sign with which `zero` takes a part out of `sum`, or 0. */
static int32_t cancelling_sign(const Sum *sum, const Sum *zero) {
    for (uint32_t i = 0; i < sum->count; i++) {
        for (uint32_t j = 0; j < zero->count; j++) {
            if (sum->parts[i].symbol == zero->parts[j].symbol) {
                return (sum->parts[i].times > 0) == (zero->parts[j].times > 0) ? -1 : 1;
            }
        }
    }
    return 0;
}

/* The signs that the sum can have, as it is and with up to `more` zeros added. */
static Orders signs_of(Summing *summing, const Sum *sum, uint32_t more) {
    Sum whole = *sum;
    for (uint32_t i = 0; i < sum->count; i++) {
        add_range(summing, &whole, sum->parts[i]);
    }
    summing->symbols->work += 1 + summing->zero_count / 4;
    Orders signs = (whole.low < 0 ? ORDER_LESS : 0) | (whole.high > 0 ? ORDER_GREATER : 0) |
                   (whole.low > 0 || whole.high < 0 ? 0 : ORDER_EQUAL);
    for (uint32_t i = 0; i < summing->zero_count && more > 0 && (signs & (signs - 1)); i++) {
        const Sum *zero = &summing->zeros[i];
        int32_t sign = cancelling_sign(sum, zero);
        if (sign != 0) {
            Sum next = *sum;
            add_bounds(summing, &next, sign, zero->low, zero->high);
            for (uint32_t j = 0; j < zero->count; j++) {
                add_part(summing, &next,
                         (SumPart){zero->parts[j].symbol, sign * zero->parts[j].times});
            }
            signs &= signs_of(summing, &next, more - 1);
        }
    }
    return signs;
}

Orders sums_compare(Symbols *symbols, uint32_t a, uint32_t b) {
    Summing summing;
    summing.symbols = symbols;
    summing.is_float = symbol_at(symbols, a).is_float;
    summing.zero_count = 0;
    Sum sum = difference(&summing, a, b);
    if (summing.is_void) {
        return ORDER_LESS | ORDER_EQUAL | ORDER_GREATER;
    }
    if (sum.count > 1) {
        find_zeros(&summing);
    }
    return signs_of(&summing, &sum, MOST_ZEROS_ADDED);
}
