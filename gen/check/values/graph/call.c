#include "check/values/graph/call.h"

#include "check/values/graph/dispatch.h"

/* The frames of a call that listen to what it runs: from `first` to before `end`. */
typedef struct ListenerSpan {
    uint32_t first, end;
} ListenerSpan;

static ListenerSpan find_listeners(const Stepper *stepper) {
    uint32_t owner = stepper->config.control.change.frame;
    if (stepper->ends_at_waits) {
        return (ListenerSpan){0, 0};
    }
    bool listens = stepper->config.frames.items[owner].state != NONE &&
                   config_state(&stepper->config, stepper->program, owner)->listens;
    ListenerSpan listeners = {0, listens ? owner + 1 : owner};
    for (uint32_t frame = 0; frame < listeners.end; frame++) {
        listeners.first = config_state(&stepper->config, stepper->program, frame)->is_sealed
                              ? frame
                              : listeners.first;
    }
    return listeners;
}

void call_enter(Stepper *stepper) {
    Config *config = &stepper->config;
    ListenerSpan listeners = find_listeners(stepper);
    ConfigFrame caller = VEC_LAST(config->frames);
    uint32_t sequence = config->control.change.what;
    config_keep_frames(config, stepper->precision, listeners.first, listeners.end);
    VEC_EACH (ConfigFrame, listener, config->frames) {
        listener->point = NONE;
        listener->frozen_by = listener->frozen_by != 0;
    }
    config->control =
        (ConfigControl){.paused = NO_SCAN, .tick_goes_on = config->control.tick_goes_on};
    dispatch_log(stepper,
                 (LinkMove){.kind = MOVE_ENTER, .what = listeners.end, .where = listeners.first});
    if (caller.state == NONE) {
        config_push_frame(config, stepper->precision, caller);
        dispatch_begin(stepper);
    } else {
        dispatch_sequence(stepper, sequence);
    }
}

/* Takes over the globals, and the locals that the listeners' handlers may have changed. */
static void take_values(Stepper *stepper, const Config *exit, uint32_t first_listener) {
    Config *config = &stepper->config;
    const Precision *precision = stepper->precision;
    for (uint32_t slot = 0; slot < precision->globals.count; slot++) {
        config->values.items[slot] = exit->values.items[slot];
    }
    for (uint32_t i = 0; i < exit->frames.count; i++) {
        VEC_EACH (uint32_t, var, precision->locals[exit->frames.items[i].state]) {
            if (stepper->program->vars.items[*var].is_shared) {
                *config_value(config, precision, first_listener + i, *var) =
                    *config_value(exit, precision, i, *var);
            }
        }
    }
}

void call_return(Stepper *stepper, const Config *exit) {
    Config *config = &stepper->config;
    ConfigControl *control = &config->control;
    uint32_t first_listener = find_listeners(stepper).first;
    StackChange change = exit->control.change;
    bool is_its_own = change.frame == exit->frames.count;
    take_values(stepper, exit, first_listener);
    control->tick_goes_on = exit->control.tick_goes_on;
    if (exit->control.has_waited) {
        control->has_waited = true;
        control->has_yielded = false;
        control->paused = NO_SCAN;
    }
    if (change.kind != CHANGE_POP || !is_its_own || VEC_LAST(config->frames).state != NONE) {
        config->arguments.count = 0;
        VEC_EACH (const ValueRange, argument, exit->arguments) {
            VEC_PUSH(stepper->arena, config->arguments, *argument);
        }
    }
    dispatch_log(stepper, (LinkMove){.kind = MOVE_RETURN});
    if (is_its_own && change.kind == CHANGE_POP) {
        dispatch_resume(stepper);
        return;
    }
    control->change = is_its_own
                          ? (StackChange){CHANGE_OFFER, control->change.frame, change.what}
                          : (StackChange){change.kind, first_listener + change.frame, change.what};
    dispatch_leave(stepper);
}
