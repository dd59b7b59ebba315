/* How much is remembered of each subject between calls. Within a call, values are exact. It does
 * not change while a graph is in use, and nothing here can make a verdict wrong. */
#ifndef T2GEN_CHECK_GOALS_FOCUS_H
#define T2GEN_CHECK_GOALS_FOCUS_H

#include "check/goals/slice.h"
#include "check/values/program/range.h"

#define NO_SUBJECT UINT32_MAX

typedef VEC(int32_t) Cuts; /* ranks, in order; each parts itself from the next higher rank */

typedef struct Following {
    bool is_followed;
    /* If not 0, it is a machine variable with no other bits, and these are flags in sets.h. */
    uint32_t bits;
    uint32_t first_flag;
    uint32_t spare_bits; /* what `bits` becomes if the variable takes too many values */
    /* Otherwise it keeps its exact value, until it has been seen with more than `most_values`. From
     * then on it keeps only those in `exact`, and of the others the stretch between two cuts. */
    uint32_t most_values;
    bool is_coarse;
    ValueRange exact;
    Cuts cuts;
    Indices sources; /* subjects whose vagueness it has inherited */
} Following;

typedef struct Focus {
    Arena *arena;
    const Slice *slice;
    Following *subjects;
    uint32_t flag_count;
} Focus;

/* A choice went against the player for want of knowing `subject`. */
typedef struct Blame {
    uint32_t subject;
    int32_t cut;
    bool has_cut; /* it asked on which side of `cut` the value is */
} Blame;

typedef VEC(Blame) Blames;

/* It follows the variables of frames, but for floats, and nothing else. */
Focus *focus_new(Arena *arena, const Slice *slice);

void focus_follow(Focus *focus, uint32_t subject);
/* Returns false if it can be no more exact about any of them. */
bool focus_refine(Focus *focus, Blames blames);
void focus_add_source(Focus *focus, uint32_t subject, uint32_t source);

/* For a variable that has been seen with too many values, all in `seen`. */
void focus_coarsen(Focus *focus, uint32_t subject, ValueRange seen);
/* For one whose bits cannot be told. */
void focus_unpack(Focus *focus, uint32_t subject);

/* Gives each followed bit its flag. */
void focus_number_flags(Focus *focus);
uint32_t following_flag(const Following *following, uint32_t bit);

#endif
