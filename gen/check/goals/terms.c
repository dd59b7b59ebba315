#include "check/goals/terms.h"

#include "ir/operate.h"

TermId term_add(Terms *terms, Term term) {
    VEC_PUSH(terms->arena, terms->all, term);
    return terms->all.count - 1;
}

TermId term_constant(Terms *terms, const IrType *type, IrValue value) {
    return term_add(terms, (Term){.kind = TERM_CONSTANT,
                                  .type = type,
                                  .range = range_of_value(type, value),
                                  .value = value,
                                  .size = 1});
}

TermId term_unknown(Terms *terms, const IrType *type, ValueRange range, uint32_t subject) {
    return term_add(terms, (Term){.kind = TERM_UNKNOWN,
                                  .type = type,
                                  .range = range,
                                  .subject = subject,
                                  .is_players = subject == NO_SUBJECT,
                                  .size = 1});
}

uint64_t range_size(ValueRange range) {
    uint64_t numbers = range.low > range.high ? 0 : (uint64_t)((int64_t)range.high - range.low) + 1;
    return numbers + (range.has_nan ? 1 : 0);
}

/* A float's rank does not tell the sign of a zero. */
static bool is_one_value(const Term *term, ValueRange range, IrValue *value) {
    if (term->kind == TERM_CONSTANT) {
        *value = term->value;
        return true;
    }
    bool is_float = term->type == &ir_float;
    *value = is_float ? (IrValue){.f = float_of_rank(range.low)} : (IrValue){.i = range.low};
    return range_is_single(range) && !(is_float && range.low == 0);
}

/* A sum is still a range if all of it wraps round. */
static ValueRange wrapped(int64_t low, int64_t high) {
    int64_t turn = low > INT32_MAX ? -(INT64_C(1) << 32) : high < INT32_MIN ? INT64_C(1) << 32 : 0;
    if (low + turn < INT32_MIN || high + turn > INT32_MAX) {
        return range_of_type(&ir_int);
    }
    return (ValueRange){.low = (int32_t)(low + turn), .high = (int32_t)(high + turn)};
}

static ValueRange items_between(Terms *terms, const IrTable *table, ValueRange index) {
    int32_t last = (int32_t)table->items.count - 1;
    int32_t at = index.low < 0 ? 0 : index.low > last ? last : index.low;
    ValueRange items = range_of_value(table->item_type, table->items.items[at]);
    while (++at <= last && at <= index.high) {
        items = range_join(items, range_of_value(table->item_type, table->items.items[at]));
        --*terms->work;
    }
    return items;
}

static ValueRange range_of_operation(Terms *terms, const Term *term) {
    const Term *left = &terms->all.items[term->operands[0]];
    ValueRange a = term_range(terms, term->operands[0]);
    ValueRange b = term_range(terms, term->operands[1]);
    const IrType *operand_type = term->expr ? term->expr->operands[0]->type : left->type;
    IrValue x = {0};
    IrValue y = {0};
    if (is_one_value(left, a, &x) && is_one_value(&terms->all.items[term->operands[1]], b, &y)) {
        return range_of_value(term->type, term->expr ? ir_apply(term->expr, x, y)
                                                     : ir_operate(term->op, operand_type, x, y));
    }
    if (ir_is_comparison(term->op)) {
        Orders possible = range_compare(a, b);
        Orders holding = orders_of_comparison(term->op);
        return (ValueRange){.low = !(possible & ~holding), .high = (possible & holding) != 0};
    }
    if (term->op == IR_LOOKUP && term->expr) {
        return items_between(terms, term->expr->lookup.table, a);
    }
    if (term->op == IR_TO_MEMBER) {
        ValueRange members = range_meet(a, range_of_type(term->type));
        return range_size(members) == range_size(a) ? a : range_join(members, (ValueRange){0});
    }
    if (term->op == IR_TO_ORDINAL) {
        return a;
    }
    if (term->op == IR_ADD && term->type == &ir_int) {
        return wrapped((int64_t)a.low + b.low, (int64_t)a.high + b.high);
    }
    if (term->op == IR_SUBTRACT && term->type == &ir_int) {
        return wrapped((int64_t)a.low - b.high, (int64_t)a.high - b.low);
    }
    return range_operate(term->op, operand_type, a, b);
}

/* Recurses at most MOST_TERM_SIZE deep. */
ValueRange term_range(Terms *terms, TermId id) {
    const Term *term = &terms->all.items[id];
    if (term->kind != TERM_OPERATION) {
        return term->range;
    }
    --*terms->work;
    ValueRange range = range_of_operation(terms, term);
    ValueRange chosen = range_meet(range, term->range);
    /* If fate has contradicted itself, no real run comes here, and any answer will do. */
    return range_size(chosen) > 0 ? chosen : term->range;
}

bool term_is_known(Terms *terms, TermId id, IrValue *value) {
    return is_one_value(&terms->all.items[id], term_range(terms, id), value);
}

static void collect(const Terms *terms, TermId id, Unknowns *unknowns) {
    const Term *term = &terms->all.items[id];
    if (term->kind == TERM_OPERATION) {
        collect(terms, term->operands[0], unknowns);
        collect(terms, term->operands[1], unknowns);
    }
    bool is_new = term->kind == TERM_UNKNOWN && range_size(term->range) > 1;
    for (uint32_t i = 0; is_new && i < unknowns->count; i++) {
        is_new = unknowns->ids[i] != id;
    }
    if (is_new) {
        unknowns->ids[unknowns->count++] = id;
    }
}

Unknowns term_unknowns(const Terms *terms, TermId id) {
    Unknowns unknowns;
    unknowns.count = 0;
    collect(terms, id, &unknowns);
    return unknowns;
}

void term_hand_over(Terms *terms, TermId id) {
    Unknowns unknowns = term_unknowns(terms, id);
    for (uint32_t i = 0; i < unknowns.count; i++) {
        terms->all.items[unknowns.ids[i]].is_players = false;
    }
}
