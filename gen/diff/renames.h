/* Guesses at renames: a name has gone, and one of the same kind has come. */
#ifndef T2GEN_DIFF_RENAMES_H
#define T2GEN_DIFF_RENAMES_H

#include "diff/diff.h"

typedef struct Rename {
    const IrName *old, *now;
    const IrState *state; /* the old one that declares it, or NULL */
    DiffEdit edit;
} Rename;

typedef VEC(Rename) Renames;

Renames guess_renames(Arena *arena, const IrMachine *old, const IrMachine *now);

/* Whether that is its name, or has been. */
bool answers_to(const IrName *name, const char *text);
/* The `was` for each name of `old` that `now` lacks. Hashes are of the oldest, so all are needed.
 */
DiffEdit rename_edit(Arena *arena, const IrName *old, const IrName *now);

#endif
