/* Each state's functions, and what each dispatcher does for it. States that have a trait with the
 * same arguments share its functions. */
#include "emit/c/emitter.h"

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

/* Writes the handler's function unless it is there already, and returns a call of it. */
static const char *define_handler(StateWriter *writer, const IrHandler *handler) {
    static const char *const words[] = {[IR_WHEN] = "when",
                                        [IR_AFTER_TICKS] = "after",
                                        [IR_AFTER_SECONDS] = "after",
                                        [IR_ON_EXIT] = "exit",
                                        [IR_ON_TICK] = "tick",
                                        [IR_ON_DRAW] = "draw",
                                        [IR_ON_INTERRUPTED] = "interrupted",
                                        [IR_ON_RESUMED] = "resumed"};
    Emitter *e = writer->e;
    const IrState *state = writer->state;
    SharedHandler own = {.level = e->layout.states[state->index].level};
    SharedHandler *function = handler->trait ? find_shared(writer, handler, own.level) : &own;
    if (!function->name) {
        function->name = spell(
            e->out, "$_on_%s_%s_%u", handler->trait ? handler->trait->text : state->name.text,
            handler->event ? handler->event->name.text : words[handler->trigger], ++e->name_count);
        emit_handler(e, state, handler, function->name, function->level);
    }
    return spell(e->out, "%s(m, ctx, call, level%s)", function->name,
                 handler->event ? c_parameters(e, handler->event->params, false) : "");
}

/* ---- Ticks and hooks ---- */

static void add_timer(const StateWriter *writer, const IrHandler *handler, const char *changes,
                      Text statements[JOB_COUNT]) {
    Emitter *e = writer->e;
    bool is_ticks = handler->trigger == IR_AFTER_TICKS;
    const char *timer = spell(e->out, "%s.timer_%u", c_frame(e, writer->state), handler->timer);
    text_add(&statements[JOB_COUNT_TIMERS],
             is_ticks ? spell(e->out, "t2_count_tick(&%s);\n", timer)
                      : spell(e->out, "%s -= (double)call->dt;\n", timer));
    text_add(&statements[JOB_FIRE_TIMERS],
             spell(e->out, "if (t2_fire_%s(&%s) && %s) return true;\n",
                   is_ticks ? "ticks" : "seconds", timer, changes));
}

static void add_jobs(const StateWriter *writer) {
    Emitter *e = writer->e;
    const IrState *state = writer->state;
    Text statements[JOB_COUNT];
    for (int job = 0; job < JOB_COUNT; job++) {
        statements[job] = (Text){.arena = e->arena};
    }
    for (uint32_t i = 0; i < state->handlers.count; i++) {
        const IrHandler *handler = state->handlers.items[i];
        const char *call = writer->calls.items[i];
        if (ir_is_hook(handler->trigger)) {
            text_add(&statements[JOB_EXIT + handler->trigger - IR_ON_EXIT],
                     spell(e->out, "%s;\n", call));
        } else if (!handler->event) {
            const char *changes = spell(e->out, "$_changes_stack(m, ctx, call, depth, %s)", call);
            if (handler->trigger == IR_WHEN) {
                text_add(&statements[JOB_WATCH], spell(e->out, "if (%s) return true;\n", changes));
            } else {
                add_timer(writer, handler, changes, statements);
            }
        }
    }
    for (uint32_t i = 0; i < state->variables.count; i++) {
        if (state->variables.items[i]->role == IR_VAR_LIMITED_TURNS) {
            text_add(&statements[JOB_FORGET_TURNS], spell(e->out, "%s.%s = 0;\n", c_frame(e, state),
                                                          c_member(e, state->variables.items[i])));
        }
    }
    for (Job job = JOB_WATCH; job < JOB_COUNT; job++) {
        if (statements[job].length > 0) {
            text_add(&statements[job],
                     job == JOB_WATCH || job == JOB_FIRE_TIMERS ? "return false;" : "return;");
            /* Only by leaving can a body set a hook off before it has come to a point. */
            add_begun_cases(e, &e->jobs[job], state, job == JOB_EXIT ? PLACE_RUNNING : PLACE_POINTS,
                            text_string(&statements[job]));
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
             (place >= PLACE_POINTS && point_instr(state, place - PLACE_POINTS)->op == IR_STAY));
        if (!never_runs) {
            const char *run =
                spell(e->out, "return $_run_%s(m, ctx, call, level, %s);", state->name.text,
                      e->is_small ? c_place(e, state, place) : "place");
            VEC_PUSH(e->arena, e->jobs[JOB_RUN], (Case){state, place, run});
        }
    }
}

static void emit_state(StateWriter *writer, const IrState *state) {
    Emitter *e = writer->e;
    writer->state = state;
    writer->calls.count = 0;
    emit_body(e, state);
    for (uint32_t i = 0; i < state->handlers.count; i++) {
        const char *call = define_handler(writer, state->handlers.items[i]);
        VEC_PUSH(e->arena, writer->calls, call);
    }
    for (uint32_t i = 0; i < state->points.count; i++) {
        const IrInstr *instr = point_instr(state, i);
        bool has_code = instr->op == IR_AWAIT &&
                        (instr->handler->condition || instr->handler->bindings.count > 0);
        const char *call = has_code ? define_handler(writer, instr->handler) : NULL;
        VEC_PUSH(e->arena, writer->calls, call);
    }
    add_run_cases(e, state);
    add_listeners(e, state, writer->calls.items);
    add_jobs(writer);
}

/* What other states call: a push that sets the parameters and, in a small machine, the body. */
static void declare_state(Emitter *e, const IrState *state) {
    const char *name = state->name.text;
    put_if(e->out, e->is_small, "static inline t2_step $_run_%s(%s, int level, unsigned place);",
           name, e->parameters);
    if (!e->layout.states[state->index].has_data) {
        return;
    }
    Text parameters = {.arena = e->arena};
    for (uint32_t i = 0; i < state->param_count; i++) {
        const IrVar *var = state->variables.items[i];
        text_add(&parameters, spell(e->out, ", %s %s", c_type(e, var->type), c_member(e, var)));
    }
    put(e->out,
        "static inline t2_step $_push_%s(%s, int level, int line%s) {\n"
        "$_data_%s *const self = &%s;\n"
        "t2_clear(self, sizeof *self);",
        name, e->parameters, text_string(&parameters), name, c_frame(e, state));
    for (uint32_t i = 0; i < state->param_count; i++) {
        const char *member = c_member(e, state->variables.items[i]);
        put(e->out, "self->%s = %s;", member, member);
    }
    put(e->out, "return $_push(m, ctx, call, level, line, %s);\n}\n",
        c_place(e, state, PLACE_PENDING));
}

void emit_states(Emitter *e) {
    const IrMachine *machine = e->machine;
    StateWriter writer = {.e = e};
    e->event_cases = ARENA_ARRAY(e->arena, Cases, machine->events.count);
    e->signal_cases = ARENA_ARRAY(e->arena, Cases, machine->signals.count);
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
