/* Each limit of docs/limits.md on a spec's size, at it and just past it. */
#include "support/shell_cases.h"

Suite *test_suite(void) {
    return shell_suite("cli/limits", "tests/cli/limits.sh");
}
