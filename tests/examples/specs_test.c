/* Good code gets no complaint: each machine in specs/, the gallery of mistakes aside, is safe
 * without a warning, a limit or a comment that silences one. */
#include "support/files.h"
#include "support/suite.h"

#include <string.h>

START_TEST(every_machine_is_safe_without_a_message) {
    Outcome outcome =
        run_shell("'%s' check $(grep -rl '^machine ' specs --exclude-dir=mistakes)", T2GEN);
    assert_same_text("the messages", outcome.err, "");
    ck_assert_int_eq(outcome.status, 0);
    ck_assert_ptr_null(strstr(outcome.out, "guarded"));
    assert_contains(outcome.out, "specs/blink.fsm: safe, depth 3\n");
    assert_contains(outcome.out, "specs/platformer/player.fsm: safe, depth 2\n");
    assert_contains(outcome.out, "specs/platformer/up_key.fsm: safe, depth 1\n");
    assert_contains(outcome.out, "specs/adventure/guard.fsm: safe, depth 6\n");
    assert_contains(outcome.out, "specs/adventure/adventure.fsm: safe, depth 13\n");
}
END_TEST

START_TEST(no_spec_needs_an_excuse) {
    Outcome found = run_shell("grep -rnwE 'limit|t2gen: allow' specs --exclude-dir=mistakes");
    ck_assert_str_eq(found.out, "");
    ck_assert_int_eq(found.status, 1);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("examples/specs");
    TCase *test_case = suite_add_case(suite, "specs");
    tcase_add_test(test_case, every_machine_is_safe_without_a_message);
    tcase_add_test(test_case, no_spec_needs_an_excuse);
    return suite;
}
