/* The kinds of edit that a scene undergoes. */
#ifndef T2GEN_TESTS_DIFF_SOAK_EDITS_H
#define T2GEN_TESTS_DIFF_SOAK_EDITS_H

#include "diff/soak/scene.h"

typedef struct EditKind {
    const char *name;
    /* It may change nothing, or leave a spec that is invalid. */
    void (*apply)(Scene *scene);
    uint32_t least_percent; /* of the places that it must keep */
    bool mixes_twins;       /* after it, identical statements cannot be told apart */
} EditKind;

enum { EDIT_KIND_COUNT = 16 };

extern const EditKind edit_kinds[EDIT_KIND_COUNT];

#endif
