/* The small functions through which states wait and change the stack. Each `line` is for the trace
 * hook alone, and costs nothing without it. */
#include "emit/c/sections.h"

#include "emit/c/branches.h"
#include "emit/c/names.h"

static void emit_chain(Emitter *e) {
    put(e->out,
        "/* The next frame down that is not suspended. */\n"
        "static inline int $_beneath(const $ *m, int level) {\n"
        "%sreturn %slevel - 1;\n"
        "}\n",
        e->uses->branches
            ? spell(e->out, "if ($_places[m->places[level - 1]].flags & T2_BRANCH) return 0;\n")
            : "",
        e->uses->interrupts ? "level > 1 && m->owners[level - 2] ? m->owners[level - 2] : " : "");
    put(e->out,
        "static inline $_state $_who(const $ *m, int level) {\n"
        "return ($_state)$_places[m->places[level - 1]].state;\n"
        "}\n\n"
        "static inline unsigned $_flags(const $ *m, int level) {\n"
        "return $_places[m->places[level - 1]].flags;\n"
        "}\n\n"
        "/* T2_TICKED if a tick has more to do than to count the top state's wait. */\n"
        "static %sunsigned $_tick_work(%s) {",
        e->helper, e->view_parameters);
    if (e->uses->ticked_parents) {
        put(e->out, "for (int level = ^; level > 0; level = $_beneath(m, level)) {\n"
                    "const unsigned flags = $_flags(m, level);\n"
                    "if (flags & (T2_TICKED | T2_MODAL)) return flags & T2_TICKED;\n"
                    "}\n"
                    "return 0;");
    } else {
        put(e->out, "return $_flags(m, ^) & T2_TICKED;");
    }
    put(e->out,
        "}\n\n"
        "static inline uint8_t $_resting_mode(%s) {\n"
        "return (uint8_t)(T2_MODE_WAITS | ($_flags(m, ^) & T2_SECONDS) | $_tick_work(%s));\n"
        "}\n",
        e->view_parameters, e->view);
}

static void emit_waits(Emitter *e) {
    const MachineFeatures *uses = e->uses;
    const char *head =
        spell(e->out, "($ *m, $_call *call, int level, unsigned place, unsigned work");
    put(e->out,
        "static %st2_step $_wait%s) {\n"
        "m->places[level - 1] = (%s)place;",
        e->helper, head, c_unsigned(e->layout.place_count - 1));
    put_if(e->out, uses->tick_waits, "%swait.ticks = 0;", e->in_hand);
    put(e->out, "call->mode = (uint8_t)(T2_MODE_WAITS | work);\n"
                "return T2_STEP_RESTS;\n"
                "}\n");
    put_if(e->out, uses->tick_waits,
           "static %st2_step $_wait_ticks%s, int32_t ticks) {\n"
           "$_wait(m, call, level, place, work);\n"
           "%swait.ticks = t2_max(ticks, 1);\n"
           "return T2_STEP_RESTS;\n"
           "}\n",
           e->helper, head, e->in_hand);
    put_if(e->out, e->usage->ops[IR_YIELD],
           "static inline t2_step $_yield%s) {\n%s%s"
           "return $_wait_ticks(m, call, level, place, work, 1);\n"
           "}\n",
           head, uses->early_yields ? "call->has_yielded = true;\n" : "",
           uses->early_yields && uses->branches ? "call->stack->has_yielded = true;\n" : "");
    put_if(e->out, uses->second_waits,
           "static %st2_step $_wait_seconds%s, float seconds) {\n"
           "$_wait(m, call, level, place, work | T2_SECONDS);\n"
           "%swait.seconds = t2_seconds_less((double)seconds, call->overshoot);\n"
           "return T2_STEP_RESTS;\n"
           "}\n",
           e->helper, head, e->in_hand);
}

static void emit_pushing(Emitter *e) {
    put(e->out,
        "static %st2_step $_push(%s, int level, int line, unsigned place) {\n"
        "%sm->places[level - 1] = (%s)place;",
        e->helper, e->parameters,
        e->uses->faulting_hooks ? "if (call->failure) return T2_STEP_RESTS;\n" : "",
        c_unsigned(e->layout.place_count - 1));
    put_if(e->out, e->uses->interrupts, "m->owners[level - 1] = 0;");
    put(e->out,
        "^ = (%s)level;\n"
        "@_NOTE(PUSH, $_name($_who(m, level)), line);\n"
        "return T2_STEP_RUNS;\n"
        "}\n",
        e->level_type);
}

/* An exit hook only notes its fault. The machine stops once that hook's state has left. */
static void emit_failing(Emitter *e) {
    put(e->out,
        "static T2_COLD void $_fail(%s, uint8_t mode, int line) {\n"
        "if (call->failure) return;\n"
        "call->failure = mode;\n"
        "@_NOTE(FAULT, t2_status_name(t2_mode_status(mode)), line);\n"
        "}\n\n"
        "static T2_COLD t2_step $_fault(%s, uint8_t mode, int line);\n",
        e->parameters, e->parameters);
}

static void emit_removal_with_branches(Emitter *e) {
    emit_branch_stopping(e);
    put(e->out,
        "static inline void $_remove_above(%s, int level, int line) {\n"
        "$_stack *const stack = call->stack;\n"
        "while (stack->top > level) {\n"
        "const int top = stack->top;\n"
        "if (T2_UNLIKELY(m->forks[top - 1])) $_stop_branches(m, ctx, call, line);",
        e->parameters);
    put_if(e->out, e->uses->faulting_hooks, "if (stack->top == 0) return; /* a fault */");
    put_if(e->out, e->usage->triggers[IR_ON_EXIT], "$_exit_hooks(m, ctx, call, top);");
    put(e->out,
        "stack->top = (%s)(top > stack->bottom ? top - 1 : 0);\n"
        "#ifdef @_TRACE\n"
        "if (!($_flags(m, top) & T2_BRANCH)) @_NOTE(POP, $_name($_who(m, top)), line);\n"
        "#endif",
        e->level_type);
}

static void emit_plain_removal(Emitter *e) {
    bool has_hooks = e->usage->triggers[IR_ON_EXIT];
    put(e->out, "static %svoid $_remove_above(%s, int level, int line) {", e->helper,
        e->parameters);
    put_if(e->out, !has_hooks, "#ifdef @_TRACE");
    put(e->out, "while (m->depth > level) {");
    put_if(e->out, has_hooks, "$_exit_hooks(m, ctx, call, m->depth);");
    put(e->out, "m->depth--;\n"
                "@_NOTE(POP, $_name($_who(m, m->depth + 1)), line);");
}

static void emit_removal(Emitter *e) {
    const MachineFeatures *uses = e->uses;
    bool has_hooks = e->usage->triggers[IR_ON_EXIT];
    put_if(e->out, has_hooks, "static inline void $_exit_hooks(%s, int level);\n", e->parameters);
    (uses->branches ? emit_removal_with_branches : emit_plain_removal)(e);
    put_if(e->out, uses->faulting_hooks && has_hooks,
           "if (call->failure && !call->is_stopping) $_fault(m, ctx, call, call->failure, line);");
    put(e->out, "}");
    put_if(e->out, !has_hooks && !uses->branches, "#endif\nm->depth = (%s)level;", e->level_type);
    put(e->out,
        "}\n\n"
        "static %st2_step $_goto(%s, int level, int line, unsigned place) {\n"
        "$_remove_above(m, ctx, call, level - 1, line);\n"
        "return $_push(m, ctx, call, level, line, place);\n"
        "}\n\n"
        "static %st2_step $_pop(%s, int level, int line) {\n"
        "$_remove_above(m, ctx, call, level - 1, line);\n"
        "return T2_STEP_RUNS;\n"
        "}\n",
        e->helper, e->parameters, e->helper, e->parameters);
    put_if(e->out, uses->branches,
           "/* The same from a body, which is on top and holds no branches, with no exit hook. */\n"
           "static %st2_step $_pop_top(%s, int level, int line) {\n"
           "^ = (%s)(level - 1);\n"
           "@_NOTE(POP, $_name($_who(m, level)), line);\n"
           "return T2_STEP_RUNS;\n"
           "}\n",
           e->helper, e->parameters, e->level_type);
}

/* Whoever goes on after a fault finds their stack empty. */
static void emit_faulting(Emitter *e) {
    const MachineFeatures *uses = e->uses;
    put(e->out, "static %st2_step $_fault(%s, uint8_t mode, int line) {",
        uses->faulting_hooks ? "T2_COLD " : e->helper, e->parameters);
    put(e->out, uses->faulting_hooks
                    ? "$_fail(m, ctx, call, mode, line);\ncall->is_stopping = true;"
                    : "@_NOTE(FAULT, t2_status_name(t2_mode_status(mode)), line);");
    put_if(e->out, uses->branches, "$_stack *const stack = call->stack;\ncall->stack = m->stacks;");
    put(e->out, "$_remove_above(m, ctx, call, 0, line);");
    put_if(e->out, uses->branches, "call->stack = stack;");
    put(e->out, "call->mode = mode;\nreturn T2_STEP_RESTS;\n}\n");
}

/* A function that faults only notes it and returns, as do those that invoked it. The body or the
 * handler then stops the machine, whose exit hooks may invoke functions again. */
static void emit_abandoning(Emitter *e) {
    put_if(e->out, e->uses->faulting_functions,
           "/* Stops the machine at the fault that a function has returned with. */\n"
           "static T2_COLD t2_step $_abandon(%s) {\n"
           "const uint8_t mode = call->fault;\n"
           "call->fault = 0;\n"
           "return $_fault(m, ctx, call, mode, call->fault_line);\n"
           "}\n",
           e->parameters);
    put_if(e->out, e->uses->faulting_functions && e->uses->faulting_hooks,
           "static T2_COLD void $_abandon_exit(%s) {\n"
           "$_fail(m, ctx, call, call->fault, call->fault_line);\n"
           "call->fault = 0;\n"
           "}\n",
           e->parameters);
}

static void emit_throwing(Emitter *e) {
    put_if(e->out, e->usage->ops[IR_THROW],
           "static inline t2_step $_throw(%s, int level, int line, int thrown) {\n"
           "@_NOTE(SIGNAL, $_names_of_signals[thrown], line);\n"
           "call->thrown = thrown;\n"
           "call->thrown_line = line;\n"
           "$_remove_above(m, ctx, call, $_beneath(m, level), line);\n"
           "return T2_STEP_THROWN;\n"
           "}\n",
           e->parameters);
}

void emit_stack_changes(Emitter *e) {
    put(e->out, "/* ---- The stack. Its lowest frame is at level 1. ---- */\n");
    emit_chain(e);
    emit_waits(e);
    emit_pushing(e);
    if (e->uses->faulting_hooks) {
        emit_failing(e);
    }
    emit_removal(e);
    emit_faulting(e);
    emit_abandoning(e);
    emit_throwing(e);
    if (e->uses->branches) {
        emit_branch_stacks(e);
        emit_forking(e);
    }
    put_if(e->out, e->uses->interrupts, "static inline void $_freeze(%s, int owner);\n",
           e->parameters);
}
