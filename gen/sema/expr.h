/* Lowering expressions. Their queries become instructions of the code in hand. */
#ifndef T2GEN_SEMA_EXPR_H
#define T2GEN_SEMA_EXPR_H

#include "sema/sema.h"

Operand lower_expr(Sema *sema, const AstExpr *expr);

/* As a value of `type`, or NULL after an error. `role` and `name` are as for `convert`. */
const IrExpr *lower_typed(Sema *sema, const AstExpr *expr, const IrType *type, const char *role,
                          const char *name);
const IrExpr *lower_condition(Sema *sema, const AstExpr *expr);

/* A constant expression. `role` also says what needs it to be constant. */
Operand lower_constant(Sema *sema, const AstExpr *expr, const IrType *type, const char *role,
                       const char *name);

/* A constant from 1 to `most`; 1 after an error. */
int32_t lower_limit(Sema *sema, const AstExpr *expr, int32_t most);

Operand read_value(Sema *sema, const Symbol *symbol);

/* left OP right, where `left` is evaluated already. */
Operand lower_binary(Sema *sema, AstOperator op, Span op_span, Operand left, const AstExpr *right);

/* False after an error, and for a `callee` that is NULL after an earlier one. */
bool check_argument_count(Sema *sema, const AstCall *call, const Symbol *callee);
/* `callee` is NULL unless it has passed that test. */
Operand lower_argument(Sema *sema, const AstCall *call, const Symbol *callee, uint32_t index);

/* A call of an action, or of a query or a function whose result is dropped. */
void lower_call_statement(Sema *sema, const AstCall *call);

/* The states of a push, a goto or the start. */
IrSequence lower_sequence(Sema *sema, AstCalls calls);

#endif
