/* Building expressions, variables and instructions for the body or handler in hand. */
#ifndef T2GEN_SEMA_CODE_H
#define T2GEN_SEMA_CODE_H

#include "sema/sema.h"

/* Each is NULL if a type or an operand is. `new_operation` folds constants. */
const IrExpr *new_constant(Sema *sema, const IrType *type, IrValue value, const char *name);
const IrExpr *new_named_constant(Sema *sema, const IrExpr *value, const char *name);
const IrExpr *new_read(Sema *sema, const IrVar *var);
const IrExpr *new_dt(Sema *sema);
const IrExpr *new_operation(Sema *sema, IrExprOp op, const IrType *type, const IrExpr *first,
                            const IrExpr *second, const IrExpr *third);
/* The same for an item of a table. Neither may be NULL. */
const IrExpr *new_lookup(Sema *sema, const IrTable *table, const IrExpr *index);

/* Adds a variable to the list that `storage` names. */
IrVar *new_variable(Sema *sema, IrName name, const IrType *type, IrStorage storage, IrVarRole role);
/* A temporary for part of an expression. It is read once. */
IrVar *new_operand(Sema *sema, const char *hint, const IrType *type);
/* The variable, if `expr` only reads one that came from new_operand. It may be put to a new use. */
IrVar *as_operand(Sema *sema, const IrExpr *expr);

/* The instruction gets the place of the statement in hand. It is valid until the next is added. */
IrInstr *add_instr(Sema *sema, IrOp op, const IrExpr *value);
/* One that the spec has no statement for, placed at the last character of `construct`. */
IrInstr *add_implicit(Sema *sema, IrOp op, Span construct);
/* target = value. Where it can, it has a query answer straight into the target instead. */
void add_assignment(Sema *sema, const IrVar *target, const IrExpr *value);
/* Moves the last instruction back to index `at`. Only within the code of one expression. */
void move_last_instr(Sema *sema, uint32_t at);
uint32_t instr_count(const Sema *sema);

/* Sets the jumps, and empties the builder. */
IrCode code_finish(Sema *sema);

#endif
