/* What generated code and the simulator both rest on, so that comparing the two cannot test it. */
#include "base/vec.h"
#include "parts/branches.h"
#include "parts/queue.h"
#include "parts/seconds.h"
#include "parts/timers.h"
#include "support/suite.h"

#include <math.h>

static const int32_t edges[] = {INT32_MIN, INT32_MIN + 1, -65536,   -33, -7, -1, 0, 1, 2, 31,
                                32,        65536,         INT32_MAX};

static int64_t wrapped(int64_t value) {
    int64_t low = value & 0xFFFFFFFF;
    return low > INT32_MAX ? low - 0x100000000 : low;
}

static void check_pair(int32_t a, int32_t b) {
    int64_t wide = a;
    int64_t power = (int64_t)1 << (b & 31);
    const int64_t results[][2] = {
        {t2_add(a, b), wrapped(wide + b)},
        {t2_sub(a, b), wrapped(wide - b)},
        {t2_mul(a, b), wrapped(wide * b)},
        {t2_div(a, b), b == 0 ? 0 : wrapped(wide / b)},
        {t2_mod(a, b), b == 0 ? 0 : wide % b},
        {t2_shl(a, b), wrapped(wide * power)},
        {t2_shr(a, b), (int64_t)floor((double)a / (double)power)},
        {t2_abs(a), wrapped(wide < 0 ? -wide : wide)},
        {(int64_t)t2_min(a, b) + t2_max(a, b), wide + b},
        {t2_min(a, b) <= t2_max(a, b), true},
    };
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        ck_assert_msg(results[i][0] == results[i][1], "row %zu for %d and %d", i, a, b);
    }
}

START_TEST(ints_wrap_and_never_trap) {
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        for (size_t j = 0; j < COUNT_OF(edges); j++) {
            check_pair(edges[i], edges[j]);
        }
    }
}
END_TEST

START_TEST(narrow_ints_keep_the_low_bits_and_an_index_stays_in_its_table) {
    int32_t a = edges[_i];
    ck_assert_int_eq(((int64_t)t2_to_int8(a) - a) % 256, 0);
    ck_assert_int_eq(((int64_t)t2_to_int16(a) - a) % 65536, 0);
    ck_assert_int_eq(t2_nearest(a, 32), a < 0 ? 0 : a > 31 ? 31 : a);
}
END_TEST

START_TEST(a_float_becomes_the_nearest_int_towards_zero) {
    ck_assert_int_eq(t2_to_int(-1.9F), -1);
    ck_assert_int_eq(t2_to_int(2147483520.0F), 2147483520);
    ck_assert_int_eq(t2_to_int(2147483648.0F), INT32_MAX);
    ck_assert_int_eq(t2_to_int(-INFINITY), INT32_MIN);
    ck_assert_int_eq(t2_to_int(NAN), 0);
}
END_TEST

START_TEST(floats_round_to_32_bits_and_keep_the_order_of_operands) {
    ck_assert_float_eq(t2_fsub(t2_fadd(16777216.0F, 1), 16777216.0F), 0);
    ck_assert_float_eq(t2_to_float(16777217), 16777216.0F);
    ck_assert_float_eq(t2_fmul(FLT_MAX, 2), t2_float_from_bits(0x7F800000));
    ck_assert_float_nan(t2_fdiv(0, 0));
    ck_assert_float_eq(t2_fmin(NAN, 1), 1);
    ck_assert_float_nan(t2_fmax(1, NAN));
    ck_assert(signbit(t2_fabs(-0.0F)));
}
END_TEST

START_TEST(a_second_is_sixty_ticks) {
    int ticks = 0;
    double left = 1;
    while (t2_time_is_left(left)) {
        left -= (double)t2_clean_dt(1.0F / 60);
        ticks++;
    }
    ck_assert_int_eq(ticks, 60);
    ck_assert_float_eq(t2_clean_dt(NAN), 0);
    ck_assert_float_eq(t2_clean_dt(-1), 0);
    ck_assert_float_eq(t2_clean_dt(INFINITY), FLT_MAX);
    ck_assert_double_eq(t2_overshoot(0.00005, 1), 0);
    ck_assert_double_eq(t2_overshoot(-0.25, 1), 0.25);
    ck_assert_double_eq(t2_overshoot(-5, 1), 1);
}
END_TEST

START_TEST(a_timer_stays_due_until_it_fires_once) {
    uint32_t ticks = t2_arm_ticks(-5);
    ck_assert(!t2_fire_ticks(&ticks));
    t2_count_tick(&ticks);
    t2_count_tick(&ticks);
    ck_assert(t2_fire_ticks(&ticks));
    t2_count_tick(&ticks);
    ck_assert(!t2_fire_ticks(&ticks));

    double seconds = 0;
    ck_assert(t2_fire_seconds(&seconds));
    seconds -= (double)FLT_MAX;
    ck_assert(!t2_fire_seconds(&seconds));
}
END_TEST

START_TEST(a_batch_counts_only_idle_machines) {
    for (unsigned mode = 0; mode < T2_MODE_COUNT; mode++) {
        for (size_t i = 0; i < COUNT_OF(edges); i++) {
            int32_t ticks = edges[i];
            bool is_idle = mode == T2_MODE_WAITS;
            if (ticks >= 0 || !is_idle) { /* a lent machine holds any bytes there */
                ck_assert_uint_eq(t2_count_any_wait(&ticks, mode), is_idle && edges[i] != 1);
                ck_assert_int_eq(ticks, edges[i] - (is_idle && edges[i] > 1));
            }
        }
    }
}
END_TEST

START_TEST(a_batch_finds_each_due_machine) {
    for (size_t count = 1; count <= T2_BLOCK; count++) {
        for (size_t due = 0; due < count; due++) {
            uint64_t idle = 0;
            for (size_t i = 0; i < count; i++) {
                idle = idle * 2 + (i != due);
            }
            ck_assert_uint_eq(t2_due_bits(idle, count), (uint64_t)1 << due);
            ck_assert_uint_eq(t2_lowest_bit(UINT64_MAX << due), due);
        }
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("runtime/helpers");
    TCase *all = suite_add_case(suite, "all");
    tcase_add_test(all, ints_wrap_and_never_trap);
    tcase_add_loop_test(all, narrow_ints_keep_the_low_bits_and_an_index_stays_in_its_table, 0,
                        (int)COUNT_OF(edges));
    tcase_add_test(all, a_float_becomes_the_nearest_int_towards_zero);
    tcase_add_test(all, floats_round_to_32_bits_and_keep_the_order_of_operands);
    tcase_add_test(all, a_second_is_sixty_ticks);
    tcase_add_test(all, a_timer_stays_due_until_it_fires_once);
    tcase_add_test(all, a_batch_counts_only_idle_machines);
    tcase_add_test(all, a_batch_finds_each_due_machine);
    return suite;
}
