/* What the dispatcher of each event and signal does for one state. */
#include "emit/c/listeners.h"

#include "emit/c/code.h"
#include "emit/c/dispatch.h"
#include "emit/c/names.h"

#include <stdlib.h>
#include <string.h>

/* In a large machine, a state with more awaits of one event has a dispatcher of its own for them.
 */
enum { MOST_TESTED_AWAITS = 8 };

/* A handler or an await, by the event that it hears. */
typedef struct Listener {
    const IrHandler *handler;
    uint32_t order; /* the handlers as they are asked, and then the awaits by point */
    uint32_t point;
    bool is_dispatched; /* an await whose place is known by the time that it is asked */
    const char *call;   /* NULL for an await with no values and no condition */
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

/* A frozen await hears nothing. In a large machine, the case is that of the whole state. */
static const char *await_test(Emitter *e, const IrState *state, const Listener *await) {
    Text test = {.arena = e->arena};
    if (!await->is_dispatched) {
        text_add(&test,
                 spell(e->out, " && place == %s", c_place(e, state, PLACE_POINTS + await->point)));
    }
    if (e->uses->interrupts) {
        text_add(&test, spell(e->out, " && level == ^"));
    }
    if (await->call) {
        text_add(&test, spell(e->out, " && %s == T2_STEP_HANDLED", await->call));
    }
    return test.length > 0 ? text_string(&test) + strlen(" && ") : NULL;
}

/* Ends with `otherwise`, if the await may not take the event. */
static const char *await_statements(Emitter *e, const IrState *state, const Listener *await,
                                    const char *otherwise) {
    const char *going_on = "return T2_STEP_RUNS;";
    if (e->is_small) {
        going_on = spell(e->out, "return $_run_%s(m, ctx, call, level, %s);",
                         c_state_word(e, state), c_place(e, state, PLACE_POINTS + await->point));
    }
    if (!await->call) {
        going_on = spell(e->out, "%s\n%s", c_event_note(e, await->handler), going_on);
    }
    if (invokes_faulting(&e->layout, &await->handler->code)) {
        otherwise = spell(e->out, "if (^ == 0) return T2_STEP_RESTS; /* a fault */\n%s", otherwise);
    }
    const char *test = await_test(e, state, await);
    return test ? spell(e->out, "if (%s) {\n%s\n}\n%s", test, going_on, otherwise) : going_on;
}

/* What the await does with a kept event while it is frozen. True ends the offer, as a fault must.
 */
static const char *keeping_statements(Emitter *e, const IrState *state, const Listener *await) {
    const char *kept = spell(e->out, "%s.%s", c_frame(e, state), c_member(e, state->kept));
    if (await->call) {
        return spell(e->out,
                     "if (%s || %s == T2_STEP_DECLINED) return false;\n%s = true;\nreturn true;",
                     kept, await->call, kept);
    }
    return spell(e->out, "if (%s) return false;\n%s\n%s = true;\nreturn true;", kept,
                 c_event_note(e, await->handler), kept);
}

/* Writes a dispatcher for the awaits of one state and one event. Returns a call of it. */
static const char *define_awaits(Emitter *e, const IrEvent *event, Dispatcher dispatcher,
                                 DispatchCases cases) {
    dispatcher.name = spell(e->out, "awaits_%u_%s", ++e->name_count, event->name.text);
    dispatcher.params = event->params;
    dispatcher.tells_points = true;
    put_origin(e->out, (Span){0});
    emit_dispatcher(e, dispatcher, cases);
    return spell(e->out, "$_%s(m, ctx, call, level%s)", dispatcher.name,
                 c_parameters(e, event->params, false));
}

/* What a large machine does for the awaits, before it asks the state's handlers. */
static const char *all_await_statements(Emitter *e, const IrState *state, const Listener *awaits,
                                        uint32_t count) {
    if (count <= MOST_TESTED_AWAITS) {
        Text tests = {.arena = e->arena};
        for (uint32_t i = 0; i < count; i++) {
            text_add(&tests, await_statements(e, state, &awaits[i], ""));
        }
        return text_string(&tests);
    }
    Dispatcher dispatcher = {.result = "t2_step", .otherwise = "return T2_STEP_DECLINED;"};
    DispatchCases cases = {0};
    for (uint32_t i = 0; i < count; i++) {
        Listener await = awaits[i];
        await.is_dispatched = true;
        VEC_PUSH(e->arena, cases,
                 (DispatchCase){state, PLACE_POINTS + await.point,
                                await_statements(e, state, &await, dispatcher.otherwise)});
    }
    return spell(e->out,
                 "{\nconst t2_step taken = %s;\nif (taken != T2_STEP_DECLINED) return taken;\n}\n",
                 define_awaits(e, awaits[0].handler->event, dispatcher, cases));
}

static void add_kept_cases(Emitter *e, const IrState *state, const Listener *awaits,
                           uint32_t count) {
    DispatchCases *cases = &e->kept_cases[awaits[0].handler->event->index];
    DispatchCases own = {0};
    for (uint32_t i = 0; i < count; i++) {
        DispatchCases *list = e->is_small ? cases : &own;
        VEC_PUSH(e->arena, *list,
                 (DispatchCase){state, PLACE_POINTS + awaits[i].point,
                                keeping_statements(e, state, &awaits[i])});
    }
    if (!e->is_small) {
        Dispatcher dispatcher = {.result = "bool", .otherwise = "return false;"};
        const char *call = define_awaits(e, awaits[0].handler->event, dispatcher, own);
        add_begun_cases(e, cases, state, PLACE_POINTS, spell(e->out, "return %s;", call));
    }
}

/* `listeners` are all of one event. */
static void add_event_cases(Emitter *e, const IrState *state, const Listener *listeners,
                            uint32_t count) {
    const IrEvent *event = listeners[0].handler->event;
    DispatchCases *cases = &(event->is_signal ? e->signal_cases : e->event_cases)[event->index];
    uint32_t next = 0;
    while (next < count && listeners[next].handler->trigger != IR_ON_AWAITED) {
        next++;
    }
    if (event->is_kept && e->uses->interrupts && next < count) {
        add_kept_cases(e, state, &listeners[next], count - next);
    }
    bool has_handlers = next > 0;
    const char *offer =
        has_handlers ? offer_statements(e, listeners, next) : "return T2_STEP_DECLINED;";
    if (!e->is_small) {
        const char *awaits = all_await_statements(e, state, &listeners[next], count - next);
        add_begun_cases(e, cases, state, PLACE_POINTS, spell(e->out, "%s%s", awaits, offer));
        return;
    }
    for (uint32_t point = 0; point < state->points.count; point++) {
        bool is_awaited = next < count && listeners[next].point == point;
        if (is_awaited || has_handlers) {
            const char *statements =
                is_awaited ? await_statements(e, state, &listeners[next++], offer) : offer;
            VEC_PUSH(e->arena, *cases, (DispatchCase){state, PLACE_POINTS + point, statements});
        }
    }
}

void add_listeners(Emitter *e, const IrState *state, const char *const *calls) {
    uint32_t handler_count = state->handlers.count;
    Listener *all = ARENA_ARRAY(e->arena, Listener, handler_count + state->points.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < handler_count; i++) {
        if (state->handlers.items[i]->event) {
            all[count++] = (Listener){state->handlers.items[i], i, 0, false, calls[i]};
        }
    }
    for (uint32_t i = 0; i < state->points.count; i++) {
        const IrInstr *instr = ir_point_instr(state, i);
        if (instr->op == IR_AWAIT) {
            all[count++] = (Listener){instr->handler, handler_count + i, i, e->is_small,
                                      calls[handler_count + i]};
        }
    }
    if (count > 1) {
        qsort(all, count, sizeof *all, compare_listeners);
    }
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && all[end].handler->event == all[first].handler->event) {
            end++;
        }
        add_event_cases(e, state, &all[first], end - first);
    }
}
