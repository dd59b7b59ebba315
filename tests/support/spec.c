#include "support/spec.h"

#include "diag/render.h"
#include "support/suite.h"

#include <string.h>

const IrMachine *spec_try_file(Diagnostics *diagnostics, const char *path) {
    return compile_spec(test_arena(), diagnostics, &disk_reader, path).machine;
}

const IrMachine *spec_try_text(Diagnostics *diagnostics, const char *text) {
    return compile_bytes(test_arena(), diagnostics, &disk_reader, "test.fsm", text, strlen(text));
}

static const IrMachine *require(const IrMachine *machine, const Diagnostics *diagnostics) {
    if (!machine) {
        Text messages = {.arena = test_arena()};
        diag_render_text(&messages, diagnostics, false);
        ck_abort_msg("the spec is invalid:\n%.3000s", text_string(&messages));
    }
    return machine;
}

const IrMachine *spec_from_file(const char *path) {
    Diagnostics diagnostics = {.arena = test_arena()};
    return require(spec_try_file(&diagnostics, path), &diagnostics);
}

const IrMachine *spec_from_text(const char *text) {
    Diagnostics diagnostics = {.arena = test_arena()};
    return require(spec_try_text(&diagnostics, text), &diagnostics);
}
