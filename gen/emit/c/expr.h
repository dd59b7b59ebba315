/* Values and expressions as C. */
#ifndef T2GEN_EMIT_C_EXPR_H
#define T2GEN_EMIT_C_EXPR_H

#include "emit/c/emitter.h"

const char *c_constant(Emitter *e, const IrType *type, IrValue value);
const char *c_variable(Emitter *e, const IrVar *var);
/* What the machine makes of a value from the game. */
const char *c_sanitized(Emitter *e, const IrType *type, const char *value);
/* The same for a member or a constant, whose C type may differ. */
const char *c_converted(Emitter *e, const IrType *type, const char *value);
/* The parts of a very deep expression are first written out as statements. */
const char *c_expr(Emitter *e, const IrExpr *expr);
bool is_shallow(const IrExpr *expr);

#endif
