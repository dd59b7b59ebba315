/* Lowering `together` and `race`, to the layout that IrFork describes. */
#ifndef T2GEN_SEMA_FORK_H
#define T2GEN_SEMA_FORK_H

#include "sema/sema.h"

void lower_fork(Sema *sema, const AstStmt *stmt);

#endif
