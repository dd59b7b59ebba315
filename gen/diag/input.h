/* From a path to a Source that is known to be UTF-8 text. Specs and scripts both come this way. */
#ifndef T2GEN_DIAG_INPUT_H
#define T2GEN_DIAG_INPUT_H

#include "diag/diagnostics.h"

#include <stdio.h>

enum { INPUT_MAX_BYTES = 32 * 1024 * 1024 };

typedef struct FileContents {
    const char *bytes;
    size_t length;       /* a reader need not go on once it is past INPUT_MAX_BYTES */
    const char *problem; /* NULL, or why the file cannot be read: "it is a folder" */
} FileContents;

/* Where files come from: the disk, or a test's or an editor's memory. */
typedef struct FileReader {
    FileContents (*read)(void *context, Arena *arena, const char *path);
    void *context;
} FileReader;

extern const FileReader disk_reader;

/* All that is left of an open stream, such as standard input. */
FileContents read_stream(Arena *arena, FILE *stream);

/* A Source in the list's arena; or NULL, after one error, if the bytes are too many or are not
 * UTF-8 text. */
const Source *source_from_bytes(Diagnostics *list, const char *path, const char *bytes,
                                size_t length);

/* Reads a file and passes it to source_from_bytes. One that cannot be read is an error at
 * `named_at` (an import, or no place), and sets `*is_unreadable` unless that is NULL. */
const Source *source_load(Diagnostics *list, const FileReader *reader, const char *path,
                          Span named_at, bool *is_unreadable);

#endif
