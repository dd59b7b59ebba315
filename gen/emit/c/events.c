/* Events: whom one reaches, the send functions, and the queue of those that the game sends back. */
#include "emit/c/sections.h"

#include "emit/c/branches.h"
#include "emit/c/dispatch.h"
#include "emit/c/fields.h"
#include "emit/c/names.h"

/* The lowest frame is always live, so only a modal state can keep an event from it. */
static bool reaches_only_bottom(const Emitter *e, DispatchCases cases) {
    VEC_EACH (const DispatchCase, item, cases) {
        if (e->layout.states[item->state->index].level != 1) {
            return false;
        }
    }
    return !e->uses->modal;
}

static void emit_keeping(Emitter *e, const IrEvent *event, const char *arguments) {
    put_if(e->out, e->kept_cases[event->index].count > 0,
           "for (int level = step < T2_STEP_HANDLED ? m->depth - 1 : 0; level > 0; level--) {\n"
           "if (m->owners[level - 1] && $_keep_%s(m, ctx, call, level%s)) return T2_OK;\n"
           "}",
           event->name.text, arguments);
}

static void emit_bubbling(Emitter *e, const IrEvent *event, const char *arguments) {
    bool can_pass = e->usage->ops[IR_PASS];
    put_if(e->out, can_pass, "bool was_passed = false;");
    put(e->out,
        "t2_step step = T2_STEP_DECLINED;\n"
        "for (int level = m->depth; level > 0; level = $_beneath(m, level)) {\n"
        "step = $_offer_%s(m, ctx, call, level%s);\n"
        "if (step >= T2_STEP_HANDLED) break;",
        event->name.text, arguments);
    put_if(e->out, e->uses->modal,
           "if (step == T2_STEP_DECLINED && ($_flags(m, level) & T2_MODAL)) break;");
    put_if(e->out, can_pass, "was_passed = was_passed || step == T2_STEP_PASSED;");
    put(e->out, "}");
    emit_keeping(e, event, arguments);
    put_if(e->out, can_pass, "if (was_passed && step == T2_STEP_DECLINED) return T2_OK;");
}

/* ---- With branches ---- */

static bool is_heard_in_branch(const Emitter *e, DispatchCases cases) {
    VEC_EACH (const DispatchCase, item, cases) {
        if (e->layout.states[item->state->index].level == LEVEL_VARIES) {
            return true;
        }
    }
    return false;
}

static void emit_holding(Emitter *e, const IrEvent *event, const char *arguments) {
    const char *name = event->name.text;
    put(e->out,
        "/* Offers the event to the waits that cannot go on yet, from `level` down. */\n"
        "static bool $_hold_%s(%s, int level%s) {\n"
        "$_stack *const stack = call->stack;\n"
        "bool is_taken = false;\n"
        "for (; !is_taken && level >= stack->bottom; level--) {\n"
        "if (level < stack->top && !m->owners[level - 1]) continue;\n"
        "is_taken = $_keep_%s(m, ctx, call, level%s);",
        name, e->parameters, c_parameters(e, event->params, true), name, arguments);
    emit_each_branch(
        e, "level", false,
        spell(e->out, "is_taken |= $_hold_%s(m, ctx, call, first[i].top%s)", name, arguments));
    put(e->out, "}\nreturn is_taken;\n}\n");
}

static void emit_spreading(Emitter *e, const IrEvent *event, const char *arguments) {
    const char *name = event->name.text;
    const char *parameters = c_parameters(e, event->params, true);
    put(e->out,
        "static t2_step $_route_%s(%s%s);\n\nstatic t2_step $_spread_%s(%s, t2_step *best%s) {",
        name, e->parameters, parameters, name, e->parameters, parameters);
    emit_round(
        e,
        spell(e->out,
              "const t2_step step = $_route_%s(m, ctx, call%s);\nif (step > *best) *best = step;",
              name, arguments));
    put(e->out, "}\n");
}

/* route_NAME does all that the event does on the stack in hand. It is DECLINED, PASSED or HANDLED.
 */
static void emit_routing(Emitter *e, const IrEvent *event, const char *arguments) {
    const char *name = event->name.text;
    bool is_kept = e->kept_cases[event->index].count > 0;
    bool spreads = is_heard_in_branch(e, e->event_cases[event->index]);
    if (is_kept) {
        emit_holding(e, event, arguments);
    }
    if (spreads) {
        emit_spreading(e, event, arguments);
    }
    put(e->out, "static t2_step $_route_%s(%s%s) {\nt2_step best = T2_STEP_DECLINED;", name,
        e->parameters, c_parameters(e, event->params, true));
    put_if(e->out, spreads,
           "if (m->forks[^ - 1]) $_settle(m, ctx, call, $_spread_%s(m, ctx, call, &best%s));\n"
           "if (best == T2_STEP_HANDLED) return best;",
           name, arguments);
    put(e->out,
        "for (int level = ^; level > 0; level = $_beneath(m, level)) {\n"
        "const t2_step step = $_offer_%s(m, ctx, call, level%s);\n"
        "if (step >= T2_STEP_RUNS) $_settle(m, ctx, call, step);\n"
        "if (step >= T2_STEP_HANDLED) return T2_STEP_HANDLED;",
        name, arguments);
    put_if(e->out, e->usage->ops[IR_PASS], "if (step == T2_STEP_PASSED) best = step;");
    put_if(e->out, e->uses->modal,
           "if (step == T2_STEP_DECLINED && ($_flags(m, level) & T2_MODAL)) break;");
    put(e->out, "}");
    put_if(e->out, is_kept, "if ($_hold_%s(m, ctx, call, ^ - 1%s)) return T2_STEP_HANDLED;", name,
           arguments);
    put(e->out, "return best;\n}\n");
}

/* ---- Delivering ---- */

static void emit_delivery(Emitter *e, const IrEvent *event) {
    const char *name = event->name.text;
    const char *arguments = c_parameters(e, event->params, false);
    DispatchCases cases = e->event_cases[event->index];
    emit_offer(e, event);
    if (e->kept_cases[event->index].count > 0) {
        emit_dispatcher(e,
                        (Dispatcher){.name = spell(e->out, "keep_%s", name),
                                     .result = "bool",
                                     .otherwise = "return false;",
                                     .params = event->params},
                        e->kept_cases[event->index]);
    }
    if (e->uses->branches) {
        emit_routing(e, event, arguments);
    }
    put(e->out, "static %st2_status $_deliver_%s(%s%s) {", e->eager, name, e->parameters,
        c_parameters(e, event->params, true));
    if (e->uses->branches) {
        put(e->out, "const t2_step step = $_route_%s(m, ctx, call%s);", name, arguments);
    } else if (reaches_only_bottom(e, cases)) {
        put(e->out, "const t2_step step = $_offer_%s(m, ctx, call, 1%s);", name, arguments);
        emit_keeping(e, event, arguments);
    } else {
        emit_bubbling(e, event, arguments);
    }
    put(e->out,
        "if (step == T2_STEP_DECLINED) {\n"
        "@_NOTE(IGNORED, \"%s\", %u);\n"
        "return T2_IGNORED;\n"
        "}",
        name, trace_line(e, event->name.span));
    put_if(e->out, !e->uses->branches, "if (step >= T2_STEP_RUNS) $_settle(m, ctx, call, step);");
    put(e->out, "return T2_OK;\n}\n");
}

/* A `case` for each kind of `event`, which hands its values to the function NAME_EVENT. */
static void emit_unpacking(Emitter *e, const char *function, const char *first_arguments) {
    put(e->out, "switch (event->kind) {");
    for (uint32_t i = 0; i < e->machine->events.count; i++) {
        const IrEvent *event = e->machine->events.items[i];
        const char **names = c_parameter_names(e, event->params);
        Text values = {.arena = e->arena};
        for (uint32_t j = 0; j < event->params.count; j++) {
            const char *value = spell(e->out, "event->as.e_%s.%s", event->name.text, names[j]);
            text_add(&values, ", ");
            text_add(&values, c_converted(e, event->params.items[j].type, value));
        }
        put(e->out, "case $_kind_%s: return $_%s_%s(%s%s);", event->name.text, function,
            event->name.text, first_arguments, text_string(&values));
    }
    put(e->out, "default: break;\n}");
}

static void emit_queue(Emitter *e) {
    put(e->out,
        "/* The running call, with its queue ready for use. */\n"
        "static $_call *$_open_queue($ *m) {\n"
        "$_call *call = ($_call *)t2_borrower(m);\n"
        "if (!(m->mode & T2_HAS_QUEUED)) {\n"
        "call->may_restart = true;\n"
        "call->must_restart = false;\n"
        "call->next = call->queued = 0;\n"
        "m->mode |= T2_HAS_QUEUED;\n"
        "}\n"
        "return call;\n"
        "}\n\n"
        "static T2_COLD t2_status $_enqueue($ *m, $_event event) {\n"
        "if (t2_mode_status(m->mode) != T2_BUSY) return t2_mode_status(m->mode);\n"
        "$_call *call = $_open_queue(m);\n"
        "if (call->queued == %d) return T2_QUEUE_FULL;\n"
        "call->queue[call->queued++] = event;\n"
        "return T2_QUEUED;\n"
        "}\n\n"
        "static T2_COLD t2_status $_deliver(%s, const $_event *event) {",
        e->machine->queue_limit, e->parameters);
    emit_unpacking(e, "deliver", "m, ctx, call");
    put(e->out, "return T2_IGNORED;\n}\n");
}

void emit_events(Emitter *e) {
    put_if(e->out, e->machine->events.count > 0, "/* ---- Events ---- */\n");
    for (uint32_t i = 0; i < e->machine->events.count; i++) {
        emit_delivery(e, e->machine->events.items[i]);
    }
    if (e->uses->queue) {
        emit_queue(e);
    }
}

static void emit_constructor(Emitter *e, const IrEvent *event) {
    const char *name = event->name.text;
    const char **names = c_parameter_names(e, event->params);
    put(e->out,
        "$_event $_event_%s(%s) {\n"
        "$_event event;\n"
        "t2_clear(&event, sizeof event);\n"
        "event.kind = $_kind_%s;",
        name, event->params.count > 0 ? c_parameters(e, event->params, true) + 2 : "void", name);
    for (uint32_t i = 0; i < event->params.count; i++) {
        put(e->out, "event.as.e_%s.%s = %s%s;", name, names[i],
            event->params.items[i].type->kind == IR_TYPE_ENUM ? "(int32_t)" : "", names[i]);
    }
    put(e->out, "return event;\n}\n");
}

static void emit_send(Emitter *e, const IrEvent *event) {
    const char *name = event->name.text;
    const char **names = c_parameter_names(e, event->params);
    Text sanitized = {.arena = e->arena};
    for (uint32_t i = 0; i < event->params.count; i++) {
        text_add(&sanitized, ", ");
        text_add(&sanitized, c_sanitized(e, event->params.items[i].type, names[i]));
    }
    put(e->out, "T2_PUBLIC_INLINE t2_status $_send_%s($ *m, %s *ctx%s) {", name, e->context,
        c_parameters(e, event->params, true));
    put(e->out, "if (T2_UNLIKELY(m->mode < T2_MODE_WAITS)) return %s;",
        e->uses->queue
            ? spell(e->out, "$_enqueue(m, $_event_%s(%s))", name,
                    event->params.count > 0 ? c_parameters(e, event->params, false) + 2 : "")
            : "t2_mode_status(m->mode)");
    put(e->out,
        "$_call call;\n"
        "$_begin_call(m, ctx, &call);\n"
        "return $_end_call(m, ctx, &call, $_deliver_%s(m, ctx, &call%s));\n"
        "}\n",
        name, text_string(&sanitized));
}

void emit_sends(Emitter *e) {
    for (uint32_t i = 0; i < e->machine->events.count; i++) {
        emit_constructor(e, e->machine->events.items[i]);
        emit_send(e, e->machine->events.items[i]);
    }
    put(e->out, "t2_status $_send($ *m, %s *ctx, const $_event *event) {", e->context);
    if (e->machine->events.count > 0) {
        emit_unpacking(e, "send", "m, ctx");
    }
    put(e->out, "return m->mode < T2_MODE_BUSY ? t2_mode_status(m->mode) : T2_IGNORED;\n}\n");
}
