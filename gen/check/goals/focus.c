#include "check/goals/focus.h"

#include "check/goals/sets.h"
#include "ir/walk.h"

enum {
    FIRST_VALUES_OF_A_FLOAT = 4,
    FIRST_VALUES_OF_A_COUNTER = 12,
    FIRST_VALUES_OF_A_MASK = 128,
    FIRST_VALUES = 1024,
    MOST_VALUES = 50000,
    MOST_CUTS = 64,
    MANY_BOOLS = 8, /* of one state; each that is followed doubles the nodes */
    /* A variable with more stages is more like a place in the story than like a key. */
    MOST_STAGES = 8
};

static bool add_cut(Focus *focus, Following *following, int64_t cut) {
    Cuts *cuts = &following->cuts;
    uint32_t at = 0;
    while (at < cuts->count && cuts->items[at] < cut) {
        at++;
    }
    if (cut < INT32_MIN || cut >= INT32_MAX || cuts->count == MOST_CUTS ||
        (at < cuts->count && cuts->items[at] == cut)) {
        return false;
    }
    VEC_PUSH(focus->arena, *cuts, 0);
    for (uint32_t i = cuts->count - 1; i > at; i--) {
        cuts->items[i] = cuts->items[i - 1];
    }
    cuts->items[at] = (int32_t)cut;
    return true;
}

/* ---- A first guess, from how each variable is written and tested ---- */

typedef struct Habits {
    uint32_t constant_count, constant_bits;
    bool is_masked, is_counted, is_copied;
} Habits;

typedef struct Survey {
    Focus *focus;
    Habits *habits;
} Survey;

static bool has_arithmetic(const IrExpr *expr) {
    bool has = expr->op == IR_ADD || expr->op == IR_SUBTRACT || expr->op == IR_MULTIPLY;
    for (uint32_t i = 0; !has && i < ir_operand_count(expr->op); i++) {
        has = has_arithmetic(expr->operands[i]);
    }
    return has;
}

static bool is_masking(const IrExpr *expr) {
    return expr->op == IR_BIT_OR || expr->op == IR_BIT_AND || expr->op == IR_BIT_XOR;
}

static void survey_write(Survey *survey, const IrVar *var, const IrExpr *value) {
    Habits *habits = &survey->habits[var->id];
    if (value->op == IR_CONSTANT) {
        habits->constant_count++;
        habits->constant_bits |= (uint32_t)value->value.i;
    } else if (is_masking(value)) {
        habits->is_masked = true;
    } else {
        *(has_arithmetic(value) ? &habits->is_counted : &habits->is_copied) = true;
    }
}

static void survey_tests(void *self, const IrExpr *expr) {
    Survey *survey = self;
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        const IrExpr *operand = expr->operands[i];
        survey_tests(self, operand);
        if (!ir_is_comparison(expr->op) || operand->op != IR_READ ||
            expr->operands[1 - i]->op != IR_CONSTANT) {
            continue;
        }
        Following *following = &survey->focus->subjects[operand->var->id];
        int64_t rank = range_of_value(operand->type, expr->operands[1 - i]->value).low;
        Orders orders = orders_of_comparison(expr->op);
        orders = i == 0 ? orders : orders_mirrored(orders);
        if (!(orders & ORDER_LESS) != !(orders & ORDER_EQUAL)) {
            add_cut(survey->focus, following, rank - 1);
        }
        if (!(orders & ORDER_GREATER) != !(orders & ORDER_EQUAL)) {
            add_cut(survey->focus, following, rank);
        }
    }
}

static void survey_instr(void *self, const IrInstr *instr) {
    ir_visit_operands(instr, survey_tests, self);
    if (instr->target && instr->value) {
        survey_write(self, instr->target, instr->value);
    } else if (ir_has_sequence(instr->op)) {
        VEC_EACH (const IrEntry, entry, instr->sequence) {
            for (uint32_t i = 0; i < entry->arguments.count; i++) {
                survey_write(self, entry->state->variables.items[i], entry->arguments.items[i]);
            }
        }
    }
}

static void guess(Focus *focus, const IrVar *var, Habits habits) {
    Following *following = &focus->subjects[var->id];
    bool is_float = var->type == &ir_float;
    following->is_followed = var->storage == IR_IN_FRAME && !is_float;
    following->most_values = is_float            ? FIRST_VALUES_OF_A_FLOAT
                             : habits.is_counted ? FIRST_VALUES_OF_A_COUNTER
                                                 : FIRST_VALUES;
    add_cut(focus, following, -1);
    add_cut(focus, following, 0);
    if (var->storage != IR_IN_MACHINE || is_float) {
        return;
    }
    uint32_t bits = habits.constant_bits | (uint32_t)var->first.i;
    if (var->type == &ir_bool) {
        following->bits = 1;
    } else if (habits.is_counted || habits.is_copied) {
        return;
    } else if (!habits.is_masked) {
        following->bits = bits < MOST_STAGES && habits.constant_count <= MOST_STAGES ? bits : 0;
    } else if (habits.constant_count == 0) {
        following->bits = UINT32_MAX;
    } else {
        /* A mask that is cleared is often a menu's, which has few values in each place. */
        following->is_followed = true;
        following->spare_bits = UINT32_MAX;
        following->most_values = FIRST_VALUES_OF_A_MASK;
    }
}

static void add_flags_as_sources(Focus *focus, uint32_t subject, const IrExpr *test) {
    for (uint32_t i = 0; i < ir_operand_count(test->op); i++) {
        add_flags_as_sources(focus, subject, test->operands[i]);
    }
    if (test->op == IR_READ && focus->subjects[test->var->id].bits) {
        focus_add_source(focus, subject, test->var->id);
    }
}

/* What bounds a counter is mostly the flags around its changes: `if (!is_open) keys++`. */
static void tie_counters_to_flags(Focus *focus, const Habits *habits, const IrCode *code) {
    IrExprs tests = {0};
    VEC_EACH (const IrInstr, instr, code->instrs) {
        if (instr->op == IR_IF || instr->op == IR_GUARD || instr->op == IR_LEFT) {
            VEC_PUSH(focus->arena, tests, instr->value);
        } else if (instr->op == IR_END_IF && tests.count > 0) {
            tests.count--;
        } else if (instr->target && instr->target->storage == IR_IN_MACHINE &&
                   habits[instr->target->id].is_counted) {
            VEC_EACH (const IrExpr *const, test, tests) {
                if (*test) {
                    add_flags_as_sources(focus, instr->target->id, *test);
                }
            }
        }
    }
}

Focus *focus_new(Arena *arena, const Slice *slice) {
    Focus *focus = ARENA_NEW(arena, Focus);
    *focus = (Focus){arena, slice, .subjects = ARENA_ARRAY(arena, Following, slice->subject_count)};
    Survey survey = {focus, ARENA_ARRAY(arena, Habits, slice->real->variable_id_count)};
    ir_walk(slice->real, survey_instr, &survey);
    for (uint32_t id = 0; id < slice->real->variable_id_count; id++) {
        if (slice->relevance->vars[id]) {
            guess(focus, slice->relevance->vars[id], survey.habits[id]);
        }
    }
    VEC_EACH (const CodeRelevance, code, slice->relevance->codes) {
        tie_counters_to_flags(focus, survey.habits, code->code);
    }
    return focus;
}

/* ---- Changes ---- */

static bool is_declared_bool(const Focus *focus, const IrVar *var) {
    return focus->slice->relevance->vars[var->id] && var->role == IR_VAR_DECLARED &&
           var->type == &ir_bool;
}

void focus_allow_blur(Focus *focus) {
    focus->may_blur = true;
    VEC_EACH (const IrState *const, state, focus->slice->real->states) {
        uint32_t count = 0;
        VEC_EACH (const IrVar *const, var, (*state)->variables) {
            count += is_declared_bool(focus, *var);
        }
        VEC_EACH (const IrVar *const, var, (*state)->variables) {
            if (count >= MANY_BOOLS && is_declared_bool(focus, *var)) {
                focus->subjects[(*var)->id].is_followed = false;
                focus->has_loose_frames = true;
            }
        }
    }
}

void focus_follow(Focus *focus, uint32_t subject) {
    focus->subjects[subject].is_followed = true;
}

static bool is_clock(const Focus *focus, uint32_t subject) {
    return subject >= focus->slice->real->variable_id_count;
}

/* New flags belong among the old ones, and not after them. */
static void forget_order(Focus *focus) {
    while (focus->write_order.count > 0) {
        focus->subjects[focus->write_order.items[--focus->write_order.count] / 32].is_placed = 0;
    }
}

static bool sharpen(Focus *focus, uint32_t subject) {
    Following *following = &focus->subjects[subject];
    if (!following->is_followed) {
        following->is_followed = true;
        following->is_coarse = is_clock(focus, subject);
        if (following->bits) {
            forget_order(focus);
        }
        return true;
    }
    if (!following->is_coarse || following->most_values >= MOST_VALUES ||
        is_clock(focus, subject)) {
        return false;
    }
    following->is_coarse = false;
    following->most_values *= 4;
    return true;
}

/* To count every tick is the last resort. */
static bool sharpen_clocks(Focus *focus, const bool *is_blamed) {
    bool has_changed = false;
    for (uint32_t subject = 0; subject < focus->slice->subject_count; subject++) {
        if (is_blamed[subject] && is_clock(focus, subject)) {
            has_changed |= focus->subjects[subject].is_coarse;
            focus->subjects[subject].is_coarse = false;
        }
    }
    return has_changed;
}

bool focus_refine(Focus *focus, Blames blames) {
    Arena scratch = arena_scratch(focus->arena);
    bool *is_done = ARENA_ARRAY(&scratch, bool, focus->slice->subject_count);
    Indices open = {0};
    bool has_changed = false;
    VEC_EACH (const Blame, blame, blames) {
        VEC_PUSH(&scratch, open, blame->subject);
        if (blame->has_cut) {
            has_changed |= add_cut(focus, &focus->subjects[blame->subject], blame->cut);
        }
    }
    while (open.count > 0) {
        uint32_t subject = open.items[--open.count];
        if (!is_done[subject]) {
            is_done[subject] = true;
            has_changed |= sharpen(focus, subject);
            VEC_EACH (const uint32_t, source, focus->subjects[subject].sources) {
                VEC_PUSH(&scratch, open, *source);
            }
        }
    }
    has_changed = has_changed || sharpen_clocks(focus, is_done);
    arena_free(&scratch);
    return has_changed;
}

void focus_add_source(Focus *focus, uint32_t subject, uint32_t source) {
    Indices *sources = &focus->subjects[subject].sources;
    VEC_EACH (const uint32_t, known, *sources) {
        if (*known == source) {
            return;
        }
    }
    VEC_PUSH(focus->arena, *sources, source);
}

void focus_coarsen(Focus *focus, uint32_t subject, ValueRange seen) {
    Following *following = &focus->subjects[subject];
    following->bits = following->spare_bits;
    following->is_coarse = following->bits == 0;
    /* A state's own long count mostly just runs out, and each value kept multiplies the nodes. */
    bool is_countdown = following->most_values == FIRST_VALUES_OF_A_COUNTER &&
                        focus->slice->relevance->vars[subject]->storage == IR_IN_FRAME;
    following->exact =
        focus->is_frugal || is_countdown ? range_of_value(&ir_int, (IrValue){0}) : seen;
}

void focus_unpack(Focus *focus, uint32_t subject) {
    focus->subjects[subject].bits = focus->subjects[subject].spare_bits = 0;
}

void focus_note_write(Focus *focus, uint32_t subject, uint32_t bit) {
    if (!(focus->subjects[subject].is_placed >> bit & 1U)) {
        focus->subjects[subject].is_placed |= UINT32_C(1) << bit;
        VEC_PUSH(focus->arena, focus->write_order, 32 * subject + bit);
    }
}

void focus_number_flags(Focus *focus) {
    uint32_t count = 0;
    focus->flag_count = 0;
    VEC_EACH (const IrVar *const, var, focus->slice->real->variables) {
        Following *following = &focus->subjects[(*var)->id];
        uint32_t own = 0;
        for (uint32_t bits = following->is_followed ? following->bits : 0; bits; bits &= bits - 1) {
            own++;
        }
        if (count + own > SETS_MAX_FLAGS) {
            focus_unpack(focus, (*var)->id);
        } else if (own > 0) {
            count += own;
            following->flags =
                following->flags ? following->flags : ARENA_ARRAY(focus->arena, uint32_t, 32);
        }
    }
    VEC_EACH (const uint32_t, written, focus->write_order) {
        Following *following = &focus->subjects[*written / 32];
        if (following->bits) {
            following->flags[*written % 32] = focus->flag_count++;
        }
    }
    VEC_EACH (const IrVar *const, var, focus->slice->real->variables) {
        Following *following = &focus->subjects[(*var)->id];
        for (uint32_t bit = 0; following->is_followed && bit < 32; bit++) {
            if ((following->bits & ~following->is_placed) >> bit & 1U) {
                following->flags[bit] = focus->flag_count++;
            }
        }
    }
}
