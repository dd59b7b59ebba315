/* The manual's list of errors. */
#include "support/shell_cases.h"

Suite *test_suite(void) {
    return shell_suite("docs/messages", "tests/docs/messages.sh");
}
