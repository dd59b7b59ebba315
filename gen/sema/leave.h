/* The statements that can lead out of a branch. Within one they become a LEAVE, and are written
 * after its FORK: see IrFork. */
#ifndef T2GEN_SEMA_LEAVE_H
#define T2GEN_SEMA_LEAVE_H

#include "sema/sema.h"

struct OpenFork {
    IrFork *fork;
    VEC(IrInstr) exits; /* what each LEAVE so far stands for */
};

/* Adds a GOTO, POP, THROW, BREAK or CONTINUE, or the LEAVE that stands for it. */
void add_exit(Sema *sema, IrInstr exit);
/* Adds the arms that follow a FORK, once its branches are lowered and the parent is in hand. */
void add_exit_arms(Sema *sema, const OpenFork *open);

#endif
