/* A game's build with Make and with CMake. */
#include "support/shell_cases.h"

Suite *test_suite(void) {
    return shell_suite("project/builds", "tests/project/builds.sh");
}
