#include "check/goals/held.h"

#include "check/goals/decide.h"

static ValueRange range_of_held(Held held) {
    return (ValueRange){.low = held.low, .high = held.high, .has_nan = held.has_nan};
}

/* Narrows the stretch to the side of the cut on which the value lies. */
static void take_side(Terms *terms, TermId id, const IrType *type, int64_t cut, Held *stretch) {
    if (cut < stretch->low || cut >= stretch->high) {
        return;
    }
    ValueRange range = term_range(terms, id);
    IrValue bound = {.i = (int32_t)cut};
    if (type == &ir_float) {
        bound.f = float_of_rank((int32_t)cut);
    }
    if (range.high <= cut ||
        (range.low <= cut && term_decide(terms, term_operate(terms, IR_LESS_EQUAL, id, bound)))) {
        stretch->high = (int32_t)cut;
    } else {
        stretch->low = (int32_t)cut + 1;
    }
}

static Held find_stretch(Terms *terms, const IrVar *var, TermId id) {
    const Following *following = &terms->focus->subjects[var->id];
    ValueRange whole = range_of_type(var->type);
    ValueRange range = term_range(terms, id);
    /* No number is above infinity, so only NaN fails this test. */
    if (range.has_nan &&
        (range.low > range.high ||
         !term_decide(terms, term_operate(terms, IR_LESS_EQUAL, id,
                                          (IrValue){.f = float_of_rank(whole.high)})))) {
        return (Held){.low = 1, .high = 0, .has_nan = true};
    }
    Held stretch = {.low = whole.low, .high = whole.high};
    if (following->is_coarse && var->type != &ir_float) {
        take_side(terms, id, var->type, (int64_t)following->exact.low - 1, &stretch);
        take_side(terms, id, var->type, following->exact.high, &stretch);
    }
    VEC_EACH (const int32_t, cut, following->cuts) {
        take_side(terms, id, var->type, *cut, &stretch);
    }
    return stretch;
}

static bool may_be_exact(const Following *following, const IrType *type, ValueRange range) {
    return !following->is_coarse || (type != &ir_float && range.low >= following->exact.low &&
                                     range.high <= following->exact.high);
}

Held hold_term(Terms *terms, const IrVar *var, TermId id) {
    const Following *following = &terms->focus->subjects[var->id];
    IrValue value = {0};
    id = term_read_bits(terms, id);
    if (term_is_known(terms, id, &value) &&
        may_be_exact(following, var->type, term_range(terms, id))) {
        return (Held){.low = value.i, .is_exact = true};
    }
    Unknowns unknowns = term_unknowns(terms, id);
    for (uint32_t i = 0; i < unknowns.count; i++) {
        uint32_t source = terms->all.items[unknowns.ids[i]].subject;
        if (source != NO_SUBJECT) {
            focus_add_source(terms->focus, var->id, source);
        }
    }
    Held stretch = find_stretch(terms, var, id);
    ValueRange range = range_meet(term_range(terms, id), range_of_held(stretch));
    if (var->type == &ir_float) {
        return stretch;
    }
    if (range_is_single(range) && may_be_exact(following, var->type, range)) {
        return (Held){.low = range.low, .is_exact = true};
    }
    if (range_size(range) <= FEW_VALUES && may_be_exact(following, var->type, range) &&
        term_settle(terms, id, &value)) {
        return (Held){.low = value.i, .is_exact = true};
    }
    return stretch;
}

Held held_any(const IrType *type) {
    ValueRange whole = range_of_type(type);
    return (Held){whole.low, whole.high, .has_nan = (uint16_t)whole.has_nan};
}

TermId held_term(Terms *terms, const IrVar *var, Held held) {
    return held.is_exact ? term_constant(terms, var->type, (IrValue){held.low})
                         : term_unknown(terms, var->type, range_of_held(held), var->id);
}

bool held_stands_for(Held held, const IrType *type, IrValue real) {
    ValueRange range = range_of_value(type, real);
    if (held.is_exact) {
        return held.low == real.i ||
               (range.has_nan && range_of_value(type, (IrValue){held.low}).has_nan);
    }
    return range_size(range_meet(range, range_of_held(held))) > 0;
}

/* Of a `min` or a `max`. An operand that is not made of `start` is known by its range alone. */
static bool offset_of_extreme(Terms *terms, const Term *term, TermId start, int64_t offset[2]) {
    ValueRange from = term_range(terms, start);
    int64_t offsets[2][2];
    bool is_made_of_start = false;
    for (uint32_t i = 0; i < 2; i++) {
        ValueRange range = term_range(terms, term->operands[i]);
        if (term_offset(terms, term->operands[i], start, offsets[i])) {
            is_made_of_start = true;
        } else {
            offsets[i][0] = (int64_t)range.low - from.high;
            offsets[i][1] = (int64_t)range.high - from.low;
        }
    }
    for (uint32_t end = 0; end < 2; end++) {
        offset[end] = offsets[(offsets[1][end] < offsets[0][end]) == (term->op == IR_MIN)][end];
    }
    return is_made_of_start;
}

bool term_offset(Terms *terms, TermId id, TermId start, int64_t offset[2]) {
    const Term *term = &terms->all.items[id];
    offset[0] = offset[1] = 0;
    if (term->kind == TERM_OPERATION && (term->op == IR_MIN || term->op == IR_MAX)) {
        return offset_of_extreme(terms, term, start, offset);
    }
    if (id == start || term->kind != TERM_OPERATION ||
        (term->op != IR_ADD && term->op != IR_SUBTRACT)) {
        return id == start;
    }
    bool is_sum = term->op == IR_ADD;
    for (uint32_t i = 0; i < (is_sum ? 2U : 1U); i++) {
        if (term_offset(terms, term->operands[i], start, offset)) {
            ValueRange base = term_range(terms, term->operands[i]);
            ValueRange step = term_range(terms, term->operands[1 - i]);
            int64_t least = is_sum ? step.low : -(int64_t)step.high;
            int64_t most = is_sum ? step.high : -(int64_t)step.low;
            offset[0] += least;
            offset[1] += most;
            return base.low + least >= INT32_MIN && base.high + most <= INT32_MAX;
        }
    }
    return false;
}
