/* Each NAME_test.c is a program of its own: it defines test_suite, and main.c runs that. */
#ifndef T2GEN_TESTS_SUPPORT_SUITE_H
#define T2GEN_TESTS_SUPPORT_SUITE_H

#include "base/arena.h"

#include <check.h>

/* The sanitized build of the program, for tests that run it. */
#define T2GEN TEST_BUILD_DIR "/sanitized/t2gen"

Suite *test_suite(void);

/* Adds a test case whose timeout is only a guard against a hang. */
TCase *suite_add_case(Suite *suite, const char *name);

/* An arena that lasts as long as the test program. */
Arena *test_arena(void);

#endif
