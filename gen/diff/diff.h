/* What the saves of one version of a spec lose in another. No rule of the loader is repeated here:
 * a frame is written for each old place by runtime/save/write.h, and judged by runtime/save/plan.h.
 *
 *     Diff *diff = diff_versions(arena, old, now, T2_SAVE_FORMAT);
 *     diff_advise(arena, diff);        // state Stroll was Walk
 *     diff_report(diagnostics, diff);  // old.fsm:7:1: error: the state 'Walk' is lost
 *
 * Each file calls only those beneath it:
 *
 *     report.c    findings as messages
 *     advice.c    tries labels and `was` on the text, and keeps those that work
 *     apply.c     compiles a spec with such edits
 *     labels.c    guesses at where a lost place or timer has gone
 *     renames.c   guesses at what has been renamed
 *     diff.c      the machine and its states
 *     hooks.c     the exit hooks that a load can run
 *     places.c    waits and pushes
 *     branches.c  pairs the branches of a `together` or a `race`
 *     timers.c    timers
 *     values.c    variables, and the turns of a `for`
 *     probe.c     writes a frame, and has it judged
 *     stacks.c    which states a save can hold, and above which
 *     words.c     the texts and enum members that each variable can hold
 *     index.c     lets the loader search a long outline at once */
#ifndef T2GEN_DIFF_DIFF_H
#define T2GEN_DIFF_DIFF_H

#include "diag/diagnostics.h"
#include "ir/ir.h"

#define DIFF_NONE UINT32_MAX

typedef struct DiffVersion {
    const IrMachine *machine;
    uint32_t depth; /* the frames that it has room for */
} DiffVersion;

/* The comments say what DiffFinding.index is. */
typedef enum DiffKind {
    DIFF_LOST_MACHINE,
    DIFF_LOST_DEPTH,
    DIFF_LOST_STATE,
    DIFF_LOST_PLACE,   /* a point */
    DIFF_LOST_TURNS,   /* the slot of the index of a `for` */
    DIFF_LOST_VALUE,   /* a slot */
    DIFF_LOST_WORD,    /* a slot */
    DIFF_LOST_TIMER,   /* a timer */
    DIFF_EDITED_PLACE, /* a point */
    DIFF_EDITED_TIMER, /* a timer */
    DIFF_EXIT_HOOK,    /* a handler of the new state */
    DIFF_KIND_COUNT
} DiffKind;

/* Text to put in before `at`, which is empty. */
typedef struct DiffEdit {
    Span at;
    const char *text;
} DiffEdit;

/* Edits with which, together with all other advice, the loss was seen to go. */
typedef struct DiffAdvice {
    const char *text;
    DiffEdit in_new;
    DiffEdit in_old; /* if it has a text, saves that have been made already are past help */
} DiffAdvice;

typedef struct DiffFinding {
    DiffKind kind;
    const IrState *state; /* of the old version; NULL for the machine */
    uint32_t index;
    uint32_t word; /* the member or the text that is lost */
    Span span;
    const char *text;
    Span other; /* a place in the new version, or none */
    const char *other_text;
    const char *help;
    VEC(DiffAdvice) advice;
} DiffFinding;

/* What has become of an old state or branch. An index is DIFF_NONE for what is lost. */
typedef struct DiffState {
    const IrState *heir; /* NULL if it is gone, or no save holds it */
    uint32_t *points, *timers;
} DiffState;

typedef struct Diff {
    DiffVersion old, now;
    uint32_t format;
    DiffState *states; /* by the old IrState.index */
    VEC(DiffFinding) findings;
    uint32_t loss_count;
} Diff;

/* `format` is that of the saves. A state with branches has none of format 1, and gets the latest.
 */
Diff *diff_versions(Arena *arena, DiffVersion old, DiffVersion now, uint32_t format);
void diff_advise(Arena *arena, Diff *diff);
/* A loss is an error, and any other finding a note. The list neither counts nor caps them. */
void diff_report(Diagnostics *list, const Diff *diff);

static inline bool diff_is_loss(DiffKind kind) {
    return kind != DIFF_EDITED_PLACE && kind != DIFF_EDITED_TIMER && kind != DIFF_EXIT_HOOK;
}

/* The machine as it would be with those of the edits that are in its files; NULL after an error. */
const IrMachine *diff_apply(Arena *arena, const IrMachine *machine, const DiffEdit *edits,
                            uint32_t count);

#endif
