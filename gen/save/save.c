/* Adapts the simulator's machine to runtime/t2save.h. That wants a frame's data in one piece, so it
 * passes through a copy. */
#include "save/save.h"

#include "sim/call.h"
#include "sim/transition.h"

#include <string.h>

typedef struct SaveAdapter {
    const SaveTables *tables;
    const Sim *reading;
    Sim *sim; /* NULL while saving */
    Arena *scratch;
    unsigned char *data;
    size_t data_size;
    bool is_in_call;
    /* The stack in hand is the last. Each after the first is that branch of the top of the one
     * before, or of some frame while saving. */
    SimStack *stacks[IR_MAX_FORK_NESTING + 1];
    uint32_t indices[IR_MAX_FORK_NESTING + 1];
    uint32_t nesting;
} SaveAdapter;

static size_t data_size(const IrState *state) {
    return state->variables.count * sizeof(IrValue) + state->timers.count * sizeof(double);
}

static unsigned char *cleared_data(SaveAdapter *adapter, size_t size) {
    if (size >= adapter->data_size) {
        adapter->data_size = 2 * size + 1;
        adapter->data = arena_alloc(adapter->scratch, adapter->data_size, 1);
    }
    return memset(adapter->data, 0, size);
}

static const SimStack *in_hand(const SaveAdapter *adapter) {
    return adapter->nesting > 0 ? adapter->stacks[adapter->nesting]
                                : &adapter->reading->state.stack;
}

static uint32_t enter(void *self, uint32_t level, uint32_t index) {
    SaveAdapter *adapter = self;
    SimStack *branch = sim_branch(in_hand(adapter), level, index);
    adapter->stacks[++adapter->nesting] = branch;
    adapter->indices[adapter->nesting] = index;
    return branch->frames.count;
}

static void leave(void *self) {
    ((SaveAdapter *)self)->nesting--;
}

/* ---- Out of the machine ---- */

static void get_frame(void *self, uint32_t level, t2_save_frame *out) {
    const SimFrame *frame = sim_frame(in_hand(self), level);
    uint32_t point = frame->state->body.instrs.items[frame->at].point;
    *out = (t2_save_frame){
        frame->state->index, frame->has_begun ? T2_SAVE_POINTS + point : T2_SAVE_PENDING,
        frame->frozen_by,    frame->wait.ticks,
        frame->wait.seconds, frame->branch_count};
}

static void write_timer(unsigned char *to, char kind, const SimTimer *timer) {
    bool is_off = timer->phase == SIM_TIMER_OFF;
    if (kind == T2_SAVE_TICKS) {
        t2_save_store(to, sizeof(uint32_t), is_off ? 0 : (uint32_t)timer->left.ticks + 1);
    } else {
        double seconds = is_off ? T2_FIRED : timer->left.seconds;
        memcpy(to, &seconds, sizeof seconds);
    }
}

static const void *get_data(void *self, uint32_t level) {
    SaveAdapter *adapter = self;
    const SimState *state = &adapter->reading->state;
    if (level == 0) { /* before the first init there are no variables */
        size_t size = adapter->reading->machine->variables.count * sizeof(IrValue);
        return state->variables.count > 0 ? (void *)state->variables.items
                                          : cleared_data(adapter, size);
    }
    const SimStack *stack = in_hand(adapter);
    const SimFrame *frame = sim_frame(stack, level);
    unsigned char *data = cleared_data(adapter, data_size(frame->state));
    memcpy(data, &stack->values.items[frame->values_at],
           frame->state->variables.count * sizeof(IrValue));
    const t2_save_timer *timers = adapter->tables->spec.states[frame->state->index].timers;
    for (uint32_t i = 0; i < frame->state->timers.count; i++) {
        write_timer(data + timers[i].offset, timers[i].kind,
                    &stack->timers.items[frame->timers_at + i]);
    }
    return data;
}

static size_t save_value(uint32_t type, const void *value, unsigned char *bytes) {
    (void)type;
    uint32_t bits = t2_save_fetch(value, sizeof bits);
    for (size_t i = 0; i < sizeof bits; i++) {
        bytes[i] = (unsigned char)(bits >> 8 * i);
    }
    return sizeof bits;
}

/* ---- Into the machine ---- */

static void load_value(void *self, uint32_t type, void *value, t2_save_bytes bytes) {
    (void)self;
    (void)type;
    unsigned char first[sizeof(uint32_t)] = {0};
    memcpy(first, bytes.start, bytes.size < sizeof first ? bytes.size : sizeof first);
    t2_save_store(value, sizeof first, t2_save_u32(first));
}

static void *new_data(void *self, uint32_t level, uint32_t state) {
    SaveAdapter *adapter = self;
    Sim *sim = adapter->sim;
    return level > 0 ? cleared_data(adapter, data_size(sim->machine->states.items[state]))
                     : (void *)sim->state.variables.items;
}

static SimTimer read_timer(const unsigned char *from, char kind) {
    if (kind == T2_SAVE_TICKS) {
        uint32_t armed = t2_save_fetch(from, sizeof armed);
        return armed > 1 ? (SimTimer){SIM_TIMER_COUNTING, {.ticks = (int32_t)(armed - 1)}}
                         : (SimTimer){.phase = armed == 1 ? SIM_TIMER_DUE : SIM_TIMER_OFF};
    }
    double seconds = 0;
    memcpy(&seconds, from, sizeof seconds);
    return seconds == T2_FIRED ? (SimTimer){.phase = SIM_TIMER_OFF}
                               : (SimTimer){SIM_TIMER_COUNTING, {.seconds = seconds}};
}

static uint32_t parent_of_next(const SimStack *stack) {
    if (stack->frames.count == 0) {
        return 0;
    }
    const SimFrame *top = &VEC_LAST(stack->frames);
    if (!top->has_begun) {
        return top->parent;
    }
    return top->frozen_by ? top->frozen_by : stack->frames.count;
}

static void set_frame(void *self, uint32_t level, const t2_save_frame *saved) {
    SaveAdapter *adapter = self;
    Sim *sim = adapter->sim;
    SimStack *stack = adapter->stacks[adapter->nesting];
    const IrState *state = sim->machine->states.items[saved->state];
    SimFrame *frame = sim_push_frame(sim->engine->arena, stack, state, parent_of_next(stack));
    memcpy(&stack->values.items[frame->values_at], adapter->data,
           state->variables.count * sizeof(IrValue));
    sim->work += 1 + state->variables.count + state->handlers.count;
    uint32_t depth = sim_depth_at(stack, level);
    sim->greatest_depth = depth > sim->greatest_depth ? depth : sim->greatest_depth;
    if (saved->place != T2_SAVE_PENDING) {
        sim_begin_frame(stack);
    }
    if (saved->place < T2_SAVE_POINTS) {
        return;
    }
    frame->at = state->points.items[saved->place - T2_SAVE_POINTS].at;
    frame->frozen_by = saved->owner;
    frame->wait = (SimCountdown){saved->seconds, saved->ticks};
    const t2_save_timer *timers = adapter->tables->spec.states[state->index].timers;
    for (uint32_t i = 0; i < state->timers.count; i++) {
        stack->timers.items[frame->timers_at + i] =
            read_timer(adapter->data + timers[i].offset, timers[i].kind);
    }
    for (uint32_t i = 0; i < saved->branch_count; i++) {
        sim_add_branch(sim->engine->arena, stack);
    }
}

static void clear(Sim *sim, t2_status fault) {
    SimState *state = &sim->state;
    state->stack.frames.count = state->stack.values.count = state->stack.timers.count = 0;
    state->stack.branch_count = 0;
    state->fault = fault;
    sim_values_clear(sim->engine->arena, &state->variables, sim->machine->variables.count);
    sim->halt = SIM_NOT_HALTED;
    sim->limit = SIM_LIMIT_NONE;
    sim->greatest_depth = 0;
}

/* A function in it may fault. The state's hooks may then need a variable that has no value yet. */
static void initialize(Sim *sim, const SaveInitializer *initializer) {
    uint32_t level = sim_top(sim);
    sim_frame(sim_stack(sim), level)->skips_exit_hooks = true;
    sim_run_handler(sim, level, &initializer->handler);
    if (sim_top(sim) == level) {
        sim_frame(sim_stack(sim), level)->skips_exit_hooks = false;
    }
}

static void remove_in_load(Sim *sim, uint32_t level) {
    const IrVar *loading = sim->machine->loading;
    IrValue unread;
    IrValue *is_loading = loading ? &sim->engine->results.items[loading->slot] : &unread;
    is_loading->i = true;
    sim_remove_above(sim, level, (Span){0});
    is_loading->i = false;
}

static void settle_all(Sim *sim) {
    if (sim_top(sim) > 0 && !sim_frame(sim_stack(sim), sim_top(sim))->frozen_by) {
        sim_run_branches(sim, SIM_GOING_ON, settle_all);
    }
    sim_settle(sim);
}

static bool obey(void *self, t2_save_order order, uint32_t number) {
    SaveAdapter *adapter = self;
    Sim *sim = adapter->sim;
    uint32_t nesting = adapter->is_in_call ? adapter->nesting : 0;
    for (uint32_t i = 1; i <= nesting; i++) {
        sim_enter_branch(sim, adapter->stacks[i]->parent_level, adapter->indices[i], SIM_STARTING);
    }
    switch (order) {
    case T2_SAVE_CLEAR: clear(sim, t2_is_fault(number) ? t2_mode_status(number) : T2_OK); break;
    case T2_SAVE_BEGIN_CALL:
        adapter->is_in_call = true;
        sim_begin_call(sim);
        break;
    case T2_SAVE_INITIALIZE:
        initialize(sim, &adapter->tables->initializers.items[number - 1]);
        break;
    case T2_SAVE_REMOVE: remove_in_load(sim, number); break;
    case T2_SAVE_LOADED: sim_run_all_hooks(sim, IR_ON_LOADED); break;
    case T2_SAVE_RESTART: sim_start(sim); break;
    case T2_SAVE_SETTLE: settle_all(sim); break;
    }
    for (uint32_t i = 0; i < nesting; i++) {
        sim_leave_branch(sim);
    }
    return !sim->halt && sim->state.fault == T2_OK;
}

static const t2_save_access access = {get_frame,  get_data, new_data, set_frame, save_value,
                                      load_value, obey,     enter,    leave};

static uint32_t mode_of(t2_status fault) {
    uint32_t mode = T2_MODE_WAITS;
    while (mode > T2_MODE_STOPPED && t2_mode_status(mode) != fault) {
        mode--;
    }
    return mode;
}

Text sim_save(Arena *arena, const SaveTables *tables, const Sim *sim) {
    Arena scratch = arena_scratch(arena);
    SaveAdapter adapter = {.tables = tables, .reading = sim, .scratch = &scratch};
    const t2_save_spec *spec = &tables->spec;
    size_t size = t2_save_write(spec, &access, &adapter, mode_of(sim->state.fault),
                                sim->state.stack.frames.count, NULL, 0);
    Text bytes = {arena, arena_alloc(arena, size + 1, 1), size, size + 1};
    t2_save_write(spec, &access, &adapter, mode_of(sim->state.fault), sim->state.stack.frames.count,
                  bytes.bytes, size);
    arena_free(&scratch);
    return bytes;
}

/* The frames that the simulator has room for, even if all were of the largest state. */
static uint32_t capacity_of(const Sim *sim, uint32_t depth) {
    uint32_t limit = (uint32_t)sim->machine->depth_limit.value;
    uint32_t capacity = limit > 0 && limit < depth ? limit : depth;
    for (uint32_t i = 0; i < sim->machine->states.count; i++) {
        const IrState *state = sim->machine->states.items[i];
        uint32_t fitting = SIM_MAX_VALUES / (1 + state->variables.count + state->timers.count);
        capacity = fitting < capacity ? fitting : capacity;
    }
    return capacity;
}

static void add_report(Text *report, Arena *scratch, const t2_save_spec *spec, const void *bytes,
                       size_t size) {
    size_t length = t2_save_tell(spec, bytes, size, "  ", NULL, 0).length;
    char *text = arena_alloc(scratch, length + 1, 1);
    t2_save_tell(spec, bytes, size, "  ", text, length + 1);
    text_add(report, text);
}

t2_status sim_load_within(const SaveTables *tables, Sim *sim, uint32_t depth, const void *bytes,
                          size_t size, Text *report) {
    Arena scratch = arena_scratch(sim->engine->arena);
    SaveAdapter adapter = {.tables = tables,
                           .reading = sim,
                           .sim = sim,
                           .scratch = &scratch,
                           .stacks = {&sim->state.stack}};
    t2_save_spec spec = save_spec_within(&scratch, tables, capacity_of(sim, depth));
    t2_status status = t2_save_read(&spec, &access, &adapter, bytes, size);
    if (report && status != T2_OK) {
        add_report(report, &scratch, &spec, bytes, size);
    }
    arena_free(&scratch);
    t2_status ending = adapter.is_in_call ? sim_end_call(sim, status) : status;
    return ending == T2_DONE ? status : ending;
}

t2_status sim_load(const SaveTables *tables, Sim *sim, const void *bytes, size_t size,
                   Text *report) {
    return sim_load_within(tables, sim, sim->capacity, bytes, size, report);
}
