#include "check/explain.h"

void explain_cycle(Arena *arena, Diagnostic *message, const char *title, Steps cycle) {
    diag_note(message, (Span){0}, "%s:", title);
    VEC_EACH (const Step, step, cycle) {
        if (step->kind == STEP_INSTR && !step->instr->is_implicit) {
            diag_line(message, "%s:%u: %s", step->instr->span.source->path,
                      span_line(step->instr->span), span_text(arena, step->instr->span));
        }
    }
}

void explain_finding(Diagnostics *diagnostics, const IrMachine *machine, const Finding *finding) {
    bool grows = finding->kind == FINDING_GROWTH;
    const char *name = grows ? "growth" : "hang";
    Diagnostic *error =
        diag_error(diagnostics, machine->name.span, finding->witness ? name : "unproved", "%s",
                   grows ? "the stack may grow without end" : "a call may never return");
    explain_cycle(diagnostics->arena, error, "the cycle", finding->cycle);
}
