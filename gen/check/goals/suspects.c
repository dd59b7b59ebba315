#include "check/goals/suspects.h"

#include "analysis/interrupts.h"

/* What a test rests on, beside the game's input. */
enum { ON_MACHINE = 1, ON_FRAME = 2, ON_SWITCH = 4 };

typedef struct Look {
    Arena *arena;
    const IrMachine *machine;
    int64_t *work;
    bool *is_plain, *can_leave; /* by state */
    VEC(bool) is_reached;       /* by instruction */
} Look;

static uint32_t grounds_of(const IrExpr *expr) {
    uint32_t grounds = 0;
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        grounds |= grounds_of(expr->operands[i]);
    }
    if (expr->op == IR_READ) {
        IrStorage storage = expr->var->storage;
        return storage == IR_IN_MACHINE                          ? ON_MACHINE
               : storage == IR_IN_FRAME || storage == IR_IN_CALL ? ON_FRAME
                                                                 : 0;
    }
    bool is_switch = expr->op == IR_CONSTANT && expr->type == &ir_bool && expr->constant_name;
    return is_switch ? ON_SWITCH : grounds;
}

static bool is_test(IrOp op) {
    return op == IR_IF || op == IR_WHILE || op == IR_GUARD;
}

/* A function's result may rest on anything, and a temporary may be tested later. */
static uint32_t grounds_of_instr(const IrInstr *instr) {
    if (instr->op == IR_INVOKE) {
        return instr->target ? ON_MACHINE : 0;
    }
    if (instr->op == IR_AWAIT) {
        const IrExpr *condition = instr->handler->condition;
        return condition ? grounds_of(condition) & ON_MACHINE : 0;
    }
    if (instr->op == IR_ASSIGN && instr->target->storage == IR_IN_TEMPORARY) {
        return grounds_of(instr->value);
    }
    bool is_counted = instr->op == IR_WHILE && instr->loop->counter;
    return is_test(instr->op) && !is_counted ? grounds_of(instr->value) : 0;
}

/* ---- Ways in ---- */

/* What a named constant switches off is meant to be off, and so counts as plain. */
static void look_at_entrances(Look *look, const IrState *state, const IrCode *code,
                              Suspects *suspects) {
    uint32_t grounds = 0;
    *look->work -= code->instrs.count;
    VEC_EACH (const IrInstr, instr, code->instrs) {
        grounds |= grounds_of_instr(instr);
        if (!ir_has_sequence(instr->op)) {
            continue;
        }
        const IrState *first = instr->sequence.items[0].state;
        if (grounds != 0 && !(grounds & ON_SWITCH)) {
            VEC_PUSH(look->arena, suspects->entrances, (Entrance){state, first, instr->span});
        } else if (grounds != 0 || first != ir_holder(state)) {
            VEC_EACH (const IrEntry, entry, instr->sequence) {
                look->is_plain[entry->state->index] = true;
            }
        }
    }
}

static void find_entrances(Look *look, Suspects *suspects) {
    VEC_EACH (const IrEntry, entry, look->machine->start) {
        look->is_plain[entry->state->index] = true;
    }
    VEC_EACH (const IrState *const, state, look->machine->states) {
        for (uint32_t i = 0; i < ir_code_count(*state) && *look->work >= 0; i++) {
            look_at_entrances(look, *state, ir_state_code(*state, i), suspects);
        }
    }
    uint32_t kept = 0;
    VEC_EACH (const Entrance, entrance, suspects->entrances) {
        if (!look->is_plain[entrance->to->index] &&
            entrance->to->span.source == look->machine->sources.items[0]) {
            suspects->entrances.items[kept++] = *entrance;
        }
    }
    suspects->entrances.count = kept;
}

/* ---- Ways out ---- */

static bool can_all_leave(const Look *look, IrSequence sequence) {
    VEC_EACH (const IrEntry, entry, sequence) {
        if (!look->can_leave[entry->state->index]) {
            return false;
        }
    }
    return true;
}

/* Whether the code leaves its state on a way that tests no machine variable. Jumps back add no such
 * way, so one sweep is enough. */
static bool leaves_plainly(Look *look, const IrCode *code, bool is_handler) {
    look->is_reached.count = 0;
    for (uint32_t at = 0; at < code->instrs.count; at++) {
        VEC_PUSH(look->arena, look->is_reached, at == 0);
    }
    *look->work -= code->instrs.count;
    for (uint32_t at = 0; at < code->instrs.count; at++) {
        const IrInstr *instr = &code->instrs.items[at];
        if (!look->is_reached.items[at] || (grounds_of_instr(instr) & ON_MACHINE) ||
            (ir_has_sequence(instr->op) && !can_all_leave(look, instr->sequence))) {
            continue;
        }
        if (ir_leaves(instr->op)) {
            return true;
        }
        uint32_t next[2];
        uint32_t count = ir_successors(code, at, is_handler, next);
        bool is_endless = instr->op == IR_WHILE && instr->value->op == IR_CONSTANT;
        for (uint32_t i = 0; i < (is_endless ? 1 : count); i++) {
            look->is_reached.items[next[i]] = true;
        }
    }
    return false;
}

static void find_ways_out(Look *look) {
    for (bool has_grown = true; has_grown && *look->work >= 0;) {
        has_grown = false;
        for (uint32_t index = look->machine->declared_state_count; index-- > 0;) {
            const IrState *state = look->machine->states.items[index];
            for (uint32_t i = 0; !look->can_leave[index] && i < ir_code_count(state); i++) {
                look->can_leave[index] = leaves_plainly(look, ir_state_code(state, i), i > 0);
                has_grown |= look->can_leave[index];
            }
        }
    }
}

static bool has_doubtful_interrupt(Look *look) {
    bool has_looked = false;
    VEC_EACH (const IrState *const, state, look->machine->states) {
        VEC_EACH (const IrHandler *const, handler, (*state)->handlers) {
            if (!handler_interrupts(*handler)) {
                continue;
            }
            if (!has_looked) {
                find_ways_out(look);
                has_looked = true;
            }
            VEC_EACH (const IrInstr, instr, (*handler)->code.instrs) {
                if (instr->op == IR_PUSH && !can_all_leave(look, instr->sequence)) {
                    return true;
                }
            }
        }
    }
    return false;
}

Suspects find_suspects(Arena *arena, const IrMachine *machine, int64_t *work) {
    Look look = {.arena = arena,
                 .machine = machine,
                 .work = work,
                 .is_plain = ARENA_ARRAY(arena, bool, machine->states.count),
                 .can_leave = ARENA_ARRAY(arena, bool, machine->states.count)};
    Suspects suspects = {0};
    find_entrances(&look, &suspects);
    suspects.has_interrupt = *work >= 0 && has_doubtful_interrupt(&look);
    return *work >= 0 ? suspects : (Suspects){0};
}
