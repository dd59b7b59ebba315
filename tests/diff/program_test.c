/* t2gen diff as a user meets it. */
#include "support/shell_cases.h"

Suite *test_suite(void) {
    return shell_suite("diff/program", "tests/diff/program.sh");
}
