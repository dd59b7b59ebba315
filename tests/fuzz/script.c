#include "fuzz/targets.h"
#include "script/play.h"

/* Small, so that `tick 1000000000` costs the fuzzer no more than another input. */
enum { WORK_BUDGET = 20000 };

static void discard_lines(void *self, const char *lines) {
    (void)self;
    REQUIRE(lines[0] != '\0');
}

static bool plays(Diagnostics *diagnostics, const IrMachine *machine, FileContents script) {
    const Source *source =
        source_from_bytes(diagnostics, "fuzz.script", script.bytes, script.length);
    if (!source) {
        return false;
    }
    TraceOptions trace = {.write = discard_lines, .is_verbose = script.length % 2 == 0};
    PlayOptions options = {.trace = trace, .work_budget = WORK_BUDGET};
    PlayEnding ending =
        play_script(diagnostics->arena, diagnostics, machine, source, options).ending;
    bool is_fine = ending == PLAY_FINE || ending == PLAY_FOREVER_SPENT;
    REQUIRE(is_fine == (diagnostics->error_count == 0));
    return ending != PLAY_SCRIPT_ERROR;
}

bool fuzz_script(const char *bytes, size_t size) {
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    FileContents first = {.bytes = bytes, .length = size};
    FileContents script = split_at_form_feed(&first);
    FileReader no_imports = part_reader(&(FileContents){0});
    const IrMachine *machine = script.bytes ? compile_bytes(&arena, &diagnostics, &no_imports,
                                                            "fuzz.fsm", first.bytes, first.length)
                                            : whole_machine();
    bool is_valid = machine && plays(&diagnostics, machine, script.bytes ? script : first);
    require_printable(&diagnostics);
    arena_free(&arena);
    return is_valid;
}
