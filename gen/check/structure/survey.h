/* What a glance at all of a machine's code tells the first pass before it begins. */
#ifndef T2GEN_CHECK_STRUCTURE_SURVEY_H
#define T2GEN_CHECK_STRUCTURE_SURVEY_H

#include "ir/ir.h"

typedef struct Survey {
    uint32_t size; /* instructions, and states of sequences */
    /* Whether a `when` can begin a wait that is sure to end in the same tick. An `after` could
     * come between the two, so a machine that has one is not looked at so closely. */
    bool has_unseen_waits;
    /* Numbers from 1 the events for which it matters whether they get past a state: those that a
     * state which pushes or forks has a handler for and, if there are interrupts, those that are
     * awaited. The others have UINT32_MAX. */
    uint32_t *input_of_event;
    uint32_t input_count; /* with the tick, which is 0 */
} Survey;

Survey survey_machine(Arena *arena, const IrMachine *machine);

/* Whether the wait ends in the first tick that counts it, whatever `dt` is. */
bool wait_is_shortest(const IrInstr *instr);

#endif
