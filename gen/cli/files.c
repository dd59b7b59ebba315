#include "cli/files.h"

#include "cli/system.h"

static FileContents read_file(void *context, Arena *arena, const char *path) {
    (void)context;
    FileContents contents = disk_reader.read(disk_reader.context, arena, path);
    if (contents.problem && system_file_kind(path) == FILE_FOLDER) {
        contents.problem = "it is a folder";
    }
    return contents;
}

const FileReader file_reader = {.read = read_file};
