/* The values that the explorer tries wherever the game has a say, and whether they are enough.
 *
 * A bool or an enum takes every value. A number takes the constants that it is compared with and
 * one value from each gap between them. That covers all that the spec can tell apart, as long as
 * numbers from the game are only copied, compared with constants, or taken as an index or as the
 * number of a member. Pointers that are compared take three values, which are only samples. */
#ifndef T2GEN_TESTS_SOAK_EXPLORE_CHOICES_H
#define T2GEN_TESTS_SOAK_EXPLORE_CHOICES_H

#include "sim/sim.h"

typedef struct Choices {
    /* By IrVar.id: its value can reach a condition or a wait. The check uses analysis/steering.h
     * for this, so the explorer works it out for itself. */
    bool *steers;
    bool *answer_steers; /* by IrGameFunction.index */
    SimValues ints, floats;
    SimValues *field_ints; /* by slot in IrMachine.externals: those that it can hold */
    bool compares_pointers;
    /* Every tick and event to try; then, as their hooks may hold assertions, a draw and a stop. */
    VEC(SimCall) inputs;
    uint32_t call_back_count; /* the ticks and events */
    bool has_call_limit;      /* `limit steps` or a loop's, which queued events can help to reach */
    bool cover_all;           /* if false, the values are only samples */
} Choices;

Choices choices_for(Arena *arena, const IrMachine *machine);

/* `external` is NULL for an answer or the value of an event. */
uint32_t choice_count(const Choices *choices, const IrType *type, const IrVar *external);
IrValue choice_value(const Choices *choices, const IrType *type, const IrVar *external,
                     uint32_t index);

#endif
