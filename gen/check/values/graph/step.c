#include "check/values/graph/step.h"

#include "check/values/graph/branch.h"
#include "check/values/graph/call.h"
#include "check/values/graph/dispatch.h"
#include "check/values/graph/fork.h"
#include "check/values/graph/size_change.h"
#include "check/values/program/footprint.h"

static const FlatOp *current_op(const Stepper *stepper) {
    return &stepper->program->ops.items[stepper->config.control.at];
}

static ValueRange evaluate(const Stepper *stepper, uint32_t expr) {
    return config_evaluate(&stepper->config, stepper->precision,
                           config_running_frame(&stepper->config), expr);
}

static ValueRange *value_of(const Stepper *stepper, uint32_t var) {
    return config_value(&stepper->config, stepper->precision,
                        config_running_frame(&stepper->config), var);
}

/* ---- Tests ---- */

static Orders possible_orders(const Stepper *stepper, const FlatOp *test) {
    Orders orders = range_compare(evaluate(stepper, test->left), evaluate(stepper, test->right));
    if (test->left == test->right) {
        orders &= ORDER_EQUAL | ORDER_NAN;
    }
    if (precision_follows(stepper->precision, test->var)) {
        orders &= ~(Orders)value_of(stepper, test->var)->low;
    }
    return orders;
}

static bool reads_followed(const Stepper *stepper, uint32_t expr) {
    const FlatExpr *root = &stepper->program->exprs.items[expr];
    return root->op == FLAT_READ && precision_follows(stepper->precision, root->var);
}

static bool can_narrow(const Stepper *stepper, uint32_t expr) {
    FlatExprOp op = stepper->program->exprs.items[expr].op;
    return op == FLAT_LOOKUP || op == FLAT_TO_ORDINAL || reads_followed(stepper, expr);
}

/* A range has no holes, so it remembers `x != 3` only as either `x < 3` or `x > 3`. */
static void add_outcome(const Stepper *stepper, const FlatOp *test, Orders orders,
                        Indices *choices) {
    if ((orders & ~(Orders)ORDER_NAN) == (ORDER_LESS | ORDER_GREATER) &&
        can_narrow(stepper, test->left) && range_is_single(evaluate(stepper, test->right))) {
        VEC_PUSH(stepper->arena, *choices, orders & ~(Orders)ORDER_LESS);
        VEC_PUSH(stepper->arena, *choices, ORDER_LESS);
    } else if (orders) {
        VEC_PUSH(stepper->arena, *choices, orders);
    }
}

/* Learns that an expression's value lies in `range`. */
static void narrow(Stepper *stepper, uint32_t expr, ValueRange range) {
    const FlatExpr *root = &stepper->program->exprs.items[expr];
    if (reads_followed(stepper, expr)) {
        ValueRange *value = value_of(stepper, root->var);
        *value = range_meet(*value, precision_round(stepper->precision, root->var, range));
        /* As in `x + 1 == x`, where each side asks another value of x. */
        if (range_is_empty(*value)) {
            *value = range_of_type(root->type);
            stepper->config.control.stage = STAGE_DEAD;
        }
    } else if (root->op == FLAT_LOOKUP) {
        ValueRange index = range_narrow_index(expr_table(stepper->program, root),
                                              evaluate(stepper, root->operands[0]), range);
        if (range_is_empty(index)) {
            stepper->config.control.stage = STAGE_DEAD;
        } else {
            narrow(stepper, root->operands[0], index);
        }
    } else if (root->op == FLAT_TO_ORDINAL || (root->op == FLAT_TO_MEMBER && range.low > 0)) {
        narrow(stepper, root->operands[0], range);
    } else if (root->op == FLAT_ABS && stepper->precision->has_rungs && range.low <= range.high &&
               range.high >= 0) {
        /* The least int is its own absolute value. */
        narrow(stepper, root->operands[0],
               (ValueRange){range.low < -range.high ? range.low : -range.high, range.high,
                            range.has_nan});
    } else if ((root->op == FLAT_ADD || root->op == FLAT_SUBTRACT) && root->type == &ir_int) {
        /* Both wrap, so each undoes the other. */
        IrExprOp inverse = root->op == FLAT_ADD ? IR_SUBTRACT : IR_ADD;
        if (reads_followed(stepper, root->operands[0])) {
            narrow(stepper, root->operands[0],
                   range_operate(inverse, &ir_int, range, evaluate(stepper, root->operands[1])));
        }
    }
}

static void learn(Stepper *stepper, const FlatOp *test, Orders orders) {
    ValueRange left = evaluate(stepper, test->left);
    ValueRange right = evaluate(stepper, test->right);
    narrow(stepper, test->left, range_narrow(left, orders, right));
    narrow(stepper, test->right, range_narrow(right, orders_mirrored(orders), left));
    if (precision_follows(stepper->precision, test->var)) {
        int32_t excluded = (int32_t)(ORDER_ANY & ~orders);
        *value_of(stepper, test->var) = (ValueRange){excluded, excluded, false};
    }
}

static void branch(Stepper *stepper, const FlatOp *test, Orders orders) {
    ConfigControl *control = &stepper->config.control;
    control->at = orders & test->orders ? control->at + 1 : test->jump;
    if (!orders) {
        control->stage = STAGE_DEAD; /* a fact and the ranges contradict each other */
    }
}

/* ---- Assignments ---- */

static void log_size_change(Stepper *stepper, uint32_t subject, uint32_t target, uint32_t expr) {
    if (stepper->moves) {
        SizeChange size_change =
            size_change_of_assignment(&stepper->config, stepper->precision,
                                      config_running_frame(&stepper->config), target, expr);
        dispatch_log(stepper,
                     (LinkMove){MOVE_SIZE_CHANGE, subject, size_change.source, size_change.orders});
    }
}

static void store(Stepper *stepper, uint32_t var, ValueRange range) {
    Precision *precision = stepper->precision;
    *value_of(stepper, var) = precision_round(precision, var, range);
    if (stepper->program->vars.items[var].kind != VAR_LOCAL) {
        VEC_EACH (uint32_t, fact, precision->globals.items[precision->slot_of[var]].facts) {
            stepper->config.values.items[*fact] = (ValueRange){0};
        }
    }
}

static void assign(Stepper *stepper, const FlatOp *op) {
    bool is_followed = precision_follows(stepper->precision, op->var);
    if (op->kind == OP_TURN) {
        Orders orders = op->step > 0 ? ORDER_GREATER : ORDER_LESS;
        dispatch_log(stepper, (LinkMove){MOVE_SIZE_CHANGE, op->var, op->var, orders});
    } else if (is_followed) {
        log_size_change(stepper, op->var, op->var, op->left);
    } else if (stepper->program->vars.items[op->var].is_counter) {
        dispatch_log(stepper, (LinkMove){MOVE_SIZE_CHANGE, op->var, NONE, ORDER_ANY});
    }
    if (is_followed) {
        store(stepper, op->var,
              op->left == NONE ? range_of_type(&ir_int) : evaluate(stepper, op->left));
    }
}

static void call_game(Stepper *stepper, const FlatOp *op) {
    config_forget(&stepper->config, stepper->precision, 1U << VAR_FIELD);
    if (op->var != NONE) {
        dispatch_log(stepper, (LinkMove){MOVE_SIZE_CHANGE, op->var, NONE, ORDER_ANY});
    }
    if (precision_follows(stepper->precision, op->var)) {
        store(stepper, op->var, range_of_type(stepper->program->vars.items[op->var].type));
    }
}

static void evaluate_arguments(Stepper *stepper, uint32_t index) {
    const FlatSequence *sequence = &stepper->program->sequences.items[index];
    stepper->config.arguments.count = 0;
    for (uint32_t i = 0; i < sequence->params.count; i++) {
        uint32_t param = sequence->params.items[i];
        uint32_t subject = stepper->program->vars.count + i;
        ValueRange value = {0};
        if (precision_follows(stepper->precision, param)) {
            log_size_change(stepper, subject, NONE, sequence->arguments.items[i]);
            value = precision_round(stepper->precision, param,
                                    evaluate(stepper, sequence->arguments.items[i]));
        } else {
            dispatch_log(stepper, (LinkMove){MOVE_SIZE_CHANGE, subject, NONE, ORDER_ANY});
        }
        VEC_PUSH(stepper->arena, stepper->config.arguments, value);
    }
}

/* ---- Running ---- */

static void log_op(Stepper *stepper, LinkMoveKind kind) {
    dispatch_log(stepper, (LinkMove){kind, stepper->config.control.at,
                                     config_running_frame(&stepper->config), 0});
}

/* Returns false, having done nothing, if the test can go either way. */
static bool run_test(Stepper *stepper, const FlatOp *test) {
    Orders orders = possible_orders(stepper, test);
    if ((orders & test->orders) && (orders & ~test->orders)) {
        return false;
    }
    branch(stepper, test, orders);
    return true;
}

/* Returns false, having done nothing, if the edge ends at this operation. */
static bool run_op(Stepper *stepper, const FlatOp *op) {
    ConfigControl *control = &stepper->config.control;
    stepper->work += op->weight;
    bool skips = op->kind == OP_REGION && precision_skips(stepper->precision, control->at);
    if (op->kind != OP_CUTPOINT && op->kind != OP_TEST && op->kind != OP_BRANCHES) {
        log_op(stepper, skips ? MOVE_SKIP : MOVE_OP);
    }
    switch (op->kind) {
    case OP_CUTPOINT:
    case OP_FAIL: return false;
    case OP_TEST: return run_test(stepper, op);
    case OP_BRANCHES: return fork_advance(stepper);
    case OP_NOTE: control->at++; break;
    case OP_REGION: control->at = skips ? op->jump : control->at + 1; break;
    case OP_JUMP: control->at = op->jump; break;
    case OP_ASSIGN:
    case OP_TURN:
        assign(stepper, op);
        control->at++;
        break;
    case OP_CALL:
        call_game(stepper, op);
        control->at++;
        break;
    case OP_PUSH:
    case OP_GOTO:
        evaluate_arguments(stepper, op->sequence);
        dispatch_op(stepper, op);
        break;
    case OP_WAIT:
    case OP_KEEP_WAITING:
    case OP_TAKE:
    case OP_FORK:
    case OP_JOIN:
    case OP_LEAVE:
    case OP_POP:
    case OP_THROW:
    case OP_DECLINE:
    case OP_PASS:
    case OP_END: dispatch_op(stepper, op); break;
    }
    return true;
}

/* Every way back in the code passes a cutpoint, so this ends. */
static void run(Stepper *stepper) {
    while (stepper->config.control.stage == STAGE_RUN && run_op(stepper, current_op(stepper))) {
    }
    config_forget_dead(&stepper->config, stepper->precision);
    branch_settle(stepper);
}

Stepper step_new(Arena *arena, Precision *precision, bool ends_at_waits) {
    const FlatProgram *program = precision->program;
    return (Stepper){.arena = arena,
                     .program = program,
                     .precision = precision,
                     .ends_at_waits = ends_at_waits,
                     .choice_of_event =
                         ARENA_ARRAY(arena, uint32_t, program->machine->events.count),
                     .work = program->ops.count / 4 /* for the precision */};
}

void step_from_nothing(Stepper *stepper) {
    Config *config = &stepper->config;
    config->control = (ConfigControl){.scan = NO_SCAN, .paused = NO_SCAN};
    config->round = (ForkRound){0};
    config->place = (BranchPlace){0};
    config->frames.count = config->values.count = config->arguments.count = 0;
    VEC_EACH (const FollowedGlobal, global, stepper->precision->globals) {
        VEC_PUSH(stepper->arena, config->values, global->unknown);
    }
}

void step_from_start(Stepper *stepper) {
    step_from_nothing(stepper);
    for (uint32_t slot = 0; slot < stepper->precision->globals.count; slot++) {
        const FlatVar *var =
            &stepper->program->vars.items[stepper->precision->globals.items[slot].var];
        if (var->kind == VAR_MACHINE || var->kind == VAR_DT) {
            stepper->config.values.items[slot] =
                range_of_value(var->type, var->declared ? var->declared->first : (IrValue){0});
        }
    }
    evaluate_arguments(stepper, START_SEQUENCE);
    dispatch_sequence(stepper, START_SEQUENCE);
    run(stepper);
}

void step_from_cutpoint(Stepper *stepper, uint32_t at) {
    const FlatOp *cutpoint = &stepper->program->ops.items[at];
    step_from_nothing(stepper);
    config_push_frame(&stepper->config, stepper->precision,
                      (ConfigFrame){.state = cutpoint->state, .point = NONE});
    stepper->config.control.at = at;
    /* Only a signal's handler can be part of a cycle that leaves it, so any may pass for one. */
    if (cutpoint->handler) {
        stepper->config.control.scan = (HandlerScan){CAUSE_SIGNAL, NONE, 0, 0, NONE};
    }
    if (cutpoint->kind != OP_CUTPOINT) {
        run(stepper);
    }
}

static void add_event(const Stepper *stepper, uint32_t event, Indices *choices) {
    uint32_t *listed_at = &stepper->choice_of_event[event];
    if (*listed_at >= choices->count || choices->items[*listed_at] != event) {
        *listed_at = choices->count;
        VEC_PUSH(stepper->arena, *choices, event);
    }
}

static void list_inputs(const Stepper *stepper, Indices *choices) {
    const IrInstr *wait = stepper->program->ops.items[VEC_LAST(stepper->config.frames).point].instr;
    VEC_PUSH(stepper->arena, *choices, NONE);
    if (wait && wait->op == IR_AWAIT) { /* a frozen branch may stand at an OP_TAKE */
        add_event(stepper, wait->handler->event->index, choices);
    }
    VEC_EACH (const ConfigFrame, frame, stepper->config.frames) {
        const FlatFork *fork = frame_fork(frame, stepper->program);
        for (uint32_t i = 0; fork && i < fork->events.count; i++) {
            if (!frame->frozen_by ||
                footprint_has(fork->footprint, DEED_KEEP, fork->events.items[i])) {
                add_event(stepper, fork->events.items[i], choices);
            }
        }
        uint32_t kept = frame_frozen_for(frame, stepper->program);
        if (kept != NONE) {
            add_event(stepper, kept, choices);
        }
        VEC_EACH (const FlatHandler, handler,
                  stepper->program->states.items[frame->state].handlers) {
            if (handler->cause == CAUSE_EVENT && !frame->is_deaf) {
                add_event(stepper, handler->event, choices);
            }
        }
    }
}

void step_list_choices(const Stepper *stepper, Indices *choices) {
    const FlatOp *op = current_op(stepper);
    choices->count = 0;
    if (stepper->config.control.stage == STAGE_REST) {
        list_inputs(stepper, choices);
        if (stepper->config.place.mode == MODE_ALONE) {
            branch_list_inputs(stepper, choices);
        }
        VEC_EACH (uint32_t, sweep, stepper->precision->sweeps) {
            VEC_PUSH(stepper->arena, *choices, *sweep);
        }
    } else if (stepper->config.control.stage == STAGE_HANDOVER || op->kind == OP_CUTPOINT) {
        VEC_PUSH(stepper->arena, *choices, 0);
    } else if (op->kind == OP_BRANCHES) {
        fork_list_choices(stepper, choices);
    } else if (op->kind == OP_FAIL) {
        if (op->jump != NONE) {
            VEC_PUSH(stepper->arena, *choices, 0);
        }
    } else {
        Orders orders = possible_orders(stepper, op);
        add_outcome(stepper, op, orders & op->orders, choices);
        add_outcome(stepper, op, orders & ~op->orders, choices);
    }
}

void step_choose(Stepper *stepper, uint32_t choice) {
    const FlatOp *op = current_op(stepper);
    if (stepper->config.control.stage == STAGE_REST) {
        (stepper->config.place.mode == MODE_ALONE ? branch_take_input : dispatch_input)(stepper,
                                                                                        choice);
    } else if (stepper->config.control.stage == STAGE_HANDOVER) {
        branch_hand_over(stepper);
    } else if (op->kind == OP_BRANCHES) {
        fork_choose(stepper, choice);
    } else if (op->kind == OP_CUTPOINT) {
        stepper->config.control.at++;
    } else if (op->kind == OP_FAIL) {
        stepper->config.control.at = op->jump;
    } else {
        learn(stepper, op, choice);
        branch(stepper, op, choice);
    }
    run(stepper);
}

void step_enter(Stepper *stepper) {
    (stepper->config.round.order != ORDER_NONE ? fork_enter : call_enter)(stepper);
    run(stepper);
}

void step_return(Stepper *stepper, const Config *exit) {
    Config *config = &stepper->config;
    bool is_of_branch = config->round.order != ORDER_NONE;
    stepper->has_arrived = exit->control.has_waited && config_rests_at_wait(exit);
    stepper->has_begun = !is_of_branch || exit->place.has_begun;
    config->place.has_begun |= stepper->has_begun && !config_rests_at_wait(config) &&
                               stepper->program->machine->steps_limit.value > 0;
    if (is_of_branch) {
        fork_return(stepper, exit);
    } else if (exit->control.change.kind == CHANGE_WAIT) {
        branch_wait_beneath(stepper, exit);
    } else {
        call_return(stepper, exit);
    }
    run(stepper);
}
