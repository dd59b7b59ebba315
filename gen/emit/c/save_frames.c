/* The callbacks through which t2save.h reads and writes frames. It counts levels from the bottom of
 * each stack, where the machine's arrays have one run of them for all. */
#include "emit/c/names.h"
#include "emit/c/save.h"

static bool has_frame_data(const Emitter *e) {
    bool has_data = false;
    for (uint32_t i = 0; i < e->machine->states.count; i++) {
        has_data |= e->layout.states[i].has_data;
    }
    return has_data;
}

static void emit_first_places(Emitter *e) {
    put(e->out, "static const %s $_saved_first_places[] = {",
        c_unsigned(e->layout.place_count - 1));
    for (uint32_t i = 0; i < e->machine->states.count; i++) {
        put(e->out, "%s,", c_place(e, e->machine->states.items[i], PLACE_PENDING));
    }
    put(e->out, "};\n");
}

static void emit_adapter(Emitter *e) {
    put(e->out,
        "typedef struct $_saved {\n"
        "const $ *reading;\n"
        "$ *m; /* these three only in a load */\n"
        "%s *ctx;\n"
        "$_call *call;\n"
        "bool is_in_call;",
        e->context);
    put_if(e->out, e->uses->branches, "int stack; /* the one in hand */");
    put(e->out, "} $_saved;\n");
}

/* Declares `m`, the frame's index `at`, and the `stack` that has the wait. */
static void emit_finding(Emitter *e, bool writes) {
    const char *qualifier = writes ? "" : "const ";
    put(e->out, "%s$ *const m = (($_saved *)self)->%s;", qualifier, writes ? "m" : "reading");
    if (e->uses->branches) {
        put(e->out,
            "%s$_stack *const stack = &m->stacks[(($_saved *)self)->stack];\n"
            "const uint32_t beneath = (uint32_t)stack->bottom - 1, at = beneath + level - 1;",
            qualifier);
    } else {
        put(e->out, "const uint32_t at = level - 1;");
    }
}

static const char *c_wait(const Emitter *e) {
    return e->uses->branches ? "stack->wait" : "m->wait";
}

/* Recurses as deep as branches are nested. */
static void emit_lag(Emitter *e) {
    put(e->out, "/* The ticks left of the wait on top of a stack. A branch may not yet have "
                "counted all that\n"
                " * its holder has. */\n"
                "static int32_t $_saved_ticks(const $ *m, const $_stack *stack) {\n"
                "if (stack == m->stacks || stack->wait.ticks <= 0) return stack->wait.ticks;\n"
                "const int at = stack->holder - 1;\n"
                "const int32_t left = m->owners[at] ? m->frozen[at].ticks : $_saved_ticks(m, "
                "&m->stacks[stack->outer]);\n"
                "return stack->wait.ticks - t2_max(m->stacks[m->forks[at]].span - left, 0);\n"
                "}\n");
}

/* A save takes only the unit that the frame's wait counts in. */
static void emit_wait_reading(Emitter *e) {
    const MachineFeatures *uses = e->uses;
    put_if(e->out, uses->second_waits,
           "%sframe->seconds = frame->owner ? m->frozen[at].seconds : %s.seconds;",
           uses->tick_waits ? spell(e->out, "if ($_places[place].flags & T2_SECONDS) ") : "",
           c_wait(e));
    put_if(e->out, uses->tick_waits && !uses->branches,
           "frame->ticks = frame->owner ? m->frozen[at].ticks : m->wait.ticks;");
    put_if(e->out, uses->branches,
           "if (frame->owner) {\n"
           "frame->ticks = m->frozen[at].ticks;\n"
           "} else if (at + 1 == (uint32_t)stack->top && !($_places[place].flags & T2_SECONDS)) {\n"
           "frame->ticks = $_saved_ticks(m, stack);\n"
           "}");
}

static void emit_wait_writing(Emitter *e) {
    const MachineFeatures *uses = e->uses;
    put_if(e->out, uses->tick_waits || uses->second_waits,
           "$_countdown *const wait = frame->owner ? &m->frozen[at] : &%s;", c_wait(e));
    if (uses->tick_waits && uses->second_waits) {
        put(e->out, "if ($_places[place].flags & T2_SECONDS) {\n"
                    "wait->seconds = frame->seconds;\n"
                    "} else {\n"
                    "wait->ticks = frame->ticks;\n"
                    "}");
        return;
    }
    put_if(e->out, uses->tick_waits, "wait->ticks = frame->ticks;");
    put_if(e->out, uses->second_waits, "wait->seconds = frame->seconds;");
}

static void emit_reading(Emitter *e) {
    bool branches = e->uses->branches;
    put(e->out, "static void $_saved_frame(void *self, uint32_t level, t2_save_frame *frame) {");
    emit_finding(e, false);
    put(e->out,
        "const uint32_t place = m->places[at];\n"
        "frame->state = (uint32_t)$_places[place].state - 1;\n"
        "frame->place = place - $_saved_first_places[frame->state];\n"
        "frame->owner = %s;",
        branches ? "m->owners[at] ? (uint32_t)m->owners[at] - beneath : 0" : "m->owners[at]");
    emit_wait_reading(e);
    put_if(e->out, branches,
           "frame->branch_count = m->forks[at] ? (uint32_t)m->stacks[m->forks[at]].count : 0;");
    put(e->out, "}\n\nstatic const void *$_saved_data(void *self, uint32_t level) {");
    if (has_frame_data(e)) {
        emit_finding(e, false);
        put(e->out, "return level > 0 ? (const void *)&m->frames[at] : m;\n}\n");
    } else {
        put(e->out, "return (($_saved *)self)->reading;\n}\n");
    }
}

/* The holder's next tick is a round, which works out how long its wait really is. */
static void emit_branch_opening(Emitter *e) {
    put(e->out,
        "if (frame->branch_count == 0) return;\n"
        "const t2_save_point *const point = &$_saved_states[frame->state].points[frame->place - "
        "T2_SAVE_POINTS];\n"
        "$_open_branches(m, stack, stack->top, (int)point->detail, (int)frame->branch_count);\n"
        "$_stack *const first = &m->stacks[m->forks[at]];\n"
        "for (uint32_t i = 0; i < frame->branch_count; i++) first[i].top = 0;\n"
        "wait->ticks = first->span = 1;");
}

static void emit_writing(Emitter *e) {
    bool branches = e->uses->branches;
    put(e->out, "static void *$_loading_data(void *self, uint32_t level, uint32_t state) {");
    if (has_frame_data(e)) {
        emit_finding(e, true);
        put(e->out, "if (level == 0) return m;\n"
                    "t2_clear(&m->frames[at], sizeof m->frames[0]);\n"
                    "return &m->frames[at];\n}\n");
    } else {
        put(e->out, "return (($_saved *)self)->m;\n}\n");
    }
    put(e->out,
        "static void $_loading_frame(void *self, uint32_t level, const t2_save_frame *frame) {");
    emit_finding(e, true);
    put(e->out,
        "const uint32_t place = $_saved_first_places[frame->state] + frame->place;\n"
        "m->places[at] = (%s)place;\n"
        "m->owners[at] = (%s)%s;\n"
        "%s = (%s)(at + 1);",
        c_unsigned(e->layout.place_count - 1), e->level_type,
        branches ? "(frame->owner ? beneath + frame->owner : 0)" : "frame->owner",
        branches ? "stack->top" : "m->depth", e->level_type);
    emit_wait_writing(e);
    if (branches) {
        emit_branch_opening(e);
    }
    put(e->out, "}\n");
}

static void emit_entering(Emitter *e) {
    put(e->out,
        "static uint32_t $_saved_enter(void *self, uint32_t level, uint32_t index) {\n"
        "$_saved *const saved = ($_saved *)self;\n"
        "const $ *const m = saved->reading;\n"
        "saved->stack = m->forks[m->stacks[saved->stack].bottom + (int)level - 2] + (int)index;\n"
        "const $_stack *const branch = &m->stacks[saved->stack];\n"
        "return branch->top > 0 ? (uint32_t)(branch->top + 1 - branch->bottom) : 0;\n"
        "}\n\n"
        "static void $_saved_leave(void *self) {\n"
        "$_saved *const saved = ($_saved *)self;\n"
        "if (saved->m && saved->m->stacks[saved->stack].top > 0) {\n"
        "saved->call->stack = &saved->m->stacks[saved->stack];\n"
        "saved->call->stack->mode = $_resting_mode(saved->m, saved->call);\n"
        "}\n"
        "saved->stack = saved->reading->stacks[saved->stack].outer;\n"
        "}\n");
}

void emit_frame_access(Emitter *e) {
    emit_first_places(e);
    emit_adapter(e);
    if (e->uses->branches) {
        emit_lag(e);
        emit_entering(e);
    }
    emit_reading(e);
    emit_writing(e);
}
