#include "check/witness/narrate.h"

#include "check/graph/guide.h"

typedef struct Narrator {
    Arena *arena;
    Graph *graph;
    Moves moves;
    Steps steps;
    uint32_t handler_at; /* the step at which the running handler began */
} Narrator;

static bool is_in_body(const IrState *state, const IrInstr *instr) {
    /* By address: an `await`'s condition is a piece of code of its own. */
    return (uintptr_t)instr - (uintptr_t)state->body.instrs.items <
           state->body.instrs.count * sizeof *instr;
}

static void tell_op(Narrator *narrator, const Op *op) {
    const IrState *state = narrator->graph->program->states.items[op->state].declared;
    Step step = {.kind = STEP_INSTR, .state = state, .handler = op->handler, .instr = op->instr};
    step.holds = op->kind == OP_NOTE && op->holds;
    if (op->kind == OP_NOTE && !op->instr) {
        step.kind = STEP_HANDLER;
        narrator->handler_at = narrator->steps.count;
    } else if (!op->instr || (!op->handler && !is_in_body(state, op->instr))) {
        return;
    } else if (op->instr->op == IR_GUARD && !step.holds && op->handler->trigger != IR_ON_SIGNAL) {
        narrator->steps.count = narrator->handler_at; /* it does not apply, so it is no news */
        return;
    }
    VEC_PUSH(narrator->arena, narrator->steps, step);
}

static uint32_t take(void *self, uint32_t link) {
    Narrator *narrator = self;
    const Program *program = narrator->graph->program;
    graph_trace(narrator->graph, link, &narrator->moves);
    VEC_EACH (const Move, move, narrator->moves) {
        Step step = {.kind = STEP_TICK};
        if (move->kind == MOVE_OP) {
            tell_op(narrator, &program->ops.items[move->what]);
        } else if (move->kind == MOVE_BEGIN) {
            uint32_t state = program->sequences.items[move->what].entries.items[move->where].state;
            step = (Step){.kind = STEP_BEGIN, .state = program->states.items[state].declared};
        } else if (move->kind == MOVE_INPUT && move->what != NONE) {
            step = (Step){.kind = STEP_EVENT, .event = program->machine->events.items[move->what]};
        }
        if (move->kind == MOVE_BEGIN || move->kind == MOVE_INPUT) {
            VEC_PUSH(narrator->arena, narrator->steps, step);
        }
    }
    return link;
}

static bool same_step(const Step *a, const Step *b) {
    return a->kind == b->kind && a->event == b->event && a->state == b->state &&
           a->handler == b->handler && a->instr == b->instr && a->holds == b->holds;
}

/* A cycle of values may go round the same lines many times. */
static uint32_t shortest_period(Steps steps) {
    for (uint32_t period = 1; period < steps.count; period++) {
        uint32_t i = period;
        while (steps.count % period == 0 && i < steps.count &&
               same_step(&steps.items[i], &steps.items[i - period])) {
            i++;
        }
        if (i == steps.count) {
            return period;
        }
    }
    return steps.count;
}

/* A reader starts best from an input, else from a state's beginning, else from the top of a loop.
 */
static uint32_t best_start(Steps steps) {
    uint32_t begin = NONE;
    uint32_t loop_head = 0;
    for (uint32_t i = 0; i < steps.count; i++) {
        const Step *step = &steps.items[i];
        if (step->kind == STEP_TICK || step->kind == STEP_EVENT) {
            return i;
        }
        begin = begin == NONE && step->kind == STEP_BEGIN ? i : begin;
        if (step->kind == STEP_INSTR && step->instr->op == IR_END_LOOP &&
            !step->instr->loop->counter) {
            loop_head = i + 1;
        }
    }
    return loop_head > 0 || begin == NONE ? loop_head : begin;
}

Steps narrate_route(Arena *arena, Graph *graph, Route route) {
    Narrator narrator = {.arena = arena, .graph = graph};
    guide_round(graph, route, &narrator, take);
    if (route.round.count == 0) {
        return narrator.steps;
    }
    Steps round = narrator.steps;
    round.count = shortest_period(round);
    Steps turned = {0};
    for (uint32_t i = 0, start = best_start(round); i < round.count; i++) {
        VEC_PUSH(arena, turned, round.items[(start + i) % round.count]);
    }
    return turned;
}
