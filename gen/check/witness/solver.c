#include "check/witness/solver.h"

#include "base/unreachable.h"

#include "ir/operate.h"
#include "parts/seconds.h"

#include <float.h>
#include <math.h>

enum {
    MOST_PARTS = 48,   /* of a demand, that are searched for unknowns and for hints */
    MOST_UNKNOWNS = 4, /* that are tried for one demand */
    MOST_GUESSES = 320 /* for one unknown */
};

/* ---- Terms ---- */

static double number_of(const SolverTerm *term) {
    if (flat_is_on_seconds(term->op) && term->op != FLAT_TIME_IS_LEFT) {
        return term->seconds;
    }
    return term->type == &ir_float ? (double)term->value.f : (double)term->value.i;
}

static void compute(const SolverTerm *terms, SolverTerm *term) {
    const SolverTerm *a = &terms[term->operands[0]];
    const SolverTerm *b = term->operands[1] == NONE ? a : &terms[term->operands[1]];
    switch (term->op) {
    case FLAT_START_SECONDS:
    case FLAT_COUNT_SECONDS: term->seconds = number_of(a) - number_of(b); break;
    case FLAT_TIME_IS_LEFT: term->value.i = t2_time_is_left(a->seconds); break;
    case FLAT_OVERSHOOT: term->seconds = t2_overshoot(a->seconds, b->value.f); break;
    case FLAT_SELECT: term->value = terms[term->operands[a->value.i ? 1 : 2]].value; break;
    case FLAT_LOOKUP:
    case FLAT_TO_MEMBER: {
        IrExpr expr = {.op = (IrExprOp)term->op, .type = term->type, .lookup.table = term->table};
        term->value = ir_apply(&expr, a->value, a->value);
        break;
    }
    case FLAT_WRAP: {
        ValueRange all = {b->value.i, terms[term->operands[2]].value.i, false};
        term->value.i = range_wrap(range_of_value(&ir_int, a->value), all).low;
        break;
    }
    case FLAT_TO_ORDINAL:
    case FLAT_NOT:
    case FLAT_NEGATE:
    case FLAT_COMPLEMENT:
    case FLAT_ABS:
    case FLAT_TO_INT:
    case FLAT_TO_FLOAT:
    case FLAT_ADD:
    case FLAT_SUBTRACT:
    case FLAT_MULTIPLY:
    case FLAT_DIVIDE:
    case FLAT_REMAINDER:
    case FLAT_SHIFT_LEFT:
    case FLAT_SHIFT_RIGHT:
    case FLAT_BIT_AND:
    case FLAT_BIT_OR:
    case FLAT_BIT_XOR:
    case FLAT_MIN:
    case FLAT_MAX:
    case FLAT_EQUAL:
    case FLAT_NOT_EQUAL:
    case FLAT_LESS:
    case FLAT_LESS_EQUAL:
    case FLAT_GREATER:
    case FLAT_GREATER_EQUAL:
    case FLAT_AND:
    case FLAT_OR: term->value = ir_operate((IrExprOp)term->op, a->type, a->value, b->value); break;
    case FLAT_CONSTANT:
    case FLAT_READ:
    case FLAT_DT: UNREACHABLE();
    }
}

static uint32_t add_term(Solver *solver, SolverTerm term) {
    VEC_PUSH(solver->arena, solver->terms, term);
    solver->work++;
    return solver->terms.count - 1;
}

static uint32_t add_leaf(Solver *solver, FlatExprOp op, const IrType *type, IrValue value) {
    uint32_t last_unknown = op == FLAT_CONSTANT ? NONE : solver->terms.count;
    return add_term(solver, (SolverTerm){.op = op,
                                         .operands = {NONE, NONE, NONE},
                                         .last_unknown = last_unknown,
                                         .type = type,
                                         .value = value});
}

uint32_t solver_constant(Solver *solver, const IrType *type, IrValue value) {
    return add_leaf(solver, FLAT_CONSTANT, type, value);
}

uint32_t solver_unknown(Solver *solver, const IrType *type, IrValue at_first) {
    return add_leaf(solver, FLAT_READ, type, at_first);
}

uint32_t solver_unknown_field(Solver *solver, const IrVar *field, IrValue at_first) {
    uint32_t term = solver_unknown(solver, field->type, at_first);
    solver->terms.items[term].width = field->width;
    return term;
}

uint32_t solver_unknown_dt(Solver *solver) {
    return add_leaf(solver, FLAT_DT, &ir_float, (IrValue){.f = USUAL_DT});
}

static uint32_t last_unknown_of(const Solver *solver, const uint32_t operands[3]) {
    uint32_t last = NONE;
    for (int i = 0; i < 3 && operands[i] != NONE; i++) {
        uint32_t unknown = solver->terms.items[operands[i]].last_unknown;
        last = last == NONE || (unknown != NONE && unknown > last) ? unknown : last;
    }
    return last;
}

uint32_t solver_apply(Solver *solver, const FlatProgram *program, const FlatExpr *expr,
                      const uint32_t operands[3]) {
    SolverTerm term = {.op = expr->op,
                       .operands = {operands[0], operands[1], operands[2]},
                       .last_unknown = last_unknown_of(solver, operands),
                       .type = expr->type,
                       .table = expr->op == FLAT_LOOKUP ? expr_table(program, expr) : NULL};
    compute(solver->terms.items, &term);
    return add_term(solver, term);
}

Orders solver_compare(const Solver *solver, uint32_t left, uint32_t right) {
    const SolverTerm *terms = solver->terms.items;
    return range_compare(range_of_value(terms[left].type, terms[left].value),
                         range_of_value(terms[right].type, terms[right].value));
}

/* Left less right, or the seconds still to wait. */
static double difference(const Solver *solver, uint32_t left, uint32_t right) {
    const SolverTerm *terms = solver->terms.items;
    if (terms[left].op == FLAT_TIME_IS_LEFT) {
        return terms[terms[left].operands[0]].seconds;
    }
    return number_of(&terms[left]) - number_of(&terms[right]);
}

double solver_gap(const Solver *solver, uint32_t left, uint32_t right) {
    return fabs(difference(solver, left, right));
}

/* ---- Guessing ---- */

/* After a change to this unknown or later ones. Tells whether every demand is met; if one is not,
 * the terms after it are out of date. */
static bool recompute(Solver *solver, uint32_t unknown) {
    SolverTerm *terms = solver->terms.items;
    for (uint32_t i = unknown + 1; i < solver->terms.count; i++) {
        SolverTerm *term = &terms[i];
        solver->work += i % 4 == 0;
        if (term->last_unknown == NONE || term->last_unknown < unknown || term->last_unknown == i) {
            continue;
        }
        if (!term->demanded) {
            compute(terms, term);
        } else if (!(solver_compare(solver, term->operands[0], term->operands[1]) &
                     term->demanded)) {
            return false;
        }
    }
    return true;
}

typedef struct Guesses {
    const SolverTerm *unknown;
    IrValue values[MOST_GUESSES];
    uint32_t count;
} Guesses;

/* Leaves out what the unknown cannot be. */
static void guess(Guesses *guesses, double number) {
    const SolverTerm *unknown = guesses->unknown;
    ValueRange all = unknown->op == FLAT_DT ? range_of_dt()
                     : unknown->width       ? range_of_width(unknown->width)
                                            : range_of_type(unknown->type);
    IrValue value = {0};
    if (unknown->type == &ir_float && !(fabs(number) > FLT_MAX && fabs(number) <= DBL_MAX)) {
        value.f = (float)number;
    } else if (unknown->type != &ir_float && number >= INT32_MIN && number <= INT32_MAX) {
        value.i = (int32_t)number;
    } else {
        return;
    }
    ValueRange single = range_of_value(unknown->type, value);
    if (guesses->count < MOST_GUESSES &&
        (single.has_nan ? all.has_nan : single.low >= all.low && single.low <= all.high)) {
        guesses->values[guesses->count++] = value;
    }
}

static void guess_near(Guesses *guesses, double number) {
    guess(guesses, number);
    guess(guesses, number + 1);
    guess(guesses, number - 1);
    if (guesses->unknown->type == &ir_float && fabs(number) < FLT_MAX) {
        guess(guesses, nextafterf((float)number, INFINITY));
        guess(guesses, nextafterf((float)number, -INFINITY));
    }
}

static void guess_extremes(Guesses *guesses) {
    bool is_float = guesses->unknown->type == &ir_float;
    if (guesses->unknown->width) {
        guess(guesses, guesses->unknown->width->most);
        guess(guesses, guesses->unknown->width->least);
    }
    guess(guesses, is_float ? 1e30 : INT32_MAX);
    guess(guesses, is_float ? -1e30 : INT32_MIN);
    guess(guesses, INFINITY);
    guess(guesses, -INFINITY);
    guess(guesses, NAN);
}

/* The indices of a table's items; if the demand is about that item, of those that meet it. */
static void guess_indices(const Solver *solver, const SolverTerm *demand, const SolverTerm *lookup,
                          Guesses *guesses) {
    const SolverTerm *right = &solver->terms.items[demand->operands[1]];
    bool is_demanded = lookup == &solver->terms.items[demand->operands[0]];
    for (uint32_t i = 0; i < lookup->table->items.count && guesses->count < MOST_GUESSES; i++) {
        ValueRange item = range_of_value(lookup->type, lookup->table->items.items[i]);
        if (!is_demanded ||
            (range_compare(item, range_of_value(right->type, right->value)) & demand->demanded)) {
            guess(guesses, i);
        }
    }
}

/* The likeliest first, and among those the easiest to read. */
static void list_guesses(const Solver *solver, const SolverTerm *demand, Indices parts,
                         Guesses *guesses) {
    static const double others[] = {2, 3, 4, 5, 6, 7, 8, 0.5, 0.1, 0.01, 10, 100, 1000, 1e6};
    double now = number_of(guesses->unknown);
    double gap = difference(solver, demand->operands[0], demand->operands[1]);
    if (solver->prefers_extremes) {
        guess_extremes(guesses);
    }
    if (guesses->unknown->op != FLAT_DT) {
        guess_near(guesses, 0);
    }
    /* Right if the unknown is added to one side, or taken from it. */
    guess_near(guesses, now - gap);
    guess_near(guesses, now + gap);
    guess_near(guesses, now);
    VEC_EACH (uint32_t, part, parts) {
        if (solver->terms.items[*part].op == FLAT_CONSTANT) {
            guess_near(guesses, number_of(&solver->terms.items[*part]));
        }
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        guess(guesses, now + others[i]);
        guess(guesses, others[i]);
        guess(guesses, -others[i]);
    }
    guess(guesses, 0);
    guess_extremes(guesses);
    VEC_EACH (uint32_t, part, parts) {
        if (solver->terms.items[*part].op == FLAT_LOOKUP) {
            guess_indices(solver, demand, &solver->terms.items[*part], guesses);
        }
    }
}

static bool holds_index(Indices list, uint32_t index) {
    VEC_EACH (uint32_t, item, list) {
        if (*item == index) {
            return true;
        }
    }
    return false;
}

/* The terms nearest to the demand, each followed by its latest unknown, however far down that is.
 */
static void list_parts(const Solver *solver, Indices *parts) {
    parts->items[parts->count++] = solver->terms.count - 1;
    for (uint32_t next = 0; next < parts->count; next++) {
        const SolverTerm *term = &solver->terms.items[parts->items[next]];
        uint32_t linked[] = {term->last_unknown, term->operands[0], term->operands[1],
                             term->operands[2]};
        for (size_t i = 0; i < COUNT_OF(linked) && parts->count < MOST_PARTS; i++) {
            if (linked[i] != NONE && !holds_index(*parts, linked[i])) {
                parts->items[parts->count++] = linked[i];
            }
        }
    }
}

/* Tries the guesses for the first of the unknowns, and gives each to those of its kind too. */
static bool try_guesses(Solver *solver, Indices parts, const uint32_t *unknowns, uint32_t count) {
    SolverTerm *terms = solver->terms.items;
    Guesses guesses = {.unknown = &terms[unknowns[0]]};
    list_guesses(solver, &VEC_LAST(solver->terms), parts, &guesses);
    IrValue before[MOST_UNKNOWNS];
    uint32_t earliest = unknowns[0];
    for (uint32_t i = 0; i < count; i++) {
        before[i] = terms[unknowns[i]].value;
        earliest = unknowns[i] < earliest ? unknowns[i] : earliest;
    }
    for (uint32_t next = 0; next < guesses.count; next++) {
        for (uint32_t i = 0; i < count; i++) {
            SolverTerm *unknown = &terms[unknowns[i]];
            if (unknown->type == guesses.unknown->type && unknown->op == guesses.unknown->op &&
                unknown->width == guesses.unknown->width) {
                unknown->value = guesses.values[next];
            }
        }
        if (recompute(solver, earliest)) {
            return true;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        terms[unknowns[i]].value = before[i];
    }
    recompute(solver, earliest);
    return false;
}

/* The last term is a demand that is not met. */
static bool find_values(Solver *solver) {
    uint32_t storage[MOST_PARTS];
    Indices parts = {storage, 0, MOST_PARTS};
    list_parts(solver, &parts);
    uint32_t unknowns[MOST_UNKNOWNS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < parts.count && count < MOST_UNKNOWNS; i++) {
        if (solver->terms.items[parts.items[i]].last_unknown == parts.items[i]) {
            unknowns[count] = parts.items[i];
            if (try_guesses(solver, parts, &unknowns[count++], 1)) {
                return true;
            }
        }
    }
    /* In `min(a, b) > 1` or `a * b == 4`, no one of them can do it alone. */
    return count > 1 && try_guesses(solver, parts, unknowns, count);
}

bool solver_demand(Solver *solver, uint32_t left, Orders orders, uint32_t right) {
    SolverTerm demand = {
        .op = FLAT_EQUAL, .operands = {left, right, NONE}, .demanded = orders, .type = &ir_bool};
    demand.last_unknown = last_unknown_of(solver, demand.operands);
    bool is_met = solver_compare(solver, left, right) & orders;
    if (demand.last_unknown == NONE) {
        return is_met;
    }
    add_term(solver, demand);
    if (!is_met && !find_values(solver)) {
        solver->terms.count--;
        return false;
    }
    return true;
}
