/* A fixed slice of `make soak-edits`. */
#include "diff/soak/trial.h"
#include "support/suite.h"

enum { EDITS = 40 * EDIT_KIND_COUNT, C_STRIDE = 31 };

START_TEST(no_load_goes_wrong_and_diff_foretells_each_loss) {
    Soak soak = {.failures = {.arena = test_arena()}};
    soak_edits(&soak, 0, EDITS, C_STRIDE);
    soak_judge_shares(&soak);
    ck_assert_msg(soak.failure_count == 0, "%.3500s", text_string(&soak.failures));
    ck_assert_uint_gt(soak.loads_in_c, 0);
    for (uint32_t i = 0; i < EDIT_KIND_COUNT; i++) {
        ck_assert_msg(soak.tallies[i].kept > 0, "%s", edit_kinds[i].name);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("diff/slice");
    tcase_add_test(suite_add_case(suite, "slice"), no_load_goes_wrong_and_diff_foretells_each_loss);
    return suite;
}
