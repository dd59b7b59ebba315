/* The job that compares t2gen with a release. */
#include "support/shell_cases.h"

Suite *test_suite(void) {
    return shell_suite("compare/differences", "tests/compare/differences.sh");
}
