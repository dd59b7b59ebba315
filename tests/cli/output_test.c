/* Nothing is lost: how files are written, and which are refused. */
#include "support/shell_cases.h"

Suite *test_suite(void) {
    return shell_suite("cli/output", "tests/cli/output.sh");
}
