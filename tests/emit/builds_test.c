/* Generated C under the flags, and beside the headers, that games really have. */
#include "support/shell_cases.h"

Suite *test_suite(void) {
    return shell_suite("builds", "tests/emit/builds.sh");
}
