#include "emit/c/layout.h"

bool is_read_per_call(const Layout *layout, const IrVar *var) {
    return layout->is_read[var->id] && var->storage >= IR_IN_CONST_FIELD;
}

/* Recurses as deep as the expression, which the front end caps. */
static void scan_expr(Layout *layout, const IrExpr *expr) {
    layout->uses.floats |= expr->type == &ir_float;
    layout->uses.dt |= expr->op == IR_DT;
    if (expr->op == IR_READ) {
        layout->is_read[expr->var->id] = true;
        layout->uses.constants |= is_read_per_call(layout, expr->var);
    }
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        scan_expr(layout, expr->operands[i]);
    }
}

static void scan_exprs(Layout *layout, IrExprs exprs) {
    for (uint32_t i = 0; i < exprs.count; i++) {
        scan_expr(layout, exprs.items[i]);
    }
}

static void scan_call(Layout *layout, const IrInstr *instr) {
    layout->is_called[instr->call.function->index] = true;
    scan_exprs(layout, instr->call.arguments);
    for (uint32_t i = 0; i < instr->call.arguments.count; i++) {
        const IrExpr *argument = instr->call.arguments.items[i];
        layout->uses.strings |= argument->type == &ir_string && argument->op != IR_CONSTANT;
    }
}

static void scan_code(Layout *layout, const IrCode *code) {
    VEC_EACH (const IrInstr, instr, code->instrs) {
        layout->uses.ops[instr->op] = true;
        if (instr->value) {
            scan_expr(layout, instr->value);
        }
        if (instr->target) {
            layout->is_written[instr->target->id] = true;
        }
        if (instr->op == IR_CALL) {
            scan_call(layout, instr);
        } else if (instr->op == IR_PUSH || instr->op == IR_GOTO) {
            VEC_EACH (const IrEntry, entry, instr->sequence) {
                scan_exprs(layout, entry->arguments);
            }
        } else if (instr->op == IR_TURN) {
            layout->uses.kept_turns |= instr->loop->limited_turns->storage == IR_IN_FRAME;
        }
    }
}

static bool rests_first(const IrState *state) {
    uint32_t nesting = 0;
    VEC_EACH (const IrInstr, instr, state->body.instrs) {
        if (instr->op == IR_PUSH || instr->op == IR_GOTO) {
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

static void scan_state(Layout *layout, const IrState *state) {
    StateLayout *own = &layout->states[state->index];
    Features *uses = &layout->uses;
    own->first_place = layout->place_count;
    layout->place_count += PLACE_POINTS + state->points.count;
    own->has_data = state->variables.count > 0 || state->timers.count > 0;
    own->is_ticked = state->timers.count > 0;
    own->rests_first = rests_first(state);
    uses->modal |= state->is_modal;
    uses->timers |= state->timers.count > 0;

    scan_code(layout, &state->body);
    VEC_EACH (const IrPoint, point, state->points) {
        const IrInstr *instr = &state->body.instrs.items[point->at];
        if (instr->op == IR_AWAIT) {
            scan_code(layout, &instr->handler->code);
        }
    }
    bool can_be_parent = layout->has_saves || code_has(&state->body, IR_PUSH);
    for (uint32_t i = 0; i < state->handlers.count; i++) {
        const IrHandler *handler = state->handlers.items[i];
        bool pushes = code_has(&handler->code, IR_PUSH);
        scan_code(layout, &handler->code);
        uses->triggers[handler->trigger] = true;
        uses->interrupts |= pushes && is_interrupt_trigger(handler->trigger);
        own->is_ticked |= handler->trigger == IR_WHEN || handler->trigger == IR_ON_TICK;
        can_be_parent |= pushes;
    }
    if (own->is_ticked) {
        bool is_alike =
            layout->ticked_level == LEVEL_UNREACHED || layout->ticked_level == own->level;
        layout->ticked_level = is_alike ? own->level : LEVEL_VARIES;
        uses->ticked_parents |= can_be_parent;
    }
}

Layout lay_out(Arena *arena, const IrMachine *machine, uint32_t depth, bool has_saves) {
    Layout layout = {.machine = machine,
                     .depth = depth,
                     .has_saves = has_saves,
                     .states = ARENA_ARRAY(arena, StateLayout, machine->states.count),
                     .place_count = 1, /* 0 is no place */
                     .is_called = ARENA_ARRAY(arena, bool, machine->game_functions.count),
                     .is_read = ARENA_ARRAY(arena, bool, machine->variable_id_count),
                     .is_written = ARENA_ARRAY(arena, bool, machine->variable_id_count)};
    find_levels(arena, &layout);
    for (uint32_t i = 0; i < machine->states.count; i++) {
        if (layout.states[i].level != LEVEL_UNREACHED) {
            scan_state(&layout, machine->states.items[i]);
        }
    }
    Features *uses = &layout.uses;
    for (uint32_t i = 0; i < machine->variables.count; i++) {
        uses->strings |= machine->variables.items[i]->type == &ir_string;
    }
    /* A save may have been made before the last interrupt was edited out. */
    uses->interrupts |= has_saves;
    uses->nested_interrupts =
        has_saves || (uses->interrupts && interrupts_can_nest(arena, &layout));
    uses->tick_waits = has_saves || uses->ops[IR_YIELD] || uses->ops[IR_WAIT_TICKS];
    uses->second_waits = has_saves || uses->ops[IR_WAIT_SECONDS];
    uses->open_waits = uses->ops[IR_AWAIT] || uses->ops[IR_STAY];
    uses->dt |= uses->second_waits || uses->triggers[IR_AFTER_SECONDS];
    uses->queue = uses->ops[IR_CALL] && machine->events.count > 0;
    return layout;
}
