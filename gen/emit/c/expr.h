/* Values and expressions as C. */
#ifndef T2GEN_EMIT_C_EXPR_H
#define T2GEN_EMIT_C_EXPR_H

#include "emit/c/emitter.h"

const char *c_constant(Emitter *e, const IrType *type, IrValue value);
const char *c_variable(Emitter *e, const IrVar *var);
/* Its value, in its own type however narrow its member is. */
const char *c_read(Emitter *e, const IrVar *var);
/* With no semicolon. The variable is no field. */
const char *c_assignment(Emitter *e, const IrVar *var, const char *value);
/* Where the argument for a brief parameter is, from the push until the body begins. */
const char *c_passed(Emitter *e, const IrVar *parameter);
/* The parts of a very deep expression are first written out as statements. */
const char *c_expr(Emitter *e, const IrExpr *expr);
/* The same for a float that may go into a wider type. */
const char *c_rounded_expr(Emitter *e, const IrExpr *expr);
bool is_shallow(const IrExpr *expr);
/* The array that a lookup reads. */
void emit_table(Emitter *e, const IrTable *table);
/* The named constants of all expressions that have been written. */
void emit_constants(Emitter *e);

#endif
