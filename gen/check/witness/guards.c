#include "check/witness/guards.h"

#include "check/values/graph/guide.h"

typedef struct Scout {
    Graph *graph;
    Moves moves;
    Indices tested;
    bool *is_set; /* by variable */
} Scout;

static void note_ops(Scout *scout, uint32_t at, uint32_t end) {
    for (const Op *ops = scout->graph->program->ops.items; at < end; at++) {
        if (ops[at].kind == OP_ASSIGN) {
            scout->is_set[ops[at].var] = true;
        }
    }
}

static uint32_t take(void *self, uint32_t link) {
    Scout *scout = self;
    const Program *program = scout->graph->program;
    const Op *op = graph_op(scout->graph, scout->graph->links.items[link].from);
    if (op && op->kind == OP_TEST) {
        op_add_reads(scout->graph->arena, program, op, &scout->tested);
    }
    graph_trace(scout->graph, link, &scout->moves);
    VEC_EACH (const Move, move, scout->moves) {
        if (move->kind == MOVE_OP || move->kind == MOVE_SKIP) {
            note_ops(scout, move->what,
                     move->kind == MOVE_OP ? move->what + 1 : program->ops.items[move->what].jump);
        } else if (move->kind == MOVE_BEGIN) {
            VEC_EACH (uint32_t, param, program->sequences.items[move->what].params) {
                scout->is_set[*param] = true;
            }
        }
    }
    return link;
}

void guards_of_route(Graph *graph, Route route, Indices *guards) {
    Scout scout = {.graph = graph,
                   .is_set = ARENA_ARRAY(graph->arena, bool, graph->program->vars.count)};
    guide_round(graph, route, &scout, take);
    VEC_EACH (uint32_t, index, scout.tested) {
        const Var *var = &graph->program->vars.items[*index];
        if (scout.is_set[*index] && !var->is_counter && var->declared &&
            var->declared->role == IR_VAR_DECLARED) {
            VEC_PUSH(graph->arena, *guards, *index);
        }
    }
}

/* ---- In the first pass's cycles ---- */

/* By IrVar.id, the number of the last cycle that sets it; and whether one has tested it too. */
typedef struct Uses {
    uint32_t *set_in;
    bool *is_guard;
} Uses;

/* Recurses as deep as the expression, which the front end caps. */
static void note_tested(Uses uses, const IrExpr *expr, uint32_t cycle) {
    if (expr->op == IR_READ && expr->var->role == IR_VAR_DECLARED &&
        uses.set_in[expr->var->id] == cycle) {
        uses.is_guard[expr->var->id] = true;
    }
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        note_tested(uses, expr->operands[i], cycle);
    }
}

static void note_cycle(Uses uses, Steps steps, uint32_t cycle) {
    VEC_EACH (const Step, step, steps) {
        for (uint32_t i = 0; step->kind == STEP_BEGIN && i < step->state->param_count; i++) {
            uses.set_in[step->state->variables.items[i]->id] = cycle;
        }
        if (step->kind == STEP_INSTR && step->instr->op == IR_ASSIGN) {
            uses.set_in[step->instr->target->id] = cycle;
        }
    }
    VEC_EACH (const Step, step, steps) {
        IrOp op = step->kind == STEP_INSTR ? step->instr->op : IR_END;
        if (op == IR_IF || op == IR_GUARD || (op == IR_WHILE && !step->instr->loop->counter)) {
            note_tested(uses, step->instr->value, cycle);
        }
    }
}

void guards_of_findings(Arena *arena, const Program *program, Findings findings, Focus focus) {
    uint32_t id_count = program->machine->variable_id_count;
    Uses uses = {indices_of_none(arena, id_count), ARENA_ARRAY(arena, bool, id_count)};
    for (uint32_t i = 0; i < findings.count; i++) {
        note_cycle(uses, findings.items[i].cycle, i);
    }
    for (uint32_t var = 0; var < program->vars.count; var++) {
        const IrVar *declared = program->vars.items[var].declared;
        focus.follows[var] = focus.follows[var] || (declared && uses.is_guard[declared->id]);
    }
}
