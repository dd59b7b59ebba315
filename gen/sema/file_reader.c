#include "sema/file_reader.h"

#include "base/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static FileContent failure(Arena *arena) {
    return (FileContent){.failure = arena_printf(arena, "%s", strerror(errno))};
}

FileContent read_from_disk(void *context, Arena *arena, const char *path, size_t most) {
    (void)context;
    FILE *file = fopen(path, "rb");
    if (!file) {
        return failure(arena);
    }
    Text text = {.arena = arena};
    char chunk[16 * 1024];
    size_t got = sizeof chunk;
    while (got == sizeof chunk && text.length < most) {
        got = fread(chunk, 1, sizeof chunk, file);
        text_add_bytes(&text, chunk, got);
    }
    FileContent content = {.bytes = text_string(&text), .size = text.length};
    if (ferror(file)) {
        content = failure(arena);
    }
    fclose(file);
    return content;
}
