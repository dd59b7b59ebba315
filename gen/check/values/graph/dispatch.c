#include "check/values/graph/dispatch.h"

#include "base/unreachable.h"
#include "check/values/program/footprint.h"

#define KIND(kind) (1U << (kind))

static void scan_on(Stepper *stepper);

void dispatch_log(Stepper *stepper, LinkMove move) {
    if (stepper->moves) {
        VEC_PUSH(stepper->arena, *stepper->moves, move);
    }
}

static ConfigFrame *top_frame(Stepper *stepper) {
    return &VEC_LAST(stepper->config.frames);
}

static void go_to_stage(Stepper *stepper, ConfigStage stage, uint32_t at) {
    ConfigControl *control = &stepper->config.control;
    control->stage = stage;
    control->at = at;
    control->scan = NO_SCAN;
}

/* Runs the top frame's body from just past its point. */
static void wake(Stepper *stepper) {
    go_to_stage(stepper, STAGE_RUN, top_frame(stepper)->point + 1);
    top_frame(stepper)->point = NONE;
}

static void rest(Stepper *stepper) {
    go_to_stage(stepper, STAGE_REST, 0);
    stepper->config.control.has_yielded &= stepper->config.place.mode != MODE_OUTERMOST;
    if (config_rests_at_wait(&stepper->config)) {
        config_forget(&stepper->config, stepper->precision,
                      KIND(VAR_FIELD) | KIND(VAR_CONST_FIELD) | KIND(VAR_DT) |
                          KIND(VAR_EVENT_VALUE));
    }
}

/* Nobody on this stack has taken the event. */
static void decline(Stepper *stepper) {
    stepper->config.place.is_declined = stepper->config.place.mode == MODE_PRODUCT;
    rest(stepper);
}

static bool tick_is_due(const Stepper *stepper) {
    return stepper->config.control.tick_goes_on || stepper->config.place.tick_is_due;
}

static const FlatFork *top_fork(Stepper *stepper) {
    return frame_fork(top_frame(stepper), stepper->program);
}

static bool top_fork_is(Stepper *stepper, FootprintTrait trait) {
    return top_fork(stepper) && footprint_is(top_fork(stepper)->footprint, trait);
}

/* The top frame gives its branches an order. It goes on in end_round. */
static void begin_round(Stepper *stepper, BranchOrder order, uint32_t event) {
    stepper->config.round =
        (ForkRound){.order = order, .event = event, .is_held = order != ORDER_START};
    go_to_stage(stepper, STAGE_RUN, top_frame(stepper)->point + 1);
}

/* A result is read before any state waits or begins, so an older one need tell no nodes apart. */
static void forget_results(Stepper *stepper) {
    if (stepper->program->machine->results.count > 0) {
        config_forget(&stepper->config, stepper->precision, KIND(VAR_RESULT));
    }
}

/* ---- Sequences ---- */

void dispatch_begin(Stepper *stepper) {
    Config *config = &stepper->config;
    ConfigFrame pending = *top_frame(stepper);
    FlatEntry entry = stepper->program->sequences.items[pending.point].entries.items[pending.entry];
    const FlatState *state = &stepper->program->states.items[entry.state];
    config_drop_frame(config);
    config_push_frame(config, stepper->precision,
                      (ConfigFrame){.state = entry.state, .point = NONE});
    VEC_EACH (uint32_t, var, stepper->precision->locals[entry.state]) {
        uint32_t index = *var - state->first_var;
        *config_value(config, stepper->precision, config_top(config), *var) =
            index < state->declared->param_count
                ? config->arguments.items[entry.first_argument + index]
                : (ValueRange){0};
    }
    config->arguments.count = 0;
    forget_results(stepper);
    stepper->has_begun = true;
    dispatch_log(stepper, (LinkMove){MOVE_BEGIN, pending.point, pending.entry, 0});
    go_to_stage(stepper, STAGE_RUN, state->entry);
}

/* Every state of a sequence but the last runs above it; the last takes its place. */
static void continue_sequence(Stepper *stepper) {
    const ConfigFrame *top = top_frame(stepper);
    if (top->entry + 1 == stepper->program->sequences.items[top->point].entries.count) {
        dispatch_begin(stepper);
    } else {
        stepper->config.control.change =
            (StackChange){CHANGE_PUSH, config_top(&stepper->config), NONE};
        go_to_stage(stepper, STAGE_CALL, 0);
    }
}

void dispatch_sequence(Stepper *stepper, uint32_t sequence) {
    stepper->config.control.change = (StackChange){0};
    config_push_frame(&stepper->config, stepper->precision,
                      (ConfigFrame){.state = NONE, .point = sequence});
    dispatch_log(stepper, (LinkMove){.kind = MOVE_SEQUENCE});
    continue_sequence(stepper);
}

/* ---- Searching for handlers ---- */

static void begin_scan(Stepper *stepper, HandlerCause cause, uint32_t event, uint32_t frame) {
    stepper->config.control.scan = (HandlerScan){cause, event, frame, 0, NONE};
    scan_on(stepper);
}

static bool is_barrier(const Stepper *stepper, uint32_t frame) {
    return config_state(&stepper->config, stepper->program, frame)->declared->is_modal &&
           !stepper->config.frames.items[frame].is_deaf;
}

static void begin_tick_step(Stepper *stepper, HandlerCause cause) {
    uint32_t lowest = config_top(&stepper->config);
    while (lowest > 0 && !is_barrier(stepper, lowest)) {
        lowest--;
    }
    stepper->config.control.tick_goes_on = cause == CAUSE_WHEN;
    begin_scan(stepper, cause, 0, lowest);
}

/* The top frame stands at a wait, so what the last input or handler set off has come to an end. */
static void arrive(Stepper *stepper) {
    ConfigControl *control = &stepper->config.control;
    stepper->has_arrived = config_rests_at_wait(&stepper->config);
    control->has_waited = true;
    forget_results(stepper);
    if (stepper->ends_at_waits && stepper->config.place.mode == MODE_OUTERMOST) {
        go_to_stage(stepper, STAGE_DEAD, 0);
    } else if (control->paused.cause != NONE) {
        control->scan = control->paused;
        control->paused = NO_SCAN;
        scan_on(stepper);
    } else if (control->tick_goes_on) {
        begin_tick_step(stepper, CAUSE_TICK);
    } else {
        rest(stepper);
    }
}

/* A tick runs the code after a timed wait. A `yield` does not count the tick that began it. */
static void count_wait(Stepper *stepper) {
    IrOp wait = stepper->program->ops.items[top_frame(stepper)->point].instr->op;
    if (wait == IR_FORK) {
        begin_round(stepper, ORDER_TICK, 0);
        return;
    }
    bool has_yielded = stepper->config.control.has_yielded;
    stepper->config.control.has_yielded = false;
    if (wait == IR_YIELD ? !has_yielded : wait == IR_WAIT_TICKS || wait == IR_WAIT_SECONDS) {
        wake(stepper);
    } else {
        rest(stepper);
    }
}

/* The top frame has run its exit hooks. */
static void remove_top(Stepper *stepper) {
    Config *config = &stepper->config;
    StackChange change = config->control.change;
    config_drop_frame(config);
    if (change.kind == CHANGE_GOTO && change.frame == config->frames.count) {
        dispatch_sequence(stepper, change.what);
    } else {
        go_to_stage(stepper, STAGE_EXIT, 0);
    }
}

static void go_on_if_kept(Stepper *stepper) {
    if (stepper->program->ops.items[top_frame(stepper)->point].kind == OP_TAKE) {
        wake(stepper);
    } else if (top_fork_is(stepper, KEEPS_EVENTS)) {
        begin_round(stepper, ORDER_GO_ON, 0);
    } else {
        arrive(stepper);
    }
}

/* The top frame and its branches have run their `on resumed` hooks. */
static void thaw(Stepper *stepper) {
    bool is_from_outside = top_frame(stepper)->frozen_by == FROZEN_FROM_OUTSIDE;
    top_frame(stepper)->frozen_by = 0;
    (is_from_outside ? rest : go_on_if_kept)(stepper);
}

/* The top frame and its branches have run their `on interrupted` hooks. */
static void freeze(Stepper *stepper) {
    StackChange *change = &stepper->config.control.change;
    if (change->kind == CHANGE_FREEZE) {
        *change = (StackChange){0};
        top_frame(stepper)->frozen_by = FROZEN_FROM_OUTSIDE;
        rest(stepper);
    } else {
        top_frame(stepper)->frozen_by = change->frame + 1;
        go_to_stage(stepper, STAGE_CALL, 0);
    }
}

static void tell_interrupted(Stepper *stepper) {
    if (top_fork_is(stepper, MINDS_FREEZING)) {
        begin_round(stepper, ORDER_FREEZE, 0);
    } else {
        begin_scan(stepper, CAUSE_INTERRUPTED, 0, config_top(&stepper->config));
    }
}

static void end_scan(Stepper *stepper) {
    ConfigControl *control = &stepper->config.control;
    switch ((HandlerCause)control->scan.cause) {
    case CAUSE_EVENT:
        if (stepper->program->machine->events.items[control->scan.event]->is_kept) {
            begin_scan(stepper, CAUSE_KEPT, control->scan.event, config_top(&stepper->config));
        } else {
            decline(stepper);
        }
        break;
    case CAUSE_KEPT: decline(stepper); break;
    case CAUSE_SIGNAL:
        control->change = (StackChange){CHANGE_THROW, control->scan.frame, control->scan.event};
        dispatch_leave(stepper);
        break;
    case CAUSE_WHEN: begin_tick_step(stepper, CAUSE_TICK); break;
    case CAUSE_TICK: begin_tick_step(stepper, CAUSE_COUNT); break;
    case CAUSE_COUNT: begin_tick_step(stepper, CAUSE_DUE); break;
    case CAUSE_DUE: count_wait(stepper); break;
    case CAUSE_EXIT: remove_top(stepper); break;
    case CAUSE_INTERRUPTED: freeze(stepper); break;
    case CAUSE_RESUMED:
        if (top_fork_is(stepper, MINDS_FREEZING)) {
            begin_round(stepper, ORDER_THAW, 0);
        } else {
            thaw(stepper);
        }
        break;
    }
}

/* The frame that a search goes on to, or NONE. */
static uint32_t next_frame(const Stepper *stepper, const HandlerScan *scan) {
    const Config *config = &stepper->config;
    switch ((HandlerCause)scan->cause) {
    case CAUSE_EVENT: {
        bool is_held = is_barrier(stepper, scan->frame) && scan->passing_group == NONE;
        return is_held || scan->frame == 0 ? NONE : scan->frame - 1;
    }
    case CAUSE_KEPT: return scan->frame == 0 ? NONE : scan->frame - 1;
    case CAUSE_INTERRUPTED: {
        StackChange change = config->control.change;
        uint32_t lowest = change.kind == CHANGE_FREEZE ? 0 : change.frame + 1;
        return scan->frame > lowest ? scan->frame - 1 : NONE;
    }
    case CAUSE_SIGNAL:
    case CAUSE_WHEN:
    case CAUSE_TICK:
    case CAUSE_COUNT:
    case CAUSE_DUE:
    case CAUSE_EXIT:
    case CAUSE_RESUMED: return scan->frame < config_top(config) ? scan->frame + 1 : NONE;
    }
    UNREACHABLE();
}

/* Runs the condition of a frozen await, or a round of a frozen fork. Either is asked as if it were
 * its frame's one handler. */
static bool enter_frozen_await(Stepper *stepper) {
    ConfigControl *control = &stepper->config.control;
    const ConfigFrame *frame = &stepper->config.frames.items[control->scan.frame];
    const FlatFork *fork = frame_frozen_fork(frame, stepper->program);
    if (control->scan.next_handler++ > 0 ||
        (!fork && frame_frozen_for(frame, stepper->program) != control->scan.event)) {
        return false;
    }
    if (fork) {
        stepper->config.round =
            (ForkRound){.order = ORDER_KEEP, .event = control->scan.event, .is_held = true};
    }
    control->stage = STAGE_RUN;
    control->at = frame->point + 1;
    return true;
}

static bool enter_next_handler(Stepper *stepper) {
    Config *config = &stepper->config;
    HandlerScan *scan = &config->control.scan;
    if (scan->cause == CAUSE_KEPT) {
        return enter_frozen_await(stepper);
    }
    if (config->frames.items[scan->frame].is_deaf) {
        return false;
    }
    bool is_about_interrupt = scan->cause == CAUSE_INTERRUPTED || scan->cause == CAUSE_RESUMED;
    if (is_about_interrupt && scan->frame < config_top(config) &&
        config->frames.items[scan->frame].frozen_by) {
        return false; /* it was stopped before this interrupt, and stays so after it */
    }
    const FlatState *state = config_state(&stepper->config, stepper->program, scan->frame);
    while (scan->next_handler < state->handlers.count) {
        const FlatHandler *handler = &state->handlers.items[scan->next_handler++];
        stepper->work++;
        if (handler->cause == scan->cause && handler->event == scan->event &&
            handler->group != scan->passing_group) {
            config->control.stage = STAGE_RUN;
            config->control.at = handler->entry;
            return true;
        }
    }
    return false;
}

static void scan_on(Stepper *stepper) {
    HandlerScan *scan = &stepper->config.control.scan;
    while (!enter_next_handler(stepper)) {
        uint32_t frame = next_frame(stepper, scan);
        if (frame == NONE) {
            end_scan(stepper);
            return;
        }
        *scan = (HandlerScan){scan->cause, scan->event, frame, 0, NONE};
    }
}

static void offer_event(Stepper *stepper, uint32_t event) {
    const IrInstr *wait = stepper->program->ops.items[top_frame(stepper)->point].instr;
    if (wait->op == IR_FORK) {
        begin_round(stepper, ORDER_SEND, event);
    } else if (wait->op == IR_AWAIT && wait->handler->event->index == event) {
        wake(stepper);
    } else {
        begin_scan(stepper, CAUSE_EVENT, event, config_top(&stepper->config));
    }
}

void dispatch_input(Stepper *stepper, uint32_t event) {
    Config *config = &stepper->config;
    dispatch_log(stepper, (LinkMove){.kind = MOVE_INPUT, .what = event});
    if (event == NONE) {
        begin_tick_step(stepper, CAUSE_WHEN);
        return;
    }
    if (precision_follows(stepper->precision, THE_DT)) {
        *config_value(config, stepper->precision, 0, THE_DT) = (ValueRange){0};
    }
    if (is_sweep(event)) {
        config->control.change = (StackChange){CHANGE_THROW, config_top(config), event};
        dispatch_leave(stepper);
        return;
    }
    offer_event(stepper, event);
}

void dispatch_order(Stepper *stepper, BranchOrder order, uint32_t event) {
    Config *config = &stepper->config;
    switch (order) {
    case ORDER_TICK: begin_tick_step(stepper, CAUSE_WHEN); break;
    case ORDER_SEND: offer_event(stepper, event); break;
    case ORDER_GO_ON: go_on_if_kept(stepper); break;
    case ORDER_FREEZE:
        config->control.change = (StackChange){CHANGE_FREEZE, NONE, 0};
        tell_interrupted(stepper);
        break;
    case ORDER_KEEP: begin_scan(stepper, CAUSE_KEPT, event, config_top(config)); break;
    case ORDER_THAW:
        if (top_frame(stepper)->frozen_by) {
            begin_scan(stepper, CAUSE_RESUMED, 0, 0);
        } else {
            rest(stepper); /* it did not mind */
        }
        break;
    case ORDER_STOP:
        config->control.change = (StackChange){CHANGE_STOP, NONE, event};
        dispatch_leave(stepper);
        break;
    case ORDER_NONE:
    case ORDER_START: UNREACHABLE();
    }
}

/* ---- Changes to the stack ---- */

void dispatch_leave(Stepper *stepper) {
    ConfigControl *control = &stepper->config.control;
    StackChange change = control->change;
    uint32_t top = config_top(&stepper->config);
    if (top_frame(stepper)->state == NONE) {
        if (change.frame == top) {
            control->change.kind = CHANGE_THROW; /* only a signal aims at a sequence */
        }
        remove_top(stepper);
    } else if (change.kind == CHANGE_OFFER && change.frame == top) {
        control->change = (StackChange){0};
        begin_scan(stepper, CAUSE_SIGNAL, change.what, top);
    } else if (top_fork_is(stepper, HAS_EXIT_HOOK)) {
        begin_round(stepper, ORDER_STOP, is_sweep(change.what) ? change.what : 0);
    } else {
        control->paused = NO_SCAN;
        control->has_yielded = false;
        top_frame(stepper)->point = NONE;
        bool only_looks = change.what == SWEEP_DRAW || change.what == SWEEP_LOAD;
        begin_scan(stepper, CAUSE_EXIT, only_looks ? change.what : 0, top);
    }
}

void dispatch_resume(Stepper *stepper) {
    ConfigFrame *top = top_frame(stepper);
    uint32_t index = config_top(&stepper->config);
    stepper->config.control.change = (StackChange){0};
    if (top->state == NONE) {
        top->entry++;
        continue_sequence(stepper);
    } else if (top->point == NONE) {
        /* It began at a handler's cutpoint. A cycle through the body has a cutpoint there too. */
        go_to_stage(stepper, STAGE_DEAD, 0);
    } else if (top->frozen_by) {
        begin_scan(stepper, CAUSE_RESUMED, 0, top->frozen_by < index ? top->frozen_by : index);
    } else {
        wake(stepper);
    }
}

static void push(Stepper *stepper) {
    ConfigControl *control = &stepper->config.control;
    uint32_t cause = control->scan.cause;
    if (cause == NONE) {
        top_frame(stepper)->point = control->at;
    } else if (cause == CAUSE_WHEN || cause == CAUSE_DUE) {
        control->paused = control->scan;
    }
    if (cause == NONE || cause == CAUSE_SIGNAL) {
        go_to_stage(stepper, STAGE_CALL, 0);
    } else {
        tell_interrupted(stepper);
    }
}

static void begin_change(Stepper *stepper, StackChangeKind kind, uint32_t what) {
    Config *config = &stepper->config;
    config->control.change = (StackChange){kind, config_running_frame(config), what};
    config_forget(config, stepper->precision, KIND(VAR_EVENT_VALUE));
    if (kind == CHANGE_PUSH) {
        push(stepper);
    } else {
        dispatch_leave(stepper);
    }
}

static void keep_waiting(Stepper *stepper, uint32_t point) {
    const IrInstr *wait = stepper->program->ops.items[point].instr;
    if (stepper->config.control.scan.cause == CAUSE_KEPT) {
        scan_on(stepper);
        return;
    }
    top_frame(stepper)->point = point;
    if (wait->op == IR_AWAIT && !stepper->ends_at_waits) {
        begin_scan(stepper, CAUSE_EVENT, wait->handler->event->index, config_top(&stepper->config));
    } else {
        arrive(stepper);
    }
}

static void take_event(Stepper *stepper) {
    ConfigControl *control = &stepper->config.control;
    if (control->scan.cause == CAUSE_KEPT) {
        stepper->config.frames.items[control->scan.frame].point = control->at;
        rest(stepper);
    } else {
        control->at++;
    }
}

/* ---- The end of a round ---- */

static void go_past_fork(Stepper *stepper, ForkRound round) {
    ConfigControl *control = &stepper->config.control;
    control->has_yielded = false;
    top_frame(stepper)->point =
        control->at + (round.ending == CHANGE_LEAVE ? 1 + round.ending_what : 0);
    if (round.ending == CHANGE_THROW) {
        begin_scan(stepper, CAUSE_SIGNAL, round.ending_what, config_top(&stepper->config));
    } else {
        wake(stepper);
    }
}

static void end_round(Stepper *stepper, const FlatFork *fork) {
    Config *config = &stepper->config;
    ForkRound round = config->round;
    config->round = (ForkRound){0};
    VEC_EACH (uint32_t, mirror, fork->mirrors) {
        config_forget_var(config, stepper->precision, *mirror);
    }
    if (round.is_taken) {
        rest(stepper);
        return;
    }
    switch ((BranchOrder)round.order) {
    case ORDER_START:
    case ORDER_GO_ON:
        config->control.has_yielded |= tick_is_due(stepper);
        arrive(stepper);
        break;
    case ORDER_TICK:
        config->control.has_yielded = false;
        rest(stepper);
        break;
    case ORDER_SEND: begin_scan(stepper, CAUSE_EVENT, round.event, config_top(config)); break;
    case ORDER_FREEZE: begin_scan(stepper, CAUSE_INTERRUPTED, 0, config_top(config)); break;
    case ORDER_KEEP: scan_on(stepper); break;
    case ORDER_THAW: thaw(stepper); break;
    case ORDER_STOP:
        if (round.ending != CHANGE_NONE) {
            dispatch_log(stepper,
                         (LinkMove){MOVE_OVER, fork->stacks, round.ending_what, round.ending});
            go_past_fork(stepper, round);
        } else {
            top_frame(stepper)->point = NONE;
            dispatch_leave(stepper);
        }
        break;
    case ORDER_NONE: UNREACHABLE();
    }
}

void dispatch_op(Stepper *stepper, const FlatOp *op) {
    ConfigControl *control = &stepper->config.control;
    switch (op->kind) {
    case OP_WAIT:
        top_frame(stepper)->point = control->at;
        control->has_yielded = tick_is_due(stepper) && op->instr->op == IR_YIELD;
        arrive(stepper);
        break;
    case OP_KEEP_WAITING: keep_waiting(stepper, op->jump); break;
    case OP_TAKE: take_event(stepper); break;
    case OP_FORK:
        top_frame(stepper)->point = control->at;
        control->has_yielded = false;
        begin_round(stepper, ORDER_START, 0);
        break;
    case OP_JOIN: end_round(stepper, &stepper->program->forks.items[op->fork]); break;
    case OP_LEAVE: begin_change(stepper, CHANGE_LEAVE, op->instr->exit); break;
    case OP_PUSH: begin_change(stepper, CHANGE_PUSH, op->sequence); break;
    case OP_GOTO: begin_change(stepper, CHANGE_GOTO, op->sequence); break;
    case OP_POP: begin_change(stepper, CHANGE_POP, 0); break;
    case OP_THROW: begin_change(stepper, CHANGE_THROW, op->instr->signal->index); break;
    case OP_PASS:
        control->scan.passing_group = op->handler->group;
        scan_on(stepper);
        break;
    case OP_DECLINE: scan_on(stepper); break;
    case OP_END:
        if (control->scan.cause == CAUSE_EVENT) {
            rest(stepper);
        } else if (control->scan.cause == CAUSE_SIGNAL) {
            dispatch_resume(stepper);
        } else {
            scan_on(stepper);
        }
        break;
    case OP_NOTE:
    case OP_CUTPOINT:
    case OP_REGION:
    case OP_JUMP:
    case OP_TEST:
    case OP_BRANCHES:
    case OP_ASSIGN:
    case OP_TURN:
    case OP_FAIL:
    case OP_CALL: UNREACHABLE();
    }
}
