/* Finds values for what the game supplies, such that a run takes the branches wanted of it.
 *
 * Every value of the run is a term over those unknowns, and always has a current value. When a new
 * demand fails, the solver tries likely values for the unknowns nearest to it. It can miss a
 * solution, which costs a witness and never a wrong verdict. */
#ifndef T2GEN_CHECK_WITNESS_SOLVER_H
#define T2GEN_CHECK_WITNESS_SOLVER_H

#include "check/values/program/program.h"

typedef struct SolverTerm {
    FlatExprOp op; /* as in FlatExpr, with FLAT_READ for an unknown and FLAT_DT for an unknown dt */
    uint32_t operands[3];
    uint32_t last_unknown; /* the latest that it depends on, or NONE */
    Orders demanded;       /* if not 0, this term only says how its two operands must compare */
    const IrType *type;
    union {
        const IrTable *table; /* FLAT_LOOKUP */
        const IrWidth *width; /* FLAT_READ: a narrow field's, or NULL */
    };
    IrValue value;
    double seconds; /* in place of `value`, for the operators on seconds */
} SolverTerm;

typedef struct Solver {
    Arena *arena;
    bool
        prefers_extremes; /* as a wrap-around or a huge count needs; else small values come first */
    VEC(SolverTerm) terms;
    uint64_t work;
} Solver;

uint32_t solver_constant(Solver *solver, const IrType *type, IrValue value);
uint32_t solver_unknown(Solver *solver, const IrType *type, IrValue at_first);
uint32_t solver_unknown_field(Solver *solver, const IrVar *field, IrValue at_first);
uint32_t solver_unknown_dt(Solver *solver);
/* Unused operands are NONE. */
uint32_t solver_apply(Solver *solver, const FlatProgram *program, const FlatExpr *expr,
                      const uint32_t operands[3]);

Orders solver_compare(const Solver *solver, uint32_t left, uint32_t right);
/* How far apart two terms are, as a measure of progress. */
double solver_gap(const Solver *solver, uint32_t left, uint32_t right);

/* Demands that `left` stands to `right` in one of `orders`, from now on. If no way is found to meet
 * this and all earlier demands, it returns false and nothing changes. */
bool solver_demand(Solver *solver, uint32_t left, Orders orders, uint32_t right);

/* The dt of a tick for which a script gives none. */
#define USUAL_DT (1.0F / 60)

#endif
