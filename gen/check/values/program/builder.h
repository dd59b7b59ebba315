/* The parts from which a program is put together: variables, expressions, operations and tests. */
#ifndef T2GEN_CHECK_VALUES_PROGRAM_BUILDER_H
#define T2GEN_CHECK_VALUES_PROGRAM_BUILDER_H

#include "base/map.h"
#include "check/values/program/program.h"

typedef struct FlatBuilder {
    Arena *arena;
    FlatProgram *program;
    Map exprs; /* numbers FlatProgram.exprs */
    /* By IrVar.id. States that share a trait's code share its temporaries, so an entry counts only
     * if it is a global or belongs to the state being built. */
    uint32_t *var_of;
    /* Only with forks: by IrVar.id, and by the index of a fork's first branch. */
    uint32_t *mirror_of, *fork_of;
    ProgramForm form;
    uint32_t state;
    const IrHandler *handler; /* whose code is being built; NULL for the body */
} FlatBuilder;

/* A label is a place in the code that jumps can be aimed at before it is reached. It chains the
 * waiting operations through their `jump`. */
typedef struct FlatLabel {
    uint32_t last_waiting;
} FlatLabel;

#define NEW_LABEL ((FlatLabel){NONE})

uint32_t build_var(FlatBuilder *builder, FlatVar var);
/* The variable for a declared one, which is made on first use if it is a local. */
uint32_t build_declared(FlatBuilder *builder, const IrVar *declared);

uint32_t build_constant(FlatBuilder *builder, const IrType *type, int32_t bits);
uint32_t build_read(FlatBuilder *builder, uint32_t var);
uint32_t build_binary(FlatBuilder *builder, FlatExprOp op, const IrType *type, uint32_t a,
                      uint32_t b);
/* What `target` holds once it is assigned `value`. */
uint32_t build_stored(FlatBuilder *builder, const IrVar *target, uint32_t value);
uint32_t build_expr(FlatBuilder *builder, const IrExpr *expr);

/* The first `?:` in an expression, or NONE; and the expression with another in place of a part. */
uint32_t build_find_choice(const FlatBuilder *builder, uint32_t expr);
uint32_t build_replaced(FlatBuilder *builder, uint32_t expr, uint32_t part, uint32_t other);

/* The index of the next operation. */
uint32_t build_position(const FlatBuilder *builder);
/* The result is valid until the next operation is added. */
FlatOp *build_op(FlatBuilder *builder, FlatOpKind kind, const IrInstr *instr);
FlatOp *build_assign(FlatBuilder *builder, uint32_t var, uint32_t expr);
FlatOp *build_jump(FlatBuilder *builder, FlatOpKind kind, FlatLabel *label);
void build_label(FlatBuilder *builder, FlatLabel label);

/* Code that goes on if `condition` has the value `wanted`, and else to `otherwise`. */
void build_test(FlatBuilder *builder, uint32_t condition, bool wanted, FlatLabel *otherwise);

/* Once all code is there: gives a fact to each comparison of globals that is tested more than once
 * and that ranges cannot remember, such as `x < goal` or `flags & 4`. */
void build_facts(FlatBuilder *builder);

#endif
