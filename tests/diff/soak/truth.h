/* Whether a load has gone on at the right statement. It uses nothing of the loader's. */
#ifndef T2GEN_TESTS_DIFF_SOAK_TRUTH_H
#define T2GEN_TESTS_DIFF_SOAK_TRUTH_H

#include "diff/soak/scene.h"

typedef enum Landing {
    /* The same statement. Unless it has a label, it is in the same blocks too, and no statement
     * that each version has once has gone to its other side. */
    LANDING_RIGHT,
    LANDING_TWIN, /* the same, if identical statements are taken for one another */
    LANDING_ELSEWHERE
} Landing;

const Statement *statement_on(const Script *script, uint32_t line);
/* NULL if it has been cut. */
const Statement *statement_with(const Script *script, uint32_t id);

Landing judge_landing(const Script *old, const Statement *from, const Script *now,
                      const Statement *to);

/* Whether the two read the same but for texts and numbers, and so do the blocks around them. */
bool could_be_retexted(const Script *old, const Statement *from, const Script *now,
                       const Statement *to);

#endif
