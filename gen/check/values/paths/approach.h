/* Proves a claim about one operation from the code just before it, with every value unknown. It
 * tries the innermost `if` around the operation first, and then begins further and further back. */
#ifndef T2GEN_CHECK_VALUES_PATHS_APPROACH_H
#define T2GEN_CHECK_VALUES_PATHS_APPROACH_H

#include "check/values/paths/path.h"

typedef struct Approaches {
    Path path;
    uint64_t work_limit;
    /* By operation: the first and the last that jump to it, or itself. */
    uint32_t *first_source, *last_source;
    /* By operation: the last question whose claim holds on all paths from there. */
    uint32_t *settled_for;
    uint32_t question_count;
} Approaches;

Approaches approaches_new(Arena *arena, const FlatProgram *program, uint64_t work);

/* Asked at the end of each path, before the operation runs. If it holds of a path, it must hold of
 * one that begins earlier. */
typedef bool Claim(void *self, Path *path);

typedef enum ApproachLength { APPROACH_SHORT, APPROACH_LONG } ApproachLength;

/* Whether the claim holds each time that a run comes to `at`. No state waits, begins or leaves on
 * any of the paths. */
bool approach_proves(Approaches *approaches, uint32_t at, ApproachLength length, Claim *claim,
                     void *self);

#endif
