#include "check/witness/guards.h"

#include "check/values/graph/guide.h"

typedef struct GuardSearch {
    ValueGraph *graph;
    LinkMoves moves;
    Indices tested;
    bool *is_set; /* by variable */
} GuardSearch;

static void note_ops(GuardSearch *search, uint32_t at, uint32_t end) {
    for (const FlatOp *ops = search->graph->program->ops.items; at < end; at++) {
        if (ops[at].kind == OP_ASSIGN) {
            search->is_set[ops[at].var] = true;
        }
    }
}

static uint32_t take(void *self, uint32_t link) {
    GuardSearch *search = self;
    const FlatProgram *program = search->graph->program;
    const FlatOp *op = graph_op(search->graph, search->graph->links.items[link].from);
    if (op && op->kind == OP_TEST) {
        op_add_reads(search->graph->arena, program, op, &search->tested);
    }
    graph_trace(search->graph, link, &search->moves);
    VEC_EACH (const LinkMove, move, search->moves) {
        if (move->kind == MOVE_OP || move->kind == MOVE_SKIP) {
            note_ops(search, move->what,
                     move->kind == MOVE_OP ? move->what + 1 : program->ops.items[move->what].jump);
        } else if (move->kind == MOVE_BEGIN) {
            VEC_EACH (uint32_t, param, program->sequences.items[move->what].params) {
                search->is_set[*param] = true;
            }
        }
    }
    return link;
}

void guards_of_route(ValueGraph *graph, Route route, Indices *guards) {
    GuardSearch search = {.graph = graph,
                          .is_set = ARENA_ARRAY(graph->arena, bool, graph->program->vars.count)};
    guide_round(graph, route, &search, take);
    VEC_EACH (uint32_t, index, search.tested) {
        const FlatVar *var = &graph->program->vars.items[*index];
        if (search.is_set[*index] && !var->is_counter && var->declared &&
            var->declared->role == IR_VAR_DECLARED) {
            VEC_PUSH(graph->arena, *guards, *index);
        }
    }
}

/* ---- In the first pass's cycles ---- */

/* By IrVar.id, the number of the last cycle that sets it; and whether one has tested it too. */
typedef struct GuardUses {
    uint32_t *set_in;
    bool *is_guard;
} GuardUses;

/* Recurses as deep as the expression, which the front end caps. */
static void note_tested(GuardUses uses, const IrExpr *expr, uint32_t cycle) {
    if (expr->op == IR_READ && expr->var->role == IR_VAR_DECLARED &&
        uses.set_in[expr->var->id] == cycle) {
        uses.is_guard[expr->var->id] = true;
    }
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        note_tested(uses, expr->operands[i], cycle);
    }
}

static void note_cycle(GuardUses uses, CycleSteps steps, uint32_t cycle) {
    VEC_EACH (const CycleStep, step, steps) {
        for (uint32_t i = 0; step->kind == STEP_BEGIN && i < step->state->param_count; i++) {
            uses.set_in[step->state->variables.items[i]->id] = cycle;
        }
        if (step->kind == STEP_INSTR && step->instr->op == IR_ASSIGN) {
            uses.set_in[step->instr->target->id] = cycle;
        }
    }
    VEC_EACH (const CycleStep, step, steps) {
        IrOp op = step->kind == STEP_INSTR ? step->instr->op : IR_END;
        if (finding_op_is_test(op) && !(op == IR_WHILE && step->instr->loop->counter)) {
            note_tested(uses, step->instr->value, cycle);
        }
    }
}

void guards_of_findings(Arena *arena, const FlatProgram *program, Findings findings, Focus focus) {
    uint32_t id_count = program->machine->variable_id_count;
    GuardUses uses = {indices_of_none(arena, id_count), ARENA_ARRAY(arena, bool, id_count)};
    for (uint32_t i = 0; i < findings.count; i++) {
        note_cycle(uses, findings.items[i].cycle, i);
    }
    for (uint32_t var = 0; var < program->vars.count; var++) {
        const IrVar *declared = program->vars.items[var].declared;
        focus.follows[var] = focus.follows[var] || (declared && uses.is_guard[declared->id]);
    }
}
