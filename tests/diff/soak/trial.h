/* Edits a scene, loads real saves from all over the old version into the new, and holds each load
 * against the truth and against `t2gen diff`. */
#ifndef T2GEN_TESTS_DIFF_SOAK_TRIAL_H
#define T2GEN_TESTS_DIFF_SOAK_TRIAL_H

#include "diff/soak/edits.h"

typedef struct Tally {
    uint32_t edits;
    uint32_t saves; /* whose statements the new version still has */
    uint32_t kept;  /* of those */
    uint32_t
        retexted;   /* any save that goes on at what may be its edited statement; diff shows it */
    uint32_t twins; /* any that goes on at an identical statement */
} Tally;

typedef struct Soak {
    Tally tallies[EDIT_KIND_COUNT];
    uint32_t loads, loads_in_c;
    uint32_t failure_count;
    Text failures;      /* the first few, with both specs */
    const char *folder; /* for the C; NULL for a scratch one */
} Soak;

/* A seed fixes a scene and its edit. One in `c_stride` is also loaded in C. */
void soak_edits(Soak *soak, uint32_t first_seed, uint32_t count, uint32_t c_stride);

/* Adds a failure for each kind of edit that keeps too little. */
void soak_judge_shares(Soak *soak);

/* As in docs/saves.md. */
void soak_write_table(Text *out, const Soak *soak);

#endif
