/* Ranges must hold every value that the runtime can compute, or a proof on them is worth nothing.
 */
#include "check/values/program/range.h"
#include "ir/operate.h"
#include "support/suite.h"

#include <float.h>
#include <math.h>

/* Each in ascending order. Every range between two of them is tried with every one inside it. */
static const int32_t ints[] = {INT32_MIN, INT32_MIN + 1, -33,      -2, -1, 0, 1, 2, 7,
                               32,        65536,         INT32_MAX};
static const float floats[] = {-INFINITY,    -FLT_MAX, -1.5F, -0.0F,   0.0F,
                               FLT_TRUE_MIN, 1,        3e9F,  INFINITY};

typedef struct Sample {
    ValueRange range;
    IrValue value;
} Sample;

typedef VEC(Sample) Samples;

static IrValue value_at(const IrType *type, size_t index) {
    return type == &ir_float ? (IrValue){.f = floats[index]}
                             : (IrValue){.i = type == &ir_int ? ints[index] : (int32_t)index};
}

static Samples samples_of(const IrType *type) {
    size_t count = type == &ir_float ? COUNT_OF(floats) : type == &ir_int ? COUNT_OF(ints) : 2;
    Samples samples = {0};
    Sample nan = {range_of_value(&ir_float, (IrValue){.f = NAN}), {.f = NAN}};
    for (size_t low = 0; low < count; low++) {
        for (size_t high = low; high < count; high++) {
            ValueRange range = range_join(range_of_value(type, value_at(type, low)),
                                          range_of_value(type, value_at(type, high)));
            for (size_t inside = low; inside <= high; inside++) {
                VEC_PUSH(test_arena(), samples, (Sample){range, value_at(type, inside)});
            }
            if (type == &ir_float) {
                VEC_PUSH(test_arena(), samples, (Sample){range_join(range, nan.range), nan.value});
            }
        }
    }
    if (type == &ir_float) {
        VEC_PUSH(test_arena(), samples, nan);
    }
    return samples;
}

static bool holds(ValueRange range, const IrType *type, IrValue value) {
    ValueRange single = range_of_value(type, value);
    return single.has_nan ? range.has_nan : range.low <= single.low && single.low <= range.high;
}

typedef struct Operators {
    const IrType *operands;
    IrExprOp first, last;
    const IrType *result;
} Operators;

static const Operators operators[] = {
    {&ir_bool, IR_NOT, IR_NOT, &ir_bool},         {&ir_bool, IR_AND, IR_OR, &ir_bool},
    {&ir_int, IR_NEGATE, IR_ABS, &ir_int},        {&ir_int, IR_TO_FLOAT, IR_TO_FLOAT, &ir_float},
    {&ir_int, IR_ADD, IR_MAX, &ir_int},           {&ir_int, IR_EQUAL, IR_GREATER_EQUAL, &ir_bool},
    {&ir_float, IR_NEGATE, IR_NEGATE, &ir_float}, {&ir_float, IR_ABS, IR_ABS, &ir_float},
    {&ir_float, IR_TO_INT, IR_TO_INT, &ir_int},   {&ir_float, IR_ADD, IR_DIVIDE, &ir_float},
    {&ir_float, IR_MIN, IR_MAX, &ir_float},       {&ir_float, IR_EQUAL, IR_GREATER_EQUAL, &ir_bool},
};

static void assert_holds_results(const Operators *group, IrExprOp op, Samples samples) {
    VEC_EACH (const Sample, a, samples) {
        VEC_EACH (const Sample, b, samples) {
            IrValue result = ir_operate(op, group->operands, a->value, b->value);
            if (!holds(range_operate(op, group->operands, a->range, b->range), group->result,
                       result)) {
                ck_abort_msg("operator %d misses its result for %#x in %d..%d and %#x in %d..%d",
                             op, (unsigned)a->value.i, a->range.low, a->range.high,
                             (unsigned)b->value.i, b->range.low, b->range.high);
            }
        }
    }
}

START_TEST(an_operation_holds_every_result) {
    const Operators *group = &operators[_i];
    Samples samples = samples_of(group->operands);
    for (uint32_t op = group->first; op <= group->last; op++) {
        assert_holds_results(group, (IrExprOp)op, samples);
    }
}
END_TEST

static bool narrowing_keeps(const IrType *type, const Sample *a, const Sample *b) {
    Orders order = range_compare(range_of_value(type, a->value), range_of_value(type, b->value));
    bool does = range_compare(a->range, b->range) & order;
    for (Orders orders = order; orders <= ORDER_ANY; orders = (orders + 1) | order) {
        does = does && holds(range_narrow(a->range, orders, b->range), type, a->value);
    }
    return does;
}

START_TEST(narrowing_keeps_every_value_that_passes_the_test) {
    const IrType *type = _i == 0 ? &ir_int : &ir_float;
    Samples samples = samples_of(type);
    VEC_EACH (const Sample, a, samples) {
        VEC_EACH (const Sample, b, samples) {
            if (!narrowing_keeps(type, a, b)) {
                ck_abort_msg("%#x is lost against %#x", (unsigned)a->value.i, (unsigned)b->value.i);
            }
        }
    }
}
END_TEST

START_TEST(a_wrapped_range_holds_what_a_narrow_field_gets) {
    static const char *const names[] = {"int8_t", "uint8_t", "int16_t", "uint16_t"};
    Samples samples = samples_of(&ir_int);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const IrWidth *width = ir_width_named(names[i]);
        VEC_EACH (const Sample, sample, samples) {
            ValueRange wrapped = range_wrap(sample->range, range_of_width(width));
            ck_assert(range_holds(wrapped, range_of_value(&ir_int, ir_wrap(width, sample->value))));
        }
    }
}
END_TEST

START_TEST(ranges_hold_a_tables_item_and_its_index) {
    IrValue items[] = {{4}, {-2}, {7}, {4}};
    IrTable table = {.item_type = &ir_int, .items = {items, COUNT_OF(items), COUNT_OF(items)}};
    IrExpr lookup = {.op = IR_LOOKUP, .lookup.table = &table};
    Samples samples = samples_of(&ir_int);
    VEC_EACH (const Sample, index, samples) {
        ValueRange item = range_of_value(&ir_int, ir_apply(&lookup, index->value, index->value));
        ck_assert(range_holds(range_look_up(&table, index->range), item));
        ck_assert(range_holds(range_narrow_index(&table, index->range, item),
                              range_of_value(&ir_int, index->value)));
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("check/range");
    TCase *tests = suite_add_case(suite, "range");
    tcase_add_loop_test(tests, an_operation_holds_every_result, 0, COUNT_OF(operators));
    tcase_add_loop_test(tests, narrowing_keeps_every_value_that_passes_the_test, 0, 2);
    tcase_add_test(tests, a_wrapped_range_holds_what_a_narrow_field_gets);
    tcase_add_test(tests, ranges_hold_a_tables_item_and_its_index);
    return suite;
}
