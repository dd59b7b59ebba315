/* Saves as a user meets them: in a game with C types, and in files that scripts name. */
#include "support/shell_cases.h"

Suite *test_suite(void) {
    return shell_suite("save/program", "tests/save/program.sh");
}
