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
        following->spare_bits = UINT32_MAX;
        following->most_values = FIRST_VALUES_OF_A_MASK;
    }
}

Focus *focus_new(Arena *arena, const Slice *slice) {
    Focus *focus = ARENA_NEW(arena, Focus);
    *focus = (Focus){arena, slice, ARENA_ARRAY(arena, Following, slice->subject_count), 0};
    Survey survey = {focus, ARENA_ARRAY(arena, Habits, slice->real->variable_id_count)};
    ir_walk(slice->real, survey_instr, &survey);
    for (uint32_t id = 0; id < slice->real->variable_id_count; id++) {
        if (slice->relevance->vars[id]) {
            guess(focus, slice->relevance->vars[id], survey.habits[id]);
        }
    }
    return focus;
}

/* ---- Changes ---- */

void focus_follow(Focus *focus, uint32_t subject) {
    focus->subjects[subject].is_followed = true;
}

static bool sharpen(Following *following) {
    if (!following->is_followed) {
        following->is_followed = true;
        return true;
    }
    if (!following->is_coarse || following->most_values >= MOST_VALUES) {
        return false;
    }
    following->is_coarse = false;
    following->most_values *= 4;
    return true;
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
            has_changed |= sharpen(&focus->subjects[subject]);
            VEC_EACH (const uint32_t, source, focus->subjects[subject].sources) {
                VEC_PUSH(&scratch, open, *source);
            }
        }
    }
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
    following->exact = seen;
}

void focus_unpack(Focus *focus, uint32_t subject) {
    focus->subjects[subject].bits = focus->subjects[subject].spare_bits = 0;
}

uint32_t following_flag(const Following *following, uint32_t bit) {
    uint32_t flag = following->first_flag;
    for (uint32_t below = following->bits & ((UINT32_C(1) << bit) - 1); below; below &= below - 1) {
        flag++;
    }
    return flag;
}

void focus_number_flags(Focus *focus) {
    focus->flag_count = 0;
    VEC_EACH (const IrVar *const, var, focus->slice->real->variables) {
        Following *following = &focus->subjects[(*var)->id];
        if (following->is_followed && following->bits) {
            following->first_flag = focus->flag_count;
            uint32_t end = following_flag(following, 31) + (following->bits >> 31U);
            if (end > SETS_MAX_FLAGS) {
                focus_unpack(focus, (*var)->id);
            } else {
                focus->flag_count = end;
            }
        }
    }
}
