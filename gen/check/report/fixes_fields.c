/* Asks whether one value of a field can give all the outcomes that a cycle's tests have. If none
 * can, the cycle rests on the field's changing during the call. */
#include "check/report/fixes.h"
#include "ir/operate.h"

#include <math.h>
#include <string.h>

enum { MOST_TESTS = 32, MOST_FIELDS = 8, MOST_CANDIDATES = 64 };

typedef struct Inquiry {
    const Step *tests[MOST_TESTS];
    const IrVar *fields[MOST_FIELDS];
    IrValue candidates[MOST_CANDIDATES];
    uint32_t test_count, field_count, candidate_count;
    bool calls_game;
} Inquiry;

typedef struct Guess {
    bool is_known;
    IrValue value;
} Guess;

/* These functions recurse as deep as the expression, which the front end caps. */

static void add_fields(Inquiry *inquiry, const IrExpr *expr) {
    if (expr->op == IR_READ && expr->var->storage >= IR_IN_FIELD) {
        uint32_t at = 0;
        while (at < inquiry->field_count && inquiry->fields[at] != expr->var) {
            at++;
        }
        if (at == inquiry->field_count && at < MOST_FIELDS) {
            inquiry->fields[inquiry->field_count++] = expr->var;
        }
    }
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        add_fields(inquiry, expr->operands[i]);
    }
}

static void add_candidate(Inquiry *inquiry, IrValue value) {
    if (inquiry->candidate_count < MOST_CANDIDATES) {
        inquiry->candidates[inquiry->candidate_count++] = value;
    }
}

/* The value and its neighbours. */
static void add_candidates(Inquiry *inquiry, const IrType *type, IrValue value) {
    add_candidate(inquiry, value);
    if (type == &ir_float) {
        add_candidate(inquiry, (IrValue){.f = nextafterf(value.f, INFINITY)});
        add_candidate(inquiry, (IrValue){.f = nextafterf(value.f, -INFINITY)});
        return;
    }
    uint32_t count = type == &ir_bool ? 2 : type->members.count;
    for (int32_t step = -1; step <= 1; step += 2) {
        IrValue near = ir_operate(IR_ADD, &ir_int, value, (IrValue){.i = step});
        if (type == &ir_int || (uint32_t)near.i < count) {
            add_candidate(inquiry, near);
        }
    }
}

static void add_constants(Inquiry *inquiry, const IrType *type, const IrExpr *expr) {
    if (expr->op == IR_CONSTANT && expr->type == type) {
        add_candidates(inquiry, type, expr->value);
    }
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        add_constants(inquiry, type, expr->operands[i]);
    }
}

/* Arithmetic counts as unknown: the candidates would not cover its outcomes. */
static Guess evaluate(const IrExpr *expr, const IrVar *field, IrValue value) {
    if (expr->op == IR_CONSTANT || expr->op == IR_READ) {
        return expr->op == IR_READ ? (Guess){expr->var == field, value}
                                   : (Guess){true, expr->value};
    }
    if (expr->op != IR_NOT && (expr->op < IR_EQUAL || expr->op > IR_OR)) {
        return (Guess){0};
    }
    Guess left = evaluate(expr->operands[0], field, value);
    Guess right = expr->op == IR_NOT ? left : evaluate(expr->operands[1], field, value);
    if (expr->op == IR_AND || expr->op == IR_OR) {
        int32_t decisive = expr->op == IR_OR;
        if ((left.is_known && left.value.i == decisive) ||
            (right.is_known && right.value.i == decisive)) {
            return (Guess){true, {.i = decisive}};
        }
    }
    return (Guess){left.is_known && right.is_known,
                   ir_operate(expr->op, expr->operands[0]->type, left.value, right.value)};
}

static bool explains_tests(const Inquiry *inquiry, const IrVar *field, IrValue value) {
    for (uint32_t i = 0; i < inquiry->test_count; i++) {
        Guess outcome = evaluate(inquiry->tests[i]->instr->value, field, value);
        if (outcome.is_known && (outcome.value.i != 0) != inquiry->tests[i]->holds) {
            return false;
        }
    }
    return true;
}

static bool some_number_explains_tests(Inquiry *inquiry, const IrVar *field) {
    inquiry->candidate_count = 0;
    add_candidates(inquiry, field->type, (IrValue){0});
    for (uint32_t i = 0; i < inquiry->test_count; i++) {
        add_constants(inquiry, field->type, inquiry->tests[i]->instr->value);
    }
    for (uint32_t i = 0; i < inquiry->candidate_count; i++) {
        if (explains_tests(inquiry, field, inquiry->candidates[i])) {
            return true;
        }
    }
    return false;
}

static bool assigns(const IrCode *code, const IrVar *field) {
    VEC_EACH (const IrInstr, instr, code->instrs) {
        if (instr->target == field) {
            return true;
        }
    }
    return false;
}

static bool is_assigned(const IrMachine *machine, const IrVar *field) {
    VEC_EACH (const IrState *const, state, machine->states) {
        bool found = assigns(&(*state)->body, field);
        VEC_EACH (const IrHandler *const, handler, (*state)->handlers) {
            found |= assigns(&(*handler)->code, field);
        }
        if (found) {
            return true;
        }
    }
    return false;
}

static void suggest_const(const Advisor *advisor, const IrVar *field) {
    const char *text = arena_printf(
        advisor->arena,
        "an action or a query may change '%s' between these tests; a 'const field' holds still",
        field->name.text);
    Span line = span_end(span_indent(field->name.span));
    const char *alone =
        arena_printf(advisor->arena, "field %s %s;", field->type->name.text, field->name.text);
    if (strncmp(line.source->text + line.offset, alone, strlen(alone)) == 0) {
        diag_fix(advisor->message, line, "const ", "%s", text);
    } else {
        diag_help(advisor->message, "%s", text);
    }
}

static Inquiry inquiry_into(Steps steps) {
    Inquiry inquiry = {0};
    VEC_EACH (const Step, step, steps) {
        IrOp op = step->kind == STEP_INSTR ? step->instr->op : IR_END;
        inquiry.calls_game |= op == IR_CALL;
        if ((op == IR_IF || op == IR_WHILE || op == IR_GUARD) && inquiry.test_count < MOST_TESTS) {
            inquiry.tests[inquiry.test_count++] = step;
            add_fields(&inquiry, step->instr->value);
        }
    }
    return inquiry;
}

void suggest_for_fields(const Advisor *advisor) {
    Inquiry inquiry = inquiry_into(advisor->round->steps);
    for (uint32_t i = 0; i < inquiry.field_count; i++) {
        const IrVar *field = inquiry.fields[i];
        if (some_number_explains_tests(&inquiry, field)) {
            continue;
        }
        if (field->type == &ir_float && explains_tests(&inquiry, field, (IrValue){.f = NAN})) {
            diag_help(advisor->message,
                      "if '%s' is NaN, every comparison with it fails: turn one round, as from "
                      "'a >= b' to '!(a < b)', so that NaN passes it",
                      field->name.text);
        } else if (field->storage == IR_IN_FIELD && inquiry.calls_game &&
                   !is_assigned(advisor->machine, field)) {
            suggest_const(advisor, field);
        }
    }
}
