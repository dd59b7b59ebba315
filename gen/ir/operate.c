#include "ir/operate.h"

#include "base/unreachable.h"
#include "parts/floats.h"

static IrValue operate_on_floats(IrExprOp op, float a, float b) {
    switch (op) {
    case IR_NEGATE: return (IrValue){.f = -a};
    case IR_ABS: return (IrValue){.f = t2_fabs(a)};
    case IR_ADD: return (IrValue){.f = t2_fadd(a, b)};
    case IR_SUBTRACT: return (IrValue){.f = t2_fsub(a, b)};
    case IR_MULTIPLY: return (IrValue){.f = t2_fmul(a, b)};
    case IR_DIVIDE: return (IrValue){.f = t2_fdiv(a, b)};
    case IR_MIN: return (IrValue){.f = t2_fmin(a, b)};
    case IR_MAX: return (IrValue){.f = t2_fmax(a, b)};
    case IR_EQUAL: return (IrValue){.i = a == b};
    case IR_NOT_EQUAL: return (IrValue){.i = a != b};
    case IR_LESS: return (IrValue){.i = a < b};
    case IR_LESS_EQUAL: return (IrValue){.i = a <= b};
    case IR_GREATER: return (IrValue){.i = a > b};
    case IR_GREATER_EQUAL: return (IrValue){.i = a >= b};
    case IR_TO_INT: return (IrValue){.i = t2_to_int(a)};
    case IR_CONSTANT:
    case IR_READ:
    case IR_DT:
    case IR_NOT:
    case IR_COMPLEMENT:
    case IR_TO_FLOAT:
    case IR_TO_ORDINAL:
    case IR_TO_MEMBER:
    case IR_LOOKUP:
    case IR_REMAINDER:
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT:
    case IR_BIT_AND:
    case IR_BIT_OR:
    case IR_BIT_XOR:
    case IR_AND:
    case IR_OR:
    case IR_SELECT: break;
    }
    UNREACHABLE();
}

static int32_t operate_on_ints(IrExprOp op, int32_t a, int32_t b) {
    switch (op) {
    case IR_NOT: return !a;
    case IR_NEGATE: return t2_neg(a);
    case IR_COMPLEMENT: return ~a;
    case IR_TO_ORDINAL: return a;
    case IR_ABS: return t2_abs(a);
    case IR_ADD: return t2_add(a, b);
    case IR_SUBTRACT: return t2_sub(a, b);
    case IR_MULTIPLY: return t2_mul(a, b);
    case IR_DIVIDE: return t2_div(a, b);
    case IR_REMAINDER: return t2_mod(a, b);
    case IR_SHIFT_LEFT: return t2_shl(a, b);
    case IR_SHIFT_RIGHT: return t2_shr(a, b);
    case IR_AND:
    case IR_BIT_AND: return a & b;
    case IR_OR:
    case IR_BIT_OR: return a | b;
    case IR_BIT_XOR: return a ^ b;
    case IR_MIN: return t2_min(a, b);
    case IR_MAX: return t2_max(a, b);
    case IR_EQUAL: return a == b;
    case IR_NOT_EQUAL: return a != b;
    case IR_LESS: return a < b;
    case IR_LESS_EQUAL: return a <= b;
    case IR_GREATER: return a > b;
    case IR_GREATER_EQUAL: return a >= b;
    case IR_CONSTANT:
    case IR_READ:
    case IR_DT:
    case IR_TO_INT:
    case IR_TO_FLOAT:
    case IR_TO_MEMBER:
    case IR_LOOKUP:
    case IR_SELECT: break;
    }
    UNREACHABLE();
}

IrValue ir_operate(IrExprOp op, const IrType *operand_type, IrValue left, IrValue right) {
    if (operand_type == &ir_float) {
        return operate_on_floats(op, left.f, right.f);
    }
    if (op == IR_TO_FLOAT) {
        return (IrValue){.f = t2_to_float(left.i)};
    }
    return (IrValue){.i = operate_on_ints(op, left.i, right.i)};
}

IrValue ir_apply(const IrExpr *expr, IrValue left, IrValue right) {
    if (expr->op == IR_LOOKUP) {
        const IrTable *table = expr->lookup.table;
        return table->items.items[t2_max(0, t2_min(left.i, (int32_t)table->items.count - 1))];
    }
    if (expr->op == IR_TO_MEMBER) {
        return (IrValue){.i = (uint32_t)left.i < expr->type->members.count ? left.i : 0};
    }
    return ir_operate(expr->op, expr->operands[0]->type, left, right);
}

IrValue ir_wrap(const IrWidth *width, IrValue value) {
    if (width && width->bits < 32) {
        value.i = (t2_sub(value.i, width->least) & (width->most - width->least)) + width->least;
    }
    return value;
}
