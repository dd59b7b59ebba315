#include "analysis/usage.h"

#include "analysis/levels.h"
#include "ir/walk.h"

/* Recurses as deep as the expression, which the front end caps. */
static void note_expr(void *self, const IrExpr *expr) {
    Usage *usage = self;
    usage->expr_ops[expr->op] = true;
    usage->has_floats |= expr->type == &ir_float;
    if (expr->op == IR_READ) {
        usage->is_read[expr->var->id] = true;
    } else if (expr->op == IR_LOOKUP) {
        usage->is_looked_up[expr->lookup.table->index] = true;
    }
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        note_expr(usage, expr->operands[i]);
    }
}

static void note_instr(void *self, const IrInstr *instr) {
    Usage *usage = self;
    if (is_omitted(&usage->omissions, instr)) {
        return;
    }
    usage->ops[instr->op] = true;
    ir_visit_operands(instr, note_expr, usage);
    if (instr->target) {
        usage->is_written[instr->target->id] = true;
    }
    if (instr->op == IR_CALL) {
        usage->is_called[instr->call.function->index] = true;
    } else if (instr->op == IR_INVOKE) {
        usage->is_invoked[instr->invoke.function->index] = true;
    }
}

Usage find_usage(Arena *arena, const IrMachine *machine, const uint32_t *levels,
                 Omissions omissions) {
    Usage usage = {.omissions = omissions,
                   .is_read = ARENA_ARRAY(arena, bool, machine->variable_id_count),
                   .is_written = ARENA_ARRAY(arena, bool, machine->variable_id_count),
                   .is_called = ARENA_ARRAY(arena, bool, machine->game_functions.count),
                   .is_invoked = ARENA_ARRAY(arena, bool, machine->functions.count),
                   .is_looked_up = ARENA_ARRAY(arena, bool, machine->tables.count)};
    for (uint32_t i = 0; i < machine->states.count; i++) {
        const IrState *state = machine->states.items[i];
        if (levels[i] == LEVEL_UNREACHED) {
            continue;
        }
        ir_walk_state(state, note_instr, &usage);
        for (uint32_t j = 0; j < state->handlers.count; j++) {
            usage.triggers[state->handlers.items[j]->trigger] = true;
        }
    }
    /* A function is listed after all that it invokes. */
    for (uint32_t i = machine->functions.count; i-- > 0;) {
        const IrCode *code = &machine->functions.items[i]->code;
        for (uint32_t at = 0; usage.is_invoked[i] && at < code->instrs.count; at++) {
            note_instr(&usage, &code->instrs.items[at]);
        }
    }
    return usage;
}
