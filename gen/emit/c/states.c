/* Each state's functions, and what each dispatcher does for it. States that have a trait with the
 * same constant arguments share its functions, unless those name the frame. */
#include "emit/c/sections.h"

#include "base/unreachable.h"
#include "emit/c/code.h"
#include "emit/c/dispatch.h"
#include "emit/c/expr.h"
#include "emit/c/listeners.h"
#include "emit/c/long_body.h"
#include "emit/c/names.h"

typedef struct SharedHandler {
    uint32_t level; /* that of all who share it, or LEVEL_VARIES */
    const char *name;
} SharedHandler;

typedef struct StateWriter {
    Emitter *e;
    Map shared_numbers; /* of the address of a handler's instructions */
    VEC(SharedHandler) shared;
    const IrState *state;
    VEC(const char *) calls; /* see add_listeners */
} StateWriter;

static SharedHandler *find_shared(StateWriter *writer, const IrHandler *handler, uint32_t level) {
    Arena *arena = writer->e->arena;
    const IrInstr *key = handler->code.instrs.items;
    uint32_t number =
        map_add(arena, &writer->shared_numbers, (const void *)&key, sizeof(const IrInstr *), NULL);
    if (number == writer->shared.count) {
        VEC_PUSH(arena, writer->shared, (SharedHandler){.level = level});
    }
    return &writer->shared.items[number];
}

static void share_levels(StateWriter *writer, const IrState *state, uint32_t level) {
    for (uint32_t i = 0; i < state->handlers.count; i++) {
        if (state->handlers.items[i]->trait) {
            SharedHandler *shared = find_shared(writer, state->handlers.items[i], level);
            shared->level = shared->level == level ? level : LEVEL_VARIES;
        }
    }
}

/* What sets the handler off, for the name of its function. */
static const char *trigger_word(const IrHandler *handler) {
    switch (handler->trigger) {
    case IR_ON_EVENT:
    case IR_ON_SIGNAL:
    case IR_ON_AWAITED: return handler->event->name.text;
    case IR_WHEN: return "when";
    case IR_AFTER_TICKS:
    case IR_AFTER_SECONDS: return "after";
    case IR_ON_EXIT: return "exit";
    case IR_ON_TICK: return "tick";
    case IR_ON_DRAW: return "draw";
    case IR_ON_LOADED: return "loaded";
    case IR_ON_INTERRUPTED: return "interrupted";
    case IR_ON_RESUMED: return "resumed";
    }
    UNREACHABLE();
}

/* Writes the handler's function unless it is there already, and returns a call of it. That is
 * NULL for a hook that nothing can set off. */
static const char *define_handler(StateWriter *writer, const IrHandler *handler) {
    Emitter *e = writer->e;
    const IrState *state = writer->state;
    if (handler->trigger == IR_ON_LOADED && !e->layout.has_saves) {
        return NULL;
    }
    SharedHandler own = {.level = e->layout.states[state->index].level};
    SharedHandler *function = handler->trait ? find_shared(writer, handler, own.level) : &own;
    if (!function->name) {
        function->name =
            spell(e->out, "$_on_%s_%s_%u", handler->trait ? handler->trait->text : state->name.text,
                  trigger_word(handler), ++e->name_count);
        emit_handler(e, state, handler, function->name, function->level);
    }
    return spell(e->out, "%s(m, ctx, call, level%s)", function->name,
                 handler->event ? c_parameters(e, handler->event->params, false) : "");
}

/* ---- Ticks and hooks ---- */

static void add_timer(const StateWriter *writer, const IrHandler *handler, const char *changes,
                      Text statements[TASK_COUNT]) {
    Emitter *e = writer->e;
    bool is_ticks = timer_unit(handler->trigger) == UNIT_TICKS;
    const char *timer = spell(e->out, "%s.t2_timer_%u", c_frame(e, writer->state), handler->timer);
    text_add(&statements[TASK_COUNT_TIMERS],
             is_ticks ? spell(e->out, "t2_count_tick(&%s);\n", timer)
                      : spell(e->out, "t2_count_seconds(&%s, call->dt);\n", timer));
    text_add(&statements[TASK_FIRE_TIMERS],
             spell(e->out, "if (t2_fire_%s(&%s) && %s) return true;\n",
                   is_ticks ? "ticks" : "seconds", timer, changes));
}

static const char *c_changes_stack(Emitter *e, const char *call) {
    return spell(e->out, "$_changes_stack(m, ctx, call, depth, %s)", call);
}

static void add_hook(Text *statements, const char *call) {
    text_add(statements, call);
    text_add(statements, ";\n");
}

static void add_handler(const StateWriter *writer, const IrHandler *handler, const char *call,
                        Text statements[TASK_COUNT]) {
    Emitter *e = writer->e;
    switch (handler->trigger) {
    case IR_WHEN:
        text_add(&statements[TASK_WATCH],
                 spell(e->out, "if (%s) return true;\n", c_changes_stack(e, call)));
        break;
    case IR_AFTER_TICKS:
    case IR_AFTER_SECONDS: add_timer(writer, handler, c_changes_stack(e, call), statements); break;
    case IR_ON_EXIT: add_hook(&statements[TASK_EXIT], call); break;
    case IR_ON_TICK: add_hook(&statements[TASK_TICK], call); break;
    case IR_ON_DRAW: add_hook(&statements[TASK_DRAW], call); break;
    case IR_ON_LOADED:
        if (call) {
            add_hook(&statements[TASK_LOADED], call);
        }
        break;
    case IR_ON_INTERRUPTED: add_hook(&statements[TASK_INTERRUPTED], call); break;
    case IR_ON_RESUMED: add_hook(&statements[TASK_RESUMED], call); break;
    case IR_ON_EVENT:
    case IR_ON_SIGNAL:
    case IR_ON_AWAITED: break; /* see add_listeners */
    }
}

static void add_tasks(const StateWriter *writer) {
    Emitter *e = writer->e;
    const IrState *state = writer->state;
    Text statements[TASK_COUNT];
    for (int task = 0; task < TASK_COUNT; task++) {
        statements[task] = (Text){.arena = e->arena};
    }
    for (uint32_t i = 0; i < state->handlers.count; i++) {
        add_handler(writer, state->handlers.items[i], writer->calls.items[i], statements);
    }
    for (uint32_t i = 0; i < state->variables.count; i++) {
        if (state->variables.items[i]->role == IR_VAR_LIMITED_TURNS) {
            text_add(&statements[TASK_FORGET_TURNS],
                     spell(e->out, "%s.%s = 0;\n", c_frame(e, state),
                           c_member(e, state->variables.items[i])));
        }
    }
    if (state->kept) {
        const char *kept = spell(e->out, "%s.%s", c_frame(e, state), c_member(e, state->kept));
        text_add(&statements[TASK_TAKE_KEPT],
                 spell(e->out, "if (%s) {\n%s = false;\nreturn true;\n}\n", kept, kept));
    }
    for (FrameTask task = TASK_WATCH; task < TASK_COUNT; task++) {
        if (statements[task].length > 0) {
            text_add(&statements[task], task_has_result(task) ? "return false;" : "return;");
            /* Only by leaving can a body set a hook off before it has come to a point. */
            add_begun_cases(e, &e->tasks[task], state,
                            task == TASK_EXIT ? PLACE_RUNNING : PLACE_POINTS,
                            text_string(&statements[task]));
        }
    }
}

/* ---- Whole states ---- */

/* With the place as a constant, a C compiler can go straight to the label. */
static void add_run_cases(Emitter *e, const IrState *state) {
    uint32_t end = e->is_small ? PLACE_POINTS + state->points.count : PLACE_POINTS;
    for (uint32_t place = PLACE_PENDING; place < end; place++) {
        bool never_runs =
            e->is_small &&
            (place == PLACE_RUNNING ||
             (place >= PLACE_POINTS &&
              !ir_op_has(ir_point_instr(state, place - PLACE_POINTS)->op, IR_FALLS_THROUGH)));
        if (!never_runs) {
            const char *run =
                spell(e->out, "return $_run_%s(m, ctx, call, level, %s);", c_state_word(e, state),
                      e->is_small ? c_place(e, state, place) : "place");
            VEC_PUSH(e->arena, e->tasks[TASK_RUN], (DispatchCase){state, place, run});
        }
    }
}

static void emit_laps(Emitter *e, const IrState *state) {
    VEC_EACH (const Lap, lap, e->layout.states[state->index].laps) {
        uint32_t point = lap->wait->point;
        const char *name = spell(e->out, "$_lap_%s_%u", c_state_word(e, state), point + 1);
        emit_lap(e, state, lap, name);
        VEC_PUSH(e->arena, e->tasks[TASK_LAP],
                 (DispatchCase){state, PLACE_POINTS + point,
                                spell(e->out, "return %s(m, ctx, call, level);", name)});
    }
}

static void emit_state(StateWriter *writer, const IrState *state) {
    Emitter *e = writer->e;
    writer->state = state;
    writer->calls.count = 0;
    const Chapters *chapters = cut_into_chapters(e, state);
    if (chapters) {
        emit_long_body(e, state, chapters);
    } else {
        emit_body(e, state);
    }
    emit_laps(e, state);
    for (uint32_t i = 0; i < state->handlers.count; i++) {
        const char *call = define_handler(writer, state->handlers.items[i]);
        VEC_PUSH(e->arena, writer->calls, call);
    }
    for (uint32_t i = 0; i < state->points.count; i++) {
        const IrInstr *instr = ir_point_instr(state, i);
        bool has_code = instr->op == IR_AWAIT &&
                        (instr->handler->condition || instr->handler->bindings.count > 0);
        const char *call = has_code ? define_handler(writer, instr->handler) : NULL;
        VEC_PUSH(e->arena, writer->calls, call);
    }
    add_run_cases(e, state);
    add_listeners(e, state, writer->calls.items);
    add_tasks(writer);
}

/* What other states call: a push that sets the parameters and, in a small machine, the body. */
static void declare_state(Emitter *e, const IrState *state) {
    const char *name = c_state_word(e, state);
    put_if(e->out, e->is_small, "static inline t2_step $_run_%s(%s, int level, unsigned place);",
           name, e->parameters);
    const StateLayout *own = &e->layout.states[state->index];
    if (!own->has_own_push) {
        return;
    }
    Text parameters = {.arena = e->arena};
    for (uint32_t i = 0; i < state->param_count; i++) {
        const IrVar *var = state->variables.items[i];
        text_add(&parameters, spell(e->out, ", %s %s", c_type(e, var->type), c_member(e, var)));
    }
    put(e->out, "static inline t2_step $_push_%s(%s, int level, int line%s) {", name, e->parameters,
        text_string(&parameters));
    put_if(e->out, own->has_data, "$_data_%s *const self = &%s;\nt2_clear(self, sizeof *self);",
           name, c_frame(e, state));
    for (uint32_t i = 0; i < state->param_count; i++) {
        const IrVar *var = state->variables.items[i];
        if (!e->layout.storage.is_brief[var->id]) {
            put(e->out, "%s;", c_assignment(e, var, c_member(e, var)));
        } else if (is_body_local(&e->layout, var)) {
            put(e->out, "%s = %s;", c_passed(e, var), c_member(e, var));
        } else {
            put(e->out, "(void)%s;", c_member(e, var));
        }
    }
    put(e->out, "return $_push(m, ctx, call, level, line, %s);\n}\n",
        c_place(e, state, PLACE_PENDING));
}

static void emit_functions(Emitter *e) {
    put_if(e->out, e->usage->ops[IR_INVOKE], "/* ---- The functions ---- */\n");
    for (uint32_t i = 0; i < e->machine->functions.count; i++) {
        if (e->usage->is_invoked[i]) {
            emit_function(e, e->machine->functions.items[i]);
        }
    }
    put_origin(e->out, (Span){0});
}

void emit_states(Emitter *e) {
    const IrMachine *machine = e->machine;
    StateWriter writer = {.e = e};
    e->event_cases = ARENA_ARRAY(e->arena, DispatchCases, machine->events.count);
    e->signal_cases = ARENA_ARRAY(e->arena, DispatchCases, machine->signals.count);
    e->kept_cases = ARENA_ARRAY(e->arena, DispatchCases, machine->events.count);
    emit_functions(e);
    put(e->out, "/* ---- The states ---- */\n");
    for (uint32_t i = 0; i < machine->states.count; i++) {
        if (e->layout.states[i].level != LEVEL_UNREACHED) {
            declare_state(e, machine->states.items[i]);
            share_levels(&writer, machine->states.items[i], e->layout.states[i].level);
        }
    }
    put_gap(e->out);
    for (uint32_t i = 0; i < machine->states.count; i++) {
        if (e->layout.states[i].level != LEVEL_UNREACHED) {
            emit_state(&writer, machine->states.items[i]);
        }
    }
    put_origin(e->out, (Span){0});
}
