/* The manual's list of errors. */
#include "support/shell_cases.h"

Suite *test_suite(void) {
    return shell_suite("messages", "tests/docs/messages.sh");
}
