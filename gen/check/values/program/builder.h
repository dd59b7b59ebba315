/* The parts from which a program is put together: variables, expressions, operations and tests. */
#ifndef T2GEN_CHECK_VALUES_PROGRAM_BUILDER_H
#define T2GEN_CHECK_VALUES_PROGRAM_BUILDER_H

#include "base/map.h"
#include "check/values/program/program.h"

typedef struct Builder {
    Arena *arena;
    Program *program;
    Map exprs; /* numbers Program.exprs */
    /* By IrVar.id. States that share a trait's code share its temporaries, so an entry counts only
     * if it is a global or belongs to the state being built. */
    uint32_t *var_of;
    uint32_t state;
    const IrHandler *handler; /* whose code is being built; NULL for the body */
} Builder;

/* A label is a place in the code that jumps can be aimed at before it is reached. It chains the
 * waiting operations through their `jump`. */
typedef struct Label {
    uint32_t last_waiting;
} Label;

#define NEW_LABEL ((Label){NONE})

uint32_t build_var(Builder *builder, Var var);
/* The variable for a declared one, which is made on first use if it is a local. */
uint32_t build_declared(Builder *builder, const IrVar *declared);

uint32_t build_constant(Builder *builder, const IrType *type, int32_t bits);
uint32_t build_read(Builder *builder, uint32_t var);
uint32_t build_binary(Builder *builder, uint32_t op, const IrType *type, uint32_t a, uint32_t b);
uint32_t build_expr(Builder *builder, const IrExpr *expr);

/* The index of the next operation. */
uint32_t build_position(const Builder *builder);
/* The result is valid until the next operation is added. */
Op *build_op(Builder *builder, OpKind kind, const IrInstr *instr);
Op *build_assign(Builder *builder, uint32_t var, uint32_t expr);
Op *build_jump(Builder *builder, OpKind kind, Label *label);
void build_label(Builder *builder, Label label);

/* Code that goes on if `condition` has the value `wanted`, and else to `otherwise`. */
void build_test(Builder *builder, uint32_t condition, bool wanted, Label *otherwise);

/* Once all code is there: gives a fact to each comparison of globals that is tested more than once
 * and that ranges cannot remember, such as `x < goal` or `flags & 4`. */
void build_facts(Builder *builder);

#endif
