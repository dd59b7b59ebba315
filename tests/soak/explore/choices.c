#include "soak/explore/choices.h"

#include <math.h>

/* An expression and where its value goes: into `target`, or else into what `op` decides. */
typedef struct Use {
    const IrExpr *value;
    const IrVar *target;
    IrOp op;
} Use;

typedef struct Survey {
    Arena *arena;
    Choices choices;
    VEC(Use) uses;
    VEC(const IrInstr *) queries;
    IrHandlers binders;
    bool *is_outside; /* by IrVar.id: it may hold a value just as the game gave it */
    SimValues dts;
    bool has_branches, dt_steers, has_changed;
} Survey;

static bool is_number(const IrType *type) {
    return type == &ir_int || type == &ir_float;
}

static void add_value(Arena *arena, SimValues *values, IrValue value) {
    VEC_EACH (IrValue, known, *values) {
        if (known->i == value.i) {
            return;
        }
    }
    VEC_PUSH(arena, *values, value);
}

/* ---- Collecting the uses ---- */

static void scan_handler(Survey *survey, const IrHandler *handler);

static void scan_seconds(Survey *survey, const IrExpr *time, bool is_timer) {
    bool is_constant = time->op == IR_CONSTANT;
    add_value(survey->arena, &survey->dts, is_constant ? time->value : (IrValue){.f = 1});
    /* A tick of no time or of just the wait's makes it go on or end, as wished. But a timer or a
     * branch runs beside other clocks, and some orders of ending need other times. */
    survey->choices.cover_all &= is_constant && !is_timer && !survey->has_branches;
}

/* As if the arguments were assigned to the parameters, and each result to the target. */
static void scan_invocation(Survey *survey, const IrInstr *instr) {
    const IrFunction *function = instr->invoke.function;
    for (uint32_t i = 0; i < function->param_count; i++) {
        Use use = {instr->invoke.arguments.items[i], function->code.temporaries.items[i],
                   IR_ASSIGN};
        VEC_PUSH(survey->arena, survey->uses, use);
    }
    VEC_EACH (const IrInstr, inner, function->code.instrs) {
        if (instr->target && inner->op == IR_RETURN && inner->value) {
            VEC_PUSH(survey->arena, survey->uses, (Use){inner->value, instr->target, IR_ASSIGN});
        }
    }
}

static void scan_code(Survey *survey, const IrCode *code) {
    VEC_EACH (const IrInstr, instr, code->instrs) {
        if (instr->value && instr->op != IR_RETURN) {
            VEC_PUSH(survey->arena, survey->uses, (Use){instr->value, instr->target, instr->op});
        }
        if (instr->op == IR_PUSH || instr->op == IR_GOTO) {
            VEC_EACH (const IrEntry, entry, instr->sequence) {
                for (uint32_t i = 0; i < entry->arguments.count; i++) {
                    Use use = {entry->arguments.items[i], entry->state->variables.items[i],
                               IR_ASSIGN};
                    VEC_PUSH(survey->arena, survey->uses, use);
                }
            }
        } else if (instr->op == IR_CALL && instr->target) {
            VEC_PUSH(survey->arena, survey->queries, instr);
            survey->is_outside[instr->target->id] = true;
        } else if (instr->op == IR_INVOKE) {
            scan_invocation(survey, instr);
        } else if (instr->op == IR_TURN) {
            survey->choices.steers[instr->loop->limited_turns->id] = true;
            survey->choices.has_call_limit = true;
        } else if (instr->op == IR_AWAIT) {
            scan_handler(survey, instr->handler);
        } else if (instr->value && instr->op == IR_WAIT_SECONDS) {
            scan_seconds(survey, instr->value, false);
        } else if (instr->value && instr->op == IR_ARM &&
                   instr->handler->trigger == IR_AFTER_SECONDS) {
            scan_seconds(survey, instr->value, true);
        }
    }
}

static void scan_handler(Survey *survey, const IrHandler *handler) {
    for (uint32_t i = 0; i < handler->bindings.count; i++) {
        if (handler->bindings.items[i]) {
            survey->is_outside[handler->bindings.items[i]->id] = true;
        }
    }
    VEC_PUSH(survey->arena, survey->binders, handler);
    scan_code(survey, &handler->code);
}

/* ---- Following the values ---- */

static void set_flag(Survey *survey, bool *flag) {
    survey->has_changed |= !*flag;
    *flag = true;
}

static void mark_steering(Survey *survey, const IrExpr *expr) {
    if (expr->op == IR_READ) {
        set_flag(survey, &survey->choices.steers[expr->var->id]);
    }
    survey->dt_steers |= expr->op == IR_DT;
    survey->choices.compares_pointers |= expr->type->kind == IR_TYPE_FOREIGN;
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        mark_steering(survey, expr->operands[i]);
    }
}

static bool is_outside_number(const Survey *survey, const IrExpr *expr) {
    return expr->op == IR_READ && is_number(expr->type) && survey->is_outside[expr->var->id];
}

static bool use_steers(const Survey *survey, const Use *use) {
    return !use->target || survey->choices.steers[use->target->id];
}

static void follow_values(Survey *survey) {
    do {
        survey->has_changed = false;
        VEC_EACH (Use, use, survey->uses) {
            if (use_steers(survey, use)) {
                mark_steering(survey, use->value);
            }
            if (use->target && is_outside_number(survey, use->value)) {
                set_flag(survey, &survey->is_outside[use->target->id]);
            }
        }
    } while (survey->has_changed);
}

/* ---- Choosing ---- */

static void add_with_neighbours(Survey *survey, const IrExpr *constant) {
    IrValue value = constant->value;
    if (constant->type == &ir_int) {
        for (int32_t step = -1; step <= 1; step++) {
            add_value(survey->arena, &survey->choices.ints, (IrValue){.i = t2_add(value.i, step)});
        }
    } else if (constant->type == &ir_float) {
        add_value(survey->arena, &survey->choices.floats, value);
        add_value(survey->arena, &survey->choices.floats,
                  (IrValue){.f = nextafterf(value.f, INFINITY)});
    }
}

/* Every index, and one beyond each end, which stands for all that lie further. */
static void add_indices(Survey *survey, uint32_t count) {
    for (int32_t index = -1; index <= (int32_t)count; index++) {
        add_value(survey->arena, &survey->choices.ints, (IrValue){.i = index});
    }
}

/* Returns whether the expression does anything with the game's numbers but compare them with
 * constants or pick by them. It adds what those tell apart to the choices. */
static bool computes_with_outside(Survey *survey, const IrExpr *expr) {
    if ((expr->op == IR_LOOKUP || expr->op == IR_TO_MEMBER) &&
        is_outside_number(survey, expr->operands[0])) {
        add_indices(survey, expr->op == IR_LOOKUP ? expr->lookup.table->items.count
                                                  : expr->type->members.count);
        return false;
    }
    if (ir_is_comparison(expr->op)) {
        for (int side = 0; side < 2; side++) {
            const IrExpr *other = expr->operands[1 - side];
            if (is_outside_number(survey, expr->operands[side]) && other->op == IR_CONSTANT) {
                add_with_neighbours(survey, other);
                return false;
            }
        }
    }
    bool computes = is_outside_number(survey, expr);
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        computes |= computes_with_outside(survey, expr->operands[i]);
    }
    return computes;
}

static void add_constants(Survey *survey, const IrExpr *expr) {
    if (expr->op == IR_CONSTANT) {
        add_with_neighbours(survey, expr);
    } else if (expr->op == IR_READ && expr->var->width) {
        add_value(survey->arena, &survey->choices.ints, (IrValue){.i = expr->var->width->least});
        add_value(survey->arena, &survey->choices.ints, (IrValue){.i = expr->var->width->most});
    }
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        add_constants(survey, expr->operands[i]);
    }
}

/* An extreme that becomes a count makes the search endless, so it is tried only where the spec
 * computes with the game's numbers. */
static void add_samples(Survey *survey, bool with_extremes) {
    static const float floats[] = {-1, 1, INFINITY};
    VEC_EACH (Use, use, survey->uses) {
        if (use_steers(survey, use)) {
            add_constants(survey, use->value);
        }
    }
    add_value(survey->arena, &survey->choices.ints, (IrValue){.i = 2});
    for (size_t i = 0; i < COUNT_OF(floats); i++) {
        add_value(survey->arena, &survey->choices.floats, (IrValue){.f = floats[i]});
    }
    if (with_extremes) {
        add_value(survey->arena, &survey->choices.ints, (IrValue){.i = INT32_MIN});
        add_value(survey->arena, &survey->choices.ints, (IrValue){.i = INT32_MAX});
    }
}

static void choose_numbers(Survey *survey) {
    bool computes = false;
    bool counts = false;
    VEC_EACH (Use, use, survey->uses) {
        bool is_copy = is_outside_number(survey, use->value);
        counts |= is_copy && !use->target;
        /* A write to a narrow field keeps the low bits. */
        computes |= is_copy && use->target && use->target->width && use_steers(survey, use);
        computes |=
            !is_copy && use_steers(survey, use) && computes_with_outside(survey, use->value);
    }
    if (computes || counts || survey->dt_steers) {
        survey->choices.cover_all = false;
        add_samples(survey, computes);
    }
    survey->choices.cover_all &= !survey->choices.compares_pointers;
    add_value(survey->arena, &survey->choices.ints, (IrValue){0});
    add_value(survey->arena, &survey->choices.floats, (IrValue){.f = -INFINITY});
    add_value(survey->arena, &survey->choices.floats, (IrValue){.f = NAN});
}

/* The value that stands for a stretch of ints may lie beyond a narrow field's range. Then the
 * stretch holds the nearer end of the range, or nothing within it. */
static SimValues ints_within(const Survey *survey, const IrWidth *width) {
    if (!width) {
        return survey->choices.ints;
    }
    SimValues ints = {0};
    VEC_EACH (const IrValue, value, survey->choices.ints) {
        int32_t nearest = value->i < width->least ? width->least : value->i;
        add_value(survey->arena, &ints,
                  (IrValue){.i = nearest > width->most ? width->most : nearest});
    }
    return ints;
}

static void add_ticks(Survey *survey) {
    add_value(survey->arena, &survey->dts, (IrValue){0});
    if (survey->dt_steers) {
        add_value(survey->arena, &survey->dts, (IrValue){.f = 0.5F});
        add_value(survey->arena, &survey->dts, (IrValue){.f = FLT_MAX});
    }
    VEC_EACH (IrValue, dt, survey->dts) {
        VEC_PUSH(survey->arena, survey->choices.inputs, (SimCall){.kind = SIM_TICK, .dt = dt->f});
    }
}

static uint32_t count_for_value(const Survey *survey, const IrEvent *event, uint32_t at) {
    for (uint32_t i = 0; i < survey->binders.count; i++) {
        const IrHandler *handler = survey->binders.items[i];
        const IrVar *bound = handler->event == event && at < handler->bindings.count
                                 ? handler->bindings.items[at]
                                 : NULL;
        if (bound && survey->choices.steers[bound->id]) {
            return choice_count(&survey->choices, bound->type, NULL);
        }
    }
    return 1;
}

static void add_sends(Survey *survey, const IrEvent *event) {
    uint32_t combinations = 1;
    for (uint32_t at = 0; at < event->params.count; at++) {
        combinations *= count_for_value(survey, event, at);
    }
    for (uint32_t combination = 0; combination < combinations; combination++) {
        IrValue *values = ARENA_ARRAY(survey->arena, IrValue, event->params.count);
        uint32_t rest = combination;
        for (uint32_t at = 0; at < event->params.count; at++) {
            uint32_t count = count_for_value(survey, event, at);
            values[at] =
                choice_value(&survey->choices, event->params.items[at].type, NULL, rest % count);
            rest /= count;
        }
        SimCall send = {.kind = SIM_SEND, .event = event, .arguments = values};
        VEC_PUSH(survey->arena, survey->choices.inputs, send);
    }
}

Choices choices_for(Arena *arena, const IrMachine *machine) {
    Survey survey = {.arena = arena,
                     .has_branches = machine->states.count > machine->declared_state_count,
                     .is_outside = ARENA_ARRAY(arena, bool, machine->variable_id_count)};
    Choices *choices = &survey.choices;
    choices->steers = ARENA_ARRAY(arena, bool, machine->variable_id_count);
    choices->answer_steers = ARENA_ARRAY(arena, bool, machine->game_functions.count);
    choices->has_call_limit = machine->steps_limit.value > 0;
    choices->cover_all = true;
    for (uint32_t i = 0; i < machine->externals.count; i++) {
        survey.is_outside[machine->externals.items[i]->id] = true;
    }
    for (uint32_t i = 0; i < machine->states.count; i++) {
        const IrState *state = machine->states.items[i];
        if (state->kept) {
            choices->steers[state->kept->id] = true;
        }
        scan_code(&survey, &state->body);
        for (uint32_t j = 0; j < state->handlers.count; j++) {
            scan_handler(&survey, state->handlers.items[j]);
        }
    }
    for (uint32_t i = 0; i < machine->functions.count; i++) {
        scan_code(&survey, &machine->functions.items[i]->code);
    }
    follow_values(&survey);
    for (uint32_t i = 0; i < survey.queries.count; i++) {
        const IrInstr *query = survey.queries.items[i];
        choices->answer_steers[query->call.function->index] |= choices->steers[query->target->id];
    }
    choose_numbers(&survey);
    choices->field_ints = ARENA_ARRAY(arena, SimValues, machine->externals.count);
    for (uint32_t i = 0; i < machine->externals.count; i++) {
        choices->field_ints[i] = ints_within(&survey, machine->externals.items[i]->width);
    }
    add_ticks(&survey);
    for (uint32_t i = 0; i < machine->events.count; i++) {
        add_sends(&survey, machine->events.items[i]);
    }
    choices->call_back_count = choices->inputs.count;
    if (machine->assertions.count > 0) {
        VEC_PUSH(arena, choices->inputs, (SimCall){.kind = SIM_DRAW});
        VEC_PUSH(arena, choices->inputs, (SimCall){.kind = SIM_STOP});
    }
    return *choices;
}

static SimValues ints_for(const Choices *choices, const IrVar *external) {
    return external ? choices->field_ints[external->slot] : choices->ints;
}

uint32_t choice_count(const Choices *choices, const IrType *type, const IrVar *external) {
    switch (type->kind) {
    case IR_TYPE_BOOL: return 2;
    case IR_TYPE_INT: return ints_for(choices, external).count;
    case IR_TYPE_FLOAT: return choices->floats.count;
    case IR_TYPE_ENUM: return type->members.count;
    case IR_TYPE_FOREIGN: return choices->compares_pointers ? 3 : 1;
    case IR_TYPE_STRING: break;
    }
    return 1;
}

IrValue choice_value(const Choices *choices, const IrType *type, const IrVar *external,
                     uint32_t index) {
    if (is_number(type)) {
        return (type == &ir_int ? ints_for(choices, external) : choices->floats).items[index];
    }
    return (IrValue){.i = (int32_t)index};
}
