#include "check/witness/hurry.h"

#include "base/budget.h"
#include "check/values/graph/branch.h"
#include "check/values/program/footprint.h"

enum { HURRY_BUDGET = BUDGET(300000) };

typedef struct Hurry {
    Arena scratch;
    Stepper *stepper;
    LinkMove over;
    HurryVisitor visitor;
    VEC(Config) callers;
    Map tests;        /* numbers `outcomes`, by the test and the branch that it runs in */
    Indices outcomes; /* the orders of the last */
    Indices choices;
    Indices branches; /* that are running within one another */
    uint32_t input_count;
    uint32_t *given_at; /* by event, and last for the tick: `input_count` when it was last given */
} Hurry;

Stepper hurry_new_stepper(Arena *arena, const FlatProgram *program) {
    Focus focus = {.follows = ARENA_ARRAY(arena, bool, program->vars.count), .grain = GRAIN_SIGNS};
    VEC_EACH (const FlatFork, fork, program->forks) {
        focus.follows[fork->stacks] = true;
    }
    return step_new(arena, precision_new(arena, program, focus), false);
}

/* No range is needed. The listeners forget their frozen waits, as those of forks have no stacks. */
static void load_start(Stepper *stepper, const Config *start) {
    step_from_nothing(stepper);
    stepper->config.control = start->control;
    stepper->config.round = start->round;
    for (uint32_t i = 0; i < start->frames.count; i++) {
        ConfigFrame frame = start->frames.items[i];
        frame.point = i == config_top(start) ? frame.point : NONE;
        config_push_frame(&stepper->config, stepper->precision, frame);
    }
}

/* ---- Inputs ---- */

static bool leads_to_ending(const Hurry *hurry, const IrState *branch) {
    if (hurry->over.orders == CHANGE_THROW) {
        return footprint_has(hurry->stepper->program->states.items[branch->index].footprint,
                             DEED_THROW, hurry->over.where);
    }
    bool leaves = false;
    VEC_EACH (const IrInstr, instr, branch->body.instrs) {
        leaves |= instr->op == IR_LEAVE &&
                  (hurry->over.orders == CHANGE_POP || instr->exit == hurry->over.where);
    }
    /* A branch of a race that can leave, such as one that awaits `skip`, is best left waiting. */
    return hurry->over.orders == CHANGE_LEAVE ? leaves
                                              : !leaves || branch->branch_of->kind == IR_TOGETHER;
}

static void list_ways_on(Hurry *hurry, const Config *config, bool is_outermost);

static void list_ways_on_in_branches(Hurry *hurry, const Config *config, bool is_outermost) {
    const Stepper *stepper = hurry->stepper;
    const FlatFork *fork = frame_fork(&VEC_LAST(config->frames), stepper->program);
    ValueRange value = *config_value(config, stepper->precision, config_top(config), fork->stacks);
    Indices stacks = branch_interned(stepper, (uint32_t)value.low);
    for (uint32_t i = 0; i < stacks.count; i++) {
        if (stacks.items[i] &&
            (!is_outermost || leads_to_ending(hurry, fork->declared->branches.items[i]))) {
            Config branch = branch_parked(stepper, stacks.items[i]);
            list_ways_on(hurry, &branch, false);
        }
    }
}

/* Lists the events that may take a stack further. Recurses at most IR_MAX_FORK_NESTING deep. */
static void list_ways_on(Hurry *hurry, const Config *config, bool is_outermost) {
    const FlatProgram *program = hurry->stepper->program;
    const IrInstr *wait = program->ops.items[VEC_LAST(config->frames).point].instr;
    if (wait->op == IR_FORK) {
        list_ways_on_in_branches(hurry, config, is_outermost);
    } else if (wait->op == IR_AWAIT) {
        VEC_PUSH(&hurry->scratch, hurry->choices, wait->handler->event->index);
    }
    for (uint32_t i = 0; !is_outermost && i < config->frames.count; i++) {
        VEC_EACH (const IrHandler *, handler,
                  config_state(config, program, i)->declared->handlers) {
            if ((*handler)->trigger == IR_ON_EVENT && !ir_code_has(&(*handler)->code, IR_PUSH) &&
                (wait->op == IR_STAY || ir_code_has(&(*handler)->code, IR_POP))) {
                VEC_PUSH(&hurry->scratch, hurry->choices, (*handler)->event->index);
            }
        }
    }
}

/* Whichever has been left out longest. */
static uint32_t choose_input(Hurry *hurry) {
    uint32_t tick = hurry->stepper->program->machine->events.count;
    hurry->choices.count = 0;
    list_ways_on(hurry, &hurry->stepper->config, hurry->callers.count == 0);
    VEC_PUSH(&hurry->scratch, hurry->choices, tick);
    uint32_t chosen = hurry->choices.items[0];
    VEC_EACH (uint32_t, input, hurry->choices) {
        chosen = hurry->given_at[*input] < hurry->given_at[chosen] ? *input : chosen;
    }
    hurry->given_at[chosen] = ++hurry->input_count;
    return chosen == tick ? NONE : chosen;
}

/* ---- Steps ---- */

/* Outside the branches nothing is wished for, as a handler that applies may remove the holder. */
static uint32_t choose_outcome(Hurry *hurry) {
    const Config *config = &hurry->stepper->config;
    const FlatOp *test = &hurry->stepper->program->ops.items[config->control.at];
    uint32_t key[] = {config->control.at,
                      hurry->branches.count > 0 ? VEC_LAST(hurry->branches) : NONE};
    uint32_t number = map_add(&hurry->scratch, &hurry->tests, key, sizeof key, NULL);
    if (number == hurry->outcomes.count) {
        VEC_PUSH(&hurry->scratch, hurry->outcomes, ORDER_ANY);
    }
    uint32_t *last = &hurry->outcomes.items[number];
    bool is_plain =
        hurry->branches.count == 0 || (test->handler && ir_code_has(&test->handler->code, IR_PUSH));
    *last = hurry->visitor.test(hurry->visitor.self, config, is_plain ? 0 : ORDER_ANY & ~*last);
    step_list_choices(hurry->stepper, &hurry->choices);
    VEC_EACH (uint32_t, choice, hurry->choices) {
        if (*choice & *last) {
            return *choice;
        }
    }
    return 0;
}

static void return_to_caller(Hurry *hurry) {
    Stepper *stepper = hurry->stepper;
    Config exit = {0};
    config_copy(&hurry->scratch, &exit, &stepper->config);
    config_copy(stepper->arena, &stepper->config, &hurry->callers.items[--hurry->callers.count]);
    step_return(stepper, &exit);
}

/* False if there is none. */
static bool take_step(Hurry *hurry) {
    Stepper *stepper = hurry->stepper;
    ConfigControl control = stepper->config.control;
    FlatOpKind kind = stepper->program->ops.items[control.at].kind;
    stepper->work += 2 + stepper->config.frames.count;
    if (control.stage == STAGE_DEAD || (control.stage == STAGE_EXIT && hurry->callers.count == 0) ||
        (control.stage == STAGE_RUN && kind == OP_FAIL)) {
        return false;
    }
    if (control.stage == STAGE_CALL) {
        VEC_PUSH(&hurry->scratch, hurry->callers, (Config){0});
        config_copy(&hurry->scratch, &VEC_LAST(hurry->callers), &stepper->config);
        step_enter(stepper);
    } else if (control.stage == STAGE_EXIT) {
        return_to_caller(hurry);
    } else if (control.stage == STAGE_REST) {
        step_choose(stepper, choose_input(hurry));
    } else if (control.stage == STAGE_RUN && kind == OP_TEST) {
        step_choose(stepper, choose_outcome(hurry));
    } else {
        step_choose(stepper, kind == OP_BRANCHES ? MODE_PRODUCT : 0);
    }
    return true;
}

/* Cuts the moves off at the end of the fork, and returns that move or NULL. */
static const LinkMove *look_at_moves(Hurry *hurry, LinkMoves *moves) {
    VEC_EACH (const LinkMove, move, *moves) {
        if (move->kind == MOVE_INTO_BRANCH) {
            VEC_PUSH(&hurry->scratch, hurry->branches, move->what);
        } else if (move->kind == MOVE_OUT_OF_BRANCH) {
            hurry->branches.count--;
        } else if (move->kind == MOVE_OVER && move->what == hurry->over.what) {
            moves->count = (uint32_t)(move - moves->items);
            return move;
        }
    }
    return NULL;
}

bool hurry_through(Stepper *stepper, const Config *start, LinkMove over, HurryVisitor visitor) {
    Hurry hurry = {.scratch = arena_scratch(stepper->arena),
                   .stepper = stepper,
                   .over = over,
                   .visitor = visitor};
    hurry.given_at =
        ARENA_ARRAY(&hurry.scratch, uint32_t, stepper->program->machine->events.count + 1);
    load_start(stepper, start);
    LinkMoves moves = {0};
    stepper->moves = &moves;
    const LinkMove *end = NULL;
    for (uint64_t enough = stepper->work + HURRY_BUDGET;
         !end && stepper->work < enough && take_step(&hurry); moves.count = 0) {
        end = look_at_moves(&hurry, &moves);
        visitor.move(visitor.self, moves, &stepper->config);
    }
    stepper->moves = NULL;
    bool is_as_wanted =
        end && hurry.callers.count == 0 && end->orders == over.orders && end->where == over.where;
    arena_free(&hurry.scratch);
    return is_as_wanted;
}
