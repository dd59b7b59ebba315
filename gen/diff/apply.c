/* Compiles a spec again, with text put into its files. */
#include "diff/diff.h"
#include "sema/compile.h"

#include <stdlib.h>
#include <string.h>

typedef struct EditedFiles {
    const IrMachine *machine;
    VEC(DiffEdit) edits; /* by offset */
} EditedFiles;

static int compare_edits(const void *first, const void *second) {
    const DiffEdit *a = first;
    const DiffEdit *b = second;
    int order = (a->at.offset > b->at.offset) - (a->at.offset < b->at.offset);
    return order != 0 ? order : strcmp(a->text, b->text);
}

/* The states that have a trait share its text, so only one edit is made at a spot. */
static FileContents read_edited(void *context, Arena *arena, const char *path) {
    const EditedFiles *files = context;
    VEC_EACH (const Source *const, source, files->machine->sources) {
        if (strcmp((*source)->path, path) != 0) {
            continue;
        }
        Text text = {.arena = arena};
        uint32_t done = 0;
        VEC_EACH (const DiffEdit, edit, files->edits) {
            if (edit->at.source == *source && edit->at.offset > done) {
                text_add_bytes(&text, (*source)->text + done, edit->at.offset - done);
                text_add(&text, edit->text);
                done = edit->at.offset;
            }
        }
        text_add_bytes(&text, (*source)->text + done, (*source)->length - done);
        return (FileContents){.bytes = text_string(&text), .length = text.length};
    }
    return (FileContents){.problem = "it is not among the spec's files"};
}

const IrMachine *diff_apply(Arena *arena, const IrMachine *machine, const DiffEdit *edits,
                            uint32_t count) {
    if (count == 0) {
        return machine;
    }
    EditedFiles files = {machine, {arena_copy(arena, edits, count, sizeof *edits), count, count}};
    qsort(files.edits.items, count, sizeof *edits, compare_edits);
    Diagnostics unread = {.arena = arena};
    FileReader reader = {read_edited, &files};
    return compile_spec(arena, &unread, &reader, machine->sources.items[0]->path).machine;
}
