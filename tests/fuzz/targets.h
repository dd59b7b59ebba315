/* What the fuzzers run. Each takes any bytes, and aborts if t2gen breaks a promise on them. */
#ifndef T2GEN_TESTS_FUZZ_TARGETS_H
#define T2GEN_TESTS_FUZZ_TARGETS_H

#include "sema/compile.h"
#include "support/compiled.h"

/* A spec that uses the whole language, for the inputs that do not bring their own. */
#define FUZZ_SPEC_PATH "tests/fuzz/whole.fsm"

/* Each returns whether the input was valid. */

/* A spec, through the check to messages, diagrams and C. A form feed begins its one import. */
bool fuzz_spec(const char *bytes, size_t size);
/* A script for FUZZ_SPEC_PATH; or a spec, a form feed and a script for that. */
bool fuzz_script(const char *bytes, size_t size);
/* A save for FUZZ_SPEC_PATH, whose checksum is mended: generated C and the simulator load it, and
 * then take the same calls. */
bool fuzz_save(const char *bytes, size_t size);
/* The same, but the save is taken to be in format 1. */
bool fuzz_old_save(const char *bytes, size_t size);
/* Builds that C. It must come first, and `options` must have flags. */
void fuzz_save_prepare(CompiledOptions options);

/* ---- For the targets ---- */

#define REQUIRE(condition) require(condition, #condition)
void require(bool holds, const char *promise);

/* Cuts `first` at its first form feed, and returns the rest; its bytes are NULL if there is none.
 */
FileContents split_at_form_feed(FileContents *first);
/* Serves `file` under every name that ends in "part.fsm", and never touches the disk. */
FileReader part_reader(FileContents *file);
/* Renders them in every form, which must be UTF-8 with no control character from the input. */
void require_printable(const Diagnostics *diagnostics);
const IrMachine *whole_machine(void);

#endif
