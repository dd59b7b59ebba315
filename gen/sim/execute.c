#include "sim/execute.h"

#include "base/unreachable.h"
#include "ir/operate.h"
#include "sim/cycle.h"

/* Long expressions and long lists of handlers must not stretch a budget of instructions to hours:
 * all the work of a call may be this many times that budget. */
enum { WORK_PER_STEP = 16 };

IrValue sim_sanitize(const IrType *type, IrValue value) {
    switch (type->kind) {
    case IR_TYPE_BOOL: value.i = value.i != 0; break;
    case IR_TYPE_ENUM: value.i = (uint32_t)value.i < type->members.count ? value.i : 0; break;
    case IR_TYPE_INT:
    case IR_TYPE_FLOAT:
    case IR_TYPE_STRING:
    case IR_TYPE_FOREIGN: break;
    }
    return value;
}

IrValue sim_read_external(Sim *sim, const IrVar *external) {
    IrValue value = sim->game.read(sim->game.self, external);
    return ir_wrap(external->width, sim_sanitize(external->type, value));
}

/* A branch names the variables of the code around it too. */
static IrValue *in_frame(const SimStack *stack, uint32_t level, const IrVar *var) {
    while (sim_frame(stack, level)->state != var->state) {
        level = stack->parent_level;
        stack = stack->outer;
    }
    return &stack->values.items[sim_frame(stack, level)->values_at + var->slot];
}

/* Where any variable but a field is kept. */
static IrValue *storage_of(Sim *sim, uint32_t level, const IrVar *var) {
    switch (var->storage) {
    case IR_IN_MACHINE: return &sim->state.variables.items[var->slot];
    case IR_IN_FRAME: return in_frame(sim_stack(sim), level, var);
    case IR_IN_TEMPORARY:
        return &sim->engine->temporaries.items[sim->engine->progress.temporaries_at + var->slot];
    case IR_IN_CALL: return &sim->engine->results.items[var->slot];
    case IR_IN_CONST_FIELD:
    case IR_IN_C_CONSTANT: return &sim->engine->constants.items[var->slot];
    case IR_IN_FIELD: break;
    }
    UNREACHABLE();
}

/* Recurses as deep as the expression, which the front end caps. */
IrValue sim_evaluate(Sim *sim, uint32_t level, const IrExpr *expr) {
    switch (expr->op) {
    case IR_CONSTANT: return expr->value;
    case IR_DT: return (IrValue){.f = sim->engine->progress.dt};
    case IR_READ:
        if (expr->var->storage == IR_IN_FIELD) {
            return sim_read_external(sim, expr->var);
        }
        return *storage_of(sim, level, expr->var);
    case IR_SELECT:
        sim->work++;
        return sim_evaluate(sim, level,
                            expr->operands[sim_evaluate(sim, level, expr->operands[0]).i ? 1 : 2]);
    case IR_NOT:
    case IR_NEGATE:
    case IR_COMPLEMENT:
    case IR_ABS:
    case IR_TO_INT:
    case IR_TO_FLOAT:
    case IR_TO_ORDINAL:
    case IR_TO_MEMBER:
    case IR_LOOKUP:
    case IR_ADD:
    case IR_SUBTRACT:
    case IR_MULTIPLY:
    case IR_DIVIDE:
    case IR_REMAINDER:
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT:
    case IR_BIT_AND:
    case IR_BIT_OR:
    case IR_BIT_XOR:
    case IR_MIN:
    case IR_MAX:
    case IR_EQUAL:
    case IR_NOT_EQUAL:
    case IR_LESS:
    case IR_LESS_EQUAL:
    case IR_GREATER:
    case IR_GREATER_EQUAL:
    case IR_AND:
    case IR_OR: break;
    }
    sim->work++;
    IrValue left = sim_evaluate(sim, level, expr->operands[0]);
    if ((expr->op == IR_AND && !left.i) || (expr->op == IR_OR && left.i)) {
        return left;
    }
    IrValue right = {0};
    if (ir_operand_count(expr->op) == 2) {
        right = sim_evaluate(sim, level, expr->operands[1]);
    }
    return ir_apply(expr, left, right);
}

SimCountdown sim_start_countdown(Sim *sim, uint32_t level, const IrExpr *length) {
    IrValue value = sim_evaluate(sim, level, length);
    if (length->type == &ir_float) {
        return (SimCountdown){.seconds = (double)value.f};
    }
    return (SimCountdown){.ticks = t2_max(value.i, 1)};
}

static void assign(Sim *sim, uint32_t level, const IrInstr *instr) {
    IrValue value = sim_evaluate(sim, level, instr->value);
    if (instr->target->storage != IR_IN_FIELD) {
        *storage_of(sim, level, instr->target) = value;
    } else if (!sim->halt) {
        sim->game.write(sim->game.self, instr->target, ir_wrap(instr->target->width, value));
    }
}

static const SimValues *evaluate_arguments(Sim *sim, uint32_t level, IrExprs exprs) {
    SimValues *arguments = &sim->engine->call_arguments;
    sim_values_clear(sim->engine->arena, arguments, exprs.count);
    for (uint32_t i = 0; i < exprs.count; i++) {
        arguments->items[i] = sim_evaluate(sim, level, exprs.items[i]);
    }
    return arguments;
}

static void call_game(Sim *sim, uint32_t level, const IrInstr *instr) {
    const SimValues *arguments = evaluate_arguments(sim, level, instr->call.arguments);
    if (sim->halt) {
        return;
    }
    IrValue answer = sim->game.call(sim->game.self, instr->call.function, arguments->items);
    if (instr->target) {
        *storage_of(sim, level, instr->target) = sim_sanitize(instr->target->type, answer);
    }
}

/* The function's temporaries go on top of its caller's. */
static void enter_function(Sim *sim, uint32_t level, const IrInstr *instr) {
    SimEngine *engine = sim->engine;
    SimProgress *progress = &engine->progress;
    const SimValues *arguments = evaluate_arguments(sim, level, instr->invoke.arguments);
    VEC_PUSH(engine->arena, engine->callers,
             (SimCaller){progress->code, instr, progress->temporaries_at});
    progress->code = &instr->invoke.function->code;
    progress->temporaries_at = engine->temporaries.count;
    for (uint32_t i = 0; i < progress->code->temporaries.count; i++) {
        VEC_PUSH(engine->arena, engine->temporaries,
                 i < arguments->count ? arguments->items[i] : (IrValue){0});
    }
    sim->work += progress->code->temporaries.count / WORK_PER_STEP;
}

/* Returns where the caller goes on. */
static uint32_t leave_function(Sim *sim, uint32_t level, const IrInstr *instr) {
    SimEngine *engine = sim->engine;
    IrValue result = instr->value ? sim_evaluate(sim, level, instr->value) : (IrValue){0};
    SimCaller caller = engine->callers.items[--engine->callers.count];
    engine->temporaries.count = engine->progress.temporaries_at;
    engine->progress.code = caller.code;
    engine->progress.temporaries_at = caller.temporaries_at;
    if (caller.invoke->target) {
        *storage_of(sim, level, caller.invoke->target) = result;
    }
    return (uint32_t)(caller.invoke - caller.code->instrs.items) + 1;
}

const IrInstr *sim_outermost_instr(const Sim *sim) {
    const SimEngine *engine = sim->engine;
    return engine->callers.count > 0 ? engine->callers.items[0].invoke
                                     : engine->progress.running.instr;
}

Span sim_running_span(const Sim *sim) {
    return sim->engine->progress.running.instr->span;
}

static void arm_timer(Sim *sim, uint32_t level, const IrInstr *instr) {
    uint32_t index = sim_frame(sim_stack(sim), level)->timers_at + instr->handler->timer;
    sim_stack(sim)->timers.items[index] =
        (SimTimer){SIM_TIMER_COUNTING, sim_start_countdown(sim, level, instr->value)};
}

static bool begin_turn(Sim *sim, uint32_t level, const IrLoop *loop) {
    IrValue *turns = storage_of(sim, level, loop->limited_turns);
    if (turns->i >= loop->limit) {
        return false;
    }
    turns->i++;
    SimStack *stack = sim_stack(sim);
    if (loop->limited_turns->storage == IR_IN_FRAME &&
        (stack->lowest_turned == 0 || level < stack->lowest_turned)) {
        sim_mark_stack(sim);
        stack->lowest_turned = level;
    }
    return true;
}

static void end_turn(Sim *sim, uint32_t level, const IrCode *code, const IrInstr *instr) {
    if (instr->target) {
        assign(sim, level, instr);
    } else {
        sim_record_jump(sim, level, instr);
        sim_checkpoint(sim, level, instr, code);
    }
}

static bool spend_step(Sim *sim) {
    SimProgress *progress = &sim->engine->progress;
    sim->work++;
    if (++progress->steps > sim->step_budget ||
        (sim->work - progress->work_before) / WORK_PER_STEP > sim->step_budget) {
        sim->halt = SIM_HALT_BUDGET;
    }
    return !sim->halt;
}

/* `handler` is NULL for a body. */
static const IrInstr *execute(Sim *sim, uint32_t level, const IrHandler *handler, uint32_t at) {
    SimProgress *progress = &sim->engine->progress;
    progress->running.level = level;
    progress->running_state = sim_frame(sim_stack(sim), level)->state;
    while (!sim->halt) {
        const IrCode *code = progress->code;
        const IrInstr *instr = &code->instrs.items[at++];
        progress->running.instr = instr;
        if (!spend_step(sim)) {
            break;
        }
        switch (instr->op) {
        case IR_ASSIGN: assign(sim, level, instr); break;
        case IR_CALL: call_game(sim, level, instr); break;
        case IR_INVOKE:
            enter_function(sim, level, instr);
            at = 0;
            break;
        case IR_RETURN: at = leave_function(sim, level, instr); break;
        case IR_ARM: arm_timer(sim, level, instr); break;
        case IR_END_IF:
        case IR_LOOP: break;
        case IR_IF:
        case IR_WHILE: at = sim_evaluate(sim, level, instr->value).i ? at : instr->jump; break;
        case IR_END_LOOP:
            end_turn(sim, level, code, instr);
            at = instr->jump;
            break;
        case IR_LEFT:
            if (progress->left_by == instr->exit + 1) {
                progress->left_by = 0;
            } else {
                at = instr->jump;
            }
            break;
        case IR_ELSE:
        case IR_BREAK:
        case IR_CONTINUE: at = instr->jump; break;
        case IR_TURN:
            if (!begin_turn(sim, level, instr->loop)) {
                return instr;
            }
            break;
        case IR_ASSERT:
            if (!sim_evaluate(sim, level, instr->value).i) {
                return sim->halt ? NULL : instr;
            }
            break;
        case IR_GUARD:
            if (!sim_evaluate(sim, level, instr->value).i) {
                return sim->halt ? NULL : instr;
            }
            sim_note(sim, (SimNote){SIM_NOTE_HANDLER, handler->span,
                                    sim_frame(sim_stack(sim), level)->state, handler, NULL});
            break;
        case IR_YIELD:
        case IR_WAIT_TICKS:
        case IR_WAIT_SECONDS:
        case IR_AWAIT:
        case IR_FORK:
        case IR_LEAVE:
        case IR_STAY:
        case IR_PUSH:
        case IR_GOTO:
        case IR_POP:
        case IR_THROW:
        case IR_PASS:
        case IR_END: return instr;
        }
    }
    return NULL;
}

static void enter_code(Sim *sim, const IrCode *code) {
    sim->engine->progress.code = code;
    sim->engine->progress.temporaries_at = sim->engine->callers.count = 0;
    sim_values_clear(sim->engine->arena, &sim->engine->temporaries, code->temporaries.count);
    sim->work += code->temporaries.count / WORK_PER_STEP;
}

const IrInstr *sim_execute_body(Sim *sim, uint32_t at) {
    enter_code(sim, &VEC_LAST(sim_stack(sim)->frames).state->body);
    return execute(sim, sim_top(sim), NULL, at);
}

const IrInstr *sim_execute_handler(Sim *sim, uint32_t level, const IrHandler *handler) {
    if (sim->halt) {
        return NULL;
    }
    enter_code(sim, &handler->code);
    for (uint32_t i = 0; i < handler->bindings.count; i++) {
        if (handler->bindings.items[i]) {
            *storage_of(sim, level, handler->bindings.items[i]) =
                sim->engine->event_values.items[i];
        }
    }
    if (!handler->condition) {
        sim_note(sim, (SimNote){SIM_NOTE_HANDLER, handler->span,
                                sim_frame(sim_stack(sim), level)->state, handler, NULL});
    }
    return execute(sim, level, handler, 0);
}

bool sim_runs_newest(Sim *sim) {
    uint32_t level = sim->engine->progress.running.level;
    const IrState *own = sim_frame(sim_stack(sim), level)->state;
    for (const SimStack *stack = sim_stack(sim); stack; stack = stack->outer) {
        if (sim_has_begun(stack, level + 1, own, &sim->work)) {
            return false;
        }
        level = stack->parent_level;
    }
    return true;
}

const SimStack *sim_running_stack(const Sim *sim) {
    return sim_stack(sim);
}
