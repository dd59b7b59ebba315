/* The ways to mend a cycle. Each `help` is an alternative, but one that begins with "and" belongs
 * to the one before it. */
#ifndef T2GEN_CHECK_REPORT_FIXES_H
#define T2GEN_CHECK_REPORT_FIXES_H

#include "check/report/round.h"
#include "diag/diagnostics.h"

typedef struct Advisor {
    Arena *arena;
    const IrMachine *machine;
    const Round *round;
    FindingKind kind;
    Diagnostic *message;
} Advisor;

/* Attaches the fixes that apply, the likeliest first and a `limit` last. */
void suggest_fixes(const Advisor *advisor);

/* In fixes_fields.c: for a cycle that goes round only if a field changes, or is NaN. */
void suggest_for_fields(const Advisor *advisor);
/* In fixes_interrupts.c: for interrupts that pile up. */
void suggest_for_interrupts(const Advisor *advisor);

#endif
