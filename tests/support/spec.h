/* Specs for tests, lowered but not checked. All that these return lives in test_arena(). */
#ifndef T2GEN_TESTS_SUPPORT_SPEC_H
#define T2GEN_TESTS_SUPPORT_SPEC_H

#include "sema/compile.h"

/* An error fails the test, with the messages. Warnings are dropped. */
const IrMachine *spec_from_file(const char *path);
/* The text is compiled as "test.fsm". */
const IrMachine *spec_from_text(const char *text);

/* These do not fail the test for a faulty spec: they report to `diagnostics`, and return NULL. */
const IrMachine *spec_try_file(Diagnostics *diagnostics, const char *path);
const IrMachine *spec_try_text(Diagnostics *diagnostics, const char *text);

#endif
