#include "check/goals/decide.h"

#include "ir/operate.h"

#include <stdlib.h>

enum {
    MOST_PARTS = 8,
    MOST_SAMPLED = 6, /* in one run; later unknowns get one sample, or a loop would explode */
    MOST_OPEN_SAMPLES = 3,
    MOST_TRIES = 100,
    MOST_CANDIDATES = FEW_VALUES + 3 * MOST_TERM_SIZE + 16
};

static Term *term_at(const Terms *terms, TermId id) {
    return &terms->all.items[id];
}

static ValueRange between(int64_t low, int64_t high) {
    return (ValueRange){.low = (int32_t)low, .high = (int32_t)high};
}

static ValueRange range_if(Terms *terms, TermId id, TermId unknown, ValueRange part) {
    ValueRange whole = term_at(terms, unknown)->range;
    term_at(terms, unknown)->range = part;
    *terms->work -= term_at(terms, id)->size;
    ValueRange range = term_range(terms, id);
    term_at(terms, unknown)->range = whole;
    return range;
}

static uint32_t choose_for(Terms *terms, TermId unknown, uint32_t count) {
    const Term *term = term_at(terms, unknown);
    choices_blame(terms->choices, (Blame){.subject = term->subject});
    return choices_make(terms->choices, term->is_players ? CHOOSER_PLAYER : CHOOSER_FATE, count, 0);
}

/* ---- Parts of a range, in each of which a test goes one way ---- */

/* A rank that the test names. The parts mostly end there, which spares a search. */
static int64_t likely_end(const Terms *terms, TermId test) {
    const Term *term = term_at(terms, test);
    for (uint32_t i = 0; term->kind == TERM_OPERATION && i < 2; i++) {
        if (term_at(terms, term->operands[i])->kind == TERM_CONSTANT) {
            return term_at(terms, term->operands[i])->range.low;
        }
    }
    return 0;
}

/* The end of the longest such part from `low`, or one less than `low` if there is none. */
static int64_t end_of_part(Terms *terms, TermId test, TermId unknown, int64_t low) {
    int64_t good = low - 1;
    int64_t bad = (int64_t)term_at(terms, unknown)->range.high + 1;
    int64_t named = likely_end(terms, test);
    int64_t guesses[] = {bad - 1, named, named - 1, named + 1};
    for (uint32_t turn = 0; bad - good > 1; turn++) {
        int64_t end = turn < COUNT_OF(guesses) ? guesses[turn] : good + (bad - good) / 2;
        if (end > good && end < bad) {
            *(range_is_single(range_if(terms, test, unknown, between(low, end))) ? &good : &bad) =
                end;
        }
    }
    return good;
}

static int64_t distance_from_zero(const ValueRange *part) {
    return part->high < 0  ? 1 - 2 * (int64_t)part->high
           : part->low > 0 ? 2 * (int64_t)part->low
                           : 0;
}

static int compare_nearness(const void *a, const void *b) {
    return (distance_from_zero(a) > distance_from_zero(b)) -
           (distance_from_zero(a) < distance_from_zero(b));
}

static bool split_in_parts(Terms *terms, TermId test, TermId unknown) {
    ValueRange whole = term_at(terms, unknown)->range;
    ValueRange parts[MOST_PARTS + 1];
    uint32_t count = 0;
    for (int64_t low = whole.low; low <= whole.high;) {
        int64_t end = end_of_part(terms, test, unknown, low);
        if (end < low || count == MOST_PARTS) {
            return false;
        }
        parts[count++] = between(low, end);
        low = end + 1;
    }
    for (uint32_t i = 0; i + 1 < count; i++) {
        choices_blame(terms->choices,
                      (Blame){term_at(terms, unknown)->subject, parts[i].high, true});
    }
    /* The first way is preferred for a witness. */
    qsort(parts, count, sizeof *parts, compare_nearness);
    if (whole.has_nan) {
        parts[count++] = (ValueRange){.low = 1, .high = 0, .has_nan = true};
    }
    term_at(terms, unknown)->range = parts[choose_for(terms, unknown, count)];
    return count > 1;
}

/* ---- Samples ---- */

typedef struct Candidates {
    ValueRange within;
    int32_t ranks[MOST_CANDIDATES];
    uint32_t count;
    uint32_t tries_left; /* of a hunt */
} Candidates;

static void propose(Candidates *candidates, int64_t rank) {
    if (rank >= candidates->within.low && rank <= candidates->within.high) {
        candidates->ranks[candidates->count++] = (int32_t)rank;
    }
}

static void propose_constants(Terms *terms, TermId id, const IrType *type, Candidates *candidates) {
    const Term *term = term_at(terms, id);
    if (term->kind == TERM_OPERATION) {
        propose_constants(terms, term->operands[0], type, candidates);
        propose_constants(terms, term->operands[1], type, candidates);
    } else if (term->type == type && range_is_single(term->range)) {
        propose(candidates, term->range.low);
        propose(candidates, (int64_t)term->range.low + 1);
        propose(candidates, (int64_t)term->range.low - 1);
    }
}

/* Halves the range, nearest to zero first, in search of a value for which the test has that
 * outcome. */
static bool hunt(Terms *terms, TermId test, TermId unknown, ValueRange part, bool outcome,
                 Candidates *candidates) {
    if (candidates->tries_left == 0 || part.low > part.high) {
        return false;
    }
    candidates->tries_left--;
    ValueRange result = range_if(terms, test, unknown, between(part.low, part.high));
    if (range_is_single(result) && result.low == outcome) {
        propose(candidates, part.low >= 0 ? part.low : part.high);
        return true;
    }
    if (range_is_single(result) || part.low == part.high) {
        return false;
    }
    int64_t middle =
        part.low < 0 && part.high >= 0 ? -1 : part.low + ((int64_t)part.high - part.low) / 2;
    ValueRange halves[] = {between(part.low, middle), between(middle + 1, part.high)};
    bool is_upper_first = middle < 0;
    return hunt(terms, test, unknown, halves[is_upper_first], outcome, candidates) ||
           hunt(terms, test, unknown, halves[!is_upper_first], outcome, candidates);
}

static void find_candidates(Terms *terms, TermId id, const Term *unknown, Candidates *candidates) {
    static const float FLOATS[] = {0, 1, 1e6F, -1, -1e6F, 0.5F, 100};
    static const int32_t INTS[] = {0, 1, 1000000, -1, -1000000};
    bool is_float = unknown->type == &ir_float;
    candidates->within = unknown->range;
    candidates->count = 0;
    for (size_t i = 0; i < (is_float ? COUNT_OF(FLOATS) : COUNT_OF(INTS)); i++) {
        propose(candidates, is_float ? rank_of_float(FLOATS[i]) : INTS[i]);
    }
    for (int64_t i = 0; !is_float && i < FEW_VALUES; i++) {
        propose(candidates, i + (unknown->range.low > 0 ? unknown->range.low : 0));
    }
    propose_constants(terms, id, unknown->type, candidates);
    propose(candidates, unknown->range.high);
    propose(candidates, unknown->range.low);
}

/* Keeps a candidate for each value that the term is then known to have, and a few that leave it
 * open. For a test, it hunts for an outcome that none has. */
static void find_samples(Terms *terms, TermId id, TermId unknown, Candidates *candidates) {
    int32_t results[FEW_VALUES];
    uint32_t result_count = 0;
    uint32_t open_count = 0;
    uint32_t count = 0;
    find_candidates(terms, id, term_at(terms, unknown), candidates);
    bool is_test = term_at(terms, id)->type == &ir_bool;
    for (uint32_t i = 0; i < candidates->count && result_count < (is_test ? 2 : FEW_VALUES); i++) {
        int32_t rank = candidates->ranks[i];
        ValueRange result = range_if(terms, id, unknown, between(rank, rank));
        bool is_new = range_is_single(result) || open_count++ < MOST_OPEN_SAMPLES;
        for (uint32_t j = 0; range_is_single(result) && j < result_count; j++) {
            is_new &= results[j] != result.low;
        }
        if (is_new && range_is_single(result)) {
            results[result_count++] = result.low;
        }
        candidates->ranks[count] = rank;
        count += is_new;
    }
    candidates->count = count;
    if (is_test && result_count == 1) {
        candidates->tries_left = MOST_TRIES;
        hunt(terms, id, unknown, candidates->within, !results[0], candidates);
    }
}

/* The values from 0 that a remainder or a mask in the term leaves as they are, or an empty range.
 */
static ValueRange find_window(const Terms *terms, TermId id) {
    const Term *term = term_at(terms, id);
    ValueRange window = between(1, 0);
    for (uint32_t i = 0; term->kind == TERM_OPERATION && i < 2 && range_size(window) == 0; i++) {
        window = find_window(terms, term->operands[i]);
    }
    if (range_size(window) > 0 || term->kind != TERM_OPERATION ||
        (term->op != IR_REMAINDER && term->op != IR_BIT_AND)) {
        return window;
    }
    ValueRange right = term_at(terms, term->operands[1])->range;
    return range_is_single(right) && right.low > 0
               ? between(0, (int64_t)right.low - (term->op == IR_REMAINDER))
               : window;
}

/* The first handing over in a run covers all values, and the samples beside it are only for the
 * player's sake. So a run does either, but not both. A window keeps more open for later tests. */
static void sample_or_hand_over(Terms *terms, TermId id, TermId unknown) {
    Term *term = term_at(terms, unknown);
    if (terms->has_handed_over) {
        term->is_players = false;
        return;
    }
    Candidates candidates;
    find_samples(terms, id, unknown, &candidates);
    ValueRange window = range_meet(find_window(terms, id), term->range);
    bool has_window = term->type == &ir_int && range_size(window) > 0 &&
                      range_size(window) < range_size(term->range);
    uint32_t count = terms->sampled_count == 0             ? candidates.count + has_window + 1
                     : terms->sampled_count < MOST_SAMPLED ? (has_window ? 1 : candidates.count)
                                                           : 1;
    has_window &= terms->sampled_count < MOST_SAMPLED;
    uint32_t taken = choices_make(terms->choices, CHOOSER_PLAYER, count, 0);
    if (taken == candidates.count + has_window) {
        term->is_players = false;
        terms->has_handed_over = true;
        return;
    }
    terms->sampled_count++;
    if (has_window && taken == 0) {
        term->range = window;
        return;
    }
    int32_t rank = candidates.ranks[taken - has_window];
    term->kind = TERM_CONSTANT;
    term->range = between(rank, rank);
    term->value = term->type == &ir_float ? (IrValue){.f = float_of_rank(rank)} : (IrValue){rank};
}

/* ---- Settling ---- */

static bool has_few_values(const Term *term, ValueRange range) {
    return term->type != &ir_float && range_size(range) <= FEW_VALUES;
}

static bool narrow_an_unknown(Terms *terms, TermId id, const Unknowns *unknowns) {
    const IrExpr *expr = term_at(terms, id)->expr;
    if (unknowns->count == 1 && term_at(terms, id)->type == &ir_bool &&
        (!expr || expr != terms->ragged_test)) {
        if (split_in_parts(terms, id, unknowns->ids[0])) {
            return true;
        }
        terms->ragged_test = terms->has_handed_over ? expr : NULL;
    }
    /* Fate's come first, since the player may know them. */
    for (uint32_t turn = 0; turn < 2 * unknowns->count; turn++) {
        TermId unknown = unknowns->ids[turn % unknowns->count];
        Term *term = term_at(terms, unknown);
        if (term->is_players == (turn >= unknowns->count) && has_few_values(term, term->range)) {
            term->range.low +=
                (int32_t)choose_for(terms, unknown, (uint32_t)range_size(term->range));
            term->range.high = term->range.low;
            return true;
        }
    }
    for (uint32_t i = 0; i < unknowns->count; i++) {
        if (term_at(terms, unknowns->ids[i])->is_players) {
            sample_or_hand_over(terms, id, unknowns->ids[i]);
            return true;
        }
    }
    return false;
}

/* So that later tests of the same operands agree with this one. */
static void remember(Terms *terms, TermId id, int32_t value) {
    Term *term = term_at(terms, id);
    term->range = between(value, value);
    if (term->kind != TERM_OPERATION || !ir_is_comparison(term->op)) {
        return;
    }
    Orders orders = orders_of_comparison(term->op) ^ (value ? 0 : ORDER_ANY);
    for (uint32_t i = 0; i < 2; i++, orders = orders_mirrored(orders)) {
        ValueRange narrowed = range_narrow(term_range(terms, term->operands[i]), orders,
                                           term_range(terms, term->operands[1 - i]));
        if (range_size(narrowed) > 0 && term_at(terms, term->operands[i])->kind != TERM_CONSTANT) {
            term_at(terms, term->operands[i])->range = narrowed;
        }
    }
}

bool term_settle(Terms *terms, TermId id, IrValue *value) {
    id = term_read_bits(terms, id);
    while (!term_is_known(terms, id, value)) {
        Unknowns unknowns = term_unknowns(terms, id);
        if (narrow_an_unknown(terms, id, &unknowns)) {
            continue;
        }
        ValueRange range = term_range(terms, id);
        if (!has_few_values(term_at(terms, id), range)) {
            return false;
        }
        for (uint32_t i = 0; i < unknowns.count; i++) {
            choices_blame(terms->choices,
                          (Blame){.subject = term_at(terms, unknowns.ids[i])->subject});
        }
        value->i = range.low + (int32_t)choices_make(terms->choices, CHOOSER_FATE,
                                                     (uint32_t)range_size(range), 0);
        remember(terms, id, value->i);
        break;
    }
    return true;
}

bool term_decide(Terms *terms, TermId condition) {
    IrValue value = {0};
    term_settle(terms, condition, &value);
    return value.i != 0;
}

/* ---- Bits that are flags: each is read only once it makes a difference ---- */

static uint32_t shifted(uint32_t bits, int32_t shift) {
    return shift < 0 ? bits >> -shift : bits << shift;
}

static bool read_bit(Terms *terms, const Term *term, uint32_t bit) {
    uint32_t flag = terms->focus->subjects[term->subject].flags[bit];
    if (terms->flags[flag] == 0) {
        terms->flags[flag] = (uint8_t)(1 + choices_make(terms->choices, CHOOSER_FLAG, 2, flag));
    }
    return terms->flags[flag] == 2;
}

TermId term_read_bits(Terms *terms, TermId id) {
    Term term = *term_at(terms, id);
    if (term.kind != TERM_BITS) {
        return id;
    }
    uint32_t bits = 0;
    for (uint32_t bit = 0; bit < 32 && term.unread >> bit; bit++) {
        bits |= (uint32_t)((term.unread >> bit & 1U) && read_bit(terms, &term, bit)) << bit;
    }
    return term_constant(terms, term.type,
                         (IrValue){term.value.i | (int32_t)shifted(bits, term.shift)});
}

static bool bits_equal(Terms *terms, const Term *term, uint32_t other) {
    bool is_equal = (other & ~shifted(term->unread, term->shift)) == (uint32_t)term->value.i;
    for (uint32_t bit = 0; is_equal && bit < 32; bit++) {
        is_equal = !(term->unread >> bit & 1U) ||
                   read_bit(terms, term, bit) == (shifted(other, -term->shift) >> bit & 1U);
    }
    return is_equal;
}

/* Returns false if the result is not of that form. */
static bool operate_on_bits(Terms *terms, IrExprOp op, Term *term, IrValue other) {
    uint32_t mask = shifted((uint32_t)other.i, -term->shift);
    int32_t count = other.i & 31;
    if (op == IR_BIT_AND || op == IR_BIT_OR) {
        term->unread &= op == IR_BIT_AND ? mask : ~mask;
    } else if (op == IR_BIT_XOR) {
        Term flipped = *term;
        flipped.unread &= mask;
        term->value = term_at(terms, term_read_bits(terms, term_add(terms, flipped)))->value;
        term->unread &= ~mask;
    } else if (op == IR_SHIFT_RIGHT && term->shift == 0) {
        /* The copies of the sign are zeros, or are ones whatever else is set. */
        if (term->unread >> 31U && read_bit(terms, term, 31)) {
            term->value.i |= INT32_MIN;
        }
        term->unread &= (UINT32_MAX << count) & (uint32_t)INT32_MAX;
        term->shift = -count;
    } else {
        return false;
    }
    term->value = ir_operate(op, &ir_int, term->value, other);
    return true;
}

/* ---- Operations ---- */

static TermId forget(Terms *terms, TermId id) {
    Unknowns unknowns = term_unknowns(terms, id);
    Term term = {.kind = TERM_UNKNOWN,
                 .type = term_at(terms, id)->type,
                 .range = term_range(terms, id),
                 .subject = NO_SUBJECT,
                 .size = 1};
    for (uint32_t i = 0; i < unknowns.count && term.subject == NO_SUBJECT; i++) {
        term.subject = term_at(terms, unknowns.ids[i])->subject;
    }
    term_hand_over(terms, id);
    return term_add(terms, term);
}

static TermId add_operation(Terms *terms, Term term) {
    term.kind = TERM_OPERATION;
    term.range = range_of_type(term.type);
    term.size = 1;
    IrValue values[2];
    bool is_known = true;
    for (uint32_t i = 0; i < 2; i++) {
        TermId *operand = &term.operands[i];
        *operand = term_read_bits(terms, *operand);
        if (2 * term_at(terms, *operand)->size >= MOST_TERM_SIZE) {
            *operand = forget(terms, *operand);
        }
        term.size += term_at(terms, *operand)->size;
        is_known &= term_is_known(terms, *operand, &values[i]);
    }
    if (!is_known) {
        return term_add(terms, term);
    }
    const IrType *operand_type = term_at(terms, term.operands[1])->type;
    return term_constant(terms, term.type,
                         term.expr ? ir_apply(term.expr, values[0], values[1])
                                   : ir_operate(term.op, operand_type, values[0], values[1]));
}

TermId term_operate(Terms *terms, IrExprOp op, TermId left, IrValue right) {
    const IrType *type = term_at(terms, left)->type;
    return add_operation(terms, (Term){.op = op,
                                       .type = ir_is_comparison(op) ? &ir_bool : type,
                                       .operands = {left, term_constant(terms, type, right)}});
}

TermId term_apply(Terms *terms, const IrExpr *expr, TermId left, TermId right) {
    IrExprOp op = expr->op;
    IrValue other = {0};
    if (op == IR_SHIFT_LEFT || op == IR_SHIFT_RIGHT) {
        term_settle(terms, term_operate(terms, IR_BIT_AND, right, (IrValue){31}), &other);
        right = term_constant(terms, &ir_int, other);
    }
    bool is_equality = op == IR_EQUAL || op == IR_NOT_EQUAL;
    bool commutes = is_equality || op == IR_BIT_AND || op == IR_BIT_OR || op == IR_BIT_XOR;
    bool is_swapped = commutes && term_at(terms, left)->kind != TERM_BITS;
    Term bits = *term_at(terms, is_swapped ? right : left);
    TermId rest = is_swapped ? left : right;
    if (bits.kind == TERM_BITS && (commutes || op == IR_SHIFT_RIGHT) &&
        (is_equality ? term_is_known : term_settle)(terms, rest, &other)) {
        if (is_equality) {
            bool is_equal = bits_equal(terms, &bits, (uint32_t)other.i);
            return term_constant(terms, &ir_bool, (IrValue){is_equal == (op == IR_EQUAL)});
        }
        if (operate_on_bits(terms, op, &bits, other)) {
            return term_add(terms, bits);
        }
    }
    return add_operation(
        terms, (Term){.op = op, .type = expr->type, .expr = expr, .operands = {left, right}});
}
