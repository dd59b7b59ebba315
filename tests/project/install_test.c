/* The tarball, the installation, and a game's build on it with Make and CMake. */
#include "support/shell_cases.h"

Suite *test_suite(void) {
    return shell_suite("project/install", "tests/project/install.sh");
}
