/* The calls: whom each one reaches, in what order, and what is queued behind it. */
#include "sim/call.h"

#include "parts/seconds.h"
#include "parts/timers.h"
#include "sim/cycle.h"
#include "sim/execute.h"
#include "sim/transition.h"

Sim *sim_new(Arena *arena, const IrMachine *machine, SimGame game) {
    SimEngine *engine = ARENA_NEW(arena, SimEngine);
    engine->arena = arena;
    for (size_t i = 0; i < COUNT_OF(engine->nests); i++) {
        engine->nests[i].search.key.arena = engine->nests[i].search.current.arena = arena;
    }
    Sim *sim = ARENA_NEW(arena, Sim);
    *sim = (Sim){.machine = machine,
                 .game = game,
                 .step_budget = SIM_STEP_BUDGET,
                 .capacity = IR_MAX_DEPTH,
                 .engine = engine};
    engine->nest = engine->nests;
    engine->nest->work.stack = &sim->state.stack;
    return sim;
}

static const IrInstr *top_point(const Sim *sim) {
    const SimFrame *top = &VEC_LAST(sim_stack(sim)->frames);
    return &top->state->body.instrs.items[top->at];
}

static void init(Sim *sim) {
    SimState *state = &sim->state;
    sim_values_clear(sim->engine->arena, &state->variables, sim->machine->variables.count);
    for (uint32_t i = 0; i < state->variables.count; i++) {
        state->variables.items[i] = sim->machine->variables.items[i]->first;
    }
    sim_start(sim);
}

static void stop(Sim *sim) {
    sim_work(sim)->phase = SIM_STOPPING;
    sim_remove_above(sim, 0, (Span){0});
}

static void restart(Sim *sim) {
    SimEngine *engine = sim->engine;
    SimProgress *progress = &engine->progress;
    sim->state.fault = T2_OK;
    stop(sim);
    if (progress->wants_stop || sim->halt || sim->state.fault != T2_OK) {
        return;
    }
    sim_work(sim)->phase = SIM_STARTING;
    progress->next_queued = engine->queue.count;
    progress->next_queued_value = engine->queue_values.count;
    progress->states_begun = 0;
    init(sim);
}

/* ---- Events ---- */

static bool offer_to_frozen(Sim *sim, uint32_t highest);

/* Offers the kept event to one frame that cannot go on yet, or to each of its branches. */
static bool offer_to_keep(Sim *sim, uint32_t level) {
    const SimFrame *frame = sim_frame(sim_stack(sim), level);
    const IrInstr *point = &frame->state->body.instrs.items[frame->at];
    if (point->op == IR_AWAIT) {
        bool is_taken = point->handler->event == sim->engine->progress.event &&
                        !sim_kept_flag(sim_stack(sim), level)->i &&
                        sim_run_handler(sim, level, point->handler) == SIM_TAKEN;
        if (is_taken && !sim_is_cut_short(sim)) {
            sim_kept_flag(sim_stack(sim), level)->i = true;
        }
        return is_taken;
    }
    bool is_taken = false;
    for (uint32_t i = 0; !sim_is_cut_short(sim) && i < frame->branch_count; i++) {
        sim_work(sim)->response = is_taken ? SIM_TAKEN : SIM_DECLINED;
        sim_enter_branch(sim, level, i, SIM_KEEPING);
        is_taken |= sim_top(sim) > 0 &&
                    (offer_to_keep(sim, sim_top(sim)) || offer_to_frozen(sim, sim_top(sim)));
        sim_leave_branch(sim);
    }
    return is_taken;
}

/* Offers the kept event to the frozen waits beneath `highest`, from the top down. */
static bool offer_to_frozen(Sim *sim, uint32_t highest) {
    for (uint32_t level = highest; level-- > 1;) {
        sim->work++;
        if (sim_frame(sim_stack(sim), level)->frozen_by && offer_to_keep(sim, level)) {
            return true;
        }
    }
    return false;
}

static void offer_on_stack(Sim *sim);

/* The top's `await`, or its branches. */
static SimResponse offer_to_wait(Sim *sim) {
    const IrInstr *point = top_point(sim);
    if (point->op == IR_FORK) {
        sim_work(sim)->response = SIM_DECLINED;
        sim_run_branches(sim, SIM_OFFERING, offer_on_stack);
        sim_restart_cycle_search(sim);
        sim_settle(sim);
        return sim_work(sim)->response;
    }
    if (point->op == IR_AWAIT && point->handler->event == sim->engine->progress.event &&
        sim_run_handler(sim, sim_top(sim), point->handler) == SIM_TAKEN) {
        sim_wake(sim);
        return SIM_TAKEN;
    }
    return SIM_DECLINED;
}

static SimResponse offer_to_handlers(Sim *sim) {
    const IrEvent *event = sim->engine->progress.event;
    SimResponse best = SIM_DECLINED;
    SimChain chain = sim_event_chain(event);
    for (uint32_t level = sim_chain_first(sim_stack(sim), chain); level > 0;
         level = sim_chain_next(sim_stack(sim), chain, level)) {
        SimResponse response = sim_offer(sim, level, event);
        if (response == SIM_TAKEN) {
            sim_settle(sim);
            return SIM_TAKEN;
        }
        if (response == SIM_DECLINED && sim_frame(sim_stack(sim), level)->state->is_modal) {
            break;
        }
        best = response == SIM_PASSED ? response : best;
    }
    return best;
}

/* Leaves what came of it in SimWork.response. */
static void offer_on_stack(Sim *sim) {
    SimResponse response = offer_to_wait(sim);
    if (response != SIM_TAKEN && !sim_is_cut_short(sim)) {
        SimResponse further = offer_to_handlers(sim);
        response = further > response ? further : response;
    }
    if (response != SIM_TAKEN && sim->engine->progress.event->is_kept &&
        offer_to_frozen(sim, sim_top(sim))) {
        response = SIM_TAKEN;
    }
    sim_work(sim)->response = response;
}

/* Returns false if the event is ignored. */
static bool offer_event(Sim *sim, const IrEvent *event, const IrValue *values) {
    SimEngine *engine = sim->engine;
    sim_work(sim)->phase = SIM_OFFERING;
    engine->progress.event = event;
    sim_values_clear(engine->arena, &engine->event_values, event->params.count);
    for (uint32_t i = 0; i < event->params.count; i++) {
        engine->event_values.items[i] = sim_sanitize(event->params.items[i].type, values[i]);
    }
    offer_on_stack(sim);
    return sim_work(sim)->response != SIM_DECLINED;
}

static t2_status call_back(Sim *sim, const SimCall *call) {
    SimEngine *engine = sim->engine;
    if (call->kind == SIM_STOP) {
        engine->progress.wants_stop = true;
        return T2_QUEUED;
    }
    if (call->kind == SIM_RESTART) {
        if (engine->progress.has_accepted_restart) {
            return T2_QUEUE_FULL;
        }
        engine->progress.wants_restart = engine->progress.has_accepted_restart = true;
        return T2_QUEUED;
    }
    if (call->kind != SIM_SEND) {
        return T2_BUSY;
    }
    if (engine->queue.count >= (uint32_t)sim->machine->queue_limit) {
        return T2_QUEUE_FULL;
    }
    VEC_PUSH(engine->arena, engine->queue, call->event);
    for (uint32_t i = 0; i < call->event->params.count; i++) {
        VEC_PUSH(engine->arena, engine->queue_values, call->arguments[i]);
    }
    return T2_QUEUED;
}

/* A fault or a stop drops the rest. A machine that is done takes only a restart. */
static void drain_queue(Sim *sim) {
    SimEngine *engine = sim->engine;
    SimProgress *progress = &engine->progress;
    progress->dt = 0;
    progress->overshoot = 0;
    while (sim->state.fault == T2_OK && !sim->halt) {
        if (progress->wants_stop) {
            stop(sim);
            break;
        }
        if (progress->wants_restart) {
            progress->wants_restart = false;
            restart(sim);
        } else if (sim_top(sim) > 0 && progress->next_queued < engine->queue.count) {
            const IrEvent *event = engine->queue.items[progress->next_queued++];
            const IrValue *values = &engine->queue_values.items[progress->next_queued_value];
            progress->next_queued_value += event->params.count;
            sim_note(sim, (SimNote){.kind = SIM_NOTE_DEQUEUE, .event = event});
            offer_event(sim, event, values);
        } else {
            break;
        }
    }
}

/* ---- Ticks and drawing ---- */

/* Lists the frames of a chain, highest first. A tick stops at the highest modal state. */
static const Indices *list_reached(Sim *sim, SimChain chain) {
    SimEngine *engine = sim->engine;
    engine->nest->reached.count = 0;
    for (uint32_t level = sim_chain_first(sim_stack(sim), chain); level > 0;
         level = sim_chain_next(sim_stack(sim), chain, level)) {
        VEC_PUSH(engine->arena, engine->nest->reached, level);
        if (chain == SIM_CHAIN_TICK && sim_frame(sim_stack(sim), level)->state->is_modal) {
            break;
        }
    }
    sim->work +=
        engine->nest->reached.count / 8; /* a `when` may end the tick before any is asked */
    return &engine->nest->reached;
}

static void run_reached_hooks(Sim *sim, const Indices *reached, IrTrigger trigger) {
    for (uint32_t i = reached->count; i-- > 0;) {
        sim_run_hooks(sim, reached->items[i], trigger);
    }
}

/* Runs a `when` or an `after`, and what follows from it. Returns false if that ends the step. */
static bool leaves_stack_alone(Sim *sim, uint32_t level, const IrHandler *handler) {
    if (sim_run_handler(sim, level, handler) == SIM_TAKEN) {
        sim_settle(sim);
    }
    return !sim->halt && !sim_work(sim)->has_removed && sim_top(sim) == sim_work(sim)->depth_before;
}

static void run_whens(Sim *sim, const Indices *reached) {
    for (uint32_t i = reached->count; i-- > 0;) {
        IrHandlers handlers = sim_frame(sim_stack(sim), reached->items[i])->state->handlers;
        for (uint32_t j = 0; j < handlers.count; j++) {
            if (handlers.items[j]->trigger == IR_WHEN &&
                !leaves_stack_alone(sim, reached->items[i], handlers.items[j])) {
                return;
            }
        }
    }
}

/* Counts one tick, and tells whether the time is over. */
static bool count_down(const Sim *sim, SimCountdown *left, bool is_in_seconds) {
    if (sim->clock.count_down) {
        return sim->clock.count_down(sim->clock.self, left);
    }
    if (is_in_seconds) {
        left->seconds -= (double)sim->engine->progress.dt;
        return !t2_time_is_left(left->seconds);
    }
    return --left->ticks <= 0;
}

static void count_timers(Sim *sim, const Indices *reached) {
    VEC_EACH (const uint32_t, level, *reached) {
        const SimFrame *frame = sim_frame(sim_stack(sim), *level);
        for (uint32_t i = 0; i < frame->state->timers.count; i++) {
            SimTimer *timer = &sim_stack(sim)->timers.items[frame->timers_at + i];
            bool is_in_seconds = frame->state->timers.items[i]->trigger == IR_AFTER_SECONDS;
            if (timer->phase == SIM_TIMER_COUNTING &&
                count_down(sim, &timer->left, is_in_seconds)) {
                *timer = (SimTimer){.phase = SIM_TIMER_DUE};
            }
        }
    }
}

/* Returns false if one has changed the stack. */
static bool run_due_timers(Sim *sim, const Indices *reached) {
    for (uint32_t i = reached->count; i-- > 0;) {
        const SimFrame *frame = sim_frame(sim_stack(sim), reached->items[i]);
        IrHandlers handlers = frame->state->timers;
        uint32_t timers_at = frame->timers_at;
        for (uint32_t j = 0; j < handlers.count; j++) {
            SimTimer *timer = &sim_stack(sim)->timers.items[timers_at + j];
            if (timer->phase == SIM_TIMER_DUE) {
                timer->phase = SIM_TIMER_OFF;
                if (!leaves_stack_alone(sim, reached->items[i], handlers.items[j])) {
                    return false;
                }
            }
        }
    }
    return true;
}

static void tick_stack(Sim *sim);

/* What the wait ran over stays, for whatever goes on after a branch that this has ended. */
static void count_wait(Sim *sim) {
    SimProgress *progress = &sim->engine->progress;
    SimCountdown *wait = &VEC_LAST(sim_stack(sim)->frames).wait;
    bool is_over = false;
    switch (sim_wait_kind(top_point(sim)->op)) {
    case SIM_WAIT_UNTIMED: break;
    case SIM_WAIT_NEXT_TICK: is_over = !sim_stack(sim)->has_yielded; break;
    case SIM_WAIT_TICKS: is_over = count_down(sim, wait, false); break;
    case SIM_WAIT_SECONDS: is_over = count_down(sim, wait, true); break;
    case SIM_WAIT_BRANCHES:
        sim_run_branches(sim, SIM_TRYING_WHENS, tick_stack);
        sim_restart_cycle_search(sim);
        sim_settle(sim);
        break;
    }
    if (is_over) {
        progress->overshoot = t2_overshoot(wait->seconds, progress->dt);
        sim_wake(sim);
    }
}

static void tick_stack(Sim *sim) {
    sim->engine->progress.overshoot = 0;
    sim_work(sim)->phase = SIM_TRYING_WHENS;
    run_whens(sim, list_reached(sim, SIM_CHAIN_TICK));

    /* Hooks leave the stack alone, so the last two steps reach the same states. */
    const Indices *reached = list_reached(sim, SIM_CHAIN_TICK);
    sim_work(sim)->phase = SIM_TICKING;
    run_reached_hooks(sim, reached, IR_ON_TICK);
    if (sim->halt || sim_top(sim) == 0) {
        return;
    }
    sim_work(sim)->phase = SIM_COUNTING;
    count_timers(sim, reached);
    if (run_due_timers(sim, reached)) {
        count_wait(sim);
    }
}

void sim_run_all_hooks(Sim *sim, IrTrigger trigger) {
    const Indices *reached = list_reached(sim, SIM_CHAIN_DRAW);
    for (uint32_t i = reached->count; i-- > 0 && !sim_is_cut_short(sim);) {
        uint32_t level = reached->items[i];
        sim_run_hooks(sim, level, trigger);
        for (uint32_t j = 0;
             !sim_is_cut_short(sim) && j < sim_frame(sim_stack(sim), level)->branch_count; j++) {
            sim_enter_branch(sim, level, j, SIM_DRAWING);
            sim_run_all_hooks(sim, trigger);
            sim_leave_branch(sim);
        }
    }
}

/* ---- What every outer call does ---- */

static uint64_t count_branches(const SimStack *stack) {
    uint64_t count = stack->branch_count;
    for (uint32_t i = 0; i < stack->branch_count; i++) {
        count += count_branches(stack->branches.items[i]);
    }
    return count;
}

void sim_begin_call(Sim *sim) {
    SimEngine *engine = sim->engine;
    engine->progress = (SimProgress){
        .is_in_call = true, .work_before = sim->work, .jumps_before = engine->jump_count};
    *sim_work(sim) = (SimWork){.stack = &sim->state.stack, .phase = SIM_STARTING};
    engine->queue.count = 0;
    sim_values_clear(engine->arena, &engine->queue_values, 0);
    sim_values_clear(engine->arena, &engine->results, sim->machine->results.count);
    sim->halt = SIM_NOT_HALTED;
    sim->limit = SIM_LIMIT_NONE;
    sim->greatest_depth = sim_stack_depth(&sim->state.stack);
    sim->work += count_branches(&sim->state.stack);
    sim_restart_cycle_search(sim);

    IrVars externals = sim->machine->externals;
    sim->work += 1 + externals.count;
    sim_values_clear(engine->arena, &engine->constants, externals.count);
    for (uint32_t i = 0; i < externals.count; i++) {
        const IrVar *var = externals.items[i];
        if (var->storage != IR_IN_FIELD) {
            engine->constants.items[i] = sim_read_external(sim, var);
        }
    }
}

/* A loop's limit counts within one call. A body runs only on top, so every frame above the lowest
 * that has counted was pushed in this call. */
static void forget_call(SimStack *stack) {
    for (uint32_t level = stack->lowest_turned; level > 0 && level <= stack->frames.count;
         level++) {
        const SimFrame *frame = sim_frame(stack, level);
        for (uint32_t i = 0; i < frame->state->variables.count; i++) {
            if (frame->state->variables.items[i]->role == IR_VAR_LIMITED_TURNS) {
                stack->values.items[frame->values_at + i].i = 0;
            }
        }
    }
    stack->lowest_turned = 0;
    stack->has_yielded = false;
}

t2_status sim_end_call(Sim *sim, t2_status status) {
    drain_queue(sim);
    for (uint32_t i = 0; i < sim->engine->marked.count; i++) {
        forget_call(sim->engine->marked.items[i]);
    }
    sim->engine->marked.count = 0;
    sim->engine->progress.is_in_call = false;
    if (sim->state.fault != T2_OK) {
        return sim->state.fault;
    }
    return sim_top(sim) == 0 ? T2_DONE : status;
}

t2_status sim_call(Sim *sim, const SimCall *call) {
    if (sim->engine->progress.is_in_call) {
        return call_back(sim, call);
    }
    if (call->kind == SIM_INIT) {
        sim_stack(sim)->frames.count = sim_stack(sim)->values.count = sim_stack(sim)->timers.count =
            0;
        sim_stack(sim)->branch_count = 0;
        sim->state.fault = T2_OK;
    }
    sim_begin_call(sim);
    bool is_ignored = false;
    switch (call->kind) {
    case SIM_INIT: init(sim); break;
    case SIM_TICK:
        sim->engine->progress.dt = t2_clean_dt(call->dt);
        tick_stack(sim);
        break;
    case SIM_SEND:
        is_ignored = sim_top(sim) == 0 || !offer_event(sim, call->event, call->arguments);
        break;
    case SIM_DRAW:
        sim_work(sim)->phase = SIM_DRAWING;
        sim_run_all_hooks(sim, IR_ON_DRAW);
        break;
    case SIM_STOP: sim->engine->progress.wants_stop = true; break;
    case SIM_RESTART: restart(sim); break;
    }
    return sim_end_call(sim, is_ignored ? T2_IGNORED : T2_OK);
}
