#include "save/playing.h"

#include "check/check.h"
#include "diag/render.h"
#include "support/suite.h"

#include <string.h>

typedef struct Memory {
    Text *save;
    uint32_t depth;
} Memory;

CompiledSpec checked(const IrMachine *machine) {
    Diagnostics diagnostics = {.arena = test_arena()};
    CheckResult result = check_machine(test_arena(), &diagnostics, machine, (CheckOptions){0});
    ck_assert_msg(verdict_passes(result.verdict), "%s", machine->sources.items[0]->text);
    return (CompiledSpec){machine, result.depth, result.proved_assertions};
}

CompiledUnit *build_with_saves(const CompiledSpec *specs, uint32_t count, CompiledOptions options) {
    const char *error = NULL;
    options.has_saves = true;
    CompiledUnit *unit = compiled_build(test_arena(), specs, count, options, &error);
    ck_assert_msg(unit, "%.3000s", error);
    return unit;
}

static FileContents read_memory(void *self, Arena *arena, const char *path) {
    (void)arena;
    (void)path;
    const Text *save = ((Memory *)self)->save;
    return (FileContents){.bytes = text_string(save), .length = save->length};
}

static bool write_memory(void *self, const char *path, const Text *bytes) {
    (void)path;
    Text *save = ((Memory *)self)->save;
    *save = (Text){.arena = test_arena()};
    text_add_bytes(save, bytes->bytes, bytes->length);
    return true;
}

static uint32_t proved_depth(void *self) {
    return ((Memory *)self)->depth;
}

static void add_lines(void *trace, const char *lines) {
    text_add(trace, lines);
}

const char *play_with_save(CompiledSpec spec, const PlayTarget *target, const char *script,
                           Text *save) {
    Memory memory = {save, spec.depth};
    FileReader reader = {read_memory, &memory};
    PlayFiles files = {&memory, &reader, write_memory, proved_depth};
    Text trace = {.arena = test_arena()};
    Diagnostics diagnostics = {.arena = test_arena()};
    play_script(test_arena(), &diagnostics, spec.machine,
                source_new(test_arena(), "script", script, strlen(script)),
                (PlayOptions){.trace = {.self = &trace, .write = add_lines},
                              .target = target,
                              .files = &files});
    diag_render_text(&trace, &diagnostics, false);
    return text_string(&trace);
}

const char *without_report(const char *trace) {
    static const char *const starts[] = {"  kept ", "  began again ", "  dropped ",
                                         "  gave ", "  took ",        "    "};
    Text rest = {.arena = test_arena()};
    for (size_t length = 0; *trace; trace += length) {
        length = strcspn(trace, "\n") + 1;
        bool is_report = false;
        for (size_t i = 0; i < COUNT_OF(starts); i++) {
            is_report |= strncmp(trace, starts[i], strlen(starts[i])) == 0;
        }
        text_add_bytes(&rest, trace, is_report ? 0 : length);
    }
    return text_string(&rest);
}
