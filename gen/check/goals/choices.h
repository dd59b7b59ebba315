/* The choices that one run of a call makes. To try another way, the call is run again with the
 * first choices laid down beforehand. */
#ifndef T2GEN_CHECK_GOALS_CHOICES_H
#define T2GEN_CHECK_GOALS_CHOICES_H

#include "check/goals/focus.h"

enum { MOST_CHOICES = 600 }; /* in one run */

typedef enum Chooser {
    /* The input decides. Each way can really be taken, and together they cover all input. */
    CHOOSER_PLAYER,
    /* Something that is not followed decides. The ways cover all that can happen. */
    CHOOSER_FATE,
    /* The value that a flag had as the call began is the way. */
    CHOOSER_FLAG
} Chooser;

typedef struct Choice {
    Chooser chooser;
    uint32_t count, taken;
    uint32_t flag;
    uint32_t blames_end; /* in Choices.blames; they begin where those of the choice before end */
} Choice;

typedef struct Choices {
    Arena *arena;
    Indices laid_down;
    VEC(Choice) made;
    Blames blames;
    bool is_cut; /* there were too many, so what came of the run means nothing */
} Choices;

static inline uint32_t choices_make(Choices *choices, Chooser chooser, uint32_t count,
                                    uint32_t flag) {
    uint32_t at = choices->made.count;
    choices->is_cut |= at == MOST_CHOICES;
    if (count < 2 || choices->is_cut) {
        return 0;
    }
    uint32_t taken = at < choices->laid_down.count ? choices->laid_down.items[at] : 0;
    VEC_PUSH(choices->arena, choices->made,
             (Choice){chooser, count, taken, flag, choices->blames.count});
    return taken;
}

/* For the next choice. */
static inline void choices_blame(Choices *choices, Blame blame) {
    if (blame.subject != NO_SUBJECT) {
        VEC_PUSH(choices->arena, choices->blames, blame);
    }
}

#endif
