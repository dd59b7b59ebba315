/* Expressions. Whatever C leaves undefined goes through a function of the runtime. */
#include "emit/c/expr.h"

#include "base/unreachable.h"
#include "emit/c/fields.h"
#include "emit/c/foregone.h"
#include "emit/c/names.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Well within the nesting of parentheses that compilers take. */
enum { DEEPEST_PART = 50 };

enum { FULL_TABLE_LINE = 72 }; /* characters */

typedef struct OperatorSpelling {
    const char *for_int, *for_float; /* functions */
    const char *symbol;
} OperatorSpelling;

static OperatorSpelling spelling_of(IrExprOp op) {
    switch (op) {
    case IR_NOT: return (OperatorSpelling){.symbol = "!"};
    case IR_NEGATE: return (OperatorSpelling){"t2_neg", NULL, "-"};
    case IR_COMPLEMENT: return (OperatorSpelling){.symbol = "~"};
    case IR_ABS: return (OperatorSpelling){"t2_abs", "t2_fabs", NULL};
    case IR_TO_INT: return (OperatorSpelling){.for_float = "t2_to_int"};
    case IR_TO_FLOAT: return (OperatorSpelling){.for_int = "t2_to_float"};
    case IR_ADD: return (OperatorSpelling){"t2_add", "t2_fadd", NULL};
    case IR_SUBTRACT: return (OperatorSpelling){"t2_sub", "t2_fsub", NULL};
    case IR_MULTIPLY: return (OperatorSpelling){"t2_mul", "t2_fmul", NULL};
    case IR_DIVIDE: return (OperatorSpelling){"t2_div", "t2_fdiv", NULL};
    case IR_REMAINDER: return (OperatorSpelling){.for_int = "t2_mod"};
    case IR_SHIFT_LEFT: return (OperatorSpelling){.for_int = "t2_shl"};
    case IR_SHIFT_RIGHT: return (OperatorSpelling){.for_int = "t2_shr"};
    case IR_BIT_AND: return (OperatorSpelling){.symbol = " & "};
    case IR_BIT_OR: return (OperatorSpelling){.symbol = " | "};
    case IR_BIT_XOR: return (OperatorSpelling){.symbol = " ^ "};
    case IR_MIN: return (OperatorSpelling){"t2_min", "t2_fmin", NULL};
    case IR_MAX: return (OperatorSpelling){"t2_max", "t2_fmax", NULL};
    case IR_EQUAL: return (OperatorSpelling){.symbol = " == "};
    case IR_NOT_EQUAL: return (OperatorSpelling){.symbol = " != "};
    case IR_LESS: return (OperatorSpelling){.symbol = " < "};
    case IR_LESS_EQUAL: return (OperatorSpelling){.symbol = " <= "};
    case IR_GREATER: return (OperatorSpelling){.symbol = " > "};
    case IR_GREATER_EQUAL: return (OperatorSpelling){.symbol = " >= "};
    case IR_AND: return (OperatorSpelling){.symbol = " && "};
    case IR_OR: return (OperatorSpelling){.symbol = " || "};
    case IR_SELECT: return (OperatorSpelling){.symbol = " ? "};
    case IR_TO_ORDINAL: return (OperatorSpelling){.symbol = "(int32_t)"};
    case IR_TO_MEMBER:
    case IR_LOOKUP: /* see add_operation */
    case IR_CONSTANT:
    case IR_READ:
    case IR_DT: break; /* see add_expr */
    }
    UNREACHABLE();
}

/* One NaN for all, so that the output is the same on every processor. */
static const char *c_float_bits(Emitter *e, IrValue value) {
    return arena_printf(e->arena, "0x%08XU", isnan(value.f) ? 0x7FC00000U : (uint32_t)value.i);
}

static const char *c_float(Emitter *e, IrValue value) {
    if (!isfinite(value.f)) {
        return spell(e->out, "t2_float_from_bits(%s)", c_float_bits(e, value));
    }
    const char *digits = NULL;
    for (int precision = FLT_DIG; precision <= FLT_DECIMAL_DIG; precision++) {
        digits = arena_printf(e->arena, "%.*g", precision, (double)value.f);
        /* A compiler with excess precision rounds twice, and must come to the same. */
        if (strtof(digits, NULL) == value.f && (float)strtod(digits, NULL) == value.f) {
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
    case IR_TYPE_INT: return value.i == INT32_MIN ? "INT32_MIN" : spell(e->out, "%d", value.i);
    }
    UNREACHABLE();
}

/* Of two constants with one name, such as a trait's parameter, only the first is given it. */
static const char *c_named_constant(Emitter *e, const IrExpr *expr) {
    const char *name = expr->spelling;
    if (name && (expr->type == &ir_int || expr->type == &ir_bool ||
                 (expr->type == &ir_float && isfinite(expr->value.f)))) {
        uint32_t number = map_add(e->arena, &e->constant_names, name, strlen(name), NULL);
        if (number == e->constants.count) {
            VEC_PUSH(e->arena, e->constants, expr);
        }
        const IrExpr *first = e->constants.items[number];
        if (first->type == expr->type && first->value.i == expr->value.i) {
            return spell(e->out, "$_const_%s", name);
        }
    }
    return c_constant(e, expr->type, expr->value);
}

void emit_constants(Emitter *e) {
    VEC_EACH (const IrExpr *const, constant, e->constants) {
        const IrType *type = (*constant)->type;
        put(e->out, "static const %s $_const_%s = %s;", c_type(e, type), (*constant)->spelling,
            c_constant(e, type, (*constant)->value));
    }
    put_gap(e->out);
}

const char *c_variable(Emitter *e, const IrVar *var) {
    if (e->is_in_bookmark[var->id]) {
        return spell(e->out, "bookmark->%s", c_member(e, var));
    }
    switch (var->storage) {
    case IR_IN_MACHINE: return spell(e->out, "m->%s", c_member(e, var));
    case IR_IN_FRAME:
        return e->layout.storage.is_brief[var->id]
                   ? c_member(e, var)
                   : spell(e->out, "%s->%s", c_frame_pointer(e, var->state), c_member(e, var));
    case IR_IN_TEMPORARY: return c_member(e, var);
    case IR_IN_FIELD: return c_field(e, var);
    case IR_IN_CALL:
    case IR_IN_CONST_FIELD:
    case IR_IN_C_CONSTANT: return spell(e->out, "call->%s", c_member(e, var));
    }
    UNREACHABLE();
}

const char *c_read(Emitter *e, const IrVar *var) {
    if (e->layout.storage.widths[var->id] && var->type->kind == IR_TYPE_ENUM) {
        return spell(e->out, "(%s)%s", c_type(e, var->type), c_variable(e, var));
    }
    return c_variable(e, var);
}

const char *c_assignment(Emitter *e, const IrVar *var, const char *value) {
    const IrWidth *width = e->layout.storage.widths[var->id];
    if (!width) {
        return spell(e->out, "%s = %s", c_variable(e, var), value);
    }
    bool is_word = !strpbrk(value, " (");
    return spell(e->out, is_word ? "%s = (%s)%s" : "%s = (%s)(%s)", c_variable(e, var), width->name,
                 value);
}

const char *c_passed(Emitter *e, const IrVar *parameter) {
    return spell(e->out, "call->arguments.s_%s.%s", c_state_word(e, parameter->state),
                 c_member(e, parameter));
}

/* C has no constant for an infinity or a NaN, so a table with one holds its floats as bits. */
static bool holds_bits(const IrTable *table) {
    for (uint32_t i = 0; table->item_type == &ir_float && i < table->items.count; i++) {
        if (!isfinite(table->items.items[i].f)) {
            return true;
        }
    }
    return false;
}

void emit_table(Emitter *e, const IrTable *table) {
    bool is_bits = holds_bits(table);
    put(e->out, "static const %s $_table_%s[%u] = {",
        is_bits ? "uint32_t" : c_type(e, table->item_type), table->name.text, table->items.count);
    Text line = {.arena = e->arena};
    VEC_EACH (const IrValue, item, table->items) {
        text_add(&line, line.length > 0 ? " " : "");
        text_add(&line, is_bits ? c_float_bits(e, *item) : c_constant(e, table->item_type, *item));
        text_add_char(&line, ',');
        if (line.length > FULL_TABLE_LINE || item == &VEC_LAST(table->items)) {
            put(e->out, "%s", text_string(&line));
            text_truncate(&line, 0);
        }
    }
    put(e->out, "};\n");
}

static const char *function_for(const IrExpr *expr) {
    OperatorSpelling spelling = spelling_of(expr->op);
    return expr->operands[0]->type == &ir_float ? spelling.for_float : spelling.for_int;
}

static void add_expr(Emitter *e, Text *text, const IrExpr *expr, uint32_t depth);

/* With excess precision, C lets 0.1F stand for a long double until it is cast, assigned or passed.
 * Small multiples of a quarter are exact as they are written. */
static bool needs_rounding(const IrExpr *expr) {
    if (expr->op != IR_CONSTANT || expr->type != &ir_float || !isfinite(expr->value.f)) {
        return false;
    }
    return fabsf(expr->value.f) > 10000 || fmodf(expr->value.f, 0.25F) != 0;
}

static void add_operand(Emitter *e, Text *text, const IrExpr *expr, uint32_t depth) {
    bool is_whole = ir_operand_count(expr->op) == 0 || expr->op == IR_LOOKUP ||
                    expr->op == IR_TO_MEMBER || function_for(expr);
    text_add(text, needs_rounding(expr) ? "(float)" : "");
    text_add(text, is_whole ? "" : "(");
    add_expr(e, text, expr, depth);
    text_add(text, is_whole ? "" : ")");
}

/* A narrow member that is the operand of a symbol would bring its own type along. A compiler warns
 * of what that type decides, and takes a uint16_t for unsigned where an int has 16 bits. Neither
 * can happen in a comparison with a constant that is well within the type. */
static bool needs_widening(const Emitter *e, const IrExpr *operation, uint32_t index) {
    const IrExpr *operand = operation->operands[index];
    const IrWidth *width =
        operand->op == IR_READ ? e->layout.storage.widths[operand->var->id] : NULL;
    if (!width || operand->type->kind == IR_TYPE_ENUM) {
        return false;
    }
    const IrExpr *other = operation->operands[1];
    if (!ir_is_comparison(operation->op) || other->op != IR_CONSTANT) {
        return true;
    }
    bool can_fail_at_least = operation->op != IR_LESS && operation->op != IR_GREATER_EQUAL;
    return other->value.i >= width->most || other->value.i <= width->least - can_fail_at_least;
}

/* An enum stays an int here: its own type may be unsigned, which would give it away again. */
static void add_hidden(Emitter *e, Text *text, const IrExpr *expr, uint32_t depth) {
    text_add(text, expr->type == &ir_bool ? "(bool)t2_as_is(" : "t2_as_is(");
    text_add(text, expr->type == &ir_int ? "" : "(int32_t)");
    (expr->type == &ir_int ? add_expr : add_operand)(e, text, expr, depth);
    text_add_char(text, ')');
}

/* An enum is always one of its members, and so needs no clamping. */
static void add_lookup(Emitter *e, Text *text, const IrExpr *expr, uint32_t depth) {
    const IrTable *table = expr->lookup.table;
    bool is_bits = holds_bits(table);
    bool is_clamped = table->index_type == &ir_int;
    text_add(text, spell(e->out, "%s$_table_%s[%s", is_bits ? "t2_float_from_bits(" : "",
                         table->name.text, is_clamped ? "t2_nearest(" : ""));
    add_expr(e, text, expr->lookup.index, depth + 1);
    text_add(text, is_clamped ? spell(e->out, ", %u)]", table->items.count) : "]");
    text_add(text, is_bits ? ")" : "");
}

static void add_operation(Emitter *e, Text *text, const IrExpr *expr, uint32_t depth) {
    if (expr->op == IR_LOOKUP) {
        add_lookup(e, text, expr, depth);
        return;
    }
    if (expr->op == IR_TO_MEMBER) {
        text_add(text, spell(e->out, "(%s)t2_member(", c_type(e, expr->type)));
        add_expr(e, text, expr->operands[0], depth + 1);
        text_add(text, spell(e->out, ", %u)", expr->type->members.count));
        return;
    }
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
            text_add(text, i == 2 ? " : " : spelling_of(expr->op).symbol);
        }
        bool is_hidden = needs_widening(e, expr, i) || gives_away(expr, i);
        bool meets_hidden_enum = ir_is_comparison(expr->op) &&
                                 expr->operands[i]->type->kind == IR_TYPE_ENUM &&
                                 gives_away(expr, 1 - i);
        text_add(text, meets_hidden_enum ? "(int32_t)" : "");
        (is_hidden ? add_hidden : add_operand)(e, text, expr->operands[i], depth + 1);
    }
}

/* Recurses as deep as the expression, which the front end caps. An expression has no effects, so a
 * part can be worked out early. It has no initializer, which C++ would not let a goto pass. */
static void add_expr(Emitter *e, Text *text, const IrExpr *expr, uint32_t depth) {
    if (expr->op == IR_CONSTANT) {
        text_add(text, c_named_constant(e, expr));
    } else if (expr->op == IR_READ) {
        text_add(text, c_read(e, expr->var));
    } else if (expr->op == IR_DT) {
        text_add(text, "call->dt");
    } else if (depth < DEEPEST_PART) {
        add_operation(e, text, expr, depth);
    } else {
        const char *value = c_expr(e, expr);
        const char *part = spell(e->out, "t2_part_%u", ++e->name_count);
        put(e->out, "%s %s;\n%s = %s;", c_type(e, expr->type), part, part, value);
        text_add(text, part);
    }
}

const char *c_expr(Emitter *e, const IrExpr *expr) {
    Text text = {.arena = e->arena};
    add_expr(e, &text, expr, 0);
    return text_string(&text);
}

const char *c_rounded_expr(Emitter *e, const IrExpr *expr) {
    return needs_rounding(expr) ? spell(e->out, "(float)%s", c_expr(e, expr)) : c_expr(e, expr);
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
