/* The command `t2gen fmt`: its files, its streams and its statuses. */
#include "support/shell_cases.h"

Suite *test_suite(void) {
    return shell_suite("editor/fmt", "tests/editor/fmt.sh");
}
