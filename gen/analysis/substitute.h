/* Putting expressions in the place of temporaries, and telling when that keeps their values. */
#ifndef T2GEN_ANALYSIS_SUBSTITUTE_H
#define T2GEN_ANALYSIS_SUBSTITUTE_H

#include "ir/ir.h"

/* `expr`, with `values[slot]` for each temporary that has one there, and with constants folded. */
const IrExpr *expr_substitute(Arena *arena, const IrExpr *expr, const IrExpr *const *values);

/* Whether it has at most `most` operators and operands. It looks at no more than those. */
bool expr_is_within(const IrExpr *expr, uint32_t most);
bool expr_reads(const IrExpr *expr, const IrVar *var);
/* Whether code with these effects, a set of IrEffect, leaves its value as it was. */
bool expr_outlasts(const IrExpr *expr, uint32_t effects);

#endif
