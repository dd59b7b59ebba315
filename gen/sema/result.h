/* Results: of a state, which IrMachine.results carries to its pusher, and of a function. */
#ifndef T2GEN_SEMA_RESULT_H
#define T2GEN_SEMA_RESULT_H

#include "sema/sema.h"

/* A `push` as a value. */
Operand lower_result_push(Sema *sema, const AstExpr *expr);
/* Whether the body takes the result of some push. */
bool takes_results(const AstDefinition *state);
/* At the start of a signal's handler: a push that the signal has ended gives zero. */
void note_signal_taken(Sema *sema);

void lower_pop(Sema *sema, const AstStmt *stmt);
void lower_return(Sema *sema, const AstStmt *stmt);
/* Reports a `goto` that would leave the state's result to one that does not give it. */
void check_goto_result(Sema *sema, const AstStmt *stmt);
/* Reports a body that must give a result, and whose end can be reached. */
void check_end_unreached(Sema *sema, const Symbol *owner, const IrCode *code);

#endif
