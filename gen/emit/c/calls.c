/* What every call does first and last, and init, draw, stop and restart. */
#include "emit/c/sections.h"

#include "emit/c/branches.h"
#include "emit/c/dispatch.h"
#include "emit/c/expr.h"
#include "emit/c/names.h"
#include "emit/c/transfer.h"

static void emit_beginning(Emitter *e) {
    const MachineFeatures *uses = e->uses;
    put(e->out,
        "static %svoid $_begin_call(%s) {\n"
        "call->mode = m->mode;\n"
        "m->mode = T2_MODE_BUSY;",
        e->eager, e->parameters);
    put_if(e->out, uses->dt, "call->dt = 0;");
    put_if(e->out, uses->second_waits, "call->overshoot = 0;");
    put_if(e->out, uses->kept_turns, "call->has_turned = false;");
    put_if(e->out, e->machine->steps_limit.value > 0, "call->beginnings_left = %d;",
           e->machine->steps_limit.value);
    put_if(e->out, e->layout.has_saves, "call->budget = @_BUDGET;\nm->busy_mark = T2_BUSY_MARK;");
    put_if(e->out, uses->faulting_functions, "call->fault = 0;");
    put_if(e->out, uses->faulting_hooks, "call->failure = 0;\ncall->is_stopping = false;");
    put_if(e->out, uses->branches, "call->stack = m->stacks;");
    put_if(e->out, uses->leaving, "call->left_by = 0;");
    put_if(e->out, uses->branches && uses->early_yields, "call->has_yielded = false;");
    VEC_EACH (const IrVar *const, result, e->machine->results) {
        put_if(e->out, is_used_result(&e->layout, *result), "%s = %s;", c_variable(e, *result),
               c_constant(e, (*result)->type, (IrValue){0}));
    }
    put_if(e->out, uses->constants, "$_read_constants(ctx, call);");
    put(e->out, "}\n");
}

static void emit_starting(Emitter *e) {
    put_origin(e->out, e->machine->start_span);
    put(e->out, "static t2_step $_start(%s) {", e->parameters);
    emit_start(e);
    put(e->out, "}\n");
    put_origin(e->out, (Span){0});
}

/* Runs a machine that has just been cleared. */
static void emit_setting_out(Emitter *e) {
    for (uint32_t i = 0; i < e->machine->variables.count; i++) {
        const IrVar *var = e->machine->variables.items[i];
        if (var->first.i != 0) {
            put(e->out, "%s;", c_assignment(e, var, c_constant(e, var->type, var->first)));
        }
    }
    put_if(e->out, e->uses->branches, "$_open_outermost(m);");
    put(e->out, "$_settle(m, ctx, call, $_start(m, ctx, call));");
}

static void emit_renewal(Emitter *e) {
    put(e->out,
        "/* Stops the machine, and starts it afresh unless an exit hook asks for a stop. */\n"
        "static T2_NOINLINE void $_renew(%s) {\n"
        "$_remove_above(m, ctx, call, 0, 0);\n"
        "call->mode = T2_MODE_STOPPED;\n"
        "const uint8_t mode = m->mode;\n"
        "if (mode & T2_STOP_ASKED) return;",
        e->parameters);
    put_if(e->out, e->uses->faulting_hooks, "if (call->failure) return;");
    put_if(e->out, e->uses->queue, "if (mode & T2_HAS_QUEUED) call->next = call->queued;");
    put_if(e->out, e->machine->steps_limit.value > 0, "call->beginnings_left = %d;",
           e->machine->steps_limit.value);
    put(e->out, "t2_clear(m, sizeof *m);\nm->mode = mode;");
    put_if(e->out, e->layout.has_saves, "m->busy_mark = T2_BUSY_MARK;");
    emit_setting_out(e);
    put(e->out, "}\n");
}

/* The condition that the call has met no fault. */
static const char *c_is_sound(const Emitter *e) {
    return e->uses->faulting_hooks ? "!call->failure" : "!t2_is_fault(call->mode)";
}

static void emit_catching_up(Emitter *e) {
    const char *is_sound = c_is_sound(e);
    put(e->out,
        "/* Does what the game has asked for from inside the call. */\n"
        "static T2_COLD void $_catch_up(%s) {",
        e->parameters);
    put_if(e->out, e->uses->dt, "call->dt = 0;");
    put_if(e->out, e->uses->branches && e->uses->second_waits, "call->overshoot = 0;");
    if (e->uses->queue) {
        put(e->out,
            "while (!(m->mode & T2_STOP_ASKED) && %s) {\n"
            "if (call->must_restart) {\n"
            "call->must_restart = false;\n"
            "$_renew(m, ctx, call);\n"
            "} else if (^ > 0 && call->next < call->queued) {\n"
            "$_deliver(m, ctx, call, &call->queue[call->next++]);\n"
            "} else {\n"
            "break;\n"
            "}\n"
            "}",
            is_sound);
    } else {
        put(e->out, "if (!(m->mode & T2_STOP_ASKED) && %s) $_renew(m, ctx, call);", is_sound);
    }
    put(e->out, "if (^ > 0 && (m->mode & T2_STOP_ASKED)) {\n"
                "$_remove_above(m, ctx, call, 0, 0);\n"
                "call->mode = T2_MODE_STOPPED;\n"
                "}\n"
                "}\n");
}

static void emit_ending(Emitter *e) {
    const MachineFeatures *uses = e->uses;
    if (e->usage->ops[IR_CALL]) {
        emit_catching_up(e);
    }
    emit_task(e, TASK_FORGET_TURNS, "forget_turns");
    bool forgets_turns = e->tasks[TASK_FORGET_TURNS].count > 0;
    if (uses->branches && forgets_turns) {
        emit_frame_walk(e, "forget_all_turns", "forget_turns");
    }
    put(e->out, "static %st2_status $_end_call(%s, t2_status status) {", e->eager, e->parameters);
    put_if(e->out, e->usage->ops[IR_CALL],
           "if (T2_UNLIKELY(m->mode != T2_MODE_BUSY)) $_catch_up(m, ctx, call);");
    put_if(e->out, e->layout.has_saves,
           "if (call->budget < 0 && call->mode != T2_MODE_RUNAWAY && call->mode != "
           "T2_MODE_OVERFLOW) {\n"
           "$_fault(m, ctx, call, T2_MODE_RUNAWAY, 0);\n"
           "}");
    put_if(e->out, uses->faulting_hooks, "if (call->failure) call->mode = call->failure;");
    put_if(e->out, uses->branches && uses->early_yields,
           "for (int i = call->has_yielded ? @_MAX_STACKS : 0; i-- > 0;) m->stacks[i].has_yielded "
           "= false;");
    put_if(e->out, uses->branches && forgets_turns,
           "if (call->has_turned) $_forget_all_turns(m, ctx, call);");
    put_if(e->out, !uses->branches && uses->kept_turns,
           "for (int level = call->has_turned ? ^ : 0; level > 0; level--) {\n"
           "$_forget_turns(m, ctx, call, level);\n"
           "}");
    put_if(e->out, e->layout.has_saves, "m->busy_mark = 0;");
    put(e->out,
        "m->mode = call->mode;\n"
        "return T2_UNLIKELY(call->mode < T2_MODE_WAITS) ? t2_mode_status(call->mode) : status;\n"
        "}\n");
}

static void emit_init(Emitter *e) {
    put(e->out,
        "t2_status $_init($ *m, %s *ctx) {\n"
        "t2_clear(m, sizeof *m);\n"
        "return $_restart(m, ctx);\n"
        "}\n",
        e->context);
}

static void emit_draw(Emitter *e) {
    emit_task(e, TASK_DRAW, "draw_hooks");
    emit_task(e, TASK_LOADED, "loaded_hooks");
    if (e->uses->branches && e->usage->triggers[IR_ON_DRAW]) {
        emit_frame_walk(e, "draw_stack", "draw_hooks");
    }
    put(e->out, "t2_status $_draw($ *m, %s *ctx) {", e->context);
    if (e->usage->triggers[IR_ON_DRAW]) {
        put(e->out,
            "if (m->mode < T2_MODE_WAITS) return t2_mode_status(m->mode);\n"
            "$_call call;\n"
            "$_begin_call(m, ctx, &call);\n"
            "%s\n"
            "return $_end_call(m, ctx, &call, T2_OK);",
            spell(e->out, e->uses->branches ? "$_draw_stack(m, ctx, &call);"
                                            : "for (int level = 1; level <= ^; level++) "
                                              "$_draw_hooks(m, ctx, &call, level);"));
    } else {
        put(e->out, "return t2_mode_status(m->mode);");
    }
    put(e->out, "}\n");
}

/* Where a stop runs no hook, it needs no record of the call. */
static void emit_stop(Emitter *e) {
    put(e->out,
        "t2_status $_stop($ *m, %s *ctx) {\n"
        "if (m->mode < T2_MODE_WAITS) return t2_ask_stop(&m->mode);",
        e->context);
    if (!e->usage->triggers[IR_ON_EXIT] && !e->uses->branches) {
        put(e->out, "m->mode = T2_MODE_BUSY;\n"
                    "$_remove_above(m, ctx, NULL, 0, 0);\n"
                    "m->mode = T2_MODE_STOPPED;\n"
                    "return T2_DONE;\n"
                    "}\n");
        return;
    }
    put(e->out, "$_call call;\n"
                "$_begin_call(m, ctx, &call);\n"
                "$_remove_above(m, ctx, &call, 0, 0);\n"
                "m->mode = T2_MODE_BUSY; /* whatever the exit hooks have asked for */\n"
                "call.mode = T2_MODE_STOPPED;\n"
                "return $_end_call(m, ctx, &call, T2_OK);\n"
                "}\n");
}

/* A machine with no queue notes a restart in its mode, which keeps the note until the call ends. */
static void emit_restart(Emitter *e) {
    put(e->out, "t2_status $_restart($ *m, %s *ctx) {", e->context);
    put(e->out, "if (t2_mode_status(m->mode) == T2_BUSY) %s",
        e->uses->queue ? spell(e->out, "{\n"
                                       "$_call *const call = $_open_queue(m);\n"
                                       "if (!call->may_restart) return T2_QUEUE_FULL;\n"
                                       "call->may_restart = false;\n"
                                       "call->must_restart = true;\n"
                                       "return T2_QUEUED;\n"
                                       "}")
                       : "return t2_ask_restart(&m->mode);");
    put(e->out, "$_call call;\n"
                "$_begin_call(m, ctx, &call);\n"
                "$_renew(m, ctx, &call);\n"
                "return $_end_call(m, ctx, &call, T2_OK);\n"
                "}\n");
}

void emit_calls(Emitter *e) {
    put(e->out, "/* ---- Calls ---- */\n");
    emit_beginning(e);
    emit_starting(e);
    emit_renewal(e);
    emit_ending(e);
    emit_init(e);
    emit_draw(e);
    emit_stop(e);
    emit_restart(e);
}
