/* The loop that runs the top state until one waits, with the interrupts and signals that it meets.
 */
#include "emit/c/sections.h"

#include "emit/c/dispatch.h"
#include "emit/c/names.h"

/* Opens a loop over the states that an interrupt by `owner` stops, highest first. */
static void open_stopped_loop(Emitter *e) {
    put(e->out, "for (int level = m->depth; level > owner || level == m->depth; level = "
                "$_beneath(m, level)) {\n"
                "if (level == m->depth || !m->owners[level - 1]) {");
}

static void emit_interrupts(Emitter *e) {
    const MachineFeatures *uses = e->uses;
    const char *level_type = c_unsigned(e->layout.depth);
    bool has_waits = uses->tick_waits || uses->second_waits;
    const char *frozen = uses->nested_interrupts ? "m->frozen[m->depth - 1]" : "m->frozen";
    emit_task(e, TASK_INTERRUPTED, "interrupted_hooks");
    emit_task(e, TASK_RESUMED, "resumed_hooks");

    put(e->out, "static inline void $_freeze(%s, int owner) {", e->parameters);
    if (e->usage->triggers[IR_ON_INTERRUPTED]) {
        open_stopped_loop(e);
        put(e->out, "$_interrupted_hooks(m, ctx, call, level);\n}\n}");
    }
    put_if(e->out, has_waits, "%s = m->wait;", frozen);
    put(e->out, "m->owners[m->depth - 1] = (%s)owner;\n}\n", level_type);

    emit_task(e, TASK_TAKE_KEPT, "take_kept");
    put(e->out, "static inline t2_step $_thaw(%s) {", e->parameters);
    if (e->usage->triggers[IR_ON_RESUMED]) {
        put(e->out,
            "const int owner = m->owners[m->depth - 1];\n"
            "%s stopped[@_MAX_DEPTH];\n"
            "int count = 0;",
            level_type);
        open_stopped_loop(e);
        put(e->out,
            "stopped[count++] = (%s)level;\n}\n}\n"
            "while (count > 0) $_resumed_hooks(m, ctx, call, stopped[--count]);",
            level_type);
    }
    put_if(e->out, has_waits, "m->wait = %s;", frozen);
    put(e->out, "m->owners[m->depth - 1] = 0;");
    put_if(e->out, e->tasks[TASK_TAKE_KEPT].count > 0,
           "if ($_take_kept(m, ctx, call, m->depth)) return T2_STEP_RUNS;");
    put(e->out, "call->mode = $_resting_mode(m);\n"
                "return T2_STEP_THAWED;\n"
                "}\n");
}

static void emit_catch(Emitter *e) {
    const IrMachine *machine = e->machine;
    for (uint32_t i = 0; i < machine->signals.count; i++) {
        if (e->signal_cases[i].count > 0) {
            emit_offer(e, machine->signals.items[i]);
        }
    }
    put(e->out,
        "/* Offers the signal to the top state, and removes that unless it takes it. */\n"
        "static t2_step $_catch(%s, int level) {\n"
        "t2_step step = T2_STEP_DECLINED;\n"
        "switch (call->thrown) {",
        e->parameters);
    for (uint32_t i = 0; i < machine->signals.count; i++) {
        const char *name = machine->signals.items[i]->name.text;
        put_if(e->out, e->signal_cases[i].count > 0,
               "case $_signal_%s: step = $_offer_%s(m, ctx, call, level); break;", name, name);
    }
    put(e->out,
        "default: break;\n"
        "}\n"
        "if (step >= T2_STEP_HANDLED) return step == T2_STEP_HANDLED ? T2_STEP_RUNS : step;\n"
        "$_remove_above(m, ctx, call, $_beneath(m, level), call->thrown_line);\n"
        "return T2_STEP_THROWN;\n"
        "}\n");
}

void emit_run_loop(Emitter *e) {
    const MachineFeatures *uses = e->uses;
    put(e->out, "/* ---- Running the top state ---- */\n");
    emit_task(e, TASK_EXIT, "exit_hooks");
    if (uses->interrupts) {
        emit_interrupts(e);
    }
    if (e->usage->ops[IR_THROW]) {
        emit_catch(e);
    }
    emit_dispatcher(e,
                    (Dispatcher){.name = "run",
                                 .result = "t2_step",
                                 .otherwise = "return T2_STEP_RESTS;",
                                 .is_total = true,
                                 .is_eager = true},
                    e->tasks[TASK_RUN]);
    put(e->out,
        "/* Goes on from `step` until a state waits or none is left. */\n"
        "static t2_step $_settle(%s, t2_step step) {\n"
        "while (step >= T2_STEP_RUNS) {\n"
        "const int level = m->depth;\n"
        "if (level == 0) {\n"
        "call->mode = T2_MODE_STOPPED;\n"
        "return T2_STEP_RESTS;\n"
        "}",
        e->parameters);
    put_if(e->out, e->layout.has_saves,
           "if (t2_is_spent(&call->budget)) return $_fault(m, ctx, call, T2_MODE_RUNAWAY, 0);");
    put_if(e->out, e->usage->ops[IR_THROW],
           "if (step == T2_STEP_THROWN) {\n"
           "step = $_catch(m, ctx, call, level);\n"
           "continue;\n"
           "}");
    put_if(e->out, uses->interrupts,
           e->tasks[TASK_TAKE_KEPT].count > 0
               ? "if (m->owners[level - 1] && $_thaw(m, ctx, call) == T2_STEP_THAWED) return "
                 "T2_STEP_THAWED;"
               : "if (m->owners[level - 1]) return $_thaw(m, ctx, call);");
    put(e->out, "step = $_run(m, ctx, call, level);\n"
                "}\n"
                "return step;\n"
                "}\n");
}
