/* The command line: options, help, statuses, and what check prints. */
#include "support/shell_cases.h"

Suite *test_suite(void) {
    return shell_suite("cli/calls", "tests/cli/calls.sh");
}
