#include "check/check.h"
#include "emit/c/emit.h"
#include "emit/diagram/diagram.h"
#include "fuzz/targets.h"
#include "script/play.h"

#include <string.h>

/* The capacity for the C of a spec that has none proved. */
enum { SOME_DEPTH = 5 };

static void require_sound_result(Arena *arena, const IrMachine *machine, CheckResult result) {
    if (verdict_passes(result.verdict)) {
        REQUIRE(result.depth >= 1 && result.depth <= IR_MAX_DEPTH);
        if (result.deepest_input) {
            PlayResult played = play_text(arena, machine, result.deepest_input, (PlayOptions){0});
            REQUIRE(played.ending == PLAY_FINE && played.greatest_depth <= result.depth);
        }
    } else if (result.verdict != VERDICT_UNPROVED) {
        REQUIRE(result.findings.count > 0 && result.findings.items[0].witness);
    }
}

static void write_outputs(Arena *arena, const IrMachine *machine, CheckResult result,
                          bool has_extras) {
    Text diagrams = {.arena = arena};
    diagram_write(&diagrams, machine, result.findings, (DiagramOptions){.format = DIAGRAM_DOT});
    diagram_write(&diagrams, machine, result.findings, (DiagramOptions){.format = DIAGRAM_MERMAID});
    REQUIRE(strlen(text_string(&diagrams)) == diagrams.length);

    EmitOptions options = {.base_name = "fuzz", .has_lines = has_extras, .has_saves = has_extras};
    EmitFiles files =
        emit_c(arena, machine, verdict_passes(result.verdict) ? result.depth : SOME_DEPTH, options);
    REQUIRE(files.count > EMIT_RUNTIME);
    VEC_EACH (const EmitFile, file, files) {
        REQUIRE(strncmp(file->text, EMIT_MARK, strlen(EMIT_MARK)) == 0 &&
                strlen(file->text) == file->length);
    }
}

bool fuzz_spec(const char *bytes, size_t size) {
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    FileContents spec = {.bytes = bytes, .length = size};
    FileContents import = split_at_form_feed(&spec);
    FileReader reader = part_reader(&import);
    const IrMachine *machine =
        compile_bytes(&arena, &diagnostics, &reader, "fuzz.fsm", spec.bytes, spec.length);
    REQUIRE((machine == NULL) == (diagnostics.error_count > 0));
    if (machine) {
        bool has_extras = size % 2 == 0;
        CheckResult result = check_machine(&arena, &diagnostics, machine,
                                           (CheckOptions){.wants_deepest = has_extras});
        REQUIRE(verdict_passes(result.verdict) == (diagnostics.error_count == 0));
        require_sound_result(&arena, machine, result);
        write_outputs(&arena, machine, result, has_extras);
    }
    require_printable(&diagnostics);
    arena_free(&arena);
    return machine != NULL;
}
