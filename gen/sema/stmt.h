/* Lowering statements into the code in hand. */
#ifndef T2GEN_SEMA_STMT_H
#define T2GEN_SEMA_STMT_H

#include "sema/sema.h"

/* Lowers `statements` from index `first` on, in a scope of their own. */
void lower_block(Sema *sema, AstStmts statements, uint32_t first);
/* The body of a handler, a branch or a loop. */
void lower_scoped(Sema *sema, const AstStmt *stmt);

/* The leading variables of a state. */
void lower_leading_variables(Sema *sema, const AstStmt *stmt);

/* Whether a body can stand within `stmt` between two calls. */
bool holds_point(const Sema *sema, const AstStmt *stmt);

/* The time of a wait or an `after`. */
const IrExpr *lower_duration(Sema *sema, const AstDuration *duration);

#endif
