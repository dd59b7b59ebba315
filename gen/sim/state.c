#include "sim/state.h"

#include <string.h>

#define COPY_VEC(arena, to, from)                                                                  \
    do {                                                                                           \
        VEC_RESERVE(arena, to, (from).count);                                                      \
        (to).count = (from).count;                                                                 \
        if ((from).count > 0) {                                                                    \
            memcpy((to).items, (from).items, (from).count * sizeof *(from).items);                 \
        }                                                                                          \
    } while (0)

static SimStack *branch_slot(Arena *arena, SimStack *stack, uint32_t index) {
    if (index == stack->branches.count) {
        SimStack *branch = ARENA_NEW(arena, SimStack);
        VEC_PUSH(arena, stack->branches, branch);
    }
    stack->branches.items[index]->outer = stack;
    return stack->branches.items[index];
}

/* Like all that follows branches, it recurses at most IR_MAX_FORK_NESTING deep. */
static void copy_stack(Arena *arena, SimStack *to, const SimStack *from) {
    COPY_VEC(arena, to->frames, from->frames);
    COPY_VEC(arena, to->values, from->values);
    COPY_VEC(arena, to->timers, from->timers);
    to->branch_count = from->branch_count;
    to->parent_level = from->parent_level;
    to->base_depth = from->base_depth;
    to->base_values = from->base_values;
    for (uint32_t i = 0; i < from->branch_count; i++) {
        copy_stack(arena, branch_slot(arena, to, i), from->branches.items[i]);
    }
}

void sim_state_copy(Arena *arena, SimState *to, const SimState *from) {
    copy_stack(arena, &to->stack, &from->stack);
    COPY_VEC(arena, to->variables, from->variables);
    to->fault = from->fault;
}

void sim_values_clear(Arena *arena, SimValues *values, uint32_t count) {
    /* One more, so that `items` is never NULL. */
    VEC_RESERVE(arena, *values, count + 1);
    memset(values->items, 0, count * sizeof(IrValue));
    values->count = count;
}

/* ---- Waits ---- */

SimWaitKind sim_wait_kind(IrOp op) {
    switch (op) {
    case IR_YIELD: return SIM_WAIT_NEXT_TICK;
    case IR_WAIT_TICKS: return SIM_WAIT_TICKS;
    case IR_WAIT_SECONDS: return SIM_WAIT_SECONDS;
    case IR_FORK: return SIM_WAIT_BRANCHES;
    case IR_ASSIGN:
    case IR_CALL:
    case IR_ASSERT:
    case IR_INVOKE:
    case IR_RETURN:
    case IR_ARM:
    case IR_IF:
    case IR_ELSE:
    case IR_END_IF:
    case IR_LOOP:
    case IR_WHILE:
    case IR_TURN:
    case IR_END_LOOP:
    case IR_BREAK:
    case IR_CONTINUE:
    case IR_AWAIT:
    case IR_LEFT:
    case IR_LEAVE:
    case IR_STAY:
    case IR_PUSH:
    case IR_GOTO:
    case IR_POP:
    case IR_THROW:
    case IR_GUARD:
    case IR_PASS:
    case IR_END: break;
    }
    return SIM_WAIT_UNTIMED;
}

bool sim_counts_down(IrOp op) {
    switch (sim_wait_kind(op)) {
    case SIM_WAIT_TICKS:
    case SIM_WAIT_SECONDS: return true;
    case SIM_WAIT_UNTIMED:
    case SIM_WAIT_BRANCHES:
    case SIM_WAIT_NEXT_TICK: break;
    }
    return false;
}

/* ---- Keys ---- */

static void write_countdown_key(Text *key, SimCountdown countdown) {
    text_add_bytes(key, &countdown.seconds, sizeof countdown.seconds);
    text_add_bytes(key, &countdown.ticks, sizeof countdown.ticks);
}

void sim_write_values_key(Text *key, IrVars variables, const IrValue *values,
                          const bool *steering) {
    for (uint32_t i = 0; i < variables.count; i++) {
        if (!steering || steering[variables.items[i]->id]) {
            text_add_bytes(key, &values[i], sizeof values[i]);
        }
    }
}

void sim_write_frame_key(Text *key, const SimStack *stack, uint32_t level, const bool *steering) {
    const SimFrame *frame = sim_frame(stack, level);
    uint32_t place[] = {frame->state->index, frame->at << 3U | (frame->branch_count ? 4U : 0U) |
                                                 (frame->frozen_by ? 2U : 0U) | frame->has_begun};
    text_add_bytes(key, place, sizeof place);
    if (sim_counts_down(frame->state->body.instrs.items[frame->at].op)) {
        write_countdown_key(key, frame->wait);
    }
    sim_write_values_key(key, frame->state->variables, &stack->values.items[frame->values_at],
                         steering);
    for (uint32_t i = 0; i < frame->state->timers.count; i++) {
        const SimTimer *timer = &stack->timers.items[frame->timers_at + i];
        text_add_char(key, (char)timer->phase);
        write_countdown_key(key, timer->left);
    }
}

static void write_stack_key(Text *key, const SimStack *stack, const bool *steering) {
    uint32_t head = stack->frames.count << 1U | stack->has_yielded;
    text_add_bytes(key, &head, sizeof head);
    for (uint32_t level = 1; level <= stack->frames.count; level++) {
        const SimFrame *frame = sim_frame(stack, level);
        uint32_t links = frame->parent << 16U | frame->frozen_by;
        text_add_bytes(key, &links, sizeof links);
        sim_write_frame_key(key, stack, level, steering);
        sim_write_branches_key(key, stack, level, steering);
    }
}

void sim_write_branches_key(Text *key, const SimStack *stack, uint32_t level,
                            const bool *steering) {
    for (uint32_t i = 0; i < sim_frame(stack, level)->branch_count; i++) {
        write_stack_key(key, sim_branch(stack, level, i), steering);
    }
}

void sim_state_write_key(Text *key, const IrMachine *machine, const SimState *state,
                         const bool *steering) {
    text_add_char(key, (char)state->fault);
    if (state->variables.count > 0) {
        sim_write_values_key(key, machine->variables, state->variables.items, steering);
    }
    write_stack_key(key, &state->stack, steering);
}

bool sim_keys_match(const Text *a, const Text *b) {
    return a->length == b->length && memcmp(text_string(a), text_string(b), a->length) == 0;
}

/* ---- Frames ---- */

SimFrame *sim_push_frame(Arena *arena, SimStack *stack, const IrState *pushed, uint32_t parent) {
    SimFrame frame = {.state = pushed,
                      .parent = parent,
                      .values_at = stack->values.count,
                      .timers_at = stack->timers.count,
                      .branches_at = stack->branch_count};
    if (parent > 0) {
        memcpy(frame.nearest, sim_frame(stack, parent)->nearest, sizeof frame.nearest);
    }
    frame.nearest[SIM_CHAIN_DRAW] = sim_chain_first(stack, SIM_CHAIN_DRAW);

    /* One more, so that a frame with no variables has an address too. */
    VEC_RESERVE(arena, stack->values, frame.values_at + pushed->variables.count + 1);
    memset(&stack->values.items[frame.values_at], 0, pushed->variables.count * sizeof(IrValue));
    stack->values.count += pushed->variables.count;
    for (uint32_t i = 0; i < pushed->timers.count; i++) {
        VEC_PUSH(arena, stack->timers, (SimTimer){.phase = SIM_TIMER_OFF});
    }
    VEC_PUSH(arena, stack->frames, frame);
    return &VEC_LAST(stack->frames);
}

/* SIM_CHAIN_COUNT for a handler that runs only on the top frame. */
static SimChain chain_of(const IrHandler *handler) {
    switch (handler->trigger) {
    case IR_ON_EVENT: return sim_event_chain(handler->event);
    case IR_WHEN:
    case IR_AFTER_TICKS:
    case IR_AFTER_SECONDS:
    case IR_ON_TICK: return SIM_CHAIN_TICK;
    case IR_ON_DRAW: return SIM_CHAIN_DRAW;
    case IR_ON_INTERRUPTED:
    case IR_ON_RESUMED: return SIM_CHAIN_INTERRUPT;
    case IR_ON_SIGNAL:
    case IR_ON_AWAITED:
    case IR_ON_LOADED:
    case IR_ON_EXIT: break;
    }
    return SIM_CHAIN_COUNT;
}

void sim_begin_frame(SimStack *stack) {
    SimFrame *frame = &VEC_LAST(stack->frames);
    uint32_t level = stack->frames.count;
    frame->has_begun = true;
    for (uint32_t i = 0; i < frame->state->handlers.count; i++) {
        SimChain chain = chain_of(frame->state->handlers.items[i]);
        if (chain != SIM_CHAIN_COUNT) {
            frame->nearest[chain] = level;
        }
    }
    if (frame->state->forks.count > 0) {
        frame->nearest[SIM_CHAIN_DRAW] = level;
    }
    if (frame->state->is_modal) {
        frame->nearest[SIM_CHAIN_TICK] = level;
        for (int chain = SIM_CHAIN_EVENTS; chain < SIM_CHAIN_COUNT; chain++) {
            frame->nearest[chain] = level;
        }
    }
}

void sim_drop_frame(SimStack *stack) {
    stack->values.count = VEC_LAST(stack->frames).values_at;
    stack->timers.count = VEC_LAST(stack->frames).timers_at;
    sim_drop_branches(stack);
    stack->frames.count--;
}

/* ---- Branches ---- */

/* What an empty stack costs, in values. */
enum { VALUES_OF_A_STACK = 64 };

SimStack *sim_add_branch(Arena *arena, SimStack *stack) {
    SimStack *branch = branch_slot(arena, stack, stack->branch_count++);
    VEC_LAST(stack->frames).branch_count++;
    branch->frames.count = branch->values.count = branch->timers.count = branch->branch_count = 0;
    branch->parent_level = stack->frames.count;
    branch->base_depth = sim_depth_at(stack, stack->frames.count);
    branch->base_values = stack->base_values + stack->values.count + stack->timers.count +
                          (uint64_t)stack->branch_count * VALUES_OF_A_STACK;
    return branch;
}

void sim_drop_branches(SimStack *stack) {
    stack->branch_count = VEC_LAST(stack->frames).branches_at;
    VEC_LAST(stack->frames).branch_count = 0;
}

uint32_t sim_stack_depth(const SimStack *stack) {
    uint32_t depth = sim_depth_at(stack, stack->frames.count);
    for (uint32_t i = 0; i < stack->branch_count; i++) {
        uint32_t inner = sim_stack_depth(stack->branches.items[i]);
        depth = inner > depth ? inner : depth;
    }
    return depth;
}

/* ---- Chains ---- */

SimChain sim_event_chain(const IrEvent *event) {
    return (SimChain)(SIM_CHAIN_EVENTS + event->index % (SIM_CHAIN_COUNT - SIM_CHAIN_EVENTS));
}

static uint32_t nearest_from(const SimStack *stack, SimChain chain, uint32_t level) {
    return level > 0 ? sim_frame(stack, level)->nearest[chain] : 0;
}

uint32_t sim_chain_first(const SimStack *stack, SimChain chain) {
    return nearest_from(stack, chain, stack->frames.count);
}

uint32_t sim_chain_next(const SimStack *stack, SimChain chain, uint32_t level) {
    return nearest_from(stack, chain,
                        chain == SIM_CHAIN_DRAW ? level - 1 : sim_frame(stack, level)->parent);
}

bool sim_has_begun(const SimStack *stack, uint32_t level, const IrState *state, uint64_t *work) {
    for (; level <= stack->frames.count; level++) {
        const SimFrame *frame = sim_frame(stack, level);
        ++*work;
        if (frame->has_begun && frame->state == state) {
            return true;
        }
        for (uint32_t i = 0; i < frame->branch_count; i++) {
            if (sim_has_begun(sim_branch(stack, level, i), 1, state, work)) {
                return true;
            }
        }
    }
    return false;
}
