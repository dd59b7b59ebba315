#include "check/values/graph/branch.h"

#include "check/values/graph/call.h"
#include "check/values/graph/dispatch.h"

#include <string.h>

enum {
    /* On one stack of a product, which may grow without end. Past that the graph is cut. */
    MOST_PARKED_CALLS = 10,
    BYTES_PER_WORK = 16
};

/* What a branch alone can meet beside the game's inputs. */
#define INPUT_FREEZE (SWEEP_LOAD - 1)
#define INPUT_THAW (SWEEP_LOAD - 2)
#define INPUT_GO_ON (SWEEP_LOAD - 3)
#define INPUT_SAME_TICK (SWEEP_LOAD - 4) /* the rest of the tick in which it has yielded */

static uint32_t intern(Stepper *stepper, const void *bytes, size_t size) {
    stepper->work += 1 + size / BYTES_PER_WORK;
    return 1 + map_add(stepper->arena, &stepper->interned, bytes, size, NULL);
}

uint32_t branch_intern(Stepper *stepper, Indices words) {
    return intern(stepper, words.items, words.count * sizeof *words.items);
}

Indices branch_interned(const Stepper *stepper, uint32_t number) {
    const MapKey *key = &stepper->interned.keys.items[number - 1];
    return (Indices){(uint32_t *)key->bytes, (uint32_t)(key->size / sizeof(uint32_t)), 0};
}

/* ---- Parking ---- */

Config branch_parked(const Stepper *stepper, uint32_t parked) {
    return config_view(stepper->interned.keys.items[parked - 1].bytes);
}

/* A parked configuration has no globals, and no place but on its own stack. */
static uint32_t park(Stepper *stepper, const Config *config, uint32_t beneath) {
    Config *copy = &stepper->spare;
    config_copy(stepper->arena, copy, config);
    memset(copy->values.items, 0, stepper->precision->globals.count * sizeof(ValueRange));
    copy->place = (BranchPlace){.mode = MODE_PRODUCT, .beneath = beneath};
    if (beneath) {
        Config caller = branch_parked(stepper, beneath);
        copy->place.height = config_call_height(&caller, stepper->program);
    }
    stepper->key.arena = stepper->arena;
    text_truncate(&stepper->key, 0);
    config_write_key(&stepper->key, copy);
    return intern(stepper, stepper->key.bytes, stepper->key.length);
}

/* Recurses at most MOST_PARKED_CALLS deep. */
static uint32_t park_upon(Stepper *stepper, uint32_t parked, uint32_t base) {
    if (!parked) {
        return base;
    }
    Config config = branch_parked(stepper, parked);
    return park(stepper, &config, park_upon(stepper, config.place.beneath, base));
}

static uint32_t count_parked(const Stepper *stepper, uint32_t parked) {
    uint32_t count = 0;
    for (; parked; parked = branch_parked(stepper, parked).place.beneath) {
        count++;
    }
    return count;
}

static void unpark(Stepper *stepper, uint32_t parked, BranchPlace place) {
    Config *config = &stepper->config;
    Config found = branch_parked(stepper, parked);
    config_copy(stepper->arena, &stepper->spare, config);
    config_copy(stepper->arena, config, &found);
    config_take_globals(config, stepper->precision, &stepper->spare);
    place.beneath = found.place.beneath;
    place.height = found.place.height;
    config->place = place;
}

static void keep_only_globals(Stepper *stepper, ConfigStage stage) {
    Config *config = &stepper->config;
    config->control = (ConfigControl){.stage = stage, .scan = NO_SCAN, .paused = NO_SCAN};
    config->round = (ForkRound){0};
    config->frames.count = config->arguments.count = 0;
    config->values.count = stepper->precision->globals.count;
}

static void exit_waiting(Stepper *stepper, uint32_t parked) {
    Config *config = &stepper->config;
    keep_only_globals(stepper, STAGE_EXIT);
    config->control.change = (StackChange){CHANGE_WAIT, 0, parked};
    config->place.beneath = config->place.height = 0;
}

void branch_wait_beneath(Stepper *stepper, const Config *exit) {
    Config *config = &stepper->config;
    uint32_t parked = exit->control.change.what;
    if (count_parked(stepper, parked) + count_parked(stepper, config->place.beneath) >
        MOST_PARKED_CALLS) {
        stepper->has_cut = true;
        config->control.stage = STAGE_DEAD;
        return;
    }
    if (parked) {
        parked = park_upon(stepper, parked, park(stepper, config, config->place.beneath));
    }
    config_take_globals(config, stepper->precision, exit);
    config->place.is_declined = exit->place.is_declined;
    exit_waiting(stepper, parked);
}

void branch_begin(Stepper *stepper, uint32_t state, BranchPlace place) {
    Config *config = &stepper->config;
    keep_only_globals(stepper, STAGE_RUN);
    config->place = place;
    config->control.at = stepper->program->states.items[state].entry;
    config_push_frame(config, stepper->precision, (ConfigFrame){.state = state, .point = NONE});
    VEC_EACH (uint32_t, var, stepper->precision->locals[state]) {
        *config_value(config, stepper->precision, 0, *var) = (ValueRange){0};
    }
}

void branch_resume(Stepper *stepper, uint32_t parked, BranchPlace place) {
    bool may_have_yielded = stepper->config.control.has_yielded;
    unpark(stepper, parked, place);
    stepper->config.control.stage = STAGE_HANDOVER;
    stepper->config.control.has_yielded &= may_have_yielded;
}

void branch_hand_over(Stepper *stepper) {
    Config *config = &stepper->config;
    BranchPlace place = config->place;
    if (place.order != ORDER_NONE) {
        config->place.order = config->place.event = 0;
        dispatch_order(stepper, (BranchOrder)place.order, place.event);
        return;
    }
    config->control.stage = STAGE_EXIT;
    unpark(stepper, place.beneath, place);
    call_return(stepper, &stepper->spare); /* which is still the exit */
}

/* ---- At rest ---- */

/* See BranchPlace.outside. */
static void let_others_act(Stepper *stepper) {
    Indices outside = branch_interned(stepper, stepper->config.place.outside);
    for (uint32_t i = 1; i < outside.count; i++) {
        config_forget_var(&stepper->config, stepper->precision, outside.items[i]);
    }
    stepper->config.place.tick_is_due = false;
}

void branch_settle(Stepper *stepper) {
    Config *config = &stepper->config;
    if (config->control.stage == STAGE_EXIT && config->place.beneath) {
        config->control.stage = STAGE_HANDOVER;
    }
    if (config->control.stage != STAGE_REST) {
        return;
    }
    switch ((BranchMode)config->place.mode) {
    case MODE_OUTERMOST: break;
    case MODE_ALONE: let_others_act(stepper); break;
    case MODE_STARTING: exit_waiting(stepper, 0); break;
    case MODE_PRODUCT: exit_waiting(stepper, park(stepper, config, config->place.beneath)); break;
    }
}

static bool is_frozen(const Config *config) {
    return VEC_LAST(config->frames).frozen_by == FROZEN_FROM_OUTSIDE;
}

void branch_list_inputs(const Stepper *stepper, Indices *choices) {
    const Config *config = &stepper->config;
    if (config->place.order == ORDER_GO_ON) {
        choices->count = 0;
        VEC_PUSH(stepper->arena, *choices, INPUT_GO_ON);
    } else if (is_frozen(config)) {
        uint32_t count = 0;
        VEC_EACH (uint32_t, event, *choices) {
            if (*event != NONE && stepper->program->machine->events.items[*event]->is_kept) {
                choices->items[count++] = *event;
            }
        }
        choices->count = count;
        VEC_PUSH(stepper->arena, *choices, INPUT_THAW);
    } else {
        if (config->control.has_yielded) {
            VEC_PUSH(stepper->arena, *choices, INPUT_SAME_TICK);
        }
        if (branch_interned(stepper, config->place.outside).items[0]) {
            VEC_PUSH(stepper->arena, *choices, INPUT_FREEZE);
        }
    }
}

void branch_take_input(Stepper *stepper, uint32_t choice) {
    Config *config = &stepper->config;
    if (choice == INPUT_FREEZE) {
        dispatch_order(stepper, ORDER_FREEZE, 0);
    } else if (choice == INPUT_THAW) {
        config->place.order = ORDER_GO_ON;
        dispatch_order(stepper, ORDER_THAW, 0);
    } else if (choice == INPUT_GO_ON) {
        config->place.order = ORDER_NONE;
        config->place.tick_is_due = true;
        dispatch_order(stepper, ORDER_GO_ON, 0);
    } else if (choice == INPUT_SAME_TICK) {
        dispatch_order(stepper, ORDER_TICK, 0);
    } else if (is_frozen(config) && !is_sweep(choice)) {
        dispatch_log(stepper, (LinkMove){.kind = MOVE_INPUT, .what = choice});
        dispatch_order(stepper, ORDER_KEEP, choice);
    } else {
        config->control.has_yielded = false;
        dispatch_input(stepper, choice);
    }
}
