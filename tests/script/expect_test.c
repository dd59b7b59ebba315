/* Scripts that can fail: `expect`, t2gen test, and its list of what was not reached. */
#include "support/shell_cases.h"

Suite *test_suite(void) {
    return shell_suite("script/expect", "tests/script/expect.sh");
}
