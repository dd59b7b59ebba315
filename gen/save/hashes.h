/* The hashes of expressions, as the spec has them. Saves hold these, so what goes into them must
 * never change: names, texts, values and the spelling of operators, and none of the generator's own
 * numbers.
 *
 * A hidden operand stands for the expression that it was lowered from. So `if (a && near(3))` is
 * one condition, and what a function does inside changes nothing at its calls. */
#ifndef T2GEN_SAVE_HASHES_H
#define T2GEN_SAVE_HASHES_H

#include "ir/ir.h"

typedef struct SaveHash {
    uint64_t form; /* of all but its texts and numbers */
    uint64_t exact;
} SaveHash;

/* One piece of code, with its operands worked out. */
typedef struct HashedCode {
    const IrMachine *machine;
    const IrCode *code;
    SaveHash *operands; /* by slot */
    bool *is_operand;   /* by instruction: it only works out a part of a later one's expression */
} HashedCode;

HashedCode save_hash_code(Arena *arena, const IrMachine *machine, const IrCode *code);

/* Of the functions and tables that some instructions use, or 0 if they use none. `function_hashes`
 * keeps those that have been worked out, by IrFunction.index. */
uint64_t save_hash_workings(Arena *arena, const HashedCode *code, IrRange instrs,
                            uint64_t *function_hashes);

SaveHash save_hash_name(const IrName *name);
SaveHash save_hash_both(SaveHash first, SaveHash second);
SaveHash save_hash_expr(const HashedCode *code, const IrExpr *expr);
SaveHash save_hash_exprs(const HashedCode *code, IrExprs exprs);

#endif
