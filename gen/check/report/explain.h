/* Turns a finding into a message: what is wrong, the input that leads there, the cycle step by
 * step, and the fixes that apply to it.
 *
 * Nothing in this folder decides a verdict. For `loop { fire(); }`, round.h sees a cycle that never
 * leaves one loop, so the headline points at that loop. fixes.h then offers a `yield` and a
 * `limit`, as edits to the spec's text (edits.h). The warnings begin in warnings.h. */
#ifndef T2GEN_CHECK_REPORT_EXPLAIN_H
#define T2GEN_CHECK_REPORT_EXPLAIN_H

#include "check/structure/limits.h"
#include "diag/diagnostics.h"

/* Adds an error: `hang` or `growth` if the finding has a witness, and else `unproved`. */
void explain_finding(Diagnostics *diagnostics, const IrMachine *machine, const Finding *finding);

/* Adds the error for an assertion that a run breaks, or the note for one that is tested as the
 * machine runs. */
void explain_refutation(Diagnostics *diagnostics, const IrMachine *machine, const Finding *finding);
void explain_doubt(Diagnostics *diagnostics, Span assertion, const char *reason);

/* Attaches the steps to a message, one a line, under a note that begins with `title`. */
void explain_cycle(Arena *arena, Diagnostic *message, const char *title, CycleSteps cycle);

/* Adds a note that says what the limit excuses. */
void explain_limit(Diagnostics *diagnostics, const LimitInReach *limit);

#endif
