#include "sema/leave.h"

#include "sema/code.h"

/* The variable that carries the `rank`th argument of its type. */
static const IrVar *carrier(Sema *sema, const IrType *type, uint32_t rank) {
    IrVars known = sema->machine->results;
    for (uint32_t i = 0; i < known.count; i++) {
        if (known.items[i]->role == IR_VAR_CARRIED && known.items[i]->type == type && rank-- == 0) {
            return known.items[i];
        }
    }
    IrName name = {.text = "carried", .span = sema->here.statement};
    return new_variable(sema, name, type, IR_IN_CALL, IR_VAR_CARRIED);
}

static bool is_carried(const IrExpr *value) {
    return value->op == IR_READ && value->var->role == IR_VAR_CARRIED;
}

/* The arguments are evaluated before the branches are stopped, and used after. */
static void carry_arguments(Sema *sema, IrSequence sequence) {
    VEC(const IrType *) types = {0};
    VEC_EACH (IrEntry, entry, sequence) {
        VEC_EACH (const IrExpr *, argument, entry->arguments) {
            const IrExpr *value = *argument;
            if (!value || value->op == IR_CONSTANT || is_carried(value) || sema->is_too_large) {
                continue;
            }
            uint32_t rank = 0;
            for (uint32_t i = 0; i < types.count; i++) {
                rank += types.items[i] == value->type;
            }
            sema_grow(sema, types.count / 16); /* so that a list too long for this search ends it */
            VEC_PUSH(sema->scratch, types, value->type);
            const IrVar *var = carrier(sema, value->type, rank);
            add_assignment(sema, var, value);
            *argument = new_read(sema, var);
        }
    }
}

void add_exit(Sema *sema, IrInstr exit) {
    OpenFork *open = sema->here.fork;
    exit.span = sema->here.statement;
    if (!open || (ir_op_has(exit.op, IR_OF_LOOP) && sema->here.loop_state == sema->owner.state)) {
        *add_instr(sema, exit.op, NULL) = exit;
        return;
    }
    if (ir_has_sequence(exit.op)) {
        carry_arguments(sema, exit.sequence);
    }
    add_instr(sema, IR_LEAVE, NULL)->exit = open->exits.count;
    VEC_PUSH(sema->scratch, open->exits, exit);
}

void add_exit_arms(Sema *sema, const OpenFork *open) {
    open->fork->exit_count = open->exits.count;
    for (uint32_t i = 0; i < open->exits.count; i++) {
        Span span = sema->here.statement = open->exits.items[i].span;
        add_implicit(sema, IR_LEFT, span)->exit = i;
        add_exit(sema, open->exits.items[i]);
        add_implicit(sema, IR_END_IF, span);
    }
}
