/* t2gen run: its input, its messages for what never ends, and its limits. */
#include "support/shell_cases.h"

Suite *test_suite(void) {
    return shell_suite("script/run", "tests/script/run.sh");
}
