/* What a statement may do where it stands: in a body, a handler, a hook or a function. */
#ifndef T2GEN_SEMA_PLACEMENT_H
#define T2GEN_SEMA_PLACEMENT_H

#include "sema/sema.h"

/* Each reports a statement of its kind that may not stand in the place in hand. */
void check_wait(Sema *sema, const AstStmt *stmt);
void check_fork_place(Sema *sema, const AstStmt *stmt, Span word);
void check_transfer(Sema *sema, const AstStmt *stmt);
void check_loop(Sema *sema, const AstStmt *stmt);
void check_pass(Sema *sema, const AstStmt *stmt);
void check_invocation(Sema *sema, const AstCall *call, const Symbol *callee);
bool check_result_push(Sema *sema, Span span);
bool check_assignable(Sema *sema, const Symbol *target, Span span);

/* Reports a lowered state that would leave before its handlers could run. */
void check_stays(Sema *sema, const IrState *state, const AstDefinition *tree);

#endif
