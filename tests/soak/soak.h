/* A soak: one part's judge over a range of seeds, with the counts and the shrunk failures. */
#ifndef T2GEN_TESTS_SOAK_SOAK_H
#define T2GEN_TESTS_SOAK_SOAK_H

#include "soak/judges/judge.h"

#include <stdio.h>

extern const char *const part_names[PART_COUNT];

typedef struct Soak {
    Part part;
    uint32_t first_seed, count;
    uint32_t additions;     /* unless 0, a seed is skipped if its spec uses none of this set */
    const char *spec;       /* in place of each seed's own, or NULL */
    uint32_t jobs;          /* batches at once */
    const char *compiler;   /* with its flags, in place of each seed's own; or NULL */
    bool shows[FLAW_COUNT]; /* the flaws whose specs are printed */
    uint32_t most_shown;    /* of each flaw */
    uint32_t most_failures; /* the soak ends with the batch that brings so many */
    bool shrinks;
    const char *folder; /* to compile in */
    FILE *out;
} Soak;

typedef struct Tally {
    uint32_t specs, failures, needs_values, traps;
    uint32_t decided_promises, unproved_promises; /* see Ruling.has_decided_promise */
    uint64_t calls, loads;
    uint32_t flaws[FLAW_COUNT];
    uint32_t verdicts[VERDICT_INVALID][TRUTH_COUNT];
} Tally;

/* With the usual settings: failures are shown and shrunk. */
Soak soak_new(Part part, uint32_t first_seed, uint32_t count, const char *folder, FILE *out);
/* The first from `seed` on that is not skipped. */
uint32_t soak_next_seed(const Soak *soak, uint32_t seed);
Case soak_case(Arena *arena, const Soak *soak, uint32_t seed);
Tally soak_run(const Soak *soak);
void tally_print(const Tally *tally, Part part, FILE *out);

#endif
