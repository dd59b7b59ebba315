#include "sema/types.h"

#include "sema/code.h"
#include "syntax/parser.h"

#include <string.h>

typedef enum Takes {
    TAKES_BOOLS,
    TAKES_INTS,
    TAKES_NUMBERS,
    TAKES_ORDERED,
    TAKES_COMPARABLES
} Takes;

static const struct {
    IrExprOp op;
    Takes takes;
} operators[] = {
    [AST_OP_NOT] = {IR_NOT, TAKES_BOOLS},
    [AST_OP_NEGATE] = {IR_NEGATE, TAKES_NUMBERS},
    [AST_OP_PLUS] = {IR_ADD, TAKES_NUMBERS},
    [AST_OP_COMPLEMENT] = {IR_COMPLEMENT, TAKES_INTS},
    [AST_OP_ADD] = {IR_ADD, TAKES_NUMBERS},
    [AST_OP_SUBTRACT] = {IR_SUBTRACT, TAKES_NUMBERS},
    [AST_OP_MULTIPLY] = {IR_MULTIPLY, TAKES_NUMBERS},
    [AST_OP_DIVIDE] = {IR_DIVIDE, TAKES_NUMBERS},
    [AST_OP_REMAINDER] = {IR_REMAINDER, TAKES_INTS},
    [AST_OP_SHIFT_LEFT] = {IR_SHIFT_LEFT, TAKES_INTS},
    [AST_OP_SHIFT_RIGHT] = {IR_SHIFT_RIGHT, TAKES_INTS},
    [AST_OP_BIT_AND] = {IR_BIT_AND, TAKES_INTS},
    [AST_OP_BIT_OR] = {IR_BIT_OR, TAKES_INTS},
    [AST_OP_BIT_XOR] = {IR_BIT_XOR, TAKES_INTS},
    [AST_OP_EQUAL] = {IR_EQUAL, TAKES_COMPARABLES},
    [AST_OP_NOT_EQUAL] = {IR_NOT_EQUAL, TAKES_COMPARABLES},
    [AST_OP_LESS] = {IR_LESS, TAKES_ORDERED},
    [AST_OP_LESS_EQUAL] = {IR_LESS_EQUAL, TAKES_ORDERED},
    [AST_OP_GREATER] = {IR_GREATER, TAKES_ORDERED},
    [AST_OP_GREATER_EQUAL] = {IR_GREATER_EQUAL, TAKES_ORDERED},
    [AST_OP_AND] = {IR_AND, TAKES_BOOLS},
    [AST_OP_OR] = {IR_OR, TAKES_BOOLS},
};

static const struct {
    const char *name;
    IrExprOp op;
} built_ins[] = {
    {"abs", IR_ABS}, {"min", IR_MIN}, {"max", IR_MAX}, {"int", IR_TO_INT}, {"float", IR_TO_FLOAT},
};

static const Operand nothing = {0};

static bool is_number(const IrType *type) {
    return type == &ir_int || type == &ir_float;
}

Operand combine(Sema *sema, IrExprOp op, const IrType *type, Operand first, Operand second,
                Operand third) {
    return (Operand){
        .expr = new_operation(sema, op, type, first.expr, second.expr, third.expr),
        .spoilt_by = first.spoilt_by | second.spoilt_by | third.spoilt_by,
        .is_stand_in = first.is_stand_in || second.is_stand_in || third.is_stand_in,
    };
}

static Operand widen(Sema *sema, Operand operand) {
    return combine(sema, IR_TO_FLOAT, &ir_float, operand, nothing, nothing);
}

static void suggest_conversion(Sema *sema, Diagnostic *error, Span span, const IrType *from,
                               const IrType *to) {
    const char *text = sema_quote(sema, span);
    const char *enclosed = strpbrk(text, "&|^?") ? arena_printf(sema->scratch, "(%s)", text) : text;
    if (from == &ir_float && to == &ir_int) {
        diag_fix(error, span, arena_printf(sema->scratch, "int(%s)", text),
                 "to drop the fraction, say so");
    } else if (is_number(from) && to == &ir_bool) {
        bool is_digit = strcmp(text, "0") == 0 || strcmp(text, "1") == 0;
        const char *word = text[0] == '0' ? "false" : "true";
        diag_fix(error, span, is_digit ? word : arena_printf(sema->scratch, "%s != 0", enclosed),
                 "a number is not true or false by itself");
    } else if (from == &ir_bool && is_number(to)) {
        diag_fix(error, span, arena_printf(sema->scratch, "(%s ? 1 : 0)", enclosed),
                 "choose a number for each case");
    } else if (from == &ir_int && to->kind == IR_TYPE_ENUM) {
        diag_help(error, "name a member, such as '%s.%s'", to->name.text,
                  to->members.items[0].text);
        diag_fix(error, span, arena_printf(sema->scratch, "%s(%s)", to->name.text, text),
                 "or take the member with that number");
    } else if (from->kind == IR_TYPE_ENUM && is_number(to)) {
        diag_fix(error, span, arena_printf(sema->scratch, "int(%s)", text),
                 "take the member's number");
    }
}

Operand convert(Sema *sema, Operand operand, const IrType *type, Span span, const char *role,
                const char *name) {
    if (!operand.expr || !type) {
        return nothing;
    }
    const IrType *given = operand.expr->type;
    if (given == type) {
        return operand;
    }
    if (given == &ir_int && type == &ir_float) {
        return widen(sema, operand);
    }
    const char *subject = name ? arena_printf(sema->scratch, "%s '%s'", role, name) : role;
    Diagnostic *error = sema_error(sema, span, "type-mismatch", "%s must be '%s', not '%s'",
                                   subject, type->name.text, given->name.text);
    if (span.source->text[span.offset + span.length - 1] != '=') {
        suggest_conversion(sema, error, span, given, type);
    }
    return nothing;
}

bool unify(Sema *sema, Operand *left, Operand *right) {
    if (left->expr->type == &ir_int && right->expr->type == &ir_float) {
        *left = widen(sema, *left);
    } else if (left->expr->type == &ir_float && right->expr->type == &ir_int) {
        *right = widen(sema, *right);
    }
    return left->expr->type == right->expr->type;
}

static bool is_pointer(const IrType *type) {
    const char *star = strrchr(type->c_type, '*');
    return star && star[1 + strspn(star + 1, " ")] == '\0';
}

static bool accepts(Takes takes, const IrType *type) {
    switch (takes) {
    case TAKES_BOOLS: return type == &ir_bool;
    case TAKES_INTS: return type == &ir_int;
    case TAKES_NUMBERS: return is_number(type);
    case TAKES_ORDERED: return is_number(type) || type->kind == IR_TYPE_ENUM;
    case TAKES_COMPARABLES: return type->kind != IR_TYPE_FOREIGN || is_pointer(type);
    }
    UNREACHABLE();
}

static bool check_operand(Sema *sema, const char *spelling, Takes takes, Span span,
                          const IrType *type) {
    static const char *const wanted[] = {"'bool'", "'int'", "'int' or 'float'",
                                         "'int', 'float' or an enum"};
    if (accepts(takes, type)) {
        return true;
    }
    if (type->kind == IR_TYPE_FOREIGN) {
        diag_help(sema_error(sema, span, "type-mismatch", "'%s' does not apply to the C type '%s'",
                             spelling, type->name.text),
                  "%s",
                  takes == TAKES_COMPARABLES
                      ? "only a C type whose text ends in '*' can be compared; let a query compare "
                        "any other"
                      : "a spec only stores such a value and passes it on; let a query work on it");
        return false;
    }
    Diagnostic *error = sema_error(sema, span, "type-mismatch", "'%s' takes %s, not '%s'", spelling,
                                   wanted[takes], type->name.text);
    if (takes == TAKES_BOOLS && is_number(type)) {
        diag_help(error, "compare the number with 0");
    } else if (type->kind == IR_TYPE_ENUM && takes != TAKES_BOOLS) {
        diag_help(error, "'int(member)' is a member's number, and '%s(number)' turns it back",
                  type->name.text);
    } else if (type == &ir_bool && strchr("&|^", spelling[0])) {
        diag_help(error, "between two bools, write '%s'; '%s' binds less tightly than a comparison",
                  spelling[0] == '&'   ? "&&"
                  : spelling[0] == '|' ? "||"
                                       : "!=",
                  spelling);
    }
    return false;
}

Operand apply_unary(Sema *sema, AstOperator op, Span op_span, Operand operand) {
    if (!operand.expr || !check_operand(sema, ast_operator_spelling(op), operators[op].takes,
                                        op_span, operand.expr->type)) {
        return nothing;
    }
    if (op == AST_OP_PLUS) {
        return operand;
    }
    return combine(sema, operators[op].op, operand.expr->type, operand, nothing, nothing);
}

Operand apply_binary(Sema *sema, AstOperator op, Span op_span, Operand left, Operand right) {
    const char *spelling = ast_operator_spelling(op);
    Takes takes = operators[op].takes;
    if (!left.expr || !right.expr ||
        !check_operand(sema, spelling, takes, op_span, left.expr->type) ||
        !check_operand(sema, spelling, takes, op_span, right.expr->type)) {
        return nothing;
    }
    if (!unify(sema, &left, &right)) {
        sema_error(sema, op_span, "type-mismatch", "'%s' cannot compare '%s' with '%s'", spelling,
                   left.expr->type->name.text, right.expr->type->name.text);
        return nothing;
    }
    const IrType *type = ir_is_comparison(operators[op].op) ? &ir_bool : left.expr->type;
    return combine(sema, operators[op].op, type, left, right, nothing);
}

/* IR_CONSTANT if there is none. */
static IrExprOp built_in_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(built_ins); i++) {
        if (strcmp(name, built_ins[i].name) == 0) {
            return built_ins[i].op;
        }
    }
    return IR_CONSTANT;
}

uint32_t built_in_arity(const char *name) {
    return ir_operand_count(built_in_named(name));
}

Operand apply_built_in(Sema *sema, const AstCall *call, const Operand *arguments) {
    IrExprOp op = built_in_named(call->name.text);
    if (op == IR_TO_INT && arguments[0].expr && arguments[0].expr->type->kind == IR_TYPE_ENUM) {
        return combine(sema, IR_TO_ORDINAL, &ir_int, arguments[0], nothing, nothing);
    }
    for (uint32_t i = 0; i < ir_operand_count(op); i++) {
        if (!arguments[i].expr ||
            !check_operand(sema, call->name.text, TAKES_NUMBERS, call->arguments.items[i]->span,
                           arguments[i].expr->type)) {
            return nothing;
        }
    }
    Operand first = arguments[0];
    Operand second = nothing;
    if (op == IR_TO_INT || op == IR_TO_FLOAT) {
        const IrType *type = op == IR_TO_INT ? &ir_int : &ir_float;
        return first.expr->type == type ? first : combine(sema, op, type, first, nothing, nothing);
    }
    if (op != IR_ABS) {
        second = arguments[1];
        unify(sema, &first, &second);
    }
    return combine(sema, op, first.expr->type, first, second, nothing);
}
