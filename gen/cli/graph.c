/* t2gen graph: a diagram on standard output, also of a spec that the check rejects. */
#include "cli/console.h"
#include "cli/spec.h"
#include "diag/suggest.h"
#include "emit/diagram/diagram.h"

#include <inttypes.h>
#include <string.h>

/* Returns NULL after it has said that there is none. */
static const IrState *state_named(Arena *arena, const IrMachine *machine, const char *name) {
    Suggestion nearest = {.typed = name};
    VEC_EACH (const IrState *const, state, machine->states) {
        if (strcmp((*state)->name.text, name) == 0) {
            return *state;
        }
        suggestion_consider(&nearest, (*state)->name.text);
    }
    console_error("'--from' needs a state of the spec, not '%s'%s", name,
                  nearest.best ? arena_printf(arena, "; did you mean '%s'?", nearest.best) : "");
    return NULL;
}

static void warn_if_mermaid_refuses(const CheckedSpec *spec, DiagramSize size) {
    bool has_too_many_edges = size.edges > MERMAID_MAX_EDGES;
    if (!has_too_many_edges && size.characters <= MERMAID_MAX_CHARACTERS) {
        return;
    }
    Diagnostic *warning =
        diag_warning(spec->diagnostics, spec->machine->name.span, WARNING_LARGE_DIAGRAM,
                     "the diagram has %" PRIu64 " %s, and Mermaid by default draws at most %d",
                     has_too_many_edges ? size.edges : size.characters,
                     has_too_many_edges ? "arrows" : "characters",
                     has_too_many_edges ? MERMAID_MAX_EDGES : MERMAID_MAX_CHARACTERS);
    diag_help(warning, "'--from STATE' draws one part of the machine%s",
              has_too_many_edges ? "" : ", and '--no-labels' shortens the text");
    diag_help(warning, "'--format dot' has no such limit");
}

ExitStatus command_graph(Arena *arena, const Options *options) {
    CheckedSpec spec = check_spec(arena, options, options->operands.items[0]);
    if (!spec.machine) {
        console_diagnostics(arena, spec.diagnostics);
        return spec.status;
    }
    DiagramOptions wishes = {.format = options->format, .has_no_labels = options->no_labels};
    if (options->from) {
        wishes.from = state_named(arena, spec.machine, options->from);
        if (!wishes.from) {
            return STATUS_TROUBLE;
        }
    }
    Text diagram = {.arena = arena};
    DiagramSize size = diagram_write(&diagram, spec.machine, spec.result.findings, wishes);
    if (options->format == DIAGRAM_MERMAID) {
        warn_if_mermaid_refuses(&spec, size);
    }
    console_diagnostics(arena, spec.diagnostics);
    fputs(text_string(&diagram), stdout);
    return spec.diagnostics->error_count > 0 ? STATUS_REJECTED : spec.status;
}
