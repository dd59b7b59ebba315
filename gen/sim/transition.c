#include "sim/transition.h"

#include "base/unreachable.h"
#include "sim/cycle.h"
#include "sim/execute.h"

void sim_run_hooks(Sim *sim, uint32_t level, IrTrigger trigger) {
    IrHandlers handlers = sim_frame(&sim->state, level)->state->handlers;
    sim->work += 1 + handlers.count;
    for (uint32_t i = 0; i < handlers.count; i++) {
        if (handlers.items[i]->trigger == trigger) {
            sim_execute_handler(sim, level, handlers.items[i]);
        }
    }
}

void sim_remove_above(Sim *sim, uint32_t level, Span cause) {
    SimProgress *progress = &sim->engine->progress;
    for (uint32_t top = sim_depth(sim); top > level; top--) {
        const SimFrame *frame = sim_frame(&sim->state, top);
        if (frame->has_begun && !frame->skips_exit_hooks) {
            sim_run_hooks(sim, top, IR_ON_EXIT);
        }
        if (sim->halt) {
            return;
        }
        sim_note(sim, (SimNote){.kind = SIM_NOTE_POP, .span = cause, .state = frame->state});
        sim_drop_frame(&sim->state);
        progress->has_removed |= top <= progress->depth_before;
    }
}

static void fault(Sim *sim, SimLimit limit, Span cause) {
    sim->limit = limit;
    sim->state.fault = limit == SIM_LIMIT_DEPTH ? T2_OVERFLOW : T2_RUNAWAY;
    sim_note(sim, (SimNote){.kind = SIM_NOTE_FAULT, .span = cause});
    sim_remove_above(sim, 0, cause);
}

/* ---- Sequences ---- */

/* Evaluates the arguments, and tells whether the sequence fits on `beneath` frames. */
static bool prepare_sequence(Sim *sim, uint32_t level, IrSequence sequence, uint32_t beneath,
                             Span span) {
    SimEngine *engine = sim->engine;
    uint64_t values = (uint64_t)sim->state.values.count + sim->state.timers.count;
    engine->state_arguments.count = 0;
    VEC_EACH (const IrEntry, entry, sequence) {
        for (uint32_t i = 0; i < entry->arguments.count; i++) {
            IrValue value = sim_evaluate(sim, level, entry->arguments.items[i]);
            VEC_PUSH(engine->arena, engine->state_arguments, value);
        }
        values += entry->state->variables.count + entry->state->timers.count;
    }
    uint32_t depth = beneath + sequence.count;
    uint32_t limit = (uint32_t)sim->machine->depth_limit.value;
    if (sim->halt) {
        return false;
    }
    if (limit > 0 && depth > limit) {
        fault(sim, SIM_LIMIT_DEPTH, span);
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
    for (uint32_t i = sequence.count; i-- > 0 && !sim->halt;) {
        const IrEntry *entry = &sequence.items[i];
        SimFrame *frame = sim_push_frame(sim->engine->arena, &sim->state, entry->state, parent);
        for (uint32_t slot = entry->arguments.count; slot-- > 0;) {
            sim->state.values.items[frame->values_at + slot] = arguments->items[--arguments->count];
        }
        sim->work += 1 + entry->state->variables.count + entry->state->timers.count;
        sim_note(sim, (SimNote){.kind = SIM_NOTE_PUSH, .span = entry->span, .state = entry->state});
    }
    if (sim_depth(sim) > sim->greatest_depth) {
        sim->greatest_depth = sim_depth(sim);
    }
}

/* ---- Interrupts ---- */

/* Lists, highest first, the states with such hooks that an interrupt by `owner` stops: the top and
 * the live states above the owner, but for those that an interrupt of their own keeps frozen. */
static const Indices *list_stopped(Sim *sim, uint32_t owner) {
    SimEngine *engine = sim->engine;
    uint32_t top = sim_depth(sim);
    engine->stopped.count = 0;
    for (uint32_t level = sim_chain_first(&sim->state, SIM_CHAIN_INTERRUPT);
         level > owner || level == top;
         level = sim_chain_next(&sim->state, SIM_CHAIN_INTERRUPT, level)) {
        sim->work++;
        if (level == top || !sim_frame(&sim->state, level)->frozen_by) {
            VEC_PUSH(engine->arena, engine->stopped, level);
        }
    }
    return &engine->stopped;
}

static void freeze_top(Sim *sim, uint32_t owner) {
    const Indices *stopped = list_stopped(sim, owner);
    for (uint32_t i = 0; i < stopped->count; i++) {
        sim_run_hooks(sim, stopped->items[i], IR_ON_INTERRUPTED);
    }
    VEC_LAST(sim->state.frames).frozen_by = owner;
}

static void thaw_top(Sim *sim) {
    const Indices *stopped = list_stopped(sim, VEC_LAST(sim->state.frames).frozen_by);
    for (uint32_t i = stopped->count; i-- > 0;) {
        sim_run_hooks(sim, stopped->items[i], IR_ON_RESUMED);
    }
    VEC_LAST(sim->state.frames).frozen_by = 0;
}

/* ---- What ends a run of code ---- */

/* Removes the state at `level` and all down to its parent, who is offered the signal next. */
static void unwind(Sim *sim, uint32_t level, const IrInstr *throw_instr) {
    sim->engine->progress.thrown = throw_instr;
    sim_remove_above(sim, sim_frame(&sim->state, level)->parent, throw_instr->span);
}

static void carry_out(Sim *sim, uint32_t level, const IrInstr *instr, bool is_interrupt) {
    SimFrame *frame = sim_frame(&sim->state, level);
    uint32_t parent = frame->parent;
    sim->engine->progress.transition = (SimPosition){instr, level};
    switch (instr->op) {
    case IR_PUSH:
        sim_record_jump(sim, level, instr);
        if (prepare_sequence(sim, level, instr->sequence, sim_depth(sim), instr->span)) {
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
    case IR_TURN:
        sim->limited_loop = instr->loop;
        fault(sim, SIM_LIMIT_LOOP, instr->span);
        break;
    case IR_YIELD: sim->engine->progress.has_yielded = true; break;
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
    sim->engine->progress.transition = (SimPosition){0};
}

SimResponse sim_run_handler(Sim *sim, uint32_t level, const IrHandler *handler) {
    SimProgress *progress = &sim->engine->progress;
    if (handler->trigger != IR_ON_SIGNAL) {
        progress->handler = handler;
        progress->handler_level = level;
        progress->depth_before = sim_depth(sim);
        progress->has_removed = false;
        sim_restart_cycle_search(sim);
    }
    const IrInstr *end = sim_execute_handler(sim, level, handler);
    if (!end) {
        return SIM_TAKEN;
    }
    if (end->op == IR_GUARD || end->op == IR_PASS) {
        return end->op == IR_PASS ? SIM_PASSED : SIM_DECLINED;
    }
    progress->thrown = NULL;
    carry_out(sim, level, end, ir_trigger_has(handler->trigger, IR_INTERRUPTS));
    return SIM_TAKEN;
}

SimResponse sim_offer(Sim *sim, uint32_t level, const IrEvent *event) {
    IrHandlers handlers = sim_frame(&sim->state, level)->state->handlers;
    const IrHandler *passer = NULL;
    sim->work += 1 + handlers.count;
    for (uint32_t i = 0; i < handlers.count; i++) {
        const IrHandler *handler = handlers.items[i];
        if (handler->event != event || (passer && passer->group == handler->group)) {
            continue;
        }
        sim->engine->progress.has_passed = passer != NULL;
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
        SimFrame *top = &VEC_LAST(sim->state.frames);
        top->at = (uint32_t)(sim_outermost_instr(sim) - top->state->body.instrs.items);
        /* Only a fault ends a run in the head. The hooks may need variables that it has not set. */
        top->skips_exit_hooks = top->at < top->state->head_length;
        carry_out(sim, sim_depth(sim), end, false);
    }
}

static void begin_top(Sim *sim) {
    const IrState *state = VEC_LAST(sim->state.frames).state;
    int32_t limit = sim->machine->steps_limit.value;
    if (limit > 0) {
        if (sim->engine->progress.states_begun == limit) {
            fault(sim, SIM_LIMIT_STEPS, state->name.span);
            return;
        }
        sim->engine->progress.states_begun++;
    }
    sim_note(sim, (SimNote){.kind = SIM_NOTE_BEGIN, .span = state->name.span, .state = state});
    sim_begin_frame(&sim->state);
    sim->work += state->handlers.count;
    run_body(sim, 0);
}

void sim_settle(Sim *sim) {
    while (sim_depth(sim) > 0 && !sim->halt) {
        uint32_t level = sim_depth(sim);
        const SimFrame *top = sim_frame(&sim->state, level);
        const IrInstr *thrown = sim->engine->progress.thrown;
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
        } else if (top->state->body.instrs.items[top->at].op == IR_PUSH) {
            run_body(sim, top->at + 1);
        } else {
            if (!top->frozen_by) {
                break;
            }
            thaw_top(sim);
            IrValue *kept = sim_kept_flag(&sim->state, level);
            if (!kept || !kept->i) {
                break;
            }
            kept->i = false;
            run_body(sim, top->at + 1);
        }
    }
    sim->engine->progress.thrown = NULL;
}

void sim_wake(Sim *sim) {
    if (sim_depth(sim) == 0) { /* the condition of its `await` has faulted */
        return;
    }
    SimFrame *top = &VEC_LAST(sim->state.frames);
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
