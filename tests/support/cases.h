/* A file of small specs: shared declarations, and then for each case a line `## OUTCOME: title`
 * and its states. */
#ifndef T2GEN_TESTS_SUPPORT_CASES_H
#define T2GEN_TESTS_SUPPORT_CASES_H

#include "base/vec.h"

typedef struct SpecCase {
    const char *outcome, *title;
    const char *spec; /* with the shared declarations */
} SpecCase;

typedef VEC(SpecCase) SpecCases;

/* For test_suite, before any test runs: a file that cannot be read ends the program. */
SpecCases read_spec_cases(const char *path);

#endif
