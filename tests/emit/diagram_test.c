/* Diagrams, as text and through Graphviz. */
#include "support/shell_cases.h"

Suite *test_suite(void) {
    return shell_suite("graph", "tests/emit/diagram.sh");
}
