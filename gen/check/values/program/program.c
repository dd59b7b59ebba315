#include "check/values/program/program.h"

#include <string.h>

uint32_t *indices_of_none(Arena *arena, size_t count) {
    return memset(ARENA_ARRAY(arena, uint32_t, count), 0xFF, count * sizeof(uint32_t));
}

bool op_is_uncounted_cutpoint(const FlatOp *op) {
    return op && op->kind == OP_CUTPOINT && !op->is_counted;
}

uint32_t sweep_of_handler(const IrHandler *handler) {
    return !handler                           ? NONE
           : handler->trigger == IR_ON_EXIT   ? SWEEP_STOP
           : handler->trigger == IR_ON_DRAW   ? SWEEP_DRAW
           : handler->trigger == IR_ON_LOADED ? SWEEP_LOAD
                                              : NONE;
}

bool var_starts_at_zero(const IrVar *var) {
    return var->role == IR_VAR_DECLARED && var->scope.from == 0 &&
           var->initializer.from == var->initializer.to;
}

ValueRange var_range(const FlatVar *var) {
    if (var->kind == VAR_DT) {
        return range_of_dt();
    }
    const IrWidth *width = var->declared ? var->declared->width : NULL;
    return width ? range_of_width(width) : range_of_type(var->type);
}

const IrTable *expr_table(const FlatProgram *program, const FlatExpr *expr) {
    return program->machine->tables.items[expr->operands[1]];
}

uint32_t expr_operand_count(const FlatExpr *expr) {
    if (expr->op == FLAT_WRAP) {
        return 3;
    }
    return flat_is_on_seconds(expr->op) ? 2 : ir_operand_count((IrExprOp)expr->op);
}

void expr_add_reads(Arena *arena, const FlatProgram *program, uint32_t expr, Indices *vars) {
    const FlatExpr *root = &program->exprs.items[expr];
    if (root->op == FLAT_READ) {
        VEC_PUSH(arena, *vars, root->var);
    }
    for (uint32_t i = 0; i < expr_operand_count(root); i++) {
        expr_add_reads(arena, program, root->operands[i], vars);
    }
}

void op_add_reads(Arena *arena, const FlatProgram *program, const FlatOp *op, Indices *vars) {
    if (op->left != NONE) {
        expr_add_reads(arena, program, op->left, vars);
    }
    if (op->kind == OP_TEST) {
        expr_add_reads(arena, program, op->right, vars);
        if (op->var != NONE) {
            VEC_PUSH(arena, *vars, op->var);
        }
    }
    if (op->kind == OP_PUSH || op->kind == OP_GOTO) {
        VEC_EACH (uint32_t, argument, program->sequences.items[op->sequence].arguments) {
            expr_add_reads(arena, program, *argument, vars);
        }
    }
}

const bool *program_entrances(Arena *arena, const FlatProgram *program) {
    bool *is_entrance = ARENA_ARRAY(arena, bool, program->ops.count + 1);
    VEC_EACH (const FlatState, state, program->states) {
        is_entrance[state->entry] = true;
        VEC_EACH (const FlatHandler, handler, state->handlers) {
            is_entrance[handler->entry] = true;
        }
    }
    for (uint32_t at = 0; at < program->ops.count; at++) {
        const FlatOp *op = &program->ops.items[at];
        bool is_point = op->instr && op->kind != OP_NOTE && ir_is_point(op->instr->op);
        if (op->kind == OP_JOIN) {
            uint32_t exits = program->forks.items[op->fork].declared->exit_count;
            memset(&is_entrance[at + 1], true, 1 + exits);
        } else if (!op->handler && op->kind != OP_FORK && (is_point || op->kind == OP_TAKE)) {
            is_entrance[at + 1] = true;
        }
    }
    return is_entrance;
}

Indices program_tested_vars(Arena *arena, const FlatProgram *program) {
    Indices vars = {0};
    VEC_EACH (const FlatOp, op, program->ops) {
        if (op->kind == OP_TEST) {
            op_add_reads(arena, program, op, &vars);
        }
    }
    return vars;
}
