/* Each state's functions, and what each dispatcher does for it. States that have a trait with the
 * same arguments share its functions. */
#include "emit/emitter.h"

#include <stdlib.h>

typedef struct SharedHandler {
    uint32_t level; /* that of all who share it, or LEVEL_VARIES */
    const char *name;
} SharedHandler;

typedef struct StateWriter {
    Emitter *e;
    Map shared_numbers; /* of the address of a handler's instructions */
    VEC(SharedHandler) shared;
    const IrState *state;
    VEC(const char *) calls; /* of each of its handlers */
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

static void add_case(const StateWriter *writer, Cases *cases, uint32_t place, const char *text) {
    VEC_PUSH(writer->e->arena, *cases, (Case){writer->state, place, text});
}

/* Nothing if there are no statements. */
static void add_begun_cases(const StateWriter *writer, Job job, Text *statements, const char *end) {
    if (statements->length == 0) {
        return;
    }
    text_add(statements, end);
    /* Only by leaving can a body set a hook off before it has come to a point. */
    uint32_t first = job == JOB_EXIT ? PLACE_RUNNING : PLACE_POINTS;
    for (uint32_t place = first; place < PLACE_POINTS + writer->state->points.count; place++) {
        add_case(writer, &writer->e->jobs[job], place, text_string(statements));
    }
}

/* ---- Events and signals ---- */

/* A handler or an await, by the event that it hears. */
typedef struct Listener {
    const IrHandler *handler;
    uint32_t order; /* the handlers as they are asked, and then the awaits by point */
    uint32_t point;
    const char *call; /* NULL for an await with no values and no condition */
} Listener;

static int compare_listeners(const void *first, const void *second) {
    const Listener *a = first;
    const Listener *b = second;
    int64_t by_kind = a->handler->event->is_signal - b->handler->event->is_signal;
    int64_t by_event = (int64_t)a->handler->event->index - b->handler->event->index;
    int64_t difference = by_kind ? by_kind : by_event ? by_event : (int64_t)a->order - b->order;
    return (difference > 0) - (difference < 0);
}

/* Asks the handlers in turn. A `pass` skips the rest of its group. */
static const char *offer_statements(Emitter *e, const Listener *handlers, uint32_t count) {
    if (count == 1) {
        return spell(e->out, "return %s;", handlers[0].call);
    }
    Text text = {.arena = e->arena};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t group = handlers[i].handler->group;
        bool is_first = i == 0 || handlers[i - 1].handler->group != group;
        text_add(&text, spell(e->out, "%sstep = %s;\n",
                              is_first ? "" : "if (step == T2_STEP_DECLINED) ", handlers[i].call));
        if (i + 1 == count || handlers[i + 1].handler->group != group) {
            text_add(&text, "if (step > T2_STEP_PASSED) return step;\n"
                            "if (step == T2_STEP_PASSED) untaken = step;\n");
        }
    }
    text_add(&text, "return untaken;");
    return text_string(&text);
}

/* A frozen await hears nothing. */
static const char *await_statements(const StateWriter *writer, const Listener *await,
                                    const char *otherwise) {
    Emitter *e = writer->e;
    const IrState *state = writer->state;
    const char *going_on = "return T2_STEP_RUNS;";
    if (e->is_small) {
        going_on = spell(e->out, "return $_run_%s(m, ctx, call, level, %s);", state->name.text,
                         c_place(e, state, PLACE_POINTS + await->point));
    }
    const char *test = e->uses->interrupts ? "level == m->depth" : NULL;
    if (await->call) {
        test = spell(e->out, "%s%s%s == T2_STEP_HANDLED", test ? test : "", test ? " && " : "",
                     await->call);
    } else {
        going_on = spell(e->out, "%s\n%s", c_event_note(e, await->handler), going_on);
    }
    if (!test) {
        return going_on;
    }
    return spell(e->out, "if (%s) {\n%s\n}\n%s", test, going_on,
                 otherwise ? otherwise : "return T2_STEP_DECLINED;");
}

/* `listeners` are all of one event. */
static void add_event_cases(const StateWriter *writer, const Listener *listeners, uint32_t count) {
    Emitter *e = writer->e;
    const IrEvent *event = listeners[0].handler->event;
    Cases *cases = &(event->is_signal ? e->signal_cases : e->event_cases)[event->index];
    uint32_t next = 0;
    while (next < count && listeners[next].handler->trigger != IR_ON_AWAITED) {
        next++;
    }
    const char *offer = next > 0 ? offer_statements(e, listeners, next) : NULL;
    for (uint32_t point = 0; point < writer->state->points.count; point++) {
        if (next < count && listeners[next].point == point) {
            add_case(writer, cases, PLACE_POINTS + point,
                     await_statements(writer, &listeners[next++], offer));
        } else if (offer) {
            add_case(writer, cases, PLACE_POINTS + point, offer);
        }
    }
}

static void add_listeners(StateWriter *writer) {
    const IrState *state = writer->state;
    Listener *all =
        ARENA_ARRAY(writer->e->arena, Listener, state->handlers.count + state->points.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < state->handlers.count; i++) {
        if (state->handlers.items[i]->event) {
            all[count] = (Listener){state->handlers.items[i], count, 0, writer->calls.items[i]};
            count++;
        }
    }
    for (uint32_t i = 0; i < state->points.count; i++) {
        const IrInstr *instr = &state->body.instrs.items[state->points.items[i].at];
        if (instr->op == IR_AWAIT) {
            const IrHandler *await = instr->handler;
            bool is_plain = !await->condition && await->bindings.count == 0;
            all[count] =
                (Listener){await, count, i, is_plain ? NULL : define_handler(writer, await)};
            count++;
        }
    }
    if (count > 1) {
        qsort(all, count, sizeof *all, compare_listeners);
    }
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && all[end].handler->event == all[first].handler->event) {
            end++;
        }
        add_event_cases(writer, &all[first], end - first);
    }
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
        bool has_result = job == JOB_WATCH || job == JOB_FIRE_TIMERS;
        add_begun_cases(writer, job, &statements[job], has_result ? "return false;" : "return;");
    }
}

/* ---- Whole states ---- */

/* With the place as a constant, a C compiler can go straight to the label. */
static void add_run_case(const StateWriter *writer, uint32_t place) {
    Emitter *e = writer->e;
    add_case(writer, &e->jobs[JOB_RUN], place,
             spell(e->out, "return $_run_%s(m, ctx, call, level, %s);", writer->state->name.text,
                   e->is_small ? c_place(e, writer->state, place) : "place"));
}

static void emit_state(StateWriter *writer, const IrState *state) {
    Emitter *e = writer->e;
    writer->state = state;
    writer->calls.count = 0;
    emit_body(e, state);
    add_run_case(writer, PLACE_PENDING);
    for (uint32_t i = 0; i < state->points.count; i++) {
        if (state->body.instrs.items[state->points.items[i].at].op != IR_STAY) {
            add_run_case(writer, PLACE_POINTS + i);
        }
    }
    for (uint32_t i = 0; i < state->handlers.count; i++) {
        const char *call = define_handler(writer, state->handlers.items[i]);
        VEC_PUSH(e->arena, writer->calls, call);
    }
    add_listeners(writer);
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
