/* How the front end gets at files, so that a test or an editor can supply them from memory. */
#ifndef T2GEN_SEMA_FILE_READER_H
#define T2GEN_SEMA_FILE_READER_H

#include "base/arena.h"

typedef struct FileContent {
    const char *failure; /* why it could not be read, or NULL */
    const char *bytes;
    size_t size;
    /* The same text for every path of one file, such as what realpath gives. With NULL, two paths
     * are one file if they are equal once "." and ".." are taken out. */
    const char *identity;
} FileContent;

typedef struct FileReader {
    /* It may stop after `most` bytes. */
    FileContent (*read)(void *context, Arena *arena, const char *path, size_t most);
    void *context;
} FileReader;

/* A `read` for files on disk. It needs no context, and gives no identity. */
FileContent read_from_disk(void *context, Arena *arena, const char *path, size_t most);

#endif
