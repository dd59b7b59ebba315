#include "cli/spec.h"

#include "cli/console.h"
#include "cli/files.h"
#include "ir/dump.h"
#include "sema/compile.h"

static CheckedSpec compile(Arena *arena, const Options *options, const char *path) {
    Diagnostics *diagnostics = ARENA_NEW(arena, Diagnostics);
    *diagnostics = (Diagnostics){.arena = arena, .warnings = options->warnings};
    Compiled compiled = compile_spec(arena, diagnostics, &file_reader, path);
    if (compiled.machine && options->dump_ir) {
        Text dump = {.arena = arena};
        ir_dump(&dump, compiled.machine);
        puts(text_string(&dump));
        fflush(stdout); /* before the check, which may be what is being debugged */
    }
    CheckedSpec spec = {compiled.machine, {.verdict = VERDICT_INVALID}, diagnostics, STATUS_OK};
    if (diagnostics->error_count > 0) {
        spec.status = compiled.is_unreadable ? STATUS_TROUBLE : STATUS_REJECTED;
    }
    return spec;
}

ExitStatus load_spec(Arena *arena, const Options *options, const char *path,
                     const IrMachine **machine) {
    CheckedSpec spec = compile(arena, options, path);
    console_diagnostics(arena, spec.diagnostics);
    *machine = spec.machine;
    return spec.status;
}

CheckedSpec check_spec(Arena *arena, const Options *options, const char *path) {
    CheckedSpec spec = compile(arena, options, path);
    if (spec.machine) {
        CheckOptions wishes = {.wants_deepest = options->verbose};
        spec.result = check_machine(arena, spec.diagnostics, spec.machine, wishes);
        if (!verdict_passes(spec.result.verdict) || spec.diagnostics->error_count > 0) {
            spec.status = STATUS_REJECTED;
        }
    }
    return spec;
}
