/* The loop that runs the top state until one waits, with the interrupts and signals that it meets.
 */
#include "emit/c/sections.h"

#include "emit/c/branches.h"
#include "emit/c/dispatch.h"
#include "emit/c/names.h"

/* Opens a loop over the states that an interrupt by `owner` stops, highest first. */
static void open_stopped_loop(Emitter *e) {
    put(e->out, "for (int level = ^; level > owner || level == ^; level = $_beneath(m, level)) {\n"
                "if (level == ^ || !m->owners[level - 1]) {");
}

static void emit_interrupted_hooks(Emitter *e) {
    open_stopped_loop(e);
    put(e->out, "$_interrupted_hooks(m, ctx, call, level);");
    put_if(e->out, e->uses->faulting_hooks, "if (call->failure) return;");
    put(e->out, "}\n}");
}

static void emit_resumed_hooks(Emitter *e) {
    put(e->out, "%s stopped[@_MAX_DEPTH];\nint count = 0;", e->level_type);
    open_stopped_loop(e);
    put(e->out,
        "stopped[count++] = (%s)level;\n}\n}\n"
        "while (count > 0) $_resumed_hooks(m, ctx, call, stopped[--count]);",
        e->level_type);
}

/* With branches, those hooks are run by functions that go into them. Their owner is 0. */
static void emit_telling(Emitter *e) {
    const char *head =
        spell(e->out, "(%s, int owner) {\n$_stack *const stack = call->stack;", e->parameters);
    if (e->usage->triggers[IR_ON_INTERRUPTED]) {
        put(e->out, "static void $_tell_interrupted%s", head);
        emit_each_branch(e, "stack->top", true,
                         spell(e->out, "$_tell_interrupted(m, ctx, call, 0)"));
        put_if(e->out, e->uses->faulting_hooks, "if (call->failure) return;");
        emit_interrupted_hooks(e);
        put(e->out, "}\n");
    }
    if (e->usage->triggers[IR_ON_RESUMED]) {
        put(e->out, "static void $_tell_resumed%s", head);
        emit_resumed_hooks(e);
        put_if(e->out, e->uses->faulting_hooks, "if (call->failure) return;");
        emit_each_branch(e, "stack->top", false, spell(e->out, "$_tell_resumed(m, ctx, call, 0)"));
        put(e->out, "}\n");
    }
}

/* Where the top's wait is kept while it is frozen, or NULL if no wait counts anything. */
static const char *c_frozen_wait(Emitter *e) {
    if (!e->uses->tick_waits && !e->uses->second_waits) {
        return NULL;
    }
    return e->uses->nested_interrupts ? spell(e->out, "m->frozen[^ - 1]")
                                      : spell(e->out, "%sfrozen", e->in_hand);
}

static void emit_freezing(Emitter *e) {
    const char *frozen = c_frozen_wait(e);
    put(e->out, "static inline void $_freeze(%s, int owner) {", e->parameters);
    if (e->usage->triggers[IR_ON_INTERRUPTED] && e->uses->branches) {
        put(e->out, "$_tell_interrupted(m, ctx, call, owner);");
        put_if(e->out, e->uses->faulting_hooks, "if (call->failure) return;");
    } else if (e->usage->triggers[IR_ON_INTERRUPTED]) {
        emit_interrupted_hooks(e);
    }
    put_if(e->out, frozen, "%s = %swait;", frozen, e->in_hand);
    put(e->out, "m->owners[^ - 1] = (%s)owner;\n}\n", e->level_type);
}

static void emit_going_on(Emitter *e) {
    put(e->out, "static t2_step $_go_on_if_kept(%s);\n\nstatic t2_step $_go_on_in_branches(%s) {",
        e->parameters, e->parameters);
    emit_round(e, spell(e->out, "$_settle(m, ctx, call, $_go_on_if_kept(m, ctx, call));"));
    put(e->out,
        "}\n\n"
        "/* Takes the top frame on if it has a kept event, or each of its branches that has. */\n"
        "static t2_step $_go_on_if_kept(%s) {\n"
        "if (!m->forks[^ - 1]) return $_take_kept(m, ctx, call, ^) ? T2_STEP_RUNS : "
        "T2_STEP_THAWED;\n"
        "const t2_step step = $_go_on_in_branches(m, ctx, call);\n"
        "return step == T2_STEP_RESTS ? T2_STEP_THAWED : step;\n"
        "}\n",
        e->parameters);
}

static void emit_thawing(Emitter *e) {
    const char *frozen = c_frozen_wait(e);
    bool keeps = e->tasks[TASK_TAKE_KEPT].count > 0;
    bool keeps_in_branches = keeps && e->uses->branches;
    emit_task(e, TASK_TAKE_KEPT, "take_kept");
    if (keeps_in_branches) {
        emit_going_on(e);
    }
    put(e->out, "static inline t2_step $_thaw(%s) {", e->parameters);
    if (e->usage->triggers[IR_ON_RESUMED]) {
        put(e->out, "const int owner = m->owners[^ - 1];");
        if (e->uses->branches) {
            put(e->out, "$_tell_resumed(m, ctx, call, owner);");
        } else {
            emit_resumed_hooks(e);
        }
        put_if(e->out, e->uses->faulting_hooks, "if (call->failure) return T2_STEP_THAWED;");
    }
    put_if(e->out, frozen, "%swait = %s;", e->in_hand, frozen);
    put(e->out, "m->owners[^ - 1] = 0;");
    put_if(e->out, keeps && !keeps_in_branches,
           "if ($_take_kept(m, ctx, call, ^)) return T2_STEP_RUNS;");
    put(e->out, "call->mode = $_resting_mode(%s);", e->view);
    put(e->out, keeps_in_branches ? "return $_go_on_if_kept(m, ctx, call);\n}\n"
                                  : "return T2_STEP_THAWED;\n}\n");
}

static void emit_interrupts(Emitter *e) {
    emit_task(e, TASK_INTERRUPTED, "interrupted_hooks");
    emit_task(e, TASK_RESUMED, "resumed_hooks");
    if (e->uses->branches) {
        emit_telling(e);
    }
    emit_freezing(e);
    emit_thawing(e);
}

/* The statement of $_settle for a top that is frozen. */
static const char *c_thaw(Emitter *e) {
    if (e->tasks[TASK_TAKE_KEPT].count == 0) {
        return spell(e->out, "if (T2_UNLIKELY(m->owners[level - 1])) return $_thaw(m, ctx, call);");
    }
    return spell(e->out,
                 e->uses->branches
                     ? "if (m->owners[level - 1]) {\nstep = $_thaw(m, ctx, call);\ncontinue;\n}"
                     : "if (m->owners[level - 1] && $_thaw(m, ctx, call) == T2_STEP_THAWED) return "
                       "T2_STEP_THAWED;");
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
        "const int level = ^;\n"
        "if (T2_UNLIKELY(level == 0)) {",
        e->parameters);
    put_if(e->out, uses->branches && e->usage->ops[IR_THROW],
           "if (step == T2_STEP_THROWN && call->stack != m->stacks) call->left_by = "
           "T2_LEFT_BY_SIGNAL;");
    put(e->out, "call->mode = T2_MODE_STOPPED;\nreturn T2_STEP_RESTS;\n}");
    put_if(e->out, e->layout.has_saves,
           "if (t2_is_spent(&call->budget)) return $_fault(m, ctx, call, T2_MODE_RUNAWAY, 0);");
    put_if(e->out, e->usage->ops[IR_THROW],
           "if (step == T2_STEP_THROWN) {\n"
           "step = $_catch(m, ctx, call, level);\n"
           "continue;\n"
           "}");
    put_if(e->out, uses->interrupts, "%s", c_thaw(e));
    put(e->out, "step = $_run(m, ctx, call, level);\n"
                "}\n"
                "return step;\n"
                "}\n");
}
