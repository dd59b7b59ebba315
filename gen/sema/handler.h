/* Lowering handlers and hooks. */
#ifndef T2GEN_SEMA_HANDLER_H
#define T2GEN_SEMA_HANDLER_H

#include "sema/sema.h"

/* All of a handler but its place in a state: `group`, `trait` and `timer`. */
IrHandler lower_handler(Sema *sema, const AstStmt *stmt);

/* Gives the state in hand a copy of `lowered`, and arms it if it is a timer. */
void add_handler(Sema *sema, const AstHandler *tree, const IrHandler *lowered);

#endif
