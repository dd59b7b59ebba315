#include "cli/run_save.h"

#include "check/check.h"
#include "cli/files.h"
#include "cli/output.h"
#include "t2save.h"

#include <string.h>

typedef struct Disk {
    PlayFiles files;
    Arena *arena;
    const IrMachine *machine;
    uint32_t depth; /* 0 until it is asked for */
} Disk;

static bool is_save(const char *start, size_t size) {
    (void)size;
    return strncmp(start, T2_SAVE_MAGIC, strlen(T2_SAVE_MAGIC)) == 0;
}

static bool write_save(void *self, const char *path, const Text *bytes) {
    const Disk *disk = self;
    Output output = {path, bytes->bytes, bytes->length, is_save};
    return write_outputs(bytes->arena, disk->machine, &output, 1);
}

static uint32_t generated_depth(void *self) {
    Disk *disk = self;
    if (disk->depth == 0) {
        Arena scratch = arena_scratch(disk->arena);
        Diagnostics unread = {.arena = &scratch};
        CheckResult result = check_machine(&scratch, &unread, disk->machine, (CheckOptions){0});
        disk->depth = verdict_passes(result.verdict) ? result.depth : IR_MAX_DEPTH;
        uint32_t reserved = (uint32_t)disk->machine->reserved_depth.value;
        disk->depth = reserved > disk->depth ? reserved : disk->depth;
        arena_free(&scratch);
    }
    return disk->depth;
}

const PlayFiles *save_files_on_disk(Arena *arena, const IrMachine *machine) {
    Disk *disk = ARENA_NEW(arena, Disk);
    *disk = (Disk){{disk, &file_reader, write_save, generated_depth}, arena, machine, 0};
    return &disk->files;
}
