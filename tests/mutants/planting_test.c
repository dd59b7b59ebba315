/* The job that plants bugs. */
#include "support/shell_cases.h"

Suite *test_suite(void) {
    return shell_suite("mutants/planting", "tests/mutants/planting.sh");
}
