/* A tick. The mode says whether any state has work in it; if none has, it only counts the top
 * state's wait, inline in the caller. */
#include "emit/c/sections.h"

#include "emit/c/branches.h"
#include "emit/c/dispatch.h"
#include "emit/c/names.h"

/* Counts a tick that does not end the wait. */
static const char *c_countdown(Emitter *e) {
    const char *ticks = spell(e->out, "%swait.ticks", e->outermost);
    return e->uses->open_waits ? spell(e->out, "%s -= %s != 0 ? 1 : 0;", ticks, ticks)
                               : spell(e->out, "%s--;", ticks);
}

static void emit_idle_seconds(Emitter *e) {
    put(e->out,
        "if (!T2_FAST_MATH && m->mode == (T2_MODE_WAITS | T2_SECONDS)) {\n"
        "const double left = t2_seconds_less(%swait.seconds, (double)t2_clean_dt(dt));\n"
        "if (!t2_time_is_left(left)) return false;\n"
        "%swait.seconds = left;\n"
        "return true;\n"
        "}",
        e->outermost, e->outermost);
}

void emit_idle_tick(Emitter *e) {
    put(e->out, "/* The two halves of a tick. The first does one that only counts down, or returns "
                "false. */\n"
                "static inline bool $_tick_idle($ *m, float dt) {\n"
                "(void)dt;");
    if (e->uses->second_waits) {
        emit_idle_seconds(e);
    }
    if (e->uses->tick_waits) {
        put(e->out,
            "if (m->mode != T2_MODE_WAITS || T2_UNLIKELY(%swait.ticks == 1)) return false;\n"
            "%s\n"
            "return true;",
            e->outermost, c_countdown(e));
    } else {
        put(e->out, "return m->mode == T2_MODE_WAITS;");
    }
    put(e->out,
        "}\n"
        "t2_status $_tick_busy($ *m, %s *ctx, float dt);\n\n"
        "static inline t2_status $_tick($ *m, %s *ctx, float dt) {\n"
        "return $_tick_idle(m, dt) ? T2_OK : $_tick_busy(m, ctx, dt);\n"
        "}\n",
        e->context, e->context);
}

/* ---- The steps of a tick ---- */

static void emit_reach(Emitter *e) {
    put(e->out,
        "/* Lists the states that have work in a tick, highest first. */\n"
        "static inline int $_reach(%s, %s *reached) {\n"
        "int count = 0;\n"
        "for (int level = ^; level > 0; level = $_beneath(m, level)) {\n"
        "const unsigned flags = $_flags(m, level);\n"
        "if (flags & T2_TICKED) reached[count++] = (%s)level;\n"
        "if (flags & T2_MODAL) break;\n"
        "}\n"
        "return count;\n"
        "}\n",
        e->view_parameters, e->level_type, e->level_type);
}

/* The level of a top state that is ticked. A `when` may put another state on top. */
static const char *top_level(Emitter *e) {
    uint32_t level = e->layout.ticked_level;
    bool is_known = level != LEVEL_VARIES && !e->usage->triggers[IR_WHEN];
    return is_known ? spell(e->out, "%u", level) : e->out->top;
}

/* Runs a dispatcher on each state that the tick reaches. `then` is for a true result. */
static void emit_step(Emitter *e, const char *dispatcher, const char *then) {
    bool is_list = e->uses->ticked_parents;
    const char *call =
        spell(e->out, "$_%s(m, ctx, call, %s)", dispatcher, is_list ? "reached[i]" : top_level(e));
    put(e->out, "%s%s", is_list ? "for (int i = count; i-- > 0;) " : "",
        then ? spell(e->out, "if (%s) %s;", call, then) : spell(e->out, "%s;", call));
}

static void emit_watching(Emitter *e) {
    if (e->uses->ticked_parents) {
        put(e->out,
            "for (int i = count; i-- > 0;) {\n"
            "if ($_watch(m, ctx, call, reached[i])) {\n"
            "count = $_reach(%s, reached);\n"
            "break;\n"
            "}\n"
            "}",
            e->view);
    } else {
        put(e->out, "$_watch(m, ctx, call, ^);");
    }
    put(e->out, "if (^ == 0) return false;");
}

static void emit_work(Emitter *e) {
    const MachineFeatures *uses = e->uses;
    bool skips_yield = uses->early_yields && !uses->branches; /* else see emit_counting */
    put(e->out,
        "/* Runs the `when`s, the hooks and the timers. Returns whether the top's wait is to "
        "count. */\n"
        "static %sbool $_work(%s) {",
        e->eager, e->parameters);
    put_if(e->out, uses->ticked_parents,
           "%s reached[@_MAX_DEPTH];\n"
           "int count = $_reach(%s, reached);",
           e->level_type, e->view);
    put_if(e->out, skips_yield, "call->has_yielded = false;");
    if (e->usage->triggers[IR_WHEN]) {
        emit_watching(e);
    }
    if (e->usage->triggers[IR_ON_TICK]) {
        emit_step(e, "tick_hooks", NULL);
        put_if(e->out, uses->faulting_hooks, "if (call->failure) return false;");
    }
    if (uses->timers) {
        emit_step(e, "count_timers", NULL);
        emit_step(e, "fire_timers", "return false");
    }
    put(e->out, "return %s;\n}\n", skips_yield ? "!call->has_yielded" : "true");
}

/* The mode has T2_LAPS from the loop's own wait. After a thaw or a load the body takes one turn. */
static void emit_lap_attempt(Emitter *e) {
    put_if(e->out, e->uses->laps,
           "if (T2_LIKELY(call->mode & T2_LAPS) && $_lap(m, ctx, call, ^)) return;");
}

static void emit_counting(Emitter *e) {
    put(e->out, "static %svoid $_count_wait(%s) {", e->eager, e->parameters);
    put_if(e->out, e->uses->second_waits,
           "if (call->mode & T2_SECONDS) {\n"
           "t2_count_seconds(&m->wait.seconds, call->dt);\n"
           "if (t2_time_is_left(m->wait.seconds)) return;\n"
           "call->overshoot = t2_overshoot(m->wait.seconds, call->dt);\n"
           "$_settle(m, ctx, call, T2_STEP_RUNS);\n"
           "call->overshoot = 0;\n"
           "return;\n"
           "}");
    emit_lap_attempt(e);
    put_if(e->out, e->uses->tick_waits,
           "if (%sT2_UNLIKELY(--m->wait.ticks == 0)) $_settle(m, ctx, call, T2_STEP_RUNS);",
           e->uses->open_waits ? "m->wait.ticks != 0 && " : "");
    put(e->out, "}\n");
}

/* Whether the work of a tick can only be hooks, which leave the stack as it is. */
static bool works_only_in_hooks(const Emitter *e) {
    return e->usage->triggers[IR_ON_TICK] && !e->usage->triggers[IR_WHEN] && !e->uses->timers;
}

/* ---- With branches ---- */

/* Returns unless the top's wait is over. What it ran over stays, for whatever goes on after a
 * branch that it has ended. */
static void emit_stack_countdown(Emitter *e) {
    put_if(e->out, e->uses->second_waits,
           "if (call->mode & T2_SECONDS) {\n"
           "t2_count_seconds(&stack->wait.seconds, call->dt);\n"
           "if (t2_time_is_left(stack->wait.seconds)) return;\n"
           "call->overshoot = t2_overshoot(stack->wait.seconds, call->dt);\n"
           "$_settle(m, ctx, call, T2_STEP_RUNS);\n"
           "return;\n"
           "}");
    put_if(e->out, e->uses->early_yields,
           "if (stack->has_yielded && ($_flags(m, stack->top) & T2_AT_YIELD)) return;");
    put(e->out, "if (stack->wait.ticks != 1) {\n"
                "stack->wait.ticks -= stack->wait.ticks != 0 ? 1 : 0;\n"
                "return;\n"
                "}");
    emit_lap_attempt(e);
}

/* The whole tick of the branch in hand. */
static void emit_branch_tick(Emitter *e, bool has_work, bool nests) {
    put(e->out, "static %svoid $_tick_branch(%s, $_stack *stack) {",
        nests ? "T2_NOINLINE " : e->eager, e->parameters);
    put_if(e->out, e->uses->second_waits, "call->overshoot = 0;");
    put_if(e->out, has_work, "if ((call->mode & T2_TICKED) && !$_work(m, ctx, call)) return;");
    emit_stack_countdown(e);
    put(e->out, nests ? "const int number = m->forks[stack->top - 1];\n"
                        "$_settle(m, ctx, call, number ? $_tick_branches(m, ctx, call, stack, "
                        "&m->stacks[number]) : T2_STEP_RUNS);"
                      : "$_settle(m, ctx, call, T2_STEP_RUNS);");
    put(e->out, "}\n");
}

static void emit_tick_shortcuts(Emitter *e) {
    put(e->out, "if (branch->mode == T2_MODE_WAITS && branch->wait.ticks != lag + 1) {\n"
                "branch->wait.ticks -= branch->wait.ticks != 0 ? lag + 1 : 0;\n"
                "soonest = t2_sooner(soonest, T2_MODE_WAITS, &branch->wait.ticks);\n"
                "continue;\n"
                "}");
    put_if(
        e->out, works_only_in_hooks(e) && !e->uses->faulting_hooks,
        "if (branch->mode == (T2_MODE_WAITS | T2_TICKED) && T2_LIKELY(branch->wait.ticks > 1)) {\n"
        "branch->wait.ticks--;\n"
        "call->stack = branch;\n"
        "$_work(m, ctx, call);\n"
        "soonest = 0;\n"
        "continue;\n"
        "}");
}

static void emit_counting_with_branches(Emitter *e, bool has_work) {
    bool nests = e->layout.has_saves || e->layout.rooms.has_nested_forks;
    bool has_one_fork = !e->uses->interrupts; /* so a live statement is the top's, and the first */
    const char *head =
        spell(e->out, "static %st2_step $_tick_branches(%s, $_stack *stack, $_stack *first)",
              e->eager, e->parameters);
    put_if(e->out, nests, "%s;\n", head);
    emit_branch_tick(e, has_work, nests);
    put(e->out, "%s {", head);
    open_round(e, true);
    emit_tick_shortcuts(e);
    close_round(e, spell(e->out, "$_tick_branch(m, ctx, call, branch);"));
    put(e->out, "}\n\nstatic %svoid $_count_wait(%s) {\n$_stack *const stack = m->stacks;",
        e->eager, e->parameters);
    emit_stack_countdown(e);
    put(e->out,
        "const int number = %s;\n"
        "const t2_step step = number ? $_tick_branches(m, ctx, call, stack, &m->stacks[number]) : "
        "T2_STEP_RUNS;\n"
        "if (T2_UNLIKELY(step >= T2_STEP_RUNS)) $_settle(m, ctx, call, step);\n"
        "}\n",
        has_one_fork ? "stack->free_stack > 1 ? 1 : 0" : "m->forks[stack->top - 1]");
}

/* ---- One machine ---- */

static void emit_whole_tick(Emitter *e, bool has_work) {
    put(e->out,
        "static %st2_status $_tick_one($ *m, %s *ctx, float dt) {\n"
        "if (T2_UNLIKELY(m->mode < T2_MODE_WAITS)) return t2_mode_status(m->mode);\n"
        "$_call call;\n"
        "$_begin_call(m, ctx, &call);",
        e->eager, e->context);
    put_if(e->out, e->uses->dt, "call.dt = t2_clean_dt(dt);");
    put(e->out,
        "%s$_count_wait(m, ctx, &call);\n"
        "return $_end_call(m, ctx, &call, T2_OK);\n"
        "}\n\n"
        "T2_PUBLIC_INLINE t2_status $_tick_busy($ *m, %s *ctx, float dt) {\n"
        "return $_tick_one(m, ctx, dt);\n"
        "}\n",
        has_work ? spell(e->out, "if (!(call.mode & T2_TICKED) || $_work(m, ctx, &call)) ") : "",
        e->context);
}

/* ---- A batch ---- */

/* Which machines are idle is as good as random, so the first pass has no branch on it. It gathers
 * bits: a list would have stores whose addresses wait for loads, which can stall the next loads. */
static void emit_sorting_pass(Emitter *e) {
    put(e->out, "T2_UNROLLED for (size_t i = 0; i < size; i++) {\n"
                "$ *m = ($ *)(void *)(block + i * machine_stride);");
    if (e->uses->tick_waits) {
        put(e->out, "uint64_t is_idle = t2_count_%s(&%swait.ticks, m->mode);",
            e->uses->open_waits ? "any_wait" : "tick_wait", e->outermost);
    } else {
        put(e->out, "uint64_t is_idle = m->mode == T2_MODE_WAITS;");
    }
    put_if(e->out, e->uses->second_waits,
           "if (m->mode == (T2_MODE_WAITS | T2_SECONDS)) is_idle = $_tick_idle(m, dt);");
    put(e->out, "idle = idle * 2 + is_idle;\n}");
}

/* Where a tick can only run hooks, most machines that are due do that and end no wait. */
static void emit_hooks_only(Emitter *e) {
    const MachineFeatures *uses = e->uses;
    put_if(e->out, works_only_in_hooks(e) && uses->tick_waits,
           "if (T2_LIKELY(m->mode == (T2_MODE_WAITS | T2_TICKED)) && T2_LIKELY(%swait.ticks != "
           "1)) {\n"
           "$_call call;\n"
           "$_begin_call(m, ctx, &call);\n%s"
           "$_work(m, ctx, &call);\n"
           "%s\n"
           "$_end_call(m, ctx, &call, T2_OK);\n"
           "continue;\n"
           "}",
           e->outermost, uses->dt ? "call.dt = t2_clean_dt(dt);\n" : "", c_countdown(e));
}

static void emit_batch(Emitter *e) {
    put(e->out,
        "void $_tick_all($ *machines, size_t machine_stride, %s *contexts, size_t context_stride, "
        "size_t count, float dt) {\n"
        "for (size_t first = 0; first < count; first += T2_BLOCK) {\n"
        "char *const block = (char *)machines + first * machine_stride;\n"
        "const uintptr_t block_contexts = (uintptr_t)contexts + first * context_stride;\n"
        "const size_t size = count - first < T2_BLOCK ? count - first : T2_BLOCK;\n"
        "uint64_t idle = 0;",
        e->context);
    emit_sorting_pass(e);
    put(e->out,
        "for (uint64_t due = t2_due_bits(idle, size); due != 0; due &= due - 1) {\n"
        "const size_t i = t2_lowest_bit(due);\n"
        "$ *m = ($ *)(void *)(block + i * machine_stride);\n"
        "%s *ctx = (%s *)(block_contexts + i * context_stride);\n"
        "t2_look_ahead((uintptr_t)m, (uintptr_t)ctx);",
        e->context, e->context);
    emit_hooks_only(e);
    put(e->out, "$_tick_one(m, ctx, dt);\n}\n}\n}\n");
}

void emit_tick(Emitter *e) {
    const MachineFeatures *uses = e->uses;
    bool has_handlers = e->usage->triggers[IR_WHEN] || uses->timers;
    bool has_work = has_handlers || e->usage->triggers[IR_ON_TICK];
    put(e->out, "/* ---- Ticks ---- */\n");
    put_if(e->out, has_handlers,
           "/* Settles what a handler did. An interrupt that has already left is no change. */\n"
           "static inline bool $_changes_stack(%s, int depth, t2_step step) {\n"
           "return step > T2_STEP_HANDLED && ($_settle(m, ctx, call, step) != T2_STEP_THAWED || "
           "^ != depth);\n"
           "}\n",
           e->parameters);
    emit_task(e, TASK_LAP, "lap");
    emit_task(e, TASK_WATCH, "watch");
    emit_task(e, TASK_TICK, "tick_hooks");
    emit_task(e, TASK_COUNT_TIMERS, "count_timers");
    emit_task(e, TASK_FIRE_TIMERS, "fire_timers");
    if (uses->ticked_parents) {
        emit_reach(e);
    }
    if (has_work) {
        emit_work(e);
    }
    if (uses->branches) {
        emit_counting_with_branches(e, has_work);
    } else {
        emit_counting(e);
    }
    emit_whole_tick(e, has_work);
    emit_batch(e);
}
