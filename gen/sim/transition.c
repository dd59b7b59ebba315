#include "sim/transition.h"

#include "base/unreachable.h"
#include "sim/cycle.h"
#include "sim/execute.h"

/* ---- Faults ---- */

/* Only the first fault counts. */
static void note_fault(Sim *sim, SimLimit limit, const IrInstr *instr, Span cause) {
    if (sim->state.fault != T2_OK) {
        return;
    }
    sim->limit = limit;
    sim->limited_loop = limit == SIM_LIMIT_LOOP ? instr->loop : NULL;
    sim->assertion = limit == SIM_LIMIT_ASSERTION ? instr->assertion.index : 0;
    sim->state.fault = limit == SIM_LIMIT_DEPTH       ? T2_OVERFLOW
                       : limit == SIM_LIMIT_ASSERTION ? T2_ASSERTION
                                                      : T2_RUNAWAY;
    sim_note(sim, (SimNote){.kind = SIM_NOTE_FAULT, .span = cause});
}

/* The whole machine stops, as at a `stop`. Whoever goes on then finds their own stack empty. */
static void stop_for_fault(Sim *sim, Span cause) {
    if (sim->engine->progress.is_stopping_for_fault) {
        return;
    }
    sim->engine->progress.is_stopping_for_fault = true;
    SimEngine *engine = sim->engine;
    SimNest *nest = engine->nest;
    SimWork interrupted[IR_MAX_FORK_NESTING + 1];
    for (ptrdiff_t i = 1; i <= nest - engine->nests; i++) {
        interrupted[i] = engine->nests[i].work;
    }
    engine->nest = engine->nests;
    sim_remove_above(sim, 0, cause);
    for (ptrdiff_t i = 1; i <= nest - engine->nests; i++) {
        engine->nests[i].work = interrupted[i];
    }
    engine->nest = nest;
}

static void fault(Sim *sim, SimLimit limit, const IrInstr *instr, Span cause) {
    note_fault(sim, limit, instr, cause);
    stop_for_fault(sim, cause);
}

/* ---- Hooks, and taking states off ---- */

/* A fault in an exit hook stops the machine only once the state's other exit hooks have run. */
void sim_run_hooks(Sim *sim, uint32_t level, IrTrigger trigger) {
    if (level > sim_top(sim)) {
        return;
    }
    IrHandlers handlers = sim_frame(sim_stack(sim), level)->state->handlers;
    sim->work += 1 + handlers.count;
    for (uint32_t i = 0; i < handlers.count && level <= sim_top(sim); i++) {
        const IrInstr *end = handlers.items[i]->trigger == trigger
                                 ? sim_execute_handler(sim, level, handlers.items[i])
                                 : NULL;
        if (end && end->op == IR_ASSERT) {
            (trigger == IR_ON_EXIT ? note_fault : fault)(sim, SIM_LIMIT_ASSERTION, end, end->span);
        }
    }
}

void sim_enter_branch(Sim *sim, uint32_t level, uint32_t index, SimPhase phase) {
    SimStack *branch = sim_branch(sim_stack(sim), level, index);
    sim->engine->nest++;
    sim->work++;
    *sim_work(sim) = (SimWork){.stack = branch, .phase = phase};
    sim_restart_cycle_search(sim);
}

void sim_leave_branch(Sim *sim) {
    sim->engine->nest--;
}

/* Those of the top frame, from the last to the first. */
static void stop_branches(Sim *sim, Span cause) {
    uint32_t top = sim_top(sim);
    for (uint32_t i = sim_frame(sim_stack(sim), top)->branch_count;
         i-- > 0 && !sim_is_cut_short(sim);) {
        sim_enter_branch(sim, top, i, SIM_STOPPING);
        sim_remove_above(sim, 0, cause);
        sim_leave_branch(sim);
    }
    if (!sim_is_cut_short(sim)) {
        sim_drop_branches(sim_stack(sim));
    }
}

void sim_remove_above(Sim *sim, uint32_t level, Span cause) {
    for (uint32_t top = sim_top(sim); top > level; top = sim_top(sim)) {
        const SimFrame *frame = sim_frame(sim_stack(sim), top);
        stop_branches(sim, cause);
        if (!sim_is_cut_short(sim) && frame->has_begun && !frame->skips_exit_hooks) {
            sim_run_hooks(sim, top, IR_ON_EXIT);
        }
        if (sim_is_cut_short(sim)) {
            return;
        }
        if (!frame->state->branch_of) {
            sim_note(sim, (SimNote){.kind = SIM_NOTE_POP, .span = cause, .state = frame->state});
        }
        sim_drop_frame(sim_stack(sim));
        sim_work(sim)->has_removed |= top <= sim_work(sim)->depth_before;
        if (sim->state.fault != T2_OK) {
            stop_for_fault(sim, cause);
        }
    }
}

/* ---- Sequences ---- */

/* Evaluates the arguments, and tells whether the sequence fits on `beneath` frames. */
static bool prepare_sequence(Sim *sim, uint32_t level, IrSequence sequence, uint32_t beneath,
                             Span span) {
    SimEngine *engine = sim->engine;
    uint64_t values =
        sim_stack(sim)->base_values + sim_stack(sim)->values.count + sim_stack(sim)->timers.count;
    engine->state_arguments.count = 0;
    VEC_EACH (const IrEntry, entry, sequence) {
        for (uint32_t i = 0; i < entry->arguments.count; i++) {
            IrValue value = sim_evaluate(sim, level, entry->arguments.items[i]);
            VEC_PUSH(engine->arena, engine->state_arguments, value);
        }
        values += entry->state->variables.count + entry->state->timers.count;
    }
    uint32_t depth = sim_depth_at(sim_stack(sim), beneath) + sequence.count;
    uint32_t limit = (uint32_t)sim->machine->depth_limit.value;
    if (sim->halt) {
        return false;
    }
    if (limit > 0 && depth > limit) {
        fault(sim, SIM_LIMIT_DEPTH, NULL, span);
        return false;
    }
    if (depth > sim->capacity) {
        sim->halt = SIM_HALT_CAPACITY;
    } else if (values > SIM_MAX_VALUES) {
        sim->halt = SIM_HALT_MEMORY;
    }
    return !sim->halt;
}

/* The last entry goes on first, so that the first ends on top. */
static void push_sequence(Sim *sim, IrSequence sequence, uint32_t parent) {
    SimValues *arguments = &sim->engine->state_arguments;
    for (uint32_t i = sequence.count; i-- > 0 && !sim->halt && sim->state.fault == T2_OK;) {
        const IrEntry *entry = &sequence.items[i];
        SimFrame *frame = sim_push_frame(sim->engine->arena, sim_stack(sim), entry->state, parent);
        for (uint32_t slot = entry->arguments.count; slot-- > 0;) {
            sim_stack(sim)->values.items[frame->values_at + slot] =
                arguments->items[--arguments->count];
        }
        sim->work += 1 + entry->state->variables.count + entry->state->timers.count;
        sim_note(sim, (SimNote){.kind = SIM_NOTE_PUSH, .span = entry->span, .state = entry->state});
    }
    uint32_t depth = sim_depth_at(sim_stack(sim), sim_top(sim));
    if (depth > sim->greatest_depth) {
        sim->greatest_depth = depth;
    }
}

/* ---- Interrupts ---- */

/* Lists, highest first, the states with such hooks that an interrupt by `owner` stops: the top and
 * the live states above the owner, but for those that an interrupt of their own keeps frozen. */
static const Indices *list_stopped(Sim *sim, uint32_t owner) {
    SimEngine *engine = sim->engine;
    uint32_t top = sim_top(sim);
    engine->nest->stopped.count = 0;
    for (uint32_t level = sim_chain_first(sim_stack(sim), SIM_CHAIN_INTERRUPT);
         level > owner || level == top;
         level = sim_chain_next(sim_stack(sim), SIM_CHAIN_INTERRUPT, level)) {
        sim->work++;
        if (level == top || !sim_frame(sim_stack(sim), level)->frozen_by) {
            VEC_PUSH(engine->arena, engine->nest->stopped, level);
        }
    }
    return &engine->nest->stopped;
}

/* An owner of 0 is one beneath the whole of a branch. */
static void tell_interrupted(Sim *sim, uint32_t owner) {
    uint32_t top = sim_top(sim);
    for (uint32_t i = sim_frame(sim_stack(sim), top)->branch_count;
         i-- > 0 && !sim_is_cut_short(sim);) {
        sim_enter_branch(sim, top, i, SIM_FREEZING);
        if (sim_top(sim) > 0) {
            tell_interrupted(sim, 0);
        }
        sim_leave_branch(sim);
    }
    if (sim_is_cut_short(sim)) {
        return;
    }
    const Indices *stopped = list_stopped(sim, owner);
    for (uint32_t i = 0; i < stopped->count; i++) {
        sim_run_hooks(sim, stopped->items[i], IR_ON_INTERRUPTED);
    }
}

static void tell_resumed(Sim *sim, uint32_t owner) {
    const Indices *stopped = list_stopped(sim, owner);
    for (uint32_t i = stopped->count; i-- > 0;) {
        sim_run_hooks(sim, stopped->items[i], IR_ON_RESUMED);
    }
    uint32_t top = sim_top(sim);
    for (uint32_t i = 0; !sim_is_cut_short(sim) && i < sim_frame(sim_stack(sim), top)->branch_count;
         i++) {
        sim_enter_branch(sim, top, i, SIM_THAWING);
        if (sim_top(sim) > 0) {
            tell_resumed(sim, 0);
        }
        sim_leave_branch(sim);
    }
}

static void freeze_top(Sim *sim, uint32_t owner) {
    tell_interrupted(sim, owner);
    if (!sim_is_cut_short(sim)) {
        VEC_LAST(sim_stack(sim)->frames).frozen_by = owner;
    }
}

static void thaw_top(Sim *sim) {
    tell_resumed(sim, VEC_LAST(sim_stack(sim)->frames).frozen_by);
    if (!sim_is_cut_short(sim)) {
        VEC_LAST(sim_stack(sim)->frames).frozen_by = 0;
    }
}

/* ---- Branches ---- */

/* Does the task in one branch, and tells whether that leaves no more to do in the others. If it has
 * ended the statement, the branches are stopped. `running` counts those that have not ended. */
static bool run_branch(Sim *sim, uint32_t index, SimPhase phase, SimBranchTask *task,
                       uint32_t *running) {
    uint32_t top = sim_top(sim);
    const SimFrame *frame = sim_frame(sim_stack(sim), top);
    const IrInstr *point = &frame->state->body.instrs.items[frame->at];
    sim_enter_branch(sim, top, index, phase);
    task(sim);
    SimWork done = *sim_work(sim);
    sim_leave_branch(sim);
    SimWork *work = sim_work(sim);
    work->response = done.response > work->response ? done.response : work->response;
    if (sim_is_cut_short(sim) || done.stack->frames.count > 0) {
        return sim_is_cut_short(sim);
    }
    if (--*running > 0 && point->fork->kind == IR_TOGETHER && !done.thrown &&
        !sim->engine->progress.left_by) {
        return false;
    }
    work->thrown = done.thrown;
    stop_branches(sim, point->span);
    return true;
}

void sim_run_branches(Sim *sim, SimPhase phase, SimBranchTask *task) {
    uint32_t top = sim_top(sim);
    uint32_t count = sim_frame(sim_stack(sim), top)->branch_count;
    uint32_t running = 0;
    for (uint32_t i = 0; i < count; i++) {
        running += sim_branch(sim_stack(sim), top, i)->frames.count > 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (sim_branch(sim_stack(sim), top, i)->frames.count > 0 &&
            run_branch(sim, i, phase, task, &running)) {
            break;
        }
    }
}

static void start_branches(Sim *sim, const IrFork *fork) {
    uint32_t running = fork->branches.count;
    for (uint32_t i = 0; i < fork->branches.count; i++) {
        Arena *arena = sim->engine->arena;
        SimStack *branch = sim_add_branch(arena, sim_stack(sim));
        sim_push_frame(arena, branch, fork->branches.items[i], 0);
        sim->work += fork->branches.items[i]->variables.count;
        if (branch->base_values > SIM_MAX_VALUES) {
            sim->halt = SIM_HALT_MEMORY;
        }
        if (run_branch(sim, i, SIM_STARTING, sim_settle, &running)) {
            break;
        }
    }
}

/* ---- What ends a run of code ---- */

/* Removes the state at `level` and all down to its parent, who is offered the signal next. */
static void unwind(Sim *sim, uint32_t level, const IrInstr *throw_instr) {
    sim_work(sim)->thrown = throw_instr;
    sim_remove_above(sim, sim_frame(sim_stack(sim), level)->parent, throw_instr->span);
}

static void carry_out(Sim *sim, uint32_t level, const IrInstr *instr, bool is_interrupt) {
    SimFrame *frame = sim_frame(sim_stack(sim), level);
    uint32_t parent = frame->parent;
    sim_work(sim)->transition = (SimPosition){instr, level};
    switch (instr->op) {
    case IR_PUSH:
        sim_record_jump(sim, level, instr);
        if (prepare_sequence(sim, level, instr->sequence, sim_top(sim), instr->span)) {
            if (is_interrupt) {
                freeze_top(sim, level);
            }
            push_sequence(sim, instr->sequence, level);
        }
        break;
    case IR_GOTO:
        sim_record_jump(sim, level, instr);
        if (prepare_sequence(sim, level, instr->sequence, level - 1, instr->span)) {
            sim_remove_above(sim, level - 1, instr->span);
            push_sequence(sim, instr->sequence, parent);
        }
        break;
    case IR_POP: sim_remove_above(sim, level - 1, instr->span); break;
    case IR_THROW:
        sim_record_jump(sim, level, instr);
        sim_note(sim, (SimNote){SIM_NOTE_THROW, instr->span, frame->state, NULL, instr->signal});
        unwind(sim, level, instr);
        break;
    case IR_TURN: fault(sim, SIM_LIMIT_LOOP, instr, instr->span); break;
    case IR_ASSERT: fault(sim, SIM_LIMIT_ASSERTION, instr, instr->span); break;
    case IR_FORK: start_branches(sim, instr->fork); break;
    case IR_LEAVE:
        sim->engine->progress.left_by = instr->exit + 1;
        sim_remove_above(sim, 0, instr->span);
        break;
    case IR_YIELD:
        sim_mark_stack(sim);
        sim_stack(sim)->has_yielded = true;
        break;
    case IR_WAIT_TICKS: frame->wait = sim_start_countdown(sim, level, instr->value); break;
    case IR_WAIT_SECONDS:
        frame->wait = sim_start_countdown(sim, level, instr->value);
        frame->wait.seconds -= sim->engine->progress.overshoot;
        break;
    case IR_AWAIT:
    case IR_STAY:
    case IR_END: break;
    case IR_ASSIGN:
    case IR_CALL:
    case IR_INVOKE:
    case IR_RETURN:
    case IR_ARM:
    case IR_END_IF:
    case IR_LEFT:
    case IR_LOOP:
    case IR_IF:
    case IR_WHILE:
    case IR_END_LOOP:
    case IR_ELSE:
    case IR_BREAK:
    case IR_CONTINUE:
    case IR_GUARD:
    case IR_PASS: UNREACHABLE();
    }
    sim_work(sim)->transition = (SimPosition){0};
}

SimResponse sim_run_handler(Sim *sim, uint32_t level, const IrHandler *handler) {
    if (handler->trigger != IR_ON_SIGNAL) {
        sim_work(sim)->handler = handler;
        sim_work(sim)->handler_level = level;
        sim_work(sim)->depth_before = sim_top(sim);
        sim_work(sim)->has_removed = false;
        sim_restart_cycle_search(sim);
    }
    const IrInstr *end = sim_execute_handler(sim, level, handler);
    if (!end) {
        return SIM_TAKEN;
    }
    if (end->op == IR_GUARD || end->op == IR_PASS) {
        return end->op == IR_PASS ? SIM_PASSED : SIM_DECLINED;
    }
    sim_work(sim)->thrown = NULL;
    carry_out(sim, level, end, ir_trigger_has(handler->trigger, IR_INTERRUPTS));
    return SIM_TAKEN;
}

SimResponse sim_offer(Sim *sim, uint32_t level, const IrEvent *event) {
    IrHandlers handlers = sim_frame(sim_stack(sim), level)->state->handlers;
    const IrHandler *passer = NULL;
    sim->work += 1 + handlers.count;
    for (uint32_t i = 0; i < handlers.count; i++) {
        const IrHandler *handler = handlers.items[i];
        if (handler->event != event || (passer && passer->group == handler->group)) {
            continue;
        }
        sim_work(sim)->has_passed = passer != NULL;
        SimResponse response = sim_run_handler(sim, level, handler);
        if (response == SIM_TAKEN) {
            return SIM_TAKEN;
        }
        passer = response == SIM_PASSED ? handler : passer;
    }
    return passer ? SIM_PASSED : SIM_DECLINED;
}

/* ---- Running the top ---- */

static void run_body(Sim *sim, uint32_t from) {
    const IrInstr *end = sim_execute_body(sim, from);
    if (end) {
        SimFrame *top = &VEC_LAST(sim_stack(sim)->frames);
        top->at = (uint32_t)(sim_outermost_instr(sim) - top->state->body.instrs.items);
        /* Only a fault ends a run in the head. The hooks may need variables that it has not set. */
        top->skips_exit_hooks = top->at < top->state->head_length;
        carry_out(sim, sim_top(sim), end, false);
    }
}

static void begin_top(Sim *sim) {
    const IrState *state = VEC_LAST(sim_stack(sim)->frames).state;
    int32_t limit = sim->machine->steps_limit.value;
    if (limit > 0 && !state->branch_of) {
        if (sim->engine->progress.states_begun == limit) {
            fault(sim, SIM_LIMIT_STEPS, NULL, state->name.span);
            return;
        }
        sim->engine->progress.states_begun++;
    }
    if (!state->branch_of) {
        sim_note(sim, (SimNote){.kind = SIM_NOTE_BEGIN, .span = state->name.span, .state = state});
    }
    sim_begin_frame(sim_stack(sim));
    sim->work += state->handlers.count;
    run_body(sim, 0);
}

/* Whether the top frame's sequence has left, or its branches have. */
static bool is_past_point(const SimFrame *top) {
    IrOp op = top->state->body.instrs.items[top->at].op;
    return op == IR_PUSH || (op == IR_FORK && top->branch_count == 0);
}

static void go_on_in_branch(Sim *sim);

/* Takes the top frame on if it has a kept event, or each of its branches that has. */
static void go_on_if_kept(Sim *sim) {
    if (sim_is_cut_short(sim)) {
        return;
    }
    const SimFrame *top = &VEC_LAST(sim_stack(sim)->frames);
    IrValue *kept = sim_kept_flag(sim_stack(sim), sim_top(sim));
    if (kept && kept->i) {
        kept->i = false;
        run_body(sim, top->at + 1);
    } else {
        sim_run_branches(sim, SIM_GOING_ON, go_on_in_branch);
    }
}

static void go_on_in_branch(Sim *sim) {
    go_on_if_kept(sim);
    sim_settle(sim);
}

/* A signal that gets past the bottom of a branch stays in SimWork.thrown. */
void sim_settle(Sim *sim) {
    while (!sim_is_cut_short(sim)) {
        uint32_t level = sim_top(sim);
        const SimFrame *top = sim_frame(sim_stack(sim), level);
        const IrInstr *thrown = sim_work(sim)->thrown;
        sim_checkpoint(sim, level, thrown, NULL);
        if (sim->halt) {
            break;
        }
        if (thrown) {
            if (sim_offer(sim, level, thrown->signal) != SIM_TAKEN) {
                unwind(sim, level, thrown);
            }
        } else if (!top->has_begun) {
            begin_top(sim);
        } else if (is_past_point(top)) {
            run_body(sim, top->at + 1);
        } else if (top->frozen_by) {
            thaw_top(sim);
            go_on_if_kept(sim);
        } else {
            break;
        }
    }
    if (!sim_stack(sim)->outer) {
        sim_work(sim)->thrown = NULL;
    }
}

void sim_wake(Sim *sim) {
    if (sim_top(sim) == 0) { /* the condition of its `await` has faulted */
        return;
    }
    SimFrame *top = &VEC_LAST(sim_stack(sim)->frames);
    top->wait = (SimCountdown){0};
    sim_restart_cycle_search(sim);
    run_body(sim, top->at + 1);
    sim_settle(sim);
}

void sim_start(Sim *sim) {
    sim_restart_cycle_search(sim);
    if (prepare_sequence(sim, 0, sim->machine->start, 0, sim->machine->start_span)) {
        push_sequence(sim, sim->machine->start, 0);
        sim_settle(sim);
    }
}
