/* Tests that are sessions at a shell. Each function `case_NAME() {` of a script is one test. It
 * runs under `set -eu` in an empty folder, with the helpers of shell_cases.sh.
 * One named `long_case_NAME` runs only where LONG_CASES is set. */
#ifndef T2GEN_TESTS_SUPPORT_SHELL_CASES_H
#define T2GEN_TESTS_SUPPORT_SHELL_CASES_H

#include "support/suite.h"

/* A suite of the cases in the scripts that match `pattern`. CK_RUN_CASE=NAME runs one alone. */
Suite *shell_suite(const char *name, const char *pattern);

#endif
