/* Writing files so that nothing is lost. Every file that t2gen writes goes through here. */
#ifndef T2GEN_CLI_OUTPUT_H
#define T2GEN_CLI_OUTPUT_H

#include "ir/ir.h"

enum { OUTPUT_START_BYTES = 16 * 1024 };

typedef struct Output {
    const char *path;
    const char *bytes;
    size_t size;
    /* Whether a file that is already there is one of this kind, and so may be replaced. It is given
     * up to OUTPUT_START_BYTES of the file, followed by a NUL. An empty file is always replaced. */
    bool (*is_replaceable)(const char *start, size_t size);
} Output;

/* Writes all of the outputs or none, making their folders, and leaves alone those that would not
 * change. It refuses to replace a source of `machine`. On failure it prints why, and returns
 * false. */
bool write_outputs(Arena *arena, const IrMachine *machine, const Output *outputs, size_t count);

/* Replaces the text of a user's own file, whole or not at all. The file keeps its permissions, and
 * one that is read-only is refused. On failure it prints why, and returns false. */
bool rewrite_file(Arena *arena, const char *path, const char *bytes, size_t size);

#endif
