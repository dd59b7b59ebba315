/* The typing rules: which values convert, and what each operator takes and gives. */
#ifndef T2GEN_SEMA_TYPES_H
#define T2GEN_SEMA_TYPES_H

#include "sema/sema.h"

/* `operand`, written at `span`, as a value of `type`. `role` and `name` say what needs it, as in
 * "argument of" and "play"; `name` may be NULL. */
Operand convert(Sema *sema, Operand operand, const IrType *type, Span span, const char *role,
                const char *name);

/* Widens an int beside a float. False, with no error, if the types still differ. */
bool unify(Sema *sema, Operand *left, Operand *right);

/* The operation, with what is known of its operands carried over. Unused operands are zero. */
Operand combine(Sema *sema, IrExprOp op, const IrType *type, Operand first, Operand second,
                Operand third);

Operand apply_unary(Sema *sema, AstOperator op, Span op_span, Operand operand);
Operand apply_binary(Sema *sema, AstOperator op, Span op_span, Operand left, Operand right);

/* The number of arguments of abs, min, max, int or float; 0 for any other name. */
uint32_t built_in_arity(const char *name);
Operand apply_built_in(Sema *sema, const AstCall *call, const Operand *arguments);

#endif
