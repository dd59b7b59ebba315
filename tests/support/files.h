/* Files and commands for tests. A failure to read, write or start something fails the test. */
#ifndef T2GEN_TESTS_SUPPORT_FILES_H
#define T2GEN_TESTS_SUPPORT_FILES_H

#include "base/text.h"
#include "base/vec.h"

#include <stdbool.h>

typedef VEC(const char *) Paths;

/* The paths that match a shell pattern, sorted. No match ends the program. */
Paths find_files(const char *pattern);
bool file_exists(const char *path);
const char *read_text(const char *path);
void write_text(const char *path, const char *text);
/* `path` with its extension, from the last dot on, replaced by `extension`. */
const char *with_extension(const char *path, const char *extension);
/* A new, empty folder in the build folder. It is removed if the whole program passes. */
const char *scratch_folder(void);

typedef struct Outcome {
    int status; /* the exit status, or 128 plus the signal */
    const char *out, *err;
} Outcome;

/* Runs a shell command with no standard input. */
Outcome run_shell(const char *format, ...) PRINTF_LIKE(1, 2);

/* Fails with the first line that differs: Check loses a message past 4,096 bytes. With
 * UPDATE_EXPECTED=1 in the environment, assert_matches_file rewrites the file instead. */
void assert_same_text(const char *what, const char *actual, const char *expected);
void assert_matches_file(const char *actual, const char *expected_path);
void assert_contains(const char *text, const char *part);

/* Whether UPDATE_EXPECTED is 1. */
bool updates_expected(void);

#endif
