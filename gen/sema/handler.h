/* Lowering handlers and hooks. */
#ifndef T2GEN_SEMA_HANDLER_H
#define T2GEN_SEMA_HANDLER_H

#include "sema/sema.h"

/* All of a handler but its place in a state: `group`, `trait` and `timer`. */
IrHandler lower_handler(Sema *sema, const AstStmt *stmt);

#endif
