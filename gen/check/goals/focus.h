/* How much is remembered of each subject between calls. Within a call, values are exact. It does
 * not change while a graph is in use, and nothing here can make a verdict wrong. */
#ifndef T2GEN_CHECK_GOALS_FOCUS_H
#define T2GEN_CHECK_GOALS_FOCUS_H

#include "analysis/range.h"
#include "check/goals/lifetime.h"

#define NO_SUBJECT UINT32_MAX

typedef VEC(int32_t) Cuts; /* ranks, in order; each parts itself from the next higher rank */

typedef struct Following {
    bool is_followed;
    /* If not 0, it is a machine variable with no other bits, and these are flags in sets.h. */
    uint32_t bits;
    uint32_t *flags;     /* by bit */
    uint32_t is_placed;  /* the bits that are in Focus.write_order */
    uint32_t spare_bits; /* what `bits` becomes if the variable takes too many values */
    /* Otherwise it keeps its exact value, until it has been seen with more than `most_values`. From
     * then on it keeps only those in `exact`, and of the others the stretch between two cuts. */
    uint32_t most_values;
    bool is_coarse; /* for a clock, see clocks.h */
    ValueRange exact;
    Cuts cuts;
    const Lifetime *lifetime; /* of a machine variable, once it is needed */
    Indices sources;          /* subjects whose vagueness it has inherited */
} Following;

typedef struct Focus {
    Arena *arena;
    const Slice *slice;
    Following *subjects;
    uint32_t flag_count;
    /* Bits, as 32 times the subject plus the bit, in the order in which runs first wrote them. Sets
     * stay small if flags that change together have numbers close together. */
    Indices write_order;
    /* For a small budget: a variable with too many values keeps none of them exactly, and a run
     * that is too long spends all the work. */
    bool is_frugal;
    /* Ways to a smaller graph that tells less. Each is taken up only where it is needed. */
    bool may_blur, has_junctions, has_piles, has_loose_frames;
    Map buried; /* see burial.h */
} Focus;

/* A choice went against the player for want of knowing `subject`. */
typedef struct Blame {
    uint32_t subject;
    int32_t cut;
    bool has_cut; /* it asked on which side of `cut` the value is */
} Blame;

typedef VEC(Blame) Blames;

/* At first it follows only the variables of frames that are no floats, and menus' masks. */
Focus *focus_new(Arena *arena, const Slice *slice);

/* Lets graphs have junctions and piles, and follows no bools of a state that has many. */
void focus_allow_blur(Focus *focus);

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
void focus_note_write(Focus *focus, uint32_t subject, uint32_t bit);

#endif
