/* Builds random symbols beside real values, and tells them only what is true of those values. All
 * that they conclude must then be true too. */
#include "check/values/paths/order.h"
#include "ir/operate.h"
#include "support/suite.h"

#include <float.h>
#include <math.h>

enum { BATCHES = 8, PATHS = 600, STEPS = 22 };

typedef struct Sample {
    uint32_t symbol;
    IrValue value;
} Sample;

typedef struct Trial {
    uint64_t random;
    bool is_float;
    Symbols symbols;
    Sample samples[STEPS];
    uint32_t count;
} Trial;

static uint32_t below(Trial *trial, uint32_t end) {
    trial->random = trial->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(trial->random >> 33) % end;
}

static const IrType *type_of(const Trial *trial) {
    return trial->is_float ? &ir_float : &ir_int;
}

static const int32_t ints[] = {
    0,         1,         -1,           2, 3, 4, -4, 7, 8, 31, 255, 1000, 1 << 30, INT32_MAX - 1,
    INT32_MAX, INT32_MIN, INT32_MIN + 1};
static const float floats[] = {0,        -0.0F,       1,         -1,    0.5F,    0.1F,
                               2,        3,           -2.5F,     360,   1e-7F,   1e-45F,
                               16777216, 16777218.0F, -16777216, 1e30F, FLT_MAX, -FLT_MAX,
                               INFINITY, -INFINITY,   NAN};

static uint32_t edge_count(const Trial *trial) {
    return (uint32_t)(trial->is_float ? COUNT_OF(floats) : COUNT_OF(ints));
}

static IrValue edge_value(const Trial *trial, uint32_t at) {
    return trial->is_float ? (IrValue){.f = floats[at]} : (IrValue){.i = ints[at]};
}

static IrValue some_value(Trial *trial) {
    return edge_value(trial, below(trial, below(trial, 2) ? 10 : edge_count(trial)));
}

static ValueRange single(const Trial *trial, IrValue value) {
    return range_of_value(type_of(trial), value);
}

static Orders true_order(const Trial *trial, Sample a, Sample b) {
    return range_compare(single(trial, a.value), single(trial, b.value));
}

static Sample some_sample(Trial *trial) {
    return trial->samples[below(trial, trial->count)];
}

static Sample new_leaf(Trial *trial) {
    IrValue value = some_value(trial);
    ValueRange range = range_join(single(trial, value), single(trial, some_value(trial)));
    range = below(trial, 3) ? range_join(range, single(trial, some_value(trial)))
                            : range_of_type(type_of(trial));
    return (Sample){below(trial, 3)
                        ? symbol_unknown(&trial->symbols, trial->is_float, known_of_range(range))
                        : symbol_constant(&trial->symbols, trial->is_float, value),
                    value};
}

static Sample new_result(Trial *trial) {
    static const IrExprOp ops[] = {IR_ADD,       IR_ADD,        IR_SUBTRACT,   IR_SUBTRACT,
                                   IR_NEGATE,    IR_MULTIPLY,   IR_DIVIDE,     IR_BIT_AND,
                                   IR_BIT_AND,   IR_BIT_OR,     IR_BIT_XOR,    IR_COMPLEMENT,
                                   IR_REMAINDER, IR_SHIFT_LEFT, IR_SHIFT_RIGHT};
    uint32_t of_floats = trial->symbols.tells_zeros_apart ? 7 : 6;
    IrExprOp op = ops[below(trial, trial->is_float ? of_floats : (uint32_t)COUNT_OF(ops))];
    Sample a = some_sample(trial);
    Sample b = ir_operand_count(op) == 2 ? some_sample(trial) : a;
    return (Sample){symbol_apply(&trial->symbols, op, a.symbol, b.symbol),
                    ir_operate(op, type_of(trial), a.value, b.value)};
}

static void assume_some_truth(Trial *trial) {
    Sample a = some_sample(trial);
    Sample b = some_sample(trial);
    Orders orders = true_order(trial, a, b) | (below(trial, 2) ? 1U << below(trial, 4) : 0);
    symbols_assume(&trial->symbols, (Relation){a.symbol, b.symbol, orders});
}

static bool is_true_of_bits(Trial *trial, Sample a, Sample b) {
    Orders orders = order_of_bits(&trial->symbols, a.symbol, b.symbol);
    int32_t both = a.value.i & b.value.i;
    return orders == ORDER_ANY || (orders & (a.value.i == b.value.i ? ORDER_EQUAL
                                             : both == a.value.i    ? ORDER_LESS
                                             : both == b.value.i    ? ORDER_GREATER
                                                                    : 0));
}

static bool is_all_true(Trial *trial) {
    bool is_true = order_is_possible(&trial->symbols);
    for (uint32_t i = 0; i < trial->count && is_true; i++) {
        Sample a = trial->samples[i];
        Known known = symbol_at(&trial->symbols, a.symbol).known;
        uint32_t bits = (uint32_t)a.value.i;
        is_true = !range_is_empty(range_meet(known.range, single(trial, a.value))) &&
                  !(bits & known.zeros) && !(~bits & known.ones);
        for (uint32_t j = 0; j < trial->count && is_true; j++) {
            Sample b = trial->samples[j];
            is_true =
                (order_of_symbols(&trial->symbols, a.symbol, b.symbol) & true_order(trial, a, b)) &&
                (trial->is_float || is_true_of_bits(trial, a, b));
        }
    }
    return is_true;
}

static bool runs_true(Trial *trial) {
    symbols_clear(&trial->symbols);
    trial->count = 0;
    for (uint32_t step = 0; step < STEPS; step++) {
        uint32_t kind = step < 3 ? 0 : below(trial, 8);
        if (kind < 5) {
            Sample sample = kind == 0 ? new_leaf(trial) : new_result(trial);
            trial->samples[trial->count++] = sample;
        } else {
            assume_some_truth(trial);
        }
    }
    return is_all_true(trial);
}

START_TEST(what_is_concluded_is_true) {
    Trial trial = {.is_float = _i % 2,
                   .symbols = {.arena = test_arena(), .tells_zeros_apart = _i % 4 == 3}};
    for (uint32_t path = 0; path < PATHS; path++) {
        trial.random = (uint64_t)_i << 32 | path;
        if (!runs_true(&trial)) {
            ck_abort_msg("path %u", (unsigned)path);
        }
    }
}
END_TEST

/* ---- Forms that chance seldom builds, on every pair of edge values ---- */

static Sample add_sample(Trial *trial, Sample sample) {
    trial->samples[trial->count++] = sample;
    return sample;
}

static Sample apply(Trial *trial, IrExprOp op, Sample a, Sample b) {
    return add_sample(trial, (Sample){symbol_apply(&trial->symbols, op, a.symbol, b.symbol),
                                      ir_operate(op, type_of(trial), a.value, b.value)});
}

static Sample constant(Trial *trial, int32_t number) {
    IrValue value = trial->is_float ? (IrValue){.f = (float)number} : (IrValue){.i = number};
    return (Sample){symbol_constant(&trial->symbols, trial->is_float, value), value};
}

/* Its range reaches to some other edge value. */
static Sample unknown(Trial *trial, IrValue value) {
    ValueRange range = range_join(single(trial, value), single(trial, some_value(trial)));
    return add_sample(
        trial,
        (Sample){symbol_unknown(&trial->symbols, trial->is_float, known_of_range(range)), value});
}

static void add_differences(Trial *trial, Sample x, Sample y) {
    Sample forth = apply(trial, IR_SUBTRACT, x, y);
    Sample back = apply(trial, IR_SUBTRACT, y, x);
    apply(trial, IR_MULTIPLY, forth, forth);
    apply(trial, IR_MULTIPLY, back, back);
    apply(trial, IR_DIVIDE, forth, back);
    apply(trial, IR_ADD, forth, constant(trial, 1));
    apply(trial, IR_SUBTRACT, back, constant(trial, 1));
    apply(trial, IR_SUBTRACT, apply(trial, IR_MULTIPLY, x, constant(trial, 2)), forth);
    apply(trial, IR_ADD, x, y);
}

static void add_quotients(Trial *trial, Sample x, Sample y) {
    Sample negative = apply(trial, IR_NEGATE, x, x);
    apply(trial, IR_DIVIDE, x, x);
    apply(trial, IR_DIVIDE, x, negative);
    apply(trial, IR_DIVIDE, negative, x);
    apply(trial, IR_DIVIDE, x, y);
    apply(trial, IR_DIVIDE, y, x);
    apply(trial, IR_DIVIDE, x, constant(trial, 4));
    apply(trial, IR_DIVIDE, x, constant(trial, 2));
    apply(trial, IR_DIVIDE, y, constant(trial, 2));
}

static void add_products(Trial *trial, Sample x, Sample y) {
    Sample more = apply(trial, IR_MULTIPLY, x, constant(trial, 4));
    apply(trial, IR_MULTIPLY, x, x);
    apply(trial, IR_MULTIPLY, more, x);
    apply(trial, IR_MULTIPLY, more, more);
    apply(trial, IR_MULTIPLY, x, y);
    apply(trial, IR_MULTIPLY, more, y);
    apply(trial, IR_MULTIPLY, y, y);
}

static void add_directions(Trial *trial, Sample x, Sample y) {
    apply(trial, IR_MULTIPLY, x, constant(trial, 1));
    apply(trial, IR_MULTIPLY, constant(trial, -1), y);
    apply(trial, IR_MULTIPLY, x, y);
    if (!trial->is_float) {
        apply(trial, IR_REMAINDER, x, y);
        apply(trial, IR_REMAINDER, y, x);
    }
}

static void add_inclusions(Trial *trial, Sample x, Sample y) {
    if (trial->is_float) {
        return;
    }
    Sample zero = add_sample(trial, constant(trial, 0));
    Sample both = apply(trial, IR_BIT_AND, x, y);
    Sample either = apply(trial, IR_BIT_OR, x, y);
    Sample only_x = apply(trial, IR_BIT_AND, x, apply(trial, IR_COMPLEMENT, y, y));
    apply(trial, IR_BIT_AND, apply(trial, IR_COMPLEMENT, x, x), y);
    Sample sides[][2] = {{both, x}, {y, either}, {only_x, zero}};
    const Sample *told = sides[below(trial, COUNT_OF(sides))];
    symbols_assume(&trial->symbols,
                   (Relation){told[0].symbol, told[1].symbol, true_order(trial, told[0], told[1])});
}

static void (*const forms[])(Trial *, Sample, Sample) = {
    add_differences, add_quotients, add_products, add_directions, add_inclusions};

START_TEST(what_is_concluded_of_a_form_is_true) {
    Trial trial = {.is_float = _i % 2,
                   .symbols = {.arena = test_arena(), .tells_zeros_apart = true}};
    uint32_t count = edge_count(&trial);
    for (uint32_t pair = 0; pair < count * count; pair++) {
        symbols_clear(&trial.symbols);
        trial.count = 0;
        Sample x = unknown(&trial, edge_value(&trial, pair / count));
        Sample y = unknown(&trial, edge_value(&trial, pair % count));
        forms[_i / 2](&trial, x, y);
        assume_some_truth(&trial);
        symbols_assume(&trial.symbols, (Relation){x.symbol, y.symbol, true_order(&trial, x, y)});
        if (!is_all_true(&trial)) {
            ck_abort_msg("pair %u", (unsigned)pair);
        }
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("check/symbols");
    tcase_add_loop_test(suite_add_case(suite, "soundness"), what_is_concluded_is_true, 0, BATCHES);
    tcase_add_loop_test(suite_add_case(suite, "forms"), what_is_concluded_of_a_form_is_true, 0,
                        2 * (int)COUNT_OF(forms));
    return suite;
}
