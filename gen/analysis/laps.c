#include "analysis/laps.h"

static bool lasts_one_tick(const IrInstr *instr) {
    return instr->op == IR_YIELD || (instr->op == IR_WAIT_TICKS &&
                                     instr->value->op == IR_CONSTANT && instr->value->value.i <= 1);
}

static bool is_plain(const IrInstr *instr, const IrLoop *loop, LapRules rules) {
    if (instr->op == IR_CALL || is_omitted(rules.omissions, instr)) {
        return true;
    }
    if (instr->op == IR_INVOKE) {
        return !rules.faulting_functions[instr->invoke.function->index];
    }
    if (ir_op_has(instr->op, IR_OF_LOOP) && (instr->loop == loop || rules.loops_can_fault)) {
        return false;
    }
    return !ir_op_has(instr->op, IR_HAS_EFFECT);
}

/* The one instruction among the statements that is not plain, if it is within none of them. */
static const IrInstr *only_stop(const IrCode *body, const IrLoop *loop, uint32_t first,
                                LapRules rules) {
    const IrInstr *stop = NULL;
    uint32_t nesting = 0;
    for (uint32_t at = first; at < loop->end_at; at++) {
        const IrInstr *instr = &body->instrs.items[at];
        if (!is_plain(instr, loop, rules)) {
            if (stop || nesting > 0) {
                return NULL;
            }
            stop = instr;
        }
        nesting += instr->op == IR_IF || instr->op == IR_LOOP;
        nesting -= instr->op == IR_END_IF || instr->op == IR_END_LOOP;
    }
    return stop;
}

/* A counted loop's test, of the counter's next value. */
static const IrExpr *test_ahead(Arena *arena, const IrExpr *test, const IrInstr *end) {
    IrExpr *ahead = arena_copy(arena, test, 1, sizeof *test);
    ahead->operands[0] = end->value;
    return ahead;
}

/* Its `wait` is NULL if the loop has none. */
static Lap lap_of(Arena *arena, const IrCode *body, const IrLoop *loop, LapRules rules) {
    const IrInstr *test = &body->instrs.items[loop->begin_at + 1];
    bool has_test = test->op == IR_WHILE;
    uint32_t first = loop->begin_at + 1 + has_test;
    const IrInstr *wait = only_stop(body, loop, first, rules);
    if (!wait || !lasts_one_tick(wait)) {
        return (Lap){0};
    }
    uint32_t at = (uint32_t)(wait - body->instrs.items);
    Lap lap = {wait, loop, has_test ? test->value : NULL, {at + 1, loop->end_at}, {first, at}};
    if (loop->counter) {
        lap.goes_on = test_ahead(arena, test->value, &body->instrs.items[loop->end_at]);
    } else if (has_test && lap.after.from < lap.after.to) {
        return (Lap){0}; /* those statements may change the outcome of the test */
    }
    return lap;
}

Laps find_laps(Arena *arena, const IrState *state, LapRules rules) {
    Laps laps = {0};
    VEC_EACH (const IrInstr, instr, state->body.instrs) {
        Lap lap = instr->op == IR_LOOP ? lap_of(arena, &state->body, instr->loop, rules) : (Lap){0};
        if (lap.wait) {
            VEC_PUSH(arena, laps, lap);
        }
    }
    return laps;
}
