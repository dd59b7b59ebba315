/* Holds what the check says of goals and assertions against the explorer and the simulator. */
#ifndef T2GEN_TESTS_SOAK_JUDGES_PROMISES_H
#define T2GEN_TESTS_SOAK_JUDGES_PROMISES_H

#include "soak/judges/judge.h"

typedef struct Hearing {
    Arena *arena;
    const IrMachine *machine;
    CheckResult checked;
    Exploration seen;
    uint32_t capacity;
    const char *summary;
    Ruling *ruling;
} Hearing;

void rule_with_way(const Hearing *hearing, Flaw flaw, const char *way);

void hold_to_goals_and_assertions(const Hearing *hearing);
/* What the check has left open of them, though the explorer has not; or FLAW_NONE. */
Flaw open_promise(const Hearing *hearing);

#endif
