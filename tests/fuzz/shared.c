#include "diag/render.h"
#include "fuzz/targets.h"

#include <stdlib.h>
#include <string.h>

void require(bool holds, const char *promise) {
    if (!holds) {
        fprintf(stderr, "broken promise: %s\n", promise);
        abort();
    }
}

FileContents split_at_form_feed(FileContents *first) {
    const char *feed = memchr(first->bytes, '\f', first->length);
    if (!feed) {
        return (FileContents){0};
    }
    size_t before = (size_t)(feed - first->bytes);
    FileContents rest = {.bytes = feed + 1, .length = first->length - before - 1};
    first->length = before;
    return rest;
}

static FileContents read_part(void *context, Arena *arena, const char *path) {
    (void)arena;
    const FileContents *file = context;
    const char *name = strstr(path, "part.fsm");
    bool exists = file->bytes && name && strcmp(name, "part.fsm") == 0;
    return exists ? *file : (FileContents){.problem = "there is no such file"};
}

FileReader part_reader(FileContents *file) {
    return (FileReader){read_part, file};
}

static void require_plain_text(const Text *text, const char *allowed_controls) {
    Diagnostics complaints = {.arena = text->arena};
    REQUIRE(source_from_bytes(&complaints, "messages", text_string(text), text->length));
    for (size_t i = 0; i < text->length; i++) {
        REQUIRE((unsigned char)text->bytes[i] >= ' ' || strchr(allowed_controls, text->bytes[i]));
    }
}

void require_printable(const Diagnostics *diagnostics) {
    Text text = {.arena = diagnostics->arena};
    diag_render_text(&text, diagnostics, false);
    require_plain_text(&text, "\t\n");
    text_truncate(&text, 0);
    diag_render_json(&text, diagnostics);
    require_plain_text(&text, "");
}

const IrMachine *whole_machine(void) {
    static Arena arena;
    static const IrMachine *machine;
    if (!machine) {
        Diagnostics diagnostics = {.arena = &arena};
        machine = compile_spec(&arena, &diagnostics, &disk_reader, FUZZ_SPEC_PATH).machine;
        require(machine, FUZZ_SPEC_PATH " compiles from the top of the checkout");
    }
    return machine;
}
