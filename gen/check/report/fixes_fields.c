/* Asks whether one value of a field can give all the outcomes that a cycle's tests have. If none
 * can, the cycle rests on the field's changing during the call. */
#include "check/report/fixes.h"

#include "base/unreachable.h"
#include "ir/operate.h"

#include <math.h>
#include <string.h>

enum { MOST_TESTS = 32, MOST_FIELDS = 8, MOST_CANDIDATES = 64 };

typedef struct FieldTests {
    const CycleStep *tests[MOST_TESTS];
    const IrVar *fields[MOST_FIELDS];
    IrValue candidates[MOST_CANDIDATES];
    uint32_t test_count, field_count, candidate_count;
    bool calls_game;
} FieldTests;

typedef struct MaybeValue {
    bool is_known;
    IrValue value;
} MaybeValue;

static bool is_from_game(const IrVar *var) {
    switch (var->storage) {
    case IR_IN_FIELD:
    case IR_IN_CONST_FIELD:
    case IR_IN_C_CONSTANT: return true;
    case IR_IN_MACHINE:
    case IR_IN_FRAME:
    case IR_IN_CALL:
    case IR_IN_TEMPORARY: return false;
    }
    UNREACHABLE();
}

/* These functions recurse as deep as the expression, which the front end caps. */

static void add_fields(FieldTests *found, const IrExpr *expr) {
    if (expr->op == IR_READ && is_from_game(expr->var)) {
        uint32_t at = 0;
        while (at < found->field_count && found->fields[at] != expr->var) {
            at++;
        }
        if (at == found->field_count && at < MOST_FIELDS) {
            found->fields[found->field_count++] = expr->var;
        }
    }
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        add_fields(found, expr->operands[i]);
    }
}

static void add_candidate(FieldTests *found, IrValue value) {
    if (found->candidate_count < MOST_CANDIDATES) {
        found->candidates[found->candidate_count++] = value;
    }
}

/* The value and its neighbours. */
static void add_candidates(FieldTests *found, const IrType *type, IrValue value) {
    add_candidate(found, value);
    if (type == &ir_float) {
        add_candidate(found, (IrValue){.f = nextafterf(value.f, INFINITY)});
        add_candidate(found, (IrValue){.f = nextafterf(value.f, -INFINITY)});
        return;
    }
    uint32_t count = type == &ir_bool ? 2 : type->members.count;
    for (int32_t step = -1; step <= 1; step += 2) {
        IrValue near = ir_operate(IR_ADD, &ir_int, value, (IrValue){.i = step});
        if (type == &ir_int || (uint32_t)near.i < count) {
            add_candidate(found, near);
        }
    }
}

static void add_constants(FieldTests *found, const IrType *type, const IrExpr *expr) {
    if (expr->op == IR_CONSTANT && expr->type == type) {
        add_candidates(found, type, expr->value);
    }
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        add_constants(found, type, expr->operands[i]);
    }
}

/* Arithmetic counts as unknown: the candidates would not cover its outcomes. */
static MaybeValue evaluate(const IrExpr *expr, const IrVar *field, IrValue value) {
    if (expr->op == IR_CONSTANT || expr->op == IR_READ) {
        return expr->op == IR_READ ? (MaybeValue){expr->var == field, value}
                                   : (MaybeValue){true, expr->value};
    }
    if (ir_expr_ops[expr->op].signature != IR_LOGICAL && !ir_is_comparison(expr->op)) {
        return (MaybeValue){0};
    }
    MaybeValue left = evaluate(expr->operands[0], field, value);
    MaybeValue right = expr->op == IR_NOT ? left : evaluate(expr->operands[1], field, value);
    if (expr->op == IR_AND || expr->op == IR_OR) {
        int32_t decisive = expr->op == IR_OR;
        if ((left.is_known && left.value.i == decisive) ||
            (right.is_known && right.value.i == decisive)) {
            return (MaybeValue){true, {.i = decisive}};
        }
    }
    return (MaybeValue){left.is_known && right.is_known,
                        ir_operate(expr->op, expr->operands[0]->type, left.value, right.value)};
}

static bool explains_tests(const FieldTests *found, const IrVar *field, IrValue value) {
    for (uint32_t i = 0; i < found->test_count; i++) {
        MaybeValue outcome = evaluate(found->tests[i]->instr->value, field, value);
        if (outcome.is_known && (outcome.value.i != 0) != found->tests[i]->holds) {
            return false;
        }
    }
    return true;
}

static bool some_number_explains_tests(FieldTests *found, const IrVar *field) {
    found->candidate_count = 0;
    add_candidates(found, field->type, (IrValue){0});
    for (uint32_t i = 0; i < found->test_count; i++) {
        add_constants(found, field->type, found->tests[i]->instr->value);
    }
    for (uint32_t i = 0; i < found->candidate_count; i++) {
        if (explains_tests(found, field, found->candidates[i])) {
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
    VEC_EACH (const IrFunction *const, function, machine->functions) {
        if (assigns(&(*function)->code, field)) {
            return true;
        }
    }
    VEC_EACH (const IrState *const, state, machine->states) {
        for (uint32_t i = 0; i < ir_code_count(*state); i++) {
            if (assigns(ir_state_code(*state, i), field)) {
                return true;
            }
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
        arena_printf(advisor->arena, "field %s %s;",
                     field->width ? field->width->name : field->type->name.text, field->name.text);
    if (strncmp(line.source->text + line.offset, alone, strlen(alone)) == 0) {
        diag_fix(advisor->message, line, "const ", "%s", text);
    } else {
        diag_help(advisor->message, "%s", text);
    }
}

static FieldTests find_field_tests(CycleSteps steps) {
    FieldTests found = {0};
    VEC_EACH (const CycleStep, step, steps) {
        IrOp op = step->kind == STEP_INSTR ? step->instr->op : IR_END;
        found.calls_game |= op == IR_CALL;
        if (finding_op_is_test(op) && found.test_count < MOST_TESTS) {
            found.tests[found.test_count++] = step;
            add_fields(&found, step->instr->value);
        }
    }
    return found;
}

void suggest_for_fields(const Advisor *advisor) {
    FieldTests found = find_field_tests(advisor->round->steps);
    for (uint32_t i = 0; i < found.field_count; i++) {
        const IrVar *field = found.fields[i];
        if (some_number_explains_tests(&found, field)) {
            continue;
        }
        if (field->type == &ir_float && explains_tests(&found, field, (IrValue){.f = NAN})) {
            diag_help(advisor->message,
                      "if '%s' is NaN, every comparison with it fails: turn one round, as from "
                      "'a >= b' to '!(a < b)', so that NaN passes it",
                      field->name.text);
        } else if (field->storage == IR_IN_FIELD && found.calls_game &&
                   !is_assigned(advisor->machine, field)) {
            suggest_const(advisor, field);
        }
    }
}
