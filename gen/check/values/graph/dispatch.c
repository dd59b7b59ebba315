#include "check/values/graph/dispatch.h"

#include "base/unreachable.h"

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
    stepper->config.control.has_yielded = false;
    config_forget(&stepper->config, stepper->precision,
                  KIND(VAR_FIELD) | KIND(VAR_CONST_FIELD) | KIND(VAR_DT) | KIND(VAR_EVENT_VALUE));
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
    stepper->has_arrived = true;
    control->has_waited = true;
    forget_results(stepper);
    if (stepper->ends_at_waits) {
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

/* Whether a tick runs the code after a wait. A `yield` does not count the tick that began it. */
static bool tick_reaches(IrOp wait, bool has_yielded) {
    switch (wait) {
    case IR_WAIT_TICKS:
    case IR_WAIT_SECONDS: return true;
    case IR_YIELD: return !has_yielded;
    case IR_AWAIT:
    case IR_STAY: return false;
    case IR_ASSIGN:
    case IR_CALL:
    case IR_INVOKE:
    case IR_RETURN:
    case IR_ARM:
    case IR_ASSERT:
    case IR_IF:
    case IR_ELSE:
    case IR_END_IF:
    case IR_LOOP:
    case IR_WHILE:
    case IR_TURN:
    case IR_END_LOOP:
    case IR_BREAK:
    case IR_CONTINUE:
    case IR_PUSH:
    case IR_GOTO:
    case IR_POP:
    case IR_THROW:
    case IR_GUARD:
    case IR_PASS:
    case IR_END: break;
    }
    UNREACHABLE();
}

static void count_wait(Stepper *stepper) {
    IrOp wait = stepper->program->ops.items[top_frame(stepper)->point].instr->op;
    bool has_yielded = stepper->config.control.has_yielded;
    stepper->config.control.has_yielded = false;
    if (tick_reaches(wait, has_yielded)) {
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

/* The top frame has run its `on resumed` hooks. */
static void thaw(Stepper *stepper) {
    top_frame(stepper)->frozen_by = 0;
    if (stepper->program->ops.items[top_frame(stepper)->point].kind == OP_TAKE) {
        wake(stepper);
    } else {
        arrive(stepper);
    }
}

static void end_scan(Stepper *stepper) {
    ConfigControl *control = &stepper->config.control;
    switch ((HandlerCause)control->scan.cause) {
    case CAUSE_EVENT:
        if (stepper->program->machine->events.items[control->scan.event]->is_kept) {
            begin_scan(stepper, CAUSE_KEPT, control->scan.event, config_top(&stepper->config));
        } else {
            rest(stepper);
        }
        break;
    case CAUSE_KEPT: rest(stepper); break;
    case CAUSE_SIGNAL:
        control->change = (StackChange){CHANGE_THROW, control->scan.frame, control->scan.event};
        dispatch_leave(stepper);
        break;
    case CAUSE_WHEN: begin_tick_step(stepper, CAUSE_TICK); break;
    case CAUSE_TICK: begin_tick_step(stepper, CAUSE_COUNT); break;
    case CAUSE_COUNT: begin_tick_step(stepper, CAUSE_DUE); break;
    case CAUSE_DUE: count_wait(stepper); break;
    case CAUSE_EXIT: remove_top(stepper); break;
    case CAUSE_INTERRUPTED:
        top_frame(stepper)->frozen_by = control->change.frame + 1;
        go_to_stage(stepper, STAGE_CALL, 0);
        break;
    case CAUSE_RESUMED: thaw(stepper); break;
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
    case CAUSE_INTERRUPTED:
        return scan->frame > config->control.change.frame + 1 ? scan->frame - 1 : NONE;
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

/* Runs the condition of a frozen await, which is asked as if it were its frame's one handler. */
static bool enter_frozen_await(Stepper *stepper) {
    ConfigControl *control = &stepper->config.control;
    const ConfigFrame *frame = &stepper->config.frames.items[control->scan.frame];
    if (control->scan.next_handler++ > 0 ||
        frame_frozen_for(frame, stepper->program) != control->scan.event) {
        return false;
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
    const IrInstr *wait = stepper->program->ops.items[top_frame(stepper)->point].instr;
    if (wait->op == IR_AWAIT && wait->handler->event->index == event) {
        wake(stepper);
    } else {
        begin_scan(stepper, CAUSE_EVENT, event, config_top(config));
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
        begin_scan(stepper, CAUSE_INTERRUPTED, 0, config_top(&stepper->config));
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

void dispatch_op(Stepper *stepper, const FlatOp *op) {
    ConfigControl *control = &stepper->config.control;
    switch (op->kind) {
    case OP_WAIT:
        top_frame(stepper)->point = control->at;
        control->has_yielded = control->tick_goes_on && op->instr->op == IR_YIELD;
        arrive(stepper);
        break;
    case OP_KEEP_WAITING: keep_waiting(stepper, op->jump); break;
    case OP_TAKE: take_event(stepper); break;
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
    case OP_ASSIGN:
    case OP_TURN:
    case OP_FAIL:
    case OP_CALL: UNREACHABLE();
    }
}
