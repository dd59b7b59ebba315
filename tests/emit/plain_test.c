/* Generated C as a reviewer reads it. */
#include "support/shell_cases.h"

Suite *test_suite(void) {
    return shell_suite("emit/plain", "tests/emit/plain.sh");
}
