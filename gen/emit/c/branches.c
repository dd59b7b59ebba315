#include "emit/c/branches.h"

#include "emit/c/names.h"

/* ---- Stacks ---- */

static void emit_branch_table(Emitter *e) {
    const IrMachine *machine = e->machine;
    put(e->out,
        "/* Each branch: the frames of its own stack, and the frames and stacks with all on it. "
        "*/\n"
        "static const struct {\n%s place;\n%s height, frames, stacks;\n} $_branches[] = {",
        c_unsigned(e->layout.place_count - 1), e->level_type);
    for (uint32_t i = 0; i < machine->states.count; i++) {
        bool is_reached = e->layout.states[i].level != LEVEL_UNREACHED;
        for (uint32_t j = 0; is_reached && j < machine->states.items[i]->forks.count; j++) {
            VEC_EACH (const IrState *const, branch,
                      machine->states.items[i]->forks.items[j]->branches) {
                StackRoom room = e->layout.rooms.branches[(*branch)->index];
                put(e->out, "{%s, %u, %u, %u},", c_place(e, *branch, PLACE_PENDING), room.height,
                    room.whole.frames, room.whole.stacks);
            }
        }
    }
    put(e->out, "};\n");
}

static bool branches_have_data(const Emitter *e) {
    bool has_data = false;
    for (uint32_t i = e->machine->declared_state_count; i < e->machine->states.count; i++) {
        has_data |= e->layout.states[i].has_data;
    }
    return has_data;
}

static void emit_outermost(Emitter *e) {
    put(e->out, "/* For a machine that has just been cleared. */\n"
                "static inline void $_open_outermost($ *m) {\n"
                "$_stack *const stack = m->stacks;\n"
                "stack->bottom = stack->free_stack = 1;\n"
                "stack->last = @_MAX_DEPTH;\n"
                "stack->headroom = @_MAX_DEPTH - 1;\n"
                "stack->free_level = @_MAX_DEPTH + 1;");
    put_if(e->out, e->layout.has_saves,
           "stack->end_level = @_MAX_FRAMES + 1;\nstack->end_stack = @_MAX_STACKS;");
    put(e->out, "}\n");
}

/* Only a loaded stack can hold what the room was not made for. */
static void emit_room_test(Emitter *e) {
    put_if(e->out, e->layout.has_saves,
           "static bool $_has_room(const $_stack *stack, int first, int count) {\n"
           "long frames = stack->free_level, stacks = stack->free_stack;\n"
           "for (int i = first; i < first + count; i++) {\n"
           "frames += $_branches[i].frames;\n"
           "stacks += $_branches[i].stacks;\n"
           "}\n"
           "return frames <= stack->end_level && stacks <= stack->end_stack;\n"
           "}\n");
}

static void emit_opening(Emitter *e) {
    const char *type = e->level_type;
    put(e->out,
        "/* Gives the frame at `level` those rows of $_branches, each pending on a stack of its "
        "own. */\n"
        "static void $_open_branches($ *m, $_stack *stack, int level, int first, int count) {\n"
        "$_stack *branch = &m->stacks[stack->free_stack];\n"
        "t2_clear(branch, sizeof *branch * (size_t)count);\n"
        "branch->count = (%s)count;\n"
        "m->forks[level - 1] = stack->free_stack;\n"
        "stack->free_stack = (%s)(stack->free_stack + count);\n"
        "for (int i = first; i < first + count; i++, branch++) {\n"
        "const int bottom = stack->free_level;\n"
        "branch->bottom = branch->top = (%s)bottom;\n"
        "branch->holder = (%s)level;\n"
        "branch->outer = (%s)(stack - m->stacks);\n"
        "branch->headroom = (%s)(stack->headroom - (level - stack->bottom));\n"
        "branch->last = (%s)(bottom + t2_min(branch->headroom, $_branches[i].height - 1));\n"
        "branch->free_level = (%s)(bottom + $_branches[i].height);\n"
        "branch->free_stack = stack->free_stack;\n"
        "stack->free_level = (%s)(bottom + $_branches[i].frames);\n"
        "stack->free_stack = (%s)(stack->free_stack + $_branches[i].stacks - 1);",
        type, type, type, type, type, type, type, type, type, type);
    put_if(e->out, e->layout.has_saves,
           "branch->end_level = stack->free_level;\nbranch->end_stack = stack->free_stack;");
    put(e->out, "m->places[bottom - 1] = $_branches[i].place;");
    put_if(e->out, e->uses->interrupts, "m->owners[bottom - 1] = 0;");
    put_if(e->out, branches_have_data(e), "t2_clear(&m->frames[bottom - 1], sizeof m->frames[0]);");
    put(e->out, "}\n}\n");
}

void emit_branch_stacks(Emitter *e) {
    emit_branch_table(e);
    emit_outermost(e);
    emit_room_test(e);
    emit_opening(e);
}

/* ---- Work that changes no stack ---- */

void emit_each_branch(Emitter *e, const char *level, bool is_backwards, const char *task) {
    put(e->out, "if (m->forks[%s - 1]) {\n$_stack *const first = &m->stacks[m->forks[%s - 1]];",
        level, level);
    put(e->out, is_backwards ? "for (int i = first->count; i-- > 0;) {"
                             : "for (int i = 0; i < first->count; i++) {");
    put(e->out,
        "call->stack = &first[i];\n"
        "if (first[i].top > 0) %s;\n"
        "}\n"
        "call->stack = stack;\n"
        "}",
        task);
}

void emit_frame_walk(Emitter *e, const char *name, const char *dispatcher) {
    put(e->out,
        "static void $_%s(%s) {\n"
        "$_stack *const stack = call->stack;\n"
        "for (int level = stack->bottom; level <= stack->top; level++) {\n"
        "$_%s(m, ctx, call, level);",
        name, e->parameters, dispatcher);
    emit_each_branch(e, "level", false, spell(e->out, "$_%s(m, ctx, call)", name));
    put(e->out, "}\n}\n");
}

void emit_branch_stopping(Emitter *e) {
    put(e->out,
        "static inline void $_remove_above(%s, int level, int line);\n\n"
        "/* Those of the top frame, from the last to the first. */\n"
        "static T2_NOINLINE void $_stop_branches(%s, int line) {\n"
        "$_stack *const stack = call->stack;\n"
        "const int level = stack->top;\n"
        "const %s number = m->forks[level - 1];",
        e->parameters, e->parameters, e->level_type);
    emit_each_branch(e, "level", true, spell(e->out, "$_remove_above(m, ctx, call, 0, line)"));
    put(e->out, "m->forks[level - 1] = 0;\n"
                "stack->free_stack = number;\n"
                "stack->free_level = m->stacks[number].bottom;\n"
                "}\n");
}

/* ---- Rounds ---- */

static void emit_round_ending(Emitter *e) {
    put(e->out,
        "/* Once the top frame's statement is over, or a fault has stopped the machine. */\n"
        "static t2_step $_join(%s, $_stack *stack) {\n"
        "call->stack = stack;\n"
        "if (^ == 0) return T2_STEP_RESTS;\n"
        "$_stop_branches(m, ctx, call, $_line_of_fork(m, ^));",
        e->parameters);
    put_if(e->out, e->usage->ops[IR_THROW],
           "if (call->left_by == T2_LEFT_BY_SIGNAL) {\n"
           "call->left_by = 0;\n"
           "return T2_STEP_THROWN;\n"
           "}");
    put(e->out, "return T2_STEP_RUNS;\n}\n");
}

static void emit_fork_lines(Emitter *e) {
    put(e->out, "static inline int $_line_of_fork(const $ *m, int level) {\n"
                "#ifdef @_TRACE");
    VEC_EACH (const IrState *const, state, e->machine->states) {
        bool is_reached = e->layout.states[(*state)->index].level != LEVEL_UNREACHED;
        for (uint32_t i = 0; is_reached && i < (*state)->forks.count; i++) {
            const IrInstr *instr = &(*state)->body.instrs.items[(*state)->forks.items[i]->at];
            put(e->out, "if (m->places[level - 1] == %s) return %u;",
                c_place(e, *state, PLACE_POINTS + instr->point), trace_line(e, instr->span));
        }
    }
    put(e->out, "#endif\nreturn 0;\n}\n");
}

/* How many branches each of the machine's statements has, or 0 if they differ. */
static uint32_t common_branch_count(const IrMachine *machine) {
    uint32_t count = 0;
    for (uint32_t i = machine->declared_state_count; i < machine->states.count; i++) {
        uint32_t own = machine->states.items[i]->branch_of->branches.count;
        if (count != 0 && own != count) {
            return 0;
        }
        count = own;
    }
    return count;
}

void open_round(Emitter *e, bool is_hot) {
    uint32_t count = is_hot && e->is_small ? common_branch_count(e->machine) : 0;
    put(e->out, "const uint8_t mode = call->mode;\n"
                "const int32_t lag = first->span - stack->wait.ticks;\n"
                "uint32_t soonest = T2_NONE_RUNS;");
    put(e->out, "%sfor (int i = 0; i < %s; i++) {\n$_stack *const branch = &first[i];",
        count > 0 ? "T2_UNROLLED " : "", count > 0 ? spell(e->out, "%u", count) : "first->count");
}

void close_round(Emitter *e, const char *task) {
    put(e->out,
        "if (T2_UNLIKELY(branch->top == 0)) continue;\n"
        "%sbranch->wait.ticks -= branch->wait.ticks > 0 ? lag : 0;\n"
        "call->stack = branch;\n"
        "call->mode = branch->mode;\n"
        "%s\n"
        "branch->mode = call->mode;\n"
        "if (T2_LIKELY(branch->top > 0)) {\n"
        "soonest = t2_sooner(soonest, branch->mode, &branch->wait.ticks);\n"
        "} else if (stack->top == 0 || %s($_flags(m, stack->top) & T2_RACE)) {\n"
        "return $_join(m, ctx, call, stack);\n"
        "}\n"
        "}\n"
        "if (T2_UNLIKELY(soonest == T2_NONE_RUNS)) return $_join(m, ctx, call, stack);\n"
        "stack->wait.ticks = first->span = t2_ticks_until(soonest);\n"
        "call->stack = stack;\n"
        "call->mode = mode;\n"
        "return T2_STEP_RESTS;",
        e->uses->second_waits ? "if (lag > 0) " : "", task,
        e->uses->leaving ? "call->left_by || " : "");
}

void emit_round(Emitter *e, const char *task) {
    put(e->out, "$_stack *const stack = call->stack;\n"
                "$_stack *const first = &m->stacks[m->forks[stack->top - 1]];");
    open_round(e, false);
    close_round(e, task);
}

void emit_forking(Emitter *e) {
    emit_fork_lines(e);
    emit_round_ending(e);
    put(e->out,
        "static t2_step $_settle(%s, t2_step step);\n\n"
        "static t2_step $_start_branches(%s) {",
        e->parameters, e->parameters);
    emit_round(e, spell(e->out, "$_settle(m, ctx, call, T2_STEP_RUNS);"));
    put(e->out,
        "}\n\n"
        "static t2_step $_fork(%s, int level, unsigned place, unsigned work, int first, int count) "
        "{\n"
        "$_wait(m, call, level, place, work);",
        e->parameters);
    put_if(e->out, e->layout.has_saves,
           "if (!$_has_room(call->stack, first, count)) return $_fault(m, ctx, call, "
           "T2_MODE_OVERFLOW, $_line_of_fork(m, level));");
    put(e->out, "$_open_branches(m, call->stack, level, first, count);\n"
                "return $_start_branches(m, ctx, call);\n"
                "}\n");
    put_if(e->out, e->usage->ops[IR_LEAVE],
           "/* Ends the branch in hand, and with it the statement. */\n"
           "static inline t2_step $_leave(%s, int left_by) {\n"
           "call->left_by = left_by;\n"
           "^ = 0;\n"
           "return T2_STEP_RUNS;\n"
           "}\n",
           e->parameters);
}
