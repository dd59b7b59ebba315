/* A quick, fixed slice of each part of the soak. */
#include "soak/soak.h"
#include "support/files.h"
#include "support/suite.h"

/* From seed 200 on the C is built with sanitizers: see toolchain_of_seed. The trap of seed 50435
 * has a route that ends within a statement that its witness hurries through. */
static const struct {
    Part part;
    uint32_t first_seed, count;
} slices[] = {{PART_CHECK, 0, 250}, {PART_CHECK, 50435, 1}, {PART_C, 0, 60},
              {PART_C, 200, 2},     {PART_SAVES, 100, 20},  {PART_SAVES, 202, 1}};

static Tally passing_tally(Soak soak) {
    const char *report = arena_printf(test_arena(), "%s/report", soak.folder);
    soak.out = fopen(report, "w");
    ck_assert_ptr_nonnull(soak.out);
    soak.shrinks = false;
    soak.most_failures = 1;
    Tally tally = soak_run(&soak);
    fclose(soak.out);
    ck_assert_msg(tally.failures == 0, "%.3500s", read_text(report));
    ck_assert_uint_eq(tally.specs, soak.count);
    return tally;
}

/* A generator that drifted to one side of the line would let any check pass. */
static void assert_fair_mix(const Tally *tally) {
    ck_assert_uint_ge(tally->verdicts[VERDICT_SAFE][TRUTH_BOUNDED], tally->specs * 25 / 100);
    ck_assert_uint_ge(tally->verdicts[VERDICT_GUARDED][TRUTH_BOUNDED], tally->specs / 100);
    ck_assert_uint_ge(tally->verdicts[VERDICT_HANG][TRUTH_HANGS], tally->specs * 2 / 100);
    ck_assert_uint_ge(tally->verdicts[VERDICT_GROWTH][TRUTH_OUTGROWS], tally->specs * 5 / 100);
    ck_assert_uint_ge(tally->traps, tally->specs * 35 / 100);
    ck_assert_uint_ge(tally->needs_values, tally->specs * 15 / 100);
    ck_assert_uint_le(tally->flaws[FLAW_BRANCH_ORDER], tally->specs / 200);
    ck_assert_uint_le(tally->flaws[FLAW_FALSE_ALARM],
                      tally->verdicts[VERDICT_SAFE][TRUTH_BOUNDED] * 3 / 100);
}

START_TEST(a_slice_has_no_failure) {
    Tally tally = passing_tally(
        soak_new(slices[_i].part, slices[_i].first_seed, slices[_i].count, scratch_folder(), NULL));
    if (slices[_i].part == PART_CHECK && tally.specs > 1) {
        assert_fair_mix(&tally);
    } else if (slices[_i].part != PART_CHECK) {
        ck_assert_uint_ge(tally.calls, (uint64_t)tally.specs * 30);
        ck_assert(slices[_i].part != PART_SAVES || tally.loads >= tally.specs);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("soak/slice");
    TCase *cases = suite_add_case(suite, "slice");
    tcase_add_loop_test(cases, a_slice_has_no_failure, 0, COUNT_OF(slices));
    return suite;
}
