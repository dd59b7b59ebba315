#include "check/values/graph/call.h"

#include "check/values/graph/dispatch.h"

/* The frames of a call that listen to what it runs: from `first` to before `end`. */
typedef struct Audience {
    uint32_t first, end;
} Audience;

static Audience find_audience(const Stepper *stepper) {
    uint32_t owner = stepper->config.control.change.frame;
    if (stepper->ends_at_waits) {
        return (Audience){0, 0};
    }
    bool listens = stepper->config.frames.items[owner].state != NONE &&
                   config_state(&stepper->config, stepper->program, owner)->listens;
    Audience audience = {0, listens ? owner + 1 : owner};
    for (uint32_t frame = 0; frame < audience.end; frame++) {
        audience.first = config_state(&stepper->config, stepper->program, frame)->is_sealed
                             ? frame
                             : audience.first;
    }
    return audience;
}

void call_enter(Stepper *stepper) {
    Config *config = &stepper->config;
    Audience audience = find_audience(stepper);
    Frame caller = VEC_LAST(config->frames);
    uint32_t sequence = config->control.change.what;
    config_keep_frames(config, stepper->precision, audience.first, audience.end);
    VEC_EACH (Frame, listener, config->frames) {
        listener->point = NONE;
        listener->frozen_by = listener->frozen_by != 0;
    }
    config->control = (Control){.paused = NO_SCAN, .tick_goes_on = config->control.tick_goes_on};
    dispatch_log(stepper,
                 (Move){.kind = MOVE_ENTER, .what = audience.end, .where = audience.first});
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
    Control *control = &config->control;
    uint32_t first_listener = find_audience(stepper).first;
    Change change = exit->control.change;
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
        VEC_EACH (const Range, argument, exit->arguments) {
            VEC_PUSH(stepper->arena, config->arguments, *argument);
        }
    }
    dispatch_log(stepper, (Move){.kind = MOVE_RETURN});
    if (is_its_own && change.kind == CHANGE_POP) {
        dispatch_resume(stepper);
        return;
    }
    control->change = is_its_own
                          ? (Change){CHANGE_OFFER, control->change.frame, change.what}
                          : (Change){change.kind, first_listener + change.frame, change.what};
    dispatch_leave(stepper);
}
