#include "support/suite.h"

#include <stdlib.h>

enum { TIMEOUT_SECONDS = 300 };

TCase *suite_add_case(Suite *suite, const char *name) {
    TCase *test_case = tcase_create(name);
    tcase_set_timeout(test_case, TIMEOUT_SECONDS);
    suite_add_tcase(suite, test_case);
    return test_case;
}

int main(void) {
    SRunner *runner = srunner_create(test_suite());
    srunner_run_all(runner, CK_ENV);
    /* Check itself is content with a filter or a folder of cases that matches nothing. */
    int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
