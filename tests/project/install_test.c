/* The tarball and the installation. */
#include "support/shell_cases.h"

Suite *test_suite(void) {
    return shell_suite("project/install", "tests/project/install.sh");
}
