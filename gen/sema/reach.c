#include "sema/reach.h"

/* Whether the body can go on after a signal. */
static bool survives_signals(Sema *sema, const IrState *state) {
    for (uint32_t i = 0; i < state->handlers.count; i++) {
        const IrHandler *handler = state->handlers.items[i];
        if (handler->trigger == IR_ON_SIGNAL &&
            (ir_code_has(&handler->code, IR_PUSH) || can_reach_end(sema, &handler->code, NULL))) {
            return true;
        }
    }
    return false;
}

/* Whether a signal could come out of it. Recurses as deep as forks are nested. */
static bool pushes(const IrFork *fork) {
    for (uint32_t i = 0; i < fork->branches.count; i++) {
        VEC_EACH (const IrInstr, instr, fork->branches.items[i]->body.instrs) {
            if (instr->op == IR_PUSH || (instr->op == IR_FORK && pushes(instr->fork))) {
                return true;
            }
        }
    }
    return false;
}

/* Only a loop goes back, and to where it has been, so one pass finds all that can be reached. */
bool can_reach_end(Sema *sema, const IrCode *code, const IrState *state) {
    bool *is_reached = ARENA_ARRAY(sema->scratch, bool, code->instrs.count);
    bool goes_on_after_signal = state && state->forks.count > 0 && survives_signals(sema, state);
    is_reached[0] = true;
    for (uint32_t at = 0; at < code->instrs.count; at++) {
        const IrInstr *instr = &code->instrs.items[at];
        if (is_reached[at] && instr->op == IR_FORK) {
            const IrFork *fork = instr->fork;
            for (uint32_t exit = 0; exit < fork->exit_count; exit++) {
                is_reached[ir_fork_exit_at(fork, exit)] = true;
            }
            is_reached[ir_fork_end_at(fork)] |=
                fork->can_end || (goes_on_after_signal && pushes(fork));
        } else if (is_reached[at]) {
            uint32_t next[2];
            uint32_t count = ir_successors(code, at, !state, next);
            /* A test that an error has spoilt counts as true. */
            bool is_known = count == 2 && (!instr->value || instr->value->op == IR_CONSTANT);
            bool holds = !instr->value || instr->value->value.i;
            for (uint32_t i = 0; i < count; i++) {
                is_reached[next[i]] |= !is_known || holds == (i == 0);
            }
        }
    }
    return is_reached[code->instrs.count - 1];
}
