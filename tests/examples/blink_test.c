#include "examples/replay.h"
#include "support/files.h"
#include "support/suite.h"

static const char *const PROGRAMS[] = {EXAMPLES "blink", EXAMPLES "blink_by_hand"};

START_TEST(prints_every_two_seconds) {
    Outcome outcome = run_shell("'%s'", PROGRAMS[_i]);
    ck_assert_int_eq(outcome.status, 0);
    ck_assert_str_eq(outcome.out, "frame 120: Output:1\nframe 120: Output:2\n"
                                  "frame 240: Output:1\nframe 240: Output:2\n"
                                  "frame 360: Output:1\nframe 360: Output:2\n");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("examples/blink");
    tcase_add_loop_test(suite_add_case(suite, "blink"), prints_every_two_seconds, 0,
                        (int)COUNT_OF(PROGRAMS));
    return suite;
}
