/* Expressions. Whatever C leaves undefined goes through a function of the runtime. */
#include "emit/c/emitter.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Well within the nesting of parentheses that compilers take. */
enum { DEEPEST_PART = 50 };

typedef struct Spelling {
    const char *for_int, *for_float; /* functions */
    const char *symbol;
} Spelling;

static const Spelling spellings[IR_SELECT + 1] = {
    [IR_NOT] = {.symbol = "!"},
    [IR_NEGATE] = {"t2_neg", NULL, "-"},
    [IR_COMPLEMENT] = {.symbol = "~"},
    [IR_ABS] = {"t2_abs", "t2_fabs", NULL},
    [IR_TO_INT] = {.for_float = "t2_to_int"},
    [IR_TO_FLOAT] = {.for_int = "t2_to_float"},
    [IR_ADD] = {"t2_add", "t2_fadd", NULL},
    [IR_SUBTRACT] = {"t2_sub", "t2_fsub", NULL},
    [IR_MULTIPLY] = {"t2_mul", "t2_fmul", NULL},
    [IR_DIVIDE] = {"t2_div", "t2_fdiv", NULL},
    [IR_REMAINDER] = {.for_int = "t2_mod"},
    [IR_SHIFT_LEFT] = {.for_int = "t2_shl"},
    [IR_SHIFT_RIGHT] = {.for_int = "t2_shr"},
    [IR_BIT_AND] = {.symbol = " & "},
    [IR_BIT_OR] = {.symbol = " | "},
    [IR_BIT_XOR] = {.symbol = " ^ "},
    [IR_MIN] = {"t2_min", "t2_fmin", NULL},
    [IR_MAX] = {"t2_max", "t2_fmax", NULL},
    [IR_EQUAL] = {.symbol = " == "},
    [IR_NOT_EQUAL] = {.symbol = " != "},
    [IR_LESS] = {.symbol = " < "},
    [IR_LESS_EQUAL] = {.symbol = " <= "},
    [IR_GREATER] = {.symbol = " > "},
    [IR_GREATER_EQUAL] = {.symbol = " >= "},
    [IR_AND] = {.symbol = " && "},
    [IR_OR] = {.symbol = " || "},
    [IR_SELECT] = {.symbol = " ? "},
};

static const char *c_float(Emitter *e, IrValue value) {
    if (!isfinite(value.f)) {
        /* One NaN for all, so that the output is the same on every processor. */
        uint32_t bits = isnan(value.f) ? 0x7FC00000U : (uint32_t)value.i;
        return arena_printf(e->arena, "t2_float_from_bits(0x%08XU)", bits);
    }
    const char *digits = NULL;
    for (int precision = FLT_DIG; precision <= FLT_DECIMAL_DIG; precision++) {
        digits = arena_printf(e->arena, "%.*g", precision, (double)value.f);
        if (strtof(digits, NULL) == value.f) {
            break;
        }
    }
    return spell(e->out, "%s%sF", digits, strpbrk(digits, ".e") ? "" : ".0");
}

const char *c_constant(Emitter *e, const IrType *type, IrValue value) {
    switch (type->kind) {
    case IR_TYPE_BOOL: return value.i ? "true" : "false";
    case IR_TYPE_FLOAT: return c_float(e, value);
    case IR_TYPE_ENUM:
        return spell(e->out, "%s_%s", c_type(e, type), type->members.items[value.i].text);
    case IR_TYPE_FOREIGN: return spell(e->out, "$_zero_%s()", type->name.text);
    case IR_TYPE_STRING:
        return spell(e->out, "%d /* %s */", value.i,
                     c_literal(e->arena, e->machine->strings.items[value.i]));
    default: return value.i == INT32_MIN ? "INT32_MIN" : spell(e->out, "%d", value.i);
    }
}

const char *c_mended(Emitter *e, const IrType *type, const char *value) {
    if (type->kind != IR_TYPE_ENUM) {
        return value;
    }
    return spell(e->out, "(%s)t2_member((int64_t)%s, %u)", c_type(e, type), value,
                 type->members.count);
}

const char *c_variable(Emitter *e, const IrVar *var) {
    switch (var->storage) {
    case IR_IN_MACHINE: return spell(e->out, "m->%s", c_member(e, var));
    case IR_IN_FRAME: return spell(e->out, "self->%s", c_member(e, var));
    case IR_IN_TEMPORARY: return c_member(e, var);
    case IR_IN_FIELD: return c_converted(e, var->type, spell(e->out, "ctx->%s", var->name.text));
    default: return spell(e->out, "call->%s", c_member(e, var));
    }
}

const char *c_converted(Emitter *e, const IrType *type, const char *value) {
    if (type->kind == IR_TYPE_ENUM || type->kind == IR_TYPE_FOREIGN) {
        return c_mended(e, type, value);
    }
    return spell(e->out, "(%s)%s", c_type(e, type), value);
}

static const char *function_for(const IrExpr *expr) {
    const Spelling *spelling = &spellings[expr->op];
    return expr->operands[0]->type == &ir_float ? spelling->for_float : spelling->for_int;
}

static void add_expr(Emitter *e, Text *text, const IrExpr *expr, uint32_t depth);

static void add_operand(Emitter *e, Text *text, const IrExpr *expr, uint32_t depth) {
    bool is_whole = ir_operand_count(expr->op) == 0 || function_for(expr);
    text_add(text, is_whole ? "" : "(");
    add_expr(e, text, expr, depth);
    text_add(text, is_whole ? "" : ")");
}

static void add_operation(Emitter *e, Text *text, const IrExpr *expr, uint32_t depth) {
    uint32_t count = ir_operand_count(expr->op);
    const char *function = function_for(expr);
    if (function) {
        text_add(text, function);
        for (uint32_t i = 0; i < count; i++) {
            text_add(text, i == 0 ? "(" : ", ");
            add_expr(e, text, expr->operands[i], depth + 1);
        }
        text_add_char(text, ')');
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0 || count == 1) {
            text_add(text, i == 2 ? " : " : spellings[expr->op].symbol);
        }
        add_operand(e, text, expr->operands[i], depth + 1);
    }
}

/* Recurses as deep as the expression, which the front end caps. An expression has no effects, so a
 * part can be worked out early. It has no initializer, which C++ would not let a goto pass. */
static void add_expr(Emitter *e, Text *text, const IrExpr *expr, uint32_t depth) {
    if (expr->op == IR_CONSTANT) {
        text_add(text, c_constant(e, expr->type, expr->value));
    } else if (expr->op == IR_READ) {
        text_add(text, c_variable(e, expr->var));
    } else if (expr->op == IR_DT) {
        text_add(text, "call->dt");
    } else if (depth < DEEPEST_PART) {
        add_operation(e, text, expr, depth);
    } else {
        const char *value = c_expr(e, expr);
        const char *part = spell(e->out, "part_%u", ++e->name_count);
        put(e->out, "%s %s;\n%s = %s;", c_type(e, expr->type), part, part, value);
        text_add(text, part);
    }
}

const char *c_expr(Emitter *e, const IrExpr *expr) {
    Text text = {.arena = e->arena};
    add_expr(e, &text, expr, 0);
    return text_string(&text);
}

static bool is_within(const IrExpr *expr, uint32_t depth) {
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        if (depth == 0 || !is_within(expr->operands[i], depth - 1)) {
            return false;
        }
    }
    return true;
}

bool is_shallow(const IrExpr *expr) {
    return is_within(expr, DEEPEST_PART);
}
