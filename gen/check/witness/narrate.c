#include "check/witness/narrate.h"

#include "check/values/graph/guide.h"

enum { LONGEST_REPEAT = 32 };

typedef struct Narrator {
    Arena *arena;
    ValueGraph *graph;
    LinkMoves moves;
    CycleSteps steps;
    uint32_t handler_at; /* the step at which the running handler began */
} Narrator;

static bool is_in_code(const IrCode *code, const IrInstr *instr) {
    return (uintptr_t)instr - (uintptr_t)code->instrs.items < code->instrs.count * sizeof *instr;
}

/* An await's condition is a piece of code of its own, and is told only if it invokes a function. */
static const IrHandler *condition_with(const IrState *state, const IrInstr *instr) {
    VEC_EACH (const IrHandler *const, handler, state->handlers) {
        if (is_in_code(&(*handler)->code, instr)) {
            return *handler;
        }
    }
    return NULL;
}

static void tell_op(Narrator *narrator, const FlatOp *op) {
    const IrState *state = narrator->graph->program->states.items[op->state].declared;
    CycleStep step = {
        .kind = STEP_INSTR, .state = state, .handler = op->handler, .instr = op->instr};
    step.holds = op->kind == OP_NOTE && op->holds;
    if (op->kind == OP_NOTE && !op->instr) {
        step.kind = STEP_HANDLER;
        narrator->handler_at = narrator->steps.count;
    } else if (!op->instr) {
        return;
    } else if (!op->handler && !is_in_code(&state->body, op->instr)) {
        step.handler = condition_with(state, op->instr);
        if (!step.handler) {
            return;
        }
    } else if (op->handler && op->instr->op == IR_GUARD && !step.holds &&
               op->handler->trigger != IR_ON_SIGNAL) {
        narrator->steps.count = narrator->handler_at; /* it does not apply, so it is no news */
        return;
    }
    VEC_PUSH(narrator->arena, narrator->steps, step);
}

static uint32_t take(void *self, uint32_t link) {
    Narrator *narrator = self;
    const FlatProgram *program = narrator->graph->program;
    graph_trace(narrator->graph, link, &narrator->moves);
    VEC_EACH (const LinkMove, move, narrator->moves) {
        CycleStep step = {.kind = STEP_TICK};
        if (move->kind == MOVE_INPUT && is_sweep(move->what)) {
            continue;
        }
        if (move->kind == MOVE_OP) {
            tell_op(narrator, &program->ops.items[move->what]);
        } else if (move->kind == MOVE_BEGIN) {
            uint32_t state = program->sequences.items[move->what].entries.items[move->where].state;
            step = (CycleStep){.kind = STEP_BEGIN, .state = program->states.items[state].declared};
        } else if (move->kind == MOVE_INPUT && move->what != NONE) {
            step = (CycleStep){.kind = STEP_EVENT,
                               .event = program->machine->events.items[move->what]};
        }
        if (move->kind == MOVE_BEGIN || move->kind == MOVE_INPUT) {
            VEC_PUSH(narrator->arena, narrator->steps, step);
        }
    }
    return link;
}

static bool same_step(const CycleStep *a, const CycleStep *b) {
    return a->kind == b->kind && a->event == b->event && a->state == b->state &&
           a->handler == b->handler && a->instr == b->instr && a->holds == b->holds;
}

static bool repeats(const CycleStep *steps, uint32_t count, uint32_t period) {
    uint32_t i = period;
    while (i < count && same_step(&steps[i], &steps[i - period])) {
        i++;
    }
    return i == count;
}

/* A cycle of values may go round the same lines many times. */
static uint32_t shortest_period(CycleSteps steps) {
    uint32_t period = 1;
    while (period < steps.count &&
           (steps.count % period != 0 || !repeats(steps.items, steps.count, period))) {
        period++;
    }
    return steps.count == 0 ? 0 : period;
}

static bool goes_round(const CycleStep *step) {
    return step->kind == STEP_TICK || (step->kind == STEP_INSTR && step->instr->op == IR_END_LOOP);
}

/* How well a round reads from just after a step. */
typedef enum StartQuality {
    AFTER_OTHER,
    AFTER_PUSH,
    AFTER_TURN,
    AFTER_GOTO,
    BEFORE_INPUT
} StartQuality;

static StartQuality worth_as_last(const CycleStep *step, const CycleStep *next) {
    IrOp op = step->kind == STEP_INSTR ? step->instr->op : IR_END;
    if (next->kind == STEP_TICK || next->kind == STEP_EVENT) {
        return BEFORE_INPUT;
    }
    if (op == IR_END_LOOP && !step->instr->loop->counter) {
        return AFTER_TURN;
    }
    return op == IR_GOTO ? AFTER_GOTO : op == IR_PUSH ? AFTER_PUSH : AFTER_OTHER;
}

/* The first input, as in the script; or else the last of the best, as an outer loop ends last. */
static uint32_t best_start(CycleSteps steps) {
    uint32_t start = 0;
    StartQuality best = AFTER_OTHER;
    for (uint32_t i = 0; i < steps.count; i++) {
        uint32_t next = (i + 1) % steps.count;
        StartQuality worth = worth_as_last(&steps.items[i], &steps.items[next]);
        if (worth > best || (worth == best && worth != BEFORE_INPUT)) {
            best = worth;
            start = next;
        }
    }
    return start;
}

/* An inner loop or a long wait is told once. */
static CycleSteps without_repeats(CycleSteps steps) {
    uint32_t kept = 0;
    for (uint32_t next = 0; next < steps.count; next++) {
        steps.items[kept++] = steps.items[next];
        for (uint32_t length = 1; length <= LONGEST_REPEAT && 2 * length <= kept; length++) {
            uint32_t first = kept - 2 * length;
            if (goes_round(&steps.items[kept - 1]) &&
                repeats(&steps.items[first], 2 * length, length)) {
                kept -= length;
                break;
            }
        }
    }
    steps.count = kept;
    return steps;
}

static CycleSteps tidy_round(Arena *arena, CycleSteps round) {
    round.count = shortest_period(round);
    round = without_repeats(round);
    CycleSteps turned = {0};
    for (uint32_t i = 0, start = best_start(round); i < round.count; i++) {
        VEC_PUSH(arena, turned, round.items[(start + i) % round.count]);
    }
    return turned;
}

CycleSteps narrate_route(Arena *arena, ValueGraph *graph, Route route) {
    Narrator narrator = {.arena = arena, .graph = graph};
    guide_round(graph, route, &narrator, take);
    return route.round.count == 0 ? narrator.steps : tidy_round(arena, narrator.steps);
}

CycleSteps narrate_last_call(Arena *arena, ValueGraph *graph, Indices links) {
    Narrator narrator = {.arena = arena, .graph = graph};
    VEC_EACH (uint32_t, link, links) {
        if (graph_config(graph, graph->links.items[*link].from).control.stage == STAGE_REST) {
            narrator.steps.count = 0;
        }
        take(&narrator, *link);
    }
    return without_repeats(narrator.steps);
}

CycleSteps narrate_round(Arena *arena, ValueGraph *graph, Indices links) {
    Narrator narrator = {.arena = arena, .graph = graph};
    VEC_EACH (uint32_t, link, links) {
        take(&narrator, *link);
    }
    return tidy_round(arena, narrator.steps);
}
