/* The game that the simulator sees while it runs a slice. */
#include "check/goals/step.h"

#include "base/unreachable.h"
#include "check/goals/burial.h"
#include "check/goals/decide.h"
#include "check/goals/junctions.h"
#include "check/goals/node.h"
#include "sim/execute.h"

#include <string.h>

enum { STEPS_OF_A_RUN = BUDGET(500000), WORK_OF_A_RUN = 8 };

/* ---- Input ---- */

static TermId new_input(Stepper *stepper, const IrInstr *instr, const IrVar *external,
                        const IrType *type) {
    ValueRange range = range_of_type(type);
    if (external && external->width) {
        range = (ValueRange){.low = external->width->least, .high = external->width->most};
    }
    TermId term = term_unknown(&stepper->terms, type, range, NO_SUBJECT);
    VEC_PUSH(stepper->arena, stepper->inputs, (Input){instr, external, term});
    return term;
}

/* A field keeps its value until the game has a turn. */
static TermId read_external(Stepper *stepper, const IrInstr *instr, const IrVar *var) {
    FieldValue *field = &stepper->fields[var->slot];
    uint64_t epoch = stepper_epoch_of(stepper, var);
    if (field->epoch != epoch ||
        (field->may_have_changed && choices_make(&stepper->choices, CHOOSER_FATE, 2, 0) == 1)) {
        field->term = new_input(stepper, instr, var, var->type);
        stepper->terms.all.items[field->term].is_players =
            stepper->given_up_in[var->slot] != stepper->call_epoch;
    }
    *field = (FieldValue){field->term, false, epoch};
    return field->term;
}

static void write_field(Stepper *stepper, const IrVar *var, TermId term) {
    Terms *terms = &stepper->terms;
    const IrWidth *width = var->width;
    term = term_read_bits(terms, term);
    ValueRange range = term_range(terms, term);
    if (width && (range.low < width->least || range.high > width->most)) {
        term = term_operate(terms, IR_SUBTRACT, term, (IrValue){width->least});
        term = term_operate(terms, IR_BIT_AND, term, (IrValue){width->most - width->least});
        term = term_operate(terms, IR_ADD, term, (IrValue){width->least});
    }
    stepper->fields[var->slot] = (FieldValue){term, false, stepper->field_epoch};
}

static void doubt_fields(Stepper *stepper) {
    VEC_EACH (const IrVar *const, var, stepper->question.slice->real->externals) {
        stepper->fields[(*var)->slot].may_have_changed = (*var)->storage == IR_IN_FIELD;
    }
}

/* ---- Hooks ---- */

static TermId read_machine_variable(Stepper *stepper, const IrVar *var) {
    IrValue *value = &stepper->sim->state.variables.items[var->slot];
    if ((TermId)value->i == FORGOTTEN_TERM) {
        value->i = (int32_t)held_term(&stepper->terms, var, held_any(var->type));
    }
    return (TermId)value->i;
}

static TermId read_variable(Stepper *stepper, const IrInstr *instr, const IrVar *var) {
    switch (var->storage) {
    case IR_IN_FIELD:
    case IR_IN_CONST_FIELD:
    case IR_IN_C_CONSTANT: return read_external(stepper, instr, var);
    case IR_IN_MACHINE: return read_machine_variable(stepper, var);
    case IR_IN_FRAME:
    case IR_IN_TEMPORARY:
    case IR_IN_CALL: break;
    }
    IrExpr read = {.op = IR_READ, .var = stepper->question.slice->vars[var->id]};
    uint32_t level = stepper->sim->engine->progress.running.level;
    TermId term = (TermId)sim_evaluate(stepper->sim, level, &read).i;
    return term == FORGOTTEN_TERM ? held_term(&stepper->terms, var, held_any(var->type)) : term;
}

/* Recurses as deep as the expression, which the front end caps. */
static TermId evaluate(Stepper *stepper, const IrInstr *instr, const IrExpr *expr) {
    Terms *terms = &stepper->terms;
    --*stepper->question.work;
    if (expr->op == IR_CONSTANT) {
        return term_constant(terms, expr->type, expr->value);
    }
    if (expr->op == IR_READ) {
        return read_variable(stepper, instr, expr->var);
    }
    if (expr->op == IR_DT) {
        return stepper->clocks.dt;
    }
    TermId left = evaluate(stepper, instr, expr->operands[0]);
    if (expr->op == IR_SELECT) {
        return evaluate(stepper, instr, expr->operands[term_decide(terms, left) ? 1 : 2]);
    }
    if (ir_expr_ops[expr->op].signature == IR_LOGICAL) {
        bool holds = term_decide(terms, left);
        return expr->op == (holds ? IR_AND : IR_OR)
                   ? evaluate(stepper, instr, expr->operands[1])
                   : term_constant(terms, &ir_bool, (IrValue){holds != (expr->op == IR_NOT)});
    }
    TermId right =
        ir_operand_count(expr->op) == 2 ? evaluate(stepper, instr, expr->operands[1]) : 0;
    return term_apply(terms, expr, left, right);
}

static uint32_t run_hook(Stepper *stepper, const Hook *hook) {
    TermId term = hook->expr ? evaluate(stepper, hook->instr, hook->expr) : 0;
    stepper->has_assigned |= hook->instr->target && hook->instr->target->storage != IR_IN_TEMPORARY;
    switch (hook->kind) {
    case HOOK_VALUE:
        if (hook->instr->op == IR_ASSIGN) {
            VEC_PUSH(stepper->arena, stepper->assignments, hook->instr);
        }
        return term;
    case HOOK_TEST: return term_decide(&stepper->terms, term);
    case HOOK_CLOCK: {
        bool is_late =
            hook->instr->op == IR_WAIT_SECONDS && stepper->sim->engine->progress.overshoot > 0;
        const IrType *type = hook->expr && hook->expr->type == &ir_float ? &ir_float : &ir_int;
        return clocks_start(&stepper->clocks, hook->subject, type, term, is_late) + 1;
    }
    case HOOK_WRITE_FIELD: write_field(stepper, hook->instr->target, term); return 0;
    case HOOK_CALL: {
        const IrVar *target = hook->instr->target;
        stepper->field_epoch++;
        return target ? new_input(stepper, hook->instr, NULL, target->type) : 0;
    }
    case HOOK_MAY_CALL: doubt_fields(stepper); return 0;
    }
    UNREACHABLE();
}

static void halt_if_lost(Stepper *stepper) {
    if (stepper->choices.is_cut || *stepper->question.work < 0) {
        stepper->sim->halt = SIM_HALT_BUDGET;
    }
}

static IrValue read_hook(void *self, const IrVar *field) {
    Stepper *stepper = self;
    const Hook *hook = &stepper->question.slice->hooks.items[field->slot];
    if (stepper->junctions && stop_at_junction(stepper, hook)) {
        stepper->sim->halt = SIM_HALT_ABANDONED;
    }
    uint32_t result = stepper->sim->halt == SIM_HALT_ABANDONED ? 0 : run_hook(stepper, hook);
    halt_if_lost(stepper);
    return (IrValue){(int32_t)result};
}

static void ignore_write(void *self, const IrVar *field, IrValue value) {
    (void)self;
    (void)field;
    (void)value;
}

/* A wait in seconds ends overdue, so that the simulator tells which wait the overshoot goes to. */
static bool count_down(void *self, SimCountdown *left) {
    Stepper *stepper = self;
    if (stepper->sim->halt == SIM_HALT_ABANDONED) {
        return false;
    }
    uint32_t index = (uint32_t)left->ticks - 1;
    left->seconds = clock_is_in_seconds(stepper->clocks.all.items[index].clock) ? -1 : 0;
    return clocks_count(&stepper->clocks, index);
}

static void observe(void *self, const SimNote *note) {
    Stepper *stepper = self;
    Outcome *outcome = &stepper->outcome;
    const SimWork *work = sim_work(stepper->sim);
    const IrInstr *transfer = work->transition.instr;
    uint32_t top = work->stack->frames.count;
    if (stepper->sim->halt == SIM_HALT_ABANDONED) {
        return;
    }
    if (note->kind == SIM_NOTE_BEGIN && note->state == stepper->lid) {
        open_pile(stepper);
    } else if (note->kind == SIM_NOTE_BEGIN && !stepper->sim->halt) {
        VEC_PUSH(stepper->arena, outcome->begun, note->state->index);
        if (stepper->question.is_goal && stepper->question.is_goal[note->state->index]) {
            outcome->ending = ENDING_GOAL;
            stepper->sim->halt = SIM_HALT_ABANDONED;
        }
    } else if (note->kind == SIM_NOTE_POP && !work->stack->outer) {
        bool is_replaced = transfer && transfer->op == IR_GOTO && work->transition.level == top;
        if (!is_replaced && top < outcome->lowest_emptied) {
            outcome->lowest_emptied = top;
        }
        VEC_EACH (Interrupt, interrupt, outcome->interrupts) {
            interrupt->level = !is_replaced && top <= interrupt->level ? 0 : interrupt->level;
        }
        *stepper->question.work -= outcome->interrupts.count;
        uncover_pile(stepper, transfer && transfer->op == IR_POP && work->transition.level == top);
    } else if (note->kind == SIM_NOTE_PUSH && transfer && transfer->op == IR_PUSH && top > 1 &&
               sim_frame(work->stack, top - 1)->frozen_by) {
        VEC_PUSH(stepper->arena, outcome->interrupts,
                 (Interrupt){transfer->span, work->stack->outer ? 0 : top});
    }
}

/* ---- Runs ---- */

Stepper *stepper_new(Arena *arena, Question question, Focus *focus) {
    const IrMachine *machine = question.slice->real;
    Stepper *stepper = ARENA_NEW(arena, Stepper);
    focus_number_flags(focus);
    *stepper = (Stepper){
        .arena = arena,
        .question = question,
        .focus = focus,
        .censuses = ARENA_ARRAY(arena, Census, machine->variable_id_count),
        .node = UINT32_MAX,
        .choices = {.arena = arena},
        .terms = {.arena = arena,
                  .focus = focus,
                  .choices = &stepper->choices,
                  .work = question.work,
                  .flags = ARENA_ARRAY(arena, uint8_t, focus->flag_count + 1)},
        .clocks = {.terms = &stepper->terms},
        .layout = {.arena = arena, .slice = question.slice, .has_piles = focus->has_piles},
        .key = {.arena = arena},
        .fields = ARENA_ARRAY(arena, FieldValue, machine->externals.count),
        .given_up_in = ARENA_ARRAY(arena, uint64_t, machine->externals.count)};
    stepper->sim = sim_new(arena, &question.slice->machine,
                           (SimGame){.self = stepper, .read = read_hook, .write = ignore_write});
    stepper->sim->clock = (SimClock){stepper, count_down};
    stepper->sim->observer = (SimObserver){stepper, observe};
    stepper->sim->step_budget = STEPS_OF_A_RUN;
    stepper->junctions = focus->has_junctions ? junctions_new(stepper) : NULL;
    map_add(arena, &stepper->nodes, "", 0, NULL);
    VEC_PUSH(arena, stepper->approaches, (Approach){.origin = NODE_BEFORE_INIT});
    *question.work -= machine->variable_id_count + machine->states.count;
    return stepper;
}

static void begin_run(Stepper *stepper) {
    Terms *terms = &stepper->terms;
    terms->all.count = stepper->start_terms.count;
    memcpy(terms->all.items, stepper->start_terms.items, terms->all.count * sizeof(Term));
    memset(terms->flags, 0, stepper->focus->flag_count);
    terms->sampled_count = 0;
    terms->has_handed_over = false;
    terms->ragged_test = NULL;
    stepper->clocks.all.count = 0;
    VEC_EACH (const RunningClock, running, stepper->start_clocks) {
        VEC_PUSH(stepper->arena, stepper->clocks.all, *running);
    }
    stepper->sim->capacity = stepper->question.slice->relevance->proved.depth;
    stepper->piles.count = 0;
    VEC_EACH (const Pile, pile, stepper->start_piles) {
        VEC_PUSH(stepper->arena, stepper->piles, *pile);
        stepper_allow_frames(stepper, pile->last - pile->first);
    }
    /* A run that was cut short may have left some, which a junction would take for terms. */
    stepper->sim->engine->state_arguments.count = 0;
    stepper->made_at_junction = 0;
    stepper->has_uncovered = stepper->clocks.is_overshoot_known = false;
    stepper->clocks.overshoot = 0;
    stepper->clocks.dt = 0;
    stepper->clocks.has_chosen_dt = stepper->choices.is_cut = false;
    stepper->choices.made.count = stepper->choices.blames.count = stepper->inputs.count = 0;
    stepper->assignments.count = 0;
    stepper->call_epoch = ++stepper->field_epoch;
    Outcome *outcome = &stepper->outcome;
    outcome->ending = ENDING_NODE;
    outcome->is_waiting = stepper->has_assigned = stepper->clocks.is_leaping = false;
    outcome->further_ticks = 0;
    outcome->lowest_emptied = UINT32_MAX;
    outcome->writes.count = outcome->marks.count = outcome->begun.count = 0;
    outcome->interrupts.count = stepper->arguments.count = 0;
    sim_state_copy(stepper->arena, &stepper->sim->state, &stepper->start);
}

/* A call back adds nothing: it is like the same event sent just afterwards. */
static SimCall choose_call(Stepper *stepper) {
    if (stepper->node == NODE_BEFORE_INIT) {
        return (SimCall){.kind = SIM_INIT};
    }
    const Shape *shape = node_shape(stepper, stepper->node);
    uint32_t count = shape->events.count + 1 + clocks_can_leap(&stepper->clocks);
    uint32_t taken = choices_make(&stepper->choices, CHOOSER_PLAYER, count, 0);
    if (taken >= shape->events.count) {
        ValueRange dt = range_of_dt();
        stepper->clocks.is_leaping = taken > shape->events.count;
        VEC_EACH (const RunningClock, running, stepper->clocks.all) {
            dt.high =
                stepper->clocks.is_leaping && clock_is_in_seconds(running->clock) ? 0 : dt.high;
        }
        stepper->clocks.dt = dt.high == 0
                                 ? term_constant(&stepper->terms, &ir_float, (IrValue){0})
                                 : term_unknown(&stepper->terms, &ir_float, dt, NO_SUBJECT);
        return (SimCall){.kind = SIM_TICK, .dt = 1};
    }
    const IrEvent *event = shape->events.items[taken];
    VEC_EACH (const IrParam, param,
              stepper->question.slice->real->events.items[event->index]->params) {
        TermId term =
            term_unknown(&stepper->terms, param->type, range_of_type(param->type), NO_SUBJECT);
        VEC_PUSH(stepper->arena, stepper->arguments, (IrValue){(int32_t)term});
    }
    return (SimCall){.kind = SIM_SEND, .event = event, .arguments = stepper->arguments.items};
}

const Outcome *stepper_run(Stepper *stepper, uint32_t node, uint32_t made_before_node) {
    if (stepper_origin(stepper, node) != stepper->node) {
        node_open(stepper, stepper_origin(stepper, node));
    }
    stepper->made_before_node = made_before_node;
    begin_run(stepper);
    Proved proved = stepper->question.slice->relevance->proved;
    Sim *sim = stepper->sim;
    Outcome *outcome = &stepper->outcome;
    stepper->call = choose_call(stepper);
    sim->work = 0;
    sim_call(sim, &stepper->call);
    *stepper->question.work -=
        (int64_t)(WORK_OF_A_RUN + sim->work / 2 + stepper->start_terms.count / 4);
    if (outcome->ending == ENDING_GOAL || sim->halt == SIM_HALT_ABANDONED) {
        /* Nothing that came after the goal or the junction counts. */
    } else if (sim->halt == SIM_HALT_CAPACITY && proved.depth < IR_MAX_DEPTH) {
        outcome->ending = ENDING_IMPOSSIBLE;
    } else if (sim->halt) {
        outcome->ending = ENDING_UNKNOWN;
    } else if (sim->state.fault != T2_OK) {
        outcome->ending = proved.has_no_fault ? ENDING_IMPOSSIBLE : ENDING_FAULT;
    } else {
        node_close(stepper);
    }
    if (stepper->choices.is_cut) {
        outcome->ending = ENDING_UNKNOWN;
    }
    return outcome;
}
