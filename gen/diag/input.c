#include "diag/input.h"

#include "diag/unicode.h"

#include <errno.h>
#include <string.h>

static FileContents failure(int error) {
    const char *problem = error == EISDIR   ? "it is a folder"
                          : error == ENOENT ? "there is no such file"
                                            : strerror(error);
    return (FileContents){.problem = problem};
}

FileContents read_stream(Arena *arena, FILE *stream) {
    Text text = {.arena = arena};
    char chunk[16 * 1024];
    size_t length = sizeof chunk;
    while (length == sizeof chunk && text.length <= INPUT_MAX_BYTES) {
        length = fread(chunk, 1, sizeof chunk, stream);
        if (ferror(stream)) {
            return failure(errno);
        }
        text_add_bytes(&text, chunk, length);
    }
    return (FileContents){.bytes = text_string(&text), .length = text.length};
}

static FileContents read_disk(void *context, Arena *arena, const char *path) {
    (void)context;
    FILE *file = fopen(path, "rb");
    if (!file) {
        return failure(errno);
    }
    FileContents contents = read_stream(arena, file);
    fclose(file);
    return contents;
}

const FileReader disk_reader = {.read = read_disk};

/* Only to name the cause: by its byte order mark, or by the zero half of a first ASCII letter. */
static bool looks_like_utf16(const char *bytes, size_t length) {
    return length >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0 ||
                           (bytes[0] == '\0') != (bytes[1] == '\0'));
}

/* The offset of the first byte that UTF-8 text cannot hold, or the length. */
static uint32_t find_bad_byte(const Source *source) {
    uint32_t at = 0;
    while (at < source->length && source->text[at] != '\0') {
        if ((unsigned char)source->text[at] < 0x80) {
            at++;
            continue;
        }
        Character character = utf8_decode(source->text + at, source->length - at);
        if (!character.is_valid) {
            break;
        }
        at += character.size;
    }
    return at;
}

const Source *source_from_bytes(Diagnostics *list, const char *path, const char *bytes,
                                size_t length) {
    if (length > INPUT_MAX_BYTES) {
        diag_file_error(list, path, "too-large", "the file is larger than the limit of %d MiB",
                        INPUT_MAX_BYTES / (1024 * 1024));
        return NULL;
    }
    const Source *source = source_new(list->arena, path, bytes, length);
    Span bad = {source, find_bad_byte(source), 1};
    if (bad.offset == source->length) {
        return source;
    }
    if (looks_like_utf16(bytes, length)) {
        diag_file_error(list, path, "encoding",
                        "the file is in UTF-16 or UTF-32; save it as UTF-8");
    } else {
        diag_error(list, bad, "encoding",
                   "the file is not UTF-8 text (it has the byte 0x%02X here); save it as UTF-8",
                   (unsigned char)source->text[bad.offset]);
    }
    return NULL;
}

const Source *source_load(Diagnostics *list, const FileReader *reader, const char *path,
                          Span named_at, bool *is_unreadable) {
    Arena scratch = arena_scratch(list->arena);
    FileContents contents = reader->read(reader->context, &scratch, path);
    const Source *source = NULL;
    if (!contents.problem) {
        source = source_from_bytes(list, path, contents.bytes, contents.length);
    } else if (named_at.source) {
        diag_error(list, named_at, "cannot-read", "cannot read '%s': %s", path, contents.problem);
    } else {
        diag_file_error(list, path, "cannot-read", "cannot read the file: %s", contents.problem);
    }
    if (contents.problem && is_unreadable) {
        *is_unreadable = true;
    }
    arena_free(&scratch);
    return source;
}
