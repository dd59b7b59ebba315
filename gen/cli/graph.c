/* t2gen graph: a diagram on standard output, also of a spec that the check rejects. */
#include "cli/console.h"
#include "cli/spec.h"
#include "emit/diagram/diagram.h"

ExitStatus command_graph(Arena *arena, const Options *options) {
    CheckedSpec spec = check_spec(arena, options, options->operands.items[0]);
    console_diagnostics(arena, spec.diagnostics);
    if (spec.machine) {
        Text diagram = {.arena = arena};
        diagram_write(&diagram, spec.machine, spec.result.findings, options->format);
        fputs(text_string(&diagram), stdout);
    }
    return spec.status;
}
