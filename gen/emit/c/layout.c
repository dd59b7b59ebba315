#include "emit/c/layout.h"

#include "analysis/interrupts.h"
#include "base/unreachable.h"
#include "ir/walk.h"

bool is_read_per_call(const MachineLayout *layout, const IrVar *var) {
    switch (var->storage) {
    case IR_IN_CONST_FIELD:
    case IR_IN_C_CONSTANT: return layout->usage.is_read[var->id];
    case IR_IN_MACHINE:
    case IR_IN_FRAME:
    case IR_IN_TEMPORARY:
    case IR_IN_CALL:
    case IR_IN_FIELD: return false;
    }
    UNREACHABLE();
}

bool is_body_local(const MachineLayout *layout, const IrVar *var) {
    return layout->storage.is_brief[var->id] &&
           (layout->usage.is_read[var->id] || layout->usage.is_written[var->id]);
}

bool is_used_result(const MachineLayout *layout, const IrVar *var) {
    return layout->usage.is_read[var->id] || layout->usage.is_written[var->id];
}

bool invokes_faulting(const MachineLayout *layout, const IrCode *code) {
    VEC_EACH (const IrInstr, instr, code->instrs) {
        if (instr->op == IR_INVOKE && !is_omitted(&layout->usage.omissions, instr) &&
            layout->functions[instr->invoke.function->index].can_fault) {
            return true;
        }
    }
    return false;
}

static bool asserts(const MachineLayout *layout, const IrCode *code) {
    VEC_EACH (const IrInstr, instr, code->instrs) {
        bool can_fail =
            instr->op == IR_ASSERT ||
            (instr->op == IR_INVOKE && layout->functions[instr->invoke.function->index].asserts);
        if (can_fail && !is_omitted(&layout->usage.omissions, instr)) {
            return true;
        }
    }
    return false;
}

/* Where the values that some code names are held. */
typedef struct Holders {
    bool machine, frame, context, call;
} Holders;

static void note_holder(Holders *holders, const IrVar *var) {
    switch (var->storage) {
    case IR_IN_MACHINE: holders->machine = true; break;
    case IR_IN_FRAME: holders->frame = true; break;
    case IR_IN_FIELD: holders->context = true; break;
    case IR_IN_CALL:
    case IR_IN_CONST_FIELD:
    case IR_IN_C_CONSTANT: holders->call = true; break;
    case IR_IN_TEMPORARY: break;
    }
}

/* Recurses as deep as the expression, which the front end caps. */
static void note_holders(void *self, const IrExpr *expr) {
    Holders *holders = self;
    holders->call |= expr->op == IR_DT;
    if (expr->op == IR_READ) {
        note_holder(holders, expr->var);
    }
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        note_holders(holders, expr->operands[i]);
    }
}

static Holders find_holders(const MachineLayout *layout, const IrCode *code) {
    Holders holders = {0};
    VEC_EACH (const IrInstr, instr, code->instrs) {
        if (is_omitted(&layout->usage.omissions, instr)) {
            continue;
        }
        ir_visit_operands(instr, note_holders, &holders);
        if (instr->target) {
            note_holder(&holders, instr->target);
        }
    }
    return holders;
}

bool names_frame(const MachineLayout *layout, const IrCode *code) {
    return find_holders(layout, code).frame;
}

TimeUnit wait_unit(IrOp op) {
    switch (op) {
    case IR_YIELD:
    case IR_WAIT_TICKS: return UNIT_TICKS;
    case IR_WAIT_SECONDS: return UNIT_SECONDS;
    case IR_ASSIGN:
    case IR_CALL:
    case IR_INVOKE:
    case IR_RETURN:
    case IR_ASSERT:
    case IR_ARM:
    case IR_IF:
    case IR_ELSE:
    case IR_END_IF:
    case IR_LOOP:
    case IR_WHILE:
    case IR_TURN:
    case IR_END_LOOP:
    case IR_BREAK:
    case IR_CONTINUE:
    case IR_AWAIT:
    case IR_STAY:
    case IR_FORK:
    case IR_LEFT:
    case IR_LEAVE:
    case IR_PUSH:
    case IR_GOTO:
    case IR_POP:
    case IR_THROW:
    case IR_GUARD:
    case IR_PASS:
    case IR_END: return UNIT_NONE;
    }
    UNREACHABLE();
}

TimeUnit timer_unit(IrTrigger trigger) {
    switch (trigger) {
    case IR_AFTER_TICKS: return UNIT_TICKS;
    case IR_AFTER_SECONDS: return UNIT_SECONDS;
    case IR_ON_EVENT:
    case IR_ON_SIGNAL:
    case IR_ON_AWAITED:
    case IR_WHEN:
    case IR_ON_EXIT:
    case IR_ON_TICK:
    case IR_ON_DRAW:
    case IR_ON_LOADED:
    case IR_ON_INTERRUPTED:
    case IR_ON_RESUMED: return UNIT_NONE;
    }
    UNREACHABLE();
}

static void scan_instr(void *self, const IrInstr *instr) {
    MachineLayout *layout = self;
    MachineFeatures *uses = &layout->uses;
    if (is_omitted(&layout->usage.omissions, instr)) {
        return;
    }
    if (ir_is_wait(instr->op)) {
        uses->tick_waits |= wait_unit(instr->op) == UNIT_TICKS;
        uses->second_waits |= wait_unit(instr->op) == UNIT_SECONDS;
        uses->open_waits |= wait_unit(instr->op) == UNIT_NONE;
    }
    uses->kept_turns |= instr->op == IR_TURN && instr->loop->limited_turns->storage == IR_IN_FRAME;
    for (uint32_t i = 0; instr->op == IR_CALL && i < instr->call.arguments.count; i++) {
        const IrExpr *argument = instr->call.arguments.items[i];
        uses->strings |= argument->type == &ir_string && argument->op != IR_CONSTANT;
    }
}

static bool rests_first(const IrState *state) {
    uint32_t nesting = 0;
    VEC_EACH (const IrInstr, instr, state->body.instrs) {
        if (ir_has_sequence(instr->op)) {
            return false;
        }
        if (ir_is_wait(instr->op) && nesting == 0) {
            break;
        }
        nesting += instr->op == IR_IF || instr->op == IR_LOOP;
        nesting -= instr->op == IR_END_IF || instr->op == IR_END_LOOP;
    }
    return true;
}

static void scan_state(MachineLayout *layout, const IrState *state) {
    StateLayout *own = &layout->states[state->index];
    MachineFeatures *uses = &layout->uses;
    own->first_place = layout->place_count;
    layout->place_count += PLACE_POINTS + state->points.count;
    own->has_data = state->timers.count > 0;
    VEC_EACH (const IrVar *const, var, state->variables) {
        own->has_data |= !layout->storage.is_brief[(*var)->id];
    }
    own->has_own_push = !state->branch_of && (own->has_data || state->param_count > 0);
    own->rests_first = rests_first(state);
    uses->modal |= state->is_modal;
    uses->timers |= state->timers.count > 0;

    ir_walk_state(state, scan_instr, layout);
    bool can_be_parent = layout->has_saves || ir_code_has(&state->body, IR_PUSH);
    for (uint32_t i = 0; i < state->handlers.count; i++) {
        const IrHandler *handler = state->handlers.items[i];
        uses->interrupts |= handler_interrupts(handler);
        uses->dt |= timer_unit(handler->trigger) == UNIT_SECONDS;
        own->is_ticked |= ir_trigger_has(handler->trigger, IR_IS_TICKED);
        can_be_parent |= ir_code_has(&handler->code, IR_PUSH);
        uses->faulting_hooks |= ir_is_hook(handler->trigger) && asserts(layout, &handler->code);
    }
    if (own->is_ticked) {
        bool is_alike =
            layout->ticked_level == LEVEL_UNREACHED || layout->ticked_level == own->level;
        layout->ticked_level = is_alike ? own->level : LEVEL_VARIES;
        uses->ticked_parents |= can_be_parent;
    }
}

/* The game's code, and the trace hook at a write to a field, may call back: that takes all three.
 * With saves, any loop can spend the call's budget. */
static void scan_function(MachineLayout *layout, const IrFunction *function) {
    Holders holders = find_holders(layout, &function->code);
    bool takes_all = (function->effects & (IR_CALLS_GAME | IR_WRITES_FIELD)) != 0;
    FunctionLayout own = {takes_all || holders.machine, takes_all || holders.context,
                          takes_all || holders.call, false, asserts(layout, &function->code)};
    own.can_fault = own.asserts;
    VEC_EACH (const IrInstr, instr, function->code.instrs) {
        scan_instr(layout, instr);
        own.can_fault |= instr->op == IR_TURN || (instr->op == IR_LOOP && layout->has_saves);
        if (instr->op == IR_INVOKE && !is_omitted(&layout->usage.omissions, instr)) {
            const FunctionLayout *other = &layout->functions[instr->invoke.function->index];
            own.takes_machine |= other->takes_machine;
            own.takes_context |= other->takes_context;
            own.takes_call |= other->takes_call;
            own.can_fault |= other->can_fault;
        }
    }
    own.takes_call |= own.can_fault;
    layout->uses.faulting_functions |= own.can_fault;
    layout->functions[function->index] = own;
}

static void lay_out_branches(Arena *arena, MachineLayout *layout, const uint32_t *levels) {
    const IrMachine *machine = layout->machine;
    uint32_t row_count = 0;
    for (uint32_t i = 0; i < machine->states.count; i++) {
        for (uint32_t j = 0;
             levels[i] != LEVEL_UNREACHED && j < machine->states.items[i]->forks.count; j++) {
            VEC_EACH (const IrState *const, branch,
                      machine->states.items[i]->forks.items[j]->branches) {
                layout->states[(*branch)->index].branch_row = row_count++;
            }
        }
    }
    layout->rooms =
        find_rooms(arena, machine, layout->depth, interrupts_can_nest(arena, machine, levels));
    layout->frame_count = layout->rooms.outermost.whole.frames;
    layout->uses.leaving = layout->usage.ops[IR_LEAVE] || layout->usage.ops[IR_THROW];
    layout->uses.branches = layout->uses.tick_waits = true;
}

static void lay_out_laps(Arena *arena, MachineLayout *layout) {
    const IrMachine *machine = layout->machine;
    bool *faulting = ARENA_ARRAY(arena, bool, machine->functions.count);
    for (uint32_t i = 0; i < machine->functions.count; i++) {
        faulting[i] = layout->functions[i].can_fault;
    }
    LapRules rules = {&layout->usage.omissions, faulting, layout->has_saves};
    for (uint32_t i = 0; i < machine->states.count; i++) {
        StateLayout *own = &layout->states[i];
        if (own->level != LEVEL_UNREACHED) {
            own->laps = find_laps(arena, machine->states.items[i], rules);
            layout->uses.laps |= own->laps.count > 0;
        }
    }
}

MachineLayout lay_out(Arena *arena, const IrMachine *machine, uint32_t depth, bool has_saves,
                      const bool *proved_assertions) {
    if (has_saves && depth < (uint32_t)machine->reserved_depth.value) {
        depth = (uint32_t)machine->reserved_depth.value;
    }
    Omissions omissions =
        has_saves ? (Omissions){0} : find_omissions(arena, machine, proved_assertions);
    const uint32_t *levels =
        has_saves ? unknown_levels(arena, machine) : find_levels(arena, machine, depth);
    MachineLayout layout = {.machine = machine,
                            .depth = depth,
                            .frame_count = depth,
                            .has_saves = has_saves,
                            .states = ARENA_ARRAY(arena, StateLayout, machine->states.count),
                            .functions =
                                ARENA_ARRAY(arena, FunctionLayout, machine->functions.count),
                            .place_count = 1, /* 0 is no place */
                            .usage = find_usage(arena, machine, levels, omissions),
                            .storage = plan_storage(arena, machine, has_saves)};
    for (uint32_t i = 0; i < machine->functions.count; i++) {
        if (layout.usage.is_invoked[i]) {
            scan_function(&layout, machine->functions.items[i]);
        }
    }
    for (uint32_t i = 0; i < machine->states.count; i++) {
        layout.states[i].level = levels[i];
        if (levels[i] != LEVEL_UNREACHED) {
            scan_state(&layout, machine->states.items[i]);
        }
    }
    if (layout.usage.ops[IR_FORK]) {
        lay_out_branches(arena, &layout, levels);
    }
    if (layout.place_count <= PLACES_PER_FUNCTION) {
        lay_out_laps(arena, &layout);
    }
    MachineFeatures *uses = &layout.uses;
    for (uint32_t i = 0; i < machine->variables.count; i++) {
        uses->strings |= machine->variables.items[i]->type == &ir_string;
    }
    for (uint32_t i = 0; i < machine->externals.count; i++) {
        uses->constants |= is_read_per_call(&layout, machine->externals.items[i]);
    }
    /* A save may have been made before the last interrupt was edited out. */
    uses->interrupts |= has_saves;
    uses->nested_interrupts =
        has_saves || (uses->interrupts && interrupts_can_nest(arena, machine, levels));
    uses->dt |= uses->second_waits || layout.usage.expr_ops[IR_DT];
    /* A load works out first values as it runs hooks. */
    uses->faulting_hooks |= has_saves && layout.usage.ops[IR_ASSERT];
    uses->early_yields = layout.usage.triggers[IR_WHEN] && layout.usage.ops[IR_YIELD];
    uses->queue = layout.usage.ops[IR_CALL] && machine->events.count > 0;
    return layout;
}
