/* Generated C as a game's programmer meets it: under compilers, a debugger and sanitizers. */
#include "support/shell_cases.h"

Suite *test_suite(void) {
    return shell_suite("emit/games", "tests/emit/games.sh");
}
