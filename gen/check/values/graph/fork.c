#include "check/values/graph/fork.h"

#include "base/unreachable.h"
#include "check/values/graph/branch.h"
#include "check/values/graph/dispatch.h"
#include "check/values/program/footprint.h"

/* What a blurred fork may make of an order. Its exits follow, and then the signals. */
enum { BLUR_TAKES, BLUR_DECLINES, BLUR_ENDS, BLUR_LEAVES };

static const FlatFork *current_fork(const Stepper *stepper) {
    const FlatProgram *program = stepper->program;
    return &program->forks.items[program->ops.items[stepper->config.control.at].fork];
}

static const Footprint *footprint_of(const Stepper *stepper, uint32_t branch) {
    uint32_t state = current_fork(stepper)->declared->branches.items[branch]->index;
    return stepper->program->states.items[state].footprint;
}

static bool is_product(const Stepper *stepper) {
    return precision_follows(stepper->precision, current_fork(stepper)->stacks) &&
           !config_ends_at_wait(&stepper->config, stepper->ends_at_waits);
}

/* Branches are stopped and frozen from the last to the first. */
static uint32_t branch_in_hand(const Stepper *stepper) {
    const ForkRound *round = &stepper->config.round;
    bool is_backward = round->order == ORDER_STOP || round->order == ORDER_FREEZE;
    return is_backward ? current_fork(stepper)->declared->branches.count - 1 - round->done
                       : round->done;
}

/* An event that a branch takes goes no further. After any other order, the tick may go on. */
static bool offers_event(const ForkRound *round) {
    return round->order == ORDER_SEND || round->order == ORDER_KEEP;
}

/* The statement is over, once the other branches are stopped. */
static void end_statement(Stepper *stepper, StackChangeKind kind, uint32_t what) {
    ForkRound *round = &stepper->config.round;
    *round = (ForkRound){
        .order = ORDER_STOP, .ending = kind, .ending_what = what, .is_held = round->is_held};
}

/* ---- The stacks of a product ---- */

static ValueRange *stacks_value(const Stepper *stepper) {
    return config_value(&stepper->config, stepper->precision,
                        config_running_frame(&stepper->config), current_fork(stepper)->stacks);
}

/* By branch: its parked stack, or 0 if it is not running. */
static Indices stacks_of(const Stepper *stepper) {
    return branch_interned(stepper, (uint32_t)stacks_value(stepper)->low);
}

static void set_stack(Stepper *stepper, uint32_t branch, uint32_t parked) {
    bool is_first = stepper->config.round.order == ORDER_START && branch == 0;
    Indices *words = &stepper->words;
    words->count = 0;
    for (uint32_t i = 0; i < current_fork(stepper)->declared->branches.count; i++) {
        uint32_t old = is_first ? 0 : stacks_of(stepper).items[i];
        VEC_PUSH(stepper->arena, *words, i == branch ? parked : old);
    }
    int32_t number = (int32_t)branch_intern(stepper, *words);
    *stacks_value(stepper) = (ValueRange){number, number, false};
}

static bool is_any_running(const Stepper *stepper) {
    Indices stacks = stacks_of(stepper);
    VEC_EACH (uint32_t, parked, stacks) {
        if (*parked) {
            return true;
        }
    }
    return false;
}

static bool heeds(const Footprint *footprint, const ForkRound *round) {
    switch ((BranchOrder)round->order) {
    case ORDER_START:
    case ORDER_TICK: return true;
    case ORDER_SEND: return footprint_has(footprint, DEED_HEAR, round->event);
    case ORDER_KEEP: return footprint_has(footprint, DEED_KEEP, round->event);
    case ORDER_FREEZE: return footprint_is(footprint, MINDS_FREEZING);
    case ORDER_STOP: return footprint_is(footprint, HAS_EXIT_HOOK);
    case ORDER_THAW:
    case ORDER_GO_ON: return true; /* each must learn whether its `yield` is still new */
    case ORDER_NONE: break;
    }
    UNREACHABLE();
}

static void call_branch(Stepper *stepper, BranchMode mode) {
    stepper->config.round.mode = (uint8_t)mode;
    stepper->config.control.stage = STAGE_CALL;
}

static void advance_product(Stepper *stepper) {
    ForkRound *round = &stepper->config.round;
    for (; round->done < current_fork(stepper)->declared->branches.count; round->done++) {
        uint32_t branch = branch_in_hand(stepper);
        stepper->work++;
        if (round->order == ORDER_START ||
            (stacks_of(stepper).items[branch] && heeds(footprint_of(stepper, branch), round))) {
            call_branch(stepper, MODE_PRODUCT);
            return;
        }
    }
    if (round->order != ORDER_STOP && !is_any_running(stepper)) {
        end_statement(stepper, CHANGE_POP, 0);
    }
    stepper->config.control.at++;
}

/* ---- A blurred fork ---- */

static void blur(Stepper *stepper, Deed deed) {
    const FlatFork *fork = current_fork(stepper);
    stepper->work += stepper->precision->globals.count / 4;
    dispatch_log(stepper, (LinkMove){.kind = MOVE_BLUR, .what = fork->stacks});
    VEC_EACH (const FollowedGlobal, global, stepper->precision->globals) {
        if (stepper->program->vars.items[global->var].kind == VAR_FIELD ||
            footprint_has(fork->footprint, deed, global->var)) {
            config_forget_var(&stepper->config, stepper->precision, global->var);
            dispatch_log(stepper, (LinkMove){MOVE_SIZE_CHANGE, global->var, NONE, ORDER_ANY});
        }
    }
}

static bool advance_start(Stepper *stepper) {
    const ForkRound *round = &stepper->config.round;
    if (round->done < current_fork(stepper)->declared->branches.count) {
        bool has_choice = !config_ends_at_wait(&stepper->config, stepper->ends_at_waits);
        if (!has_choice) {
            call_branch(stepper, MODE_STARTING);
        }
        return !has_choice;
    }
    if (!round->is_held) {
        end_statement(stepper, CHANGE_POP, 0);
    }
    stepper->config.control.at++;
    return true;
}

bool fork_advance(Stepper *stepper) {
    const ForkRound *round = &stepper->config.round;
    if (is_product(stepper)) {
        advance_product(stepper);
        return true;
    }
    if (round->order == ORDER_START) {
        return advance_start(stepper);
    }
    if (round->is_held && heeds(current_fork(stepper)->footprint, round)) {
        if (order_runs_bodies((BranchOrder)round->order) || round->order == ORDER_KEEP) {
            return false;
        }
        if (round->event != SWEEP_DRAW && round->event != SWEEP_LOAD) {
            blur(stepper, DEED_HOOK_WRITE);
        }
    }
    stepper->config.control.at++;
    return true;
}

void fork_list_choices(const Stepper *stepper, Indices *choices) {
    const FlatFork *fork = current_fork(stepper);
    uint32_t order = stepper->config.round.order;
    if (order == ORDER_START) {
        VEC_PUSH(stepper->arena, *choices, MODE_STARTING);
        VEC_PUSH(stepper->arena, *choices, MODE_ALONE);
        return;
    }
    VEC_PUSH(stepper->arena, *choices, BLUR_TAKES);
    if (offers_event(&stepper->config.round)) {
        VEC_PUSH(stepper->arena, *choices, BLUR_DECLINES);
    }
    if (order == ORDER_KEEP) {
        return;
    }
    uint32_t signals = BLUR_LEAVES + fork->declared->exit_count;
    for (uint32_t choice = fork->declared->can_end ? BLUR_ENDS : BLUR_LEAVES;
         choice < signals + stepper->program->machine->signals.count; choice++) {
        if (choice < signals || footprint_has(fork->footprint, DEED_THROW, choice - signals)) {
            VEC_PUSH(stepper->arena, *choices, choice);
        }
    }
}

void fork_choose(Stepper *stepper, uint32_t choice) {
    ForkRound *round = &stepper->config.round;
    if (round->order == ORDER_START) {
        call_branch(stepper, (BranchMode)choice);
        return;
    }
    blur(stepper, round->order == ORDER_KEEP ? DEED_HOOK_WRITE : DEED_WRITE);
    uint32_t signals = BLUR_LEAVES + current_fork(stepper)->declared->exit_count;
    if (choice >= signals) {
        end_statement(stepper, CHANGE_THROW, choice - signals);
    } else if (choice >= BLUR_LEAVES) {
        end_statement(stepper, CHANGE_LEAVE, choice - BLUR_LEAVES);
    } else if (choice == BLUR_ENDS) {
        end_statement(stepper, CHANGE_POP, 0);
    } else {
        round->is_taken = choice == BLUR_TAKES && offers_event(round);
    }
    stepper->config.control.at++;
}

/* ---- Calls of a branch ---- */

static bool is_written_outside(Stepper *stepper, uint32_t branch, uint32_t var) {
    const Config *config = &stepper->config;
    uint32_t count = current_fork(stepper)->declared->branches.count;
    bool is_written = false;
    stepper->work += (count + config->frames.count) / 4;
    for (uint32_t i = 0; i < count && !is_written; i++) {
        is_written = i != branch && footprint_has(footprint_of(stepper, i), DEED_WRITE, var);
    }
    for (uint32_t i = 0; i < config->frames.count && !is_written; i++) {
        is_written =
            footprint_has(config_state(config, stepper->program, i)->of_handlers, DEED_WRITE, var);
    }
    return is_written;
}

/* See BranchPlace.outside. What can run meanwhile are its neighbours, the handlers of the holder
 * and of the listeners beneath, and all that is outside the holder's own branch. */
static uint32_t find_outside(Stepper *stepper, uint32_t branch) {
    const Config *config = &stepper->config;
    Indices further = {0};
    if (config->place.outside) {
        further = branch_interned(stepper, config->place.outside);
    }
    bool can_freeze = further.count > 0 && further.items[0];
    for (uint32_t i = 0; i < config->frames.count; i++) {
        can_freeze |=
            footprint_is(config_state(config, stepper->program, i)->of_handlers, HAS_INTERRUPT);
    }
    Indices *words = &stepper->words;
    words->count = 0;
    VEC_PUSH(stepper->arena, *words,
             can_freeze && footprint_is(footprint_of(stepper, branch), MINDS_FREEZING));
    uint32_t next = 1;
    VEC_EACH (const FollowedGlobal, global, stepper->precision->globals) {
        bool is_listed = next < further.count && further.items[next] == global->var;
        next += is_listed;
        if (is_listed || is_written_outside(stepper, branch, global->var)) {
            VEC_PUSH(stepper->arena, *words, global->var);
        }
    }
    return branch_intern(stepper, *words);
}

void fork_enter(Stepper *stepper) {
    const Config *config = &stepper->config;
    ForkRound round = config->round;
    const FlatFork *fork = current_fork(stepper);
    uint32_t branch = branch_in_hand(stepper);
    uint32_t state = fork->declared->branches.items[branch]->index;
    BranchPlace place = {.mode = round.mode};
    if (round.mode != MODE_STARTING && order_runs_bodies((BranchOrder)round.order)) {
        place.tick_is_due = config->control.tick_goes_on || config->place.tick_is_due;
        if (round.mode == MODE_ALONE || footprint_is(footprint_of(stepper, branch), HAS_FORK)) {
            place.outside = find_outside(stepper, branch);
        }
    }
    if (round.mode != MODE_PRODUCT) {
        dispatch_log(stepper, (LinkMove){.kind = MOVE_PART, .what = fork->stacks});
    }
    dispatch_log(stepper, (LinkMove){MOVE_INTO_BRANCH, state, config_running_frame(config),
                                     (Orders)round.order});
    if (round.order == ORDER_START) {
        branch_begin(stepper, state, place);
    } else {
        place.order = round.order;
        place.event = round.event;
        branch_resume(stepper, stacks_of(stepper).items[branch], place);
    }
}

void fork_return(Stepper *stepper, const Config *exit) {
    Config *config = &stepper->config;
    ForkRound *round = &config->round;
    StackChange change = exit->control.change;
    bool waits = change.kind == CHANGE_WAIT;
    config->control.stage = round->mode == MODE_ALONE ? STAGE_DEAD : STAGE_RUN;
    config_take_globals(config, stepper->precision, exit);
    dispatch_log(stepper, (LinkMove){.kind = MOVE_OUT_OF_BRANCH});
    if (round->mode == MODE_PRODUCT) {
        set_stack(stepper, branch_in_hand(stepper), waits ? change.what : 0);
    }
    round->mode = 0;
    round->done++;
    round->is_held |= waits;
    round->is_taken |= offers_event(round) && !(waits && exit->place.is_declined);
    if (!waits && round->order != ORDER_STOP &&
        (change.kind != CHANGE_POP || current_fork(stepper)->declared->kind == IR_RACE)) {
        end_statement(stepper, (StackChangeKind)change.kind, change.what);
    }
}
