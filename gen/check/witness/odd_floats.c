#include "check/witness/odd_floats.h"

#include "analysis/substitute.h"

#include <math.h>

#define LARGE_FLOAT 1e6F /* no ordinary step is lost in rounding beneath it */

/* One that is stepped explains most. A large one that is not explains nothing. */
static void consider(OddFloat *best, OddFloat odd) {
    if (!best->is_stepped && (odd.is_stepped || (!best->name && !isfinite(odd.value)))) {
        *best = odd;
    }
}

static bool is_odd(const IrVar *var, IrValue value) {
    return var && var->type == &ir_float && var->role == IR_VAR_DECLARED &&
           !(fabsf(value.f) < LARGE_FLOAT);
}

static bool is_stepped(ValueGraph *graph, const FlatOp *op, uint32_t var) {
    if (op->kind != OP_ASSIGN || op->var != var) {
        return false;
    }
    Indices reads = {0};
    op_add_reads(graph->arena, graph->program, op, &reads);
    VEC_EACH (uint32_t, read, reads) {
        if (*read == var) {
            return true;
        }
    }
    return false;
}

static bool round_steps(ValueGraph *graph, const Walk *walk, uint32_t var) {
    LinkMoves moves = {0};
    const FlatOp *ops = graph->program->ops.items;
    VEC_EACH (uint32_t, link, walk->last_round) {
        graph_trace(graph, *link, &moves);
        VEC_EACH (const LinkMove, move, moves) {
            uint32_t end = move->kind == MOVE_OP     ? move->what + 1
                           : move->kind == MOVE_SKIP ? ops[move->what].jump
                                                     : 0;
            for (uint32_t at = move->what; at < end; at++) {
                if (is_stepped(graph, &ops[at], var)) {
                    return true;
                }
            }
        }
    }
    return false;
}

OddFloat odd_float_of_walk(ValueGraph *graph, const Walk *walk) {
    const FlatProgram *program = graph->program;
    Indices tested = {0};
    VEC_EACH (uint32_t, link, walk->last_round) {
        const FlatOp *op = graph_op(graph, graph->links.items[*link].from);
        if (op && op->kind == OP_TEST && walk->ending.at != NONE) {
            op_add_reads(graph->arena, program, op, &tested);
        }
    }
    OddFloat odd = {0};
    VEC_EACH (uint32_t, index, tested) {
        const IrVar *var = program->vars.items[*index].declared;
        IrValue value = walk->ending.values[*index];
        if (is_odd(var, value)) {
            consider(&odd, (OddFloat){var->name.text, value.f, round_steps(graph, walk, *index)});
        }
    }
    return odd;
}

static void consider_vars(OddFloat *best, CycleSteps cycle, IrVars vars, const IrValue *values) {
    for (uint32_t i = 0; i < vars.count; i++) {
        const IrVar *var = vars.items[i];
        OddFloat odd = {var->name.text, values[i].f, false};
        bool is_tested = false;
        VEC_EACH (const CycleStep, step, cycle) {
            const IrInstr *instr = step->kind == STEP_INSTR ? step->instr : NULL;
            if (instr && instr->value && is_odd(var, values[i]) && expr_reads(instr->value, var)) {
                is_tested |= finding_op_is_test(instr->op);
                odd.is_stepped |= instr->target == var;
            }
        }
        if (is_tested) {
            consider(best, odd);
        }
    }
}

OddFloat odd_float_of_state(CycleSteps cycle, const IrMachine *machine, const SimState *state) {
    OddFloat odd = {0};
    consider_vars(&odd, cycle, machine->variables, state->variables.items);
    const SimFrame *top = state->stack.frames.count > 0 ? &VEC_LAST(state->stack.frames) : NULL;
    if (top && top->state->variables.count > 0) {
        consider_vars(&odd, cycle, top->state->variables,
                      &state->stack.values.items[top->values_at]);
    }
    return odd;
}
