/* The project's own tools: the Makefile, deps, the test runner and the include check. */
#include "support/shell_cases.h"

Suite *test_suite(void) {
    return shell_suite("project/tools", "tests/project/tools.sh");
}
