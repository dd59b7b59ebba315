/* Guesses at where a lost place or timer has gone, as the label that would say so. */
#ifndef T2GEN_DIFF_LABELS_H
#define T2GEN_DIFF_LABELS_H

#include "diff/diff.h"

/* `kind` is DIFF_LOST_PLACE or DIFF_LOST_TIMER, and `heirs` tells which are kept. Returns a guess
 * for each of the state's, with no text if there is none. */
const DiffAdvice *guess_labels(Arena *arena, const IrState *state, const IrState *heir,
                               DiffKind kind, const uint32_t *heirs);

#endif
