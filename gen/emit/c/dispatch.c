/* A dispatcher switches on the place of the frame at `level`. In a large machine, each point
 * counts as its state's running place, so that the cases do not multiply. There it first picks a
 * part by that number, and each part is a function of its own. */
#include "emit/c/dispatch.h"

#include "emit/c/names.h"

#include <string.h>

void add_begun_cases(Emitter *e, DispatchCases *cases, const IrState *state, uint32_t first,
                     const char *statements) {
    uint32_t end = e->is_small ? PLACE_POINTS + state->points.count : PLACE_POINTS;
    for (uint32_t place = e->is_small ? first : PLACE_RUNNING; place < end; place++) {
        VEC_PUSH(e->arena, *cases, (DispatchCase){state, place, statements});
    }
}

static uint32_t part_of(const Emitter *e, const DispatchCase *item) {
    return (e->layout.states[item->state->index].first_place + item->place) / PLACES_PER_FUNCTION;
}

enum { NO_CASE = PLACES_PER_FUNCTION };

/* Chains the cases that have the same statements. Returns the first of each chain. */
static Indices chain_cases(Arena *scratch, const DispatchCase *cases, uint32_t count,
                           uint32_t *next) {
    Map numbers = {0};
    Indices firsts = {0};
    uint32_t lasts[PLACES_PER_FUNCTION];
    uint32_t number = 0;
    for (uint32_t i = 0; i < count; i++) {
        const char *statements = cases[i].statements;
        if (i == 0 || statements != cases[i - 1].statements) {
            number = map_add(scratch, &numbers, statements, strlen(statements), NULL);
        }
        if (number == firsts.count) {
            VEC_PUSH(scratch, firsts, i);
        } else {
            next[lasts[number]] = i;
        }
        lasts[number] = i;
        next[i] = NO_CASE;
    }
    return firsts;
}

static const char *c_key(Emitter *e, const Dispatcher *dispatcher) {
    return e->is_small || dispatcher->tells_points ? "place" : spell(e->out, "$_places[place].key");
}

static void emit_switch(Emitter *e, const Dispatcher *dispatcher, const DispatchCase *cases,
                        uint32_t count) {
    Arena scratch = arena_scratch(e->arena);
    uint32_t next[PLACES_PER_FUNCTION];
    Indices firsts = chain_cases(&scratch, cases, count, next);
    put_if(e->out, dispatcher->locals, "%s", dispatcher->locals);
    put(e->out, "switch (%s) {", c_key(e, dispatcher));
    VEC_EACH (const uint32_t, first, firsts) {
        for (uint32_t i = *first; i != NO_CASE; i = next[i]) {
            put(e->out, "case %s:", c_place(e, cases[i].state, cases[i].place));
        }
        put_if(e->out, dispatcher->is_total && first == &VEC_LAST(firsts), "default:");
        put(e->out, "%s", cases[*first].statements);
    }
    put_if(e->out, !dispatcher->is_total || count == 0, "default:\n%s", dispatcher->otherwise);
    put(e->out, "}");
    arena_free(&scratch);
}

static Indices emit_parts(Emitter *e, const Dispatcher *dispatcher, DispatchCases cases) {
    Indices parts = {0};
    for (uint32_t first = 0, end = 0; first < cases.count; first = end) {
        uint32_t part = part_of(e, &cases.items[first]);
        while (end < cases.count && part_of(e, &cases.items[end]) == part) {
            end++;
        }
        VEC_PUSH(e->arena, parts, part);
        put(e->out, "static T2_NOINLINE %s $_part_%u_%s(%s, int level, unsigned place%s) {",
            dispatcher->result, part, dispatcher->name, e->parameters,
            c_parameters(e, dispatcher->params, true));
        emit_switch(e, dispatcher, &cases.items[first], end - first);
        put(e->out, "}\n");
    }
    return parts;
}

static void emit_choice_of_part(Emitter *e, const Dispatcher *dispatcher, Indices parts) {
    bool is_void = strcmp(dispatcher->result, "void") == 0;
    const char *arguments = c_parameters(e, dispatcher->params, false);
    put(e->out, "switch (%s / %u) {", c_key(e, dispatcher), (unsigned)PLACES_PER_FUNCTION);
    VEC_EACH (const uint32_t, part, parts) {
        put(e->out, "case %u: %s$_part_%u_%s(m, ctx, call, level, place%s);%s", *part,
            is_void ? "" : "return ", *part, dispatcher->name, arguments,
            is_void ? " return;" : "");
    }
    put(e->out, "default: %s\n}", dispatcher->otherwise);
}

void emit_dispatcher(Emitter *e, Dispatcher dispatcher, DispatchCases cases) {
    Indices parts = e->is_small ? (Indices){0} : emit_parts(e, &dispatcher, cases);
    put(e->out,
        "static %s%s $_%s(%s, int level%s) {\n"
        "const unsigned place = m->places[level - 1];",
        dispatcher.is_eager ? e->eager : "inline ", dispatcher.result, dispatcher.name,
        e->parameters, c_parameters(e, dispatcher.params, true));
    if (e->is_small) {
        emit_switch(e, &dispatcher, cases.items, cases.count);
    } else {
        emit_choice_of_part(e, &dispatcher, parts);
    }
    put(e->out, "}\n");
}

static bool runs_handlers(FrameTask task) {
    return task == TASK_WATCH || task == TASK_FIRE_TIMERS;
}

bool task_has_result(FrameTask task) {
    return runs_handlers(task) || task == TASK_TAKE_KEPT || task == TASK_LAP;
}

void emit_task(Emitter *e, FrameTask task, const char *name) {
    bool has_result = task_has_result(task);
    if (e->tasks[task].count > 0) {
        emit_dispatcher(
            e,
            (Dispatcher){
                .name = name,
                .result = has_result ? "bool" : "void",
                .locals = runs_handlers(task) ? spell(e->out, "const int depth = ^;") : NULL,
                .otherwise = has_result ? "return false;" : "return;",
                .is_total = task == TASK_LAP ||
                            (task == TASK_TICK && !e->usage->triggers[IR_WHEN] && !e->uses->timers),
                .is_eager = task == TASK_TICK || task == TASK_LAP},
            e->tasks[task]);
    }
}

/* Whether a state has more than one handler for the event. */
static bool asks_several(DispatchCases cases) {
    VEC_EACH (const DispatchCase, item, cases) {
        if (strstr(item->statements, "return untaken;")) {
            return true;
        }
    }
    return false;
}

void emit_offer(Emitter *e, const IrEvent *event) {
    DispatchCases cases = (event->is_signal ? e->signal_cases : e->event_cases)[event->index];
    emit_dispatcher(
        e,
        (Dispatcher){.name = spell(e->out, "offer_%s", event->name.text),
                     .result = "t2_step",
                     .locals = asks_several(cases)
                                   ? "t2_step step;\nt2_step untaken = T2_STEP_DECLINED;"
                                   : NULL,
                     .otherwise = "return T2_STEP_DECLINED;",
                     .params = event->params,
                     .is_eager = !event->is_signal},
        cases);
}
