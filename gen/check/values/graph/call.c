#include "check/values/graph/call.h"

#include "check/values/graph/dispatch.h"

/* The frames of a call whose handlers hear what it runs, unless they are deaf already: from `first`
 * to before `end`. */
typedef struct ListenerSpan {
    uint32_t first, end;
} ListenerSpan;

static ListenerSpan find_hearers(const Stepper *stepper) {
    const Config *config = &stepper->config;
    uint32_t owner = config->control.change.frame;
    bool listens = config->frames.items[owner].state != NONE &&
                   config_state(config, stepper->program, owner)->listens;
    ListenerSpan hearers = {0, listens ? owner + 1 : owner};
    for (uint32_t frame = 0; frame < hearers.end; frame++) {
        if (config_state(config, stepper->program, frame)->is_sealed &&
            !config->frames.items[frame].is_deaf) {
            hearers.first = frame;
        }
    }
    return hearers;
}

static bool hears(const Config *config, ListenerSpan hearers, uint32_t frame) {
    return frame >= hearers.first && frame < hearers.end && !config->frames.items[frame].is_deaf;
}

/* Fills Stepper.listeners with those, and with the frames whose awaits can keep an event. */
static ListenerSpan list_listeners(Stepper *stepper) {
    const Config *config = &stepper->config;
    stepper->listeners.count = 0;
    if (stepper->ends_at_waits) {
        return (ListenerSpan){0, 0};
    }
    ListenerSpan hearers = find_hearers(stepper);
    for (uint32_t frame = 0; frame < config->frames.count; frame++) {
        if (hears(config, hearers, frame) ||
            frame_frozen_for(&config->frames.items[frame], stepper->program) != NONE) {
            VEC_PUSH(stepper->arena, stepper->listeners, frame);
        }
    }
    return hearers;
}

void call_enter(Stepper *stepper) {
    Config *config = &stepper->config;
    ListenerSpan hearers = list_listeners(stepper);
    Indices listeners = stepper->listeners;
    ConfigFrame caller = VEC_LAST(config->frames);
    uint32_t sequence = config->control.change.what;
    VEC_EACH (const uint32_t, frame, listeners) {
        ConfigFrame *listener = &config->frames.items[*frame];
        listener->is_deaf = !hears(config, hearers, *frame);
        if (frame_frozen_for(listener, stepper->program) == NONE) {
            listener->point = NONE;
        }
        listener->frozen_by = listener->frozen_by != 0;
    }
    config_keep_frames(config, stepper->precision, listeners);
    config->control =
        (ConfigControl){.paused = NO_SCAN, .tick_goes_on = config->control.tick_goes_on};
    LinkMove enter = {.kind = MOVE_ENTER};
    if (listeners.count > 0) {
        enter.where = listeners.items[0];
        enter.what = VEC_LAST(listeners) + 1;
    }
    dispatch_log(stepper, enter);
    if (caller.state == NONE) {
        config_push_frame(config, stepper->precision, caller);
        dispatch_begin(stepper);
    } else {
        dispatch_sequence(stepper, sequence);
    }
}

/* Takes over the globals, and what the listeners' handlers and awaits may have changed. */
static void take_values(Stepper *stepper, const Config *exit) {
    Config *config = &stepper->config;
    const Precision *precision = stepper->precision;
    for (uint32_t slot = 0; slot < precision->globals.count; slot++) {
        config->values.items[slot] = exit->values.items[slot];
    }
    for (uint32_t i = 0; i < exit->frames.count; i++) {
        uint32_t frame = stepper->listeners.items[i];
        bool has_awaited = exit->frames.items[i].point != NONE;
        if (has_awaited) {
            config->frames.items[frame].point = exit->frames.items[i].point;
        }
        VEC_EACH (uint32_t, var, precision->locals[exit->frames.items[i].state]) {
            if (has_awaited || stepper->program->vars.items[*var].is_shared) {
                *config_value(config, precision, frame, *var) =
                    *config_value(exit, precision, i, *var);
            }
        }
    }
}

void call_return(Stepper *stepper, const Config *exit) {
    Config *config = &stepper->config;
    ConfigControl *control = &config->control;
    list_listeners(stepper);
    StackChange change = exit->control.change;
    bool is_its_own = change.frame == exit->frames.count;
    take_values(stepper, exit);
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
    control->change =
        is_its_own
            ? (StackChange){CHANGE_OFFER, control->change.frame, change.what}
            : (StackChange){change.kind, stepper->listeners.items[change.frame], change.what};
    dispatch_leave(stepper);
}
